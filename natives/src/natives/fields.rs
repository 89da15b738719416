//! Chase fields.

use a3dnav::StepEnd;

use super::profiles::walker;
use crate::abi::{Arguments, Cell, IntoCell};
use crate::background::Callback;
use crate::handles::INVALID_HANDLE;
use crate::mistake::{Mistake, finite};
use crate::plugin::Plugin;

// The include's `A3D_STEP`.
pub const STEP_NONE: Cell = 0;
const STEP_WALK: Cell = 1;
const STEP_ARRIVE: Cell = 2;
const STEP_LINK: Cell = 3;

pub fn create(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    let (range, profile) = (arguments.float()?, walker(plugin, arguments)?.profile());
    plugin.searches.fields.create(arguments.script(), plugin.navigator.overlay()?, profile, range)
}

pub fn destroy(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    plugin.searches.fields.destroy(arguments.integer()?)?;
    Ok(true)
}

pub fn is_valid(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    Ok(plugin.searches.fields.exists(arguments.integer()?))
}

pub fn set_target(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    plugin.searches.fields.set_target(arguments.integer()?, arguments.integer()?, finite(arguments.point()?)?)?;
    Ok(true)
}

pub fn remove_target(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    plugin.searches.fields.remove_target(arguments.integer()?, arguments.integer()?)
}

pub fn update(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (handle, callback) = (arguments.integer()?, Callback::read_optional(arguments)?);
    plugin.searches.fields.update(handle, plugin.navigator.overlay()?, arguments.script(), callback)?;
    Ok(true)
}

pub fn step(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    let (handle, from, point) = (arguments.integer()?, arguments.point()?, arguments.point_output()?);
    let (target, distance) = (arguments.output()?, arguments.output()?);
    let (link_output, exit_output, stride) = (arguments.output()?, arguments.point_output()?, arguments.float()?);
    let Some((step, id)) = plugin.searches.fields.step(handle, from, stride, plugin.navigator.scratch())? else {
        return Ok(STEP_NONE);
    };
    let (kind, link) = match step.end {
        StepEnd::OnTheWay => (STEP_WALK, INVALID_HANDLE),
        StepEnd::Target => (STEP_ARRIVE, INVALID_HANDLE),
        StepEnd::Link { link, exit } => {
            exit_output.set(exit);
            (STEP_LINK, link.into_cell())
        }
    };
    point.set(step.point);
    target.set(id);
    distance.set(step.distance);
    link_output.set(link);
    Ok(kind)
}
