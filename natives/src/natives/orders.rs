//! Natives that give agents their orders.

use a3dnav::{Area, Order, Point, Threat};

use super::bodies::read_body_id;
use crate::abi::{Arguments, Cell};
use crate::crowd::field_id;
use crate::memory::Purpose;
use crate::plugin::Plugin;
use crate::script::NativeError;

fn give(plugin: &mut Plugin, handle: Cell, order: Order) -> Result<bool, NativeError> {
    let agent = plugin.crowd.give_order(handle, order)?;
    plugin.preparer.record_use(&agent.conduct().profile, agent.world());
    Ok(true)
}

/// Reads milliseconds, and returns seconds.
fn read_rest(arguments: &mut Arguments) -> Result<f32, NativeError> {
    Ok(arguments.integer()? as f32 / 1000.0)
}

pub fn go(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    give(plugin, arguments.integer()?, Order::Go(arguments.point()?))
}

pub fn chase(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    give(plugin, arguments.integer()?, Order::Chase { target: read_body_id(arguments)?, range: arguments.float()? })
}

pub fn chase_by_field(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, field, range) = (arguments.integer()?, arguments.integer()?, arguments.float()?);
    if !plugin.fields.exists(field) {
        return Err(NativeError::NoSuchField(field));
    }
    give(plugin, handle, Order::ChaseByField { field: field_id(field), range })
}

pub fn escort(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, leader) = (arguments.integer()?, read_body_id(arguments)?);
    give(plugin, handle, Order::Escort { leader, offset: [arguments.float()?, arguments.float()?] })
}

pub fn wander(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, centre, radius) = (arguments.integer()?, arguments.point()?, arguments.float()?);
    let (rest, mask) = (read_rest(arguments)?, arguments.integer()?);
    let areas = (0..32).filter(|number| mask >> number & 1 == 1).filter_map(Area::from_number).collect();
    give(plugin, handle, Order::Wander { centre, radius, rest, areas })
}

pub fn patrol(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, xs, ys, zs) = (arguments.integer()?, arguments.array()?, arguments.array()?, arguments.array()?);
    let (rest, count) = (read_rest(arguments)?, arguments.integer()?);
    let arrays = [arguments.sized(xs, count)?, arguments.sized(ys, count)?, arguments.sized(zs, count)?];
    plugin.budget().check(Purpose::SearchRequest)?;
    let stop = |index: usize| Point::from(arrays.map(|array| f32::from_bits(array[index].get().cast_unsigned())));
    give(plugin, handle, Order::Patrol { stops: (0..arrays[0].len()).map(stop).collect(), rest })
}

pub fn flee_place(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, threat) = (arguments.integer()?, Threat::Place(arguments.point()?));
    give(plugin, handle, Order::Flee { threat, distance: arguments.float()? })
}

pub fn flee_body(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, threat) = (arguments.integer()?, Threat::Target(read_body_id(arguments)?));
    give(plugin, handle, Order::Flee { threat, distance: arguments.float()? })
}

pub fn stop(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (agent, now) = plugin.crowd.agent(arguments.integer()?)?;
    agent.stop(now);
    Ok(true)
}

pub fn pause(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (agent, now) = plugin.crowd.agent(arguments.integer()?)?;
    agent.pause(arguments.boolean()?, now);
    Ok(true)
}
