//! Natives for the game's objects. A key that is not tracked is no error: a script may move an object that another
//! script made, or one that was left out.

use std::time::Instant;

use a3dnav::scenery::Object;

use super::mapping::{read_angles, read_model};
use crate::abi::{Arguments, Cell, IntoCell};
use crate::mapping::MAX_WORLDS;
use crate::plugin::Plugin;
use crate::script::{INVALID_HANDLE, NativeError, finite, positive};
use crate::tracking::{Attachment, Tracked};

fn change(
    plugin: &mut Plugin,
    arguments: &Arguments,
    key: Cell,
    change: impl FnOnce(&mut Tracked),
) -> Result<bool, NativeError> {
    plugin.tracker.change(key, arguments.script(), &mut plugin.mapping, change)
}

pub fn track(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (key, model) = (arguments.integer()?, read_model(arguments)?);
    let object = Object { model, position: finite(arguments.point()?)?, angles: read_angles(arguments)? };
    let tracked = Tracked::new(arguments.script(), object, arguments.integer()?, arguments.boolean()?);
    plugin.tracker.track(key, tracked, &mut plugin.mapping).map(|()| true)
}

pub fn untrack(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    Ok(plugin.tracker.untrack(arguments.integer()?, arguments.script(), &mut plugin.mapping))
}

pub fn untrack_range(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<usize, NativeError> {
    let (keys, of_all_scripts) = (arguments.integer()?..=arguments.integer()?, arguments.boolean()?);
    Ok(plugin.tracker.untrack_range(keys, arguments.script(), of_all_scripts, &mut plugin.mapping))
}

pub fn set_position(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (key, position) = (arguments.integer()?, finite(arguments.point()?)?);
    plugin.tracker.put(key, arguments.script(), &mut plugin.mapping, |object| object.position = position)
}

pub fn set_angles(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (key, angles) = (arguments.integer()?, read_angles(arguments)?);
    plugin.tracker.put(key, arguments.script(), &mut plugin.mapping, |object| object.angles = angles)
}

pub fn set_model(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (key, model) = (arguments.integer()?, read_model(arguments)?);
    change(plugin, arguments, key, |tracked| tracked.set_model(model))
}

pub fn set_worlds(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (key, worlds, count) = (arguments.integer()?, arguments.array()?, arguments.integer()?);
    let worlds = arguments.sized(worlds, count)?;
    if worlds.len() > MAX_WORLDS {
        return Err(NativeError::TooManyWorlds { count: worlds.len(), limit: MAX_WORLDS });
    }
    change(plugin, arguments, key, |tracked| tracked.set_worlds(worlds.iter().map(|world| world.get()).collect()))
}

pub fn start_move(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (key, target) = (arguments.integer()?, finite(arguments.point()?)?);
    let (speed, angles) = (positive("speed", arguments.float()?)?, read_angles(arguments)?);
    change(plugin, arguments, key, |tracked| tracked.start_move(target, angles, speed, Instant::now()))
}

pub fn stop(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let key = arguments.integer()?;
    change(plugin, arguments, key, |tracked| tracked.stop(Instant::now()))
}

pub fn bake(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let key = arguments.integer()?;
    change(plugin, arguments, key, Tracked::settle)
}

pub fn attach(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (key, parent, offset) = (arguments.integer()?, arguments.integer()?, finite(arguments.point()?)?);
    let attachment =
        Attachment { parent, offset, angles: read_angles(arguments)?, turns_with_parent: arguments.boolean()? };
    change(plugin, arguments, key, |tracked| tracked.set_attachment(Some(attachment)))
}

pub fn detach(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let key = arguments.integer()?;
    change(plugin, arguments, key, |tracked| tracked.set_attachment(None))
}

pub fn obstacle(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let (key, world) = (arguments.integer()?, arguments.optional().unwrap_or(0));
    plugin.mesh.overlay_if_ready()?;
    Ok(plugin.moving_obstacles.find(key, world).map_or(INVALID_HANDLE, IntoCell::into_cell))
}
