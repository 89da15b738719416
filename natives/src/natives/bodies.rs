//! Natives for the bodies that agents avoid.

use a3dnav::{Body, Id, Outline};

use crate::abi::Arguments;
use crate::plugin::Plugin;
use crate::script::NativeError;

pub fn read_body_id(arguments: &mut Arguments) -> Result<Id, NativeError> {
    let number = arguments.integer()?;
    u32::try_from(number).map(Id).map_err(|_| NativeError::BadBodyId(number))
}

fn set(
    plugin: &mut Plugin,
    arguments: &mut Arguments,
    read_shape: fn(&mut Arguments) -> Result<(Outline, f32), NativeError>,
) -> Result<bool, NativeError> {
    plugin.mesh.overlay()?;
    let (id, position, (outline, heading)) = (read_body_id(arguments)?, arguments.point()?, read_shape(arguments)?);
    let mut body = Body::new(position, outline);
    (body.heading, body.world) = (heading, arguments.optional().unwrap_or(0));
    plugin.crowd.set_body(arguments.script(), id, body)?;
    Ok(true)
}

pub fn set_disc(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    set(plugin, arguments, |arguments| Ok((Outline::Disc(arguments.float()?), 0.0)))
}

pub fn set_box(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    set(plugin, arguments, |arguments| Ok((Outline::Box([arguments.float()?, arguments.float()?]), arguments.float()?)))
}

pub fn remove(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    Ok(plugin.crowd.remove_body(arguments.script(), read_body_id(arguments)?))
}
