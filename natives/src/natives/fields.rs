//! Natives for chase fields.

use a3dnav::StepEnd;

use super::profiles::read_profile;
use crate::abi::{Arguments, Cell, IntoCell};
use crate::plugin::Plugin;
use crate::script::{Callback, INVALID_HANDLE, NativeError, finite};

// The values of the include's `A3D_STEP` enum.
pub const STEP_NONE: Cell = 0;
const STEP_WALK: Cell = 1;
const STEP_ARRIVE: Cell = 2;
const STEP_LINK: Cell = 3;
const STEP_BLOCKED: Cell = 4;

pub fn create(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let (range, profile) = (arguments.float()?, read_profile(plugin, arguments)?.to_profile());
    let budget = plugin.budget().clone();
    plugin.fields.create(arguments.script(), plugin.mesh.overlay()?, profile, range, &budget)
}

pub fn destroy(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    plugin.fields.destroy(arguments.integer()?)?;
    Ok(true)
}

pub fn is_valid(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    Ok(plugin.fields.exists(arguments.integer()?))
}

pub fn set_target(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    plugin.fields.set_target(arguments.integer()?, arguments.integer()?, finite(arguments.point()?)?)?;
    Ok(true)
}

pub fn remove_target(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    plugin.fields.remove_target(arguments.integer()?, arguments.integer()?)
}

pub fn update(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, callback) = (arguments.integer()?, Callback::read_optional(arguments)?);
    let budget = plugin.budget().clone();
    plugin.fields.update(handle, plugin.mesh.overlay()?, arguments.script(), callback, budget)?;
    Ok(true)
}

pub fn step(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let (handle, from, point) = (arguments.integer()?, arguments.point()?, arguments.point_output()?);
    let (target, distance) = (arguments.output()?, arguments.output()?);
    let (link_output, exit_output, stride) = (arguments.output()?, arguments.point_output()?, arguments.float()?);
    let closes_in = arguments.optional().is_some_and(|flag| flag != 0);
    let Some((step, id)) = plugin.fields.step(handle, from, stride, closes_in, plugin.mesh.scratch())? else {
        return Ok(STEP_NONE);
    };
    let (kind, link) = match step.end {
        StepEnd::OnTheWay => (STEP_WALK, INVALID_HANDLE),
        StepEnd::Target if step.is_cut_off => (STEP_BLOCKED, INVALID_HANDLE),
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
