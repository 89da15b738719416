//! Objects, removals, rebakes and other meshes.

use std::ops::RangeInclusive;

use a3dnav::scenery::{ANY, Buildings, Object};
use a3dnav::{EditError, Point};

use crate::abi::{Arguments, Cell};
use crate::background::Callback;
use crate::mapping::{ModelFile, Placed, Request};
use crate::mistake::{Mistake, finite};
use crate::plugin::Plugin;
use crate::settings::portable_path;

/// The ids that `AddSimpleModel` takes.
const CUSTOM_MODELS: RangeInclusive<Cell> = -30_000..=-1000;
/// With all that a database can hold.
const MODELS: RangeInclusive<Cell> = *CUSTOM_MODELS.start()..=u16::MAX as Cell;
const MAX_NAME_CELLS: usize = 1024;

fn model(arguments: &mut Arguments, ids: RangeInclusive<Cell>) -> Result<Cell, Mistake> {
    let id = arguments.integer()?;
    if ids.contains(&id) { Ok(id) } else { Err(Mistake::NoSuchModel { id, least: *ids.start(), most: *ids.end() }) }
}

fn position(arguments: &mut Arguments) -> Result<Point, Mistake> {
    let point = arguments.point()?;
    if point.is_within_extent() { Ok(point) } else { Err(EditError::Place(point).into()) }
}

fn angles(arguments: &mut Arguments) -> Result<[f32; 3], Mistake> {
    let angles = arguments.point()?;
    if angles.is_finite() { Ok(angles.into()) } else { Err(Mistake::BadRotation(angles)) }
}

fn file_name(arguments: &mut Arguments) -> Result<String, Mistake> {
    let name = arguments.string(MAX_NAME_CELLS)?.text();
    let is_plain = !name.is_empty() && name.chars().all(|letter| (' '..='~').contains(&letter));
    if is_plain { Ok(name) } else { Err(Mistake::BadFileName(name)) }
}

pub fn create_object(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    let object =
        Object { model: model(arguments, MODELS)?, position: position(arguments)?, angles: angles(arguments)? };
    plugin.mapping.ledger.create(arguments.script(), Placed { object, world: arguments.integer()? })
}

pub fn destroy_object(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    plugin.mapping.ledger.destroy(arguments.integer()?)?;
    Ok(true)
}

pub fn is_object(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    Ok(plugin.mapping.ledger.has(arguments.integer()?))
}

pub fn move_object(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (handle, position) = (arguments.integer()?, position(arguments)?);
    plugin.mapping.ledger.change(handle, |object| object.position = position)?;
    Ok(true)
}

pub fn turn_object(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (handle, angles) = (arguments.integer()?, angles(arguments)?);
    plugin.mapping.ledger.change(handle, |object| object.angles = angles)?;
    Ok(true)
}

pub fn set_removed<const IS_REMOVED: bool>(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (model, centre, radius) = (model(arguments, MODELS)?, finite(arguments.point()?)?, arguments.float()?);
    if !(radius.is_finite() && radius >= 0.0) {
        return Err(Mistake::BadRadius(radius));
    }
    plugin.mapping.ledger.judge(arguments.script(), Buildings { model, centre, radius, interior: ANY }, IS_REMOVED)?;
    Ok(true)
}

pub fn add_model(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (id, name, world) = (model(arguments, CUSTOM_MODELS)?, file_name(arguments)?, arguments.integer()?);
    plugin.mapping.ledger.add_model(id, ModelFile { name, worlds: vec![world] });
    Ok(true)
}

pub fn rebake(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (native, callback) = ("A3D_RebakeWalkMesh", Callback::read_optional(arguments)?);
    plugin.mapping.request(None, Request { script: arguments.script(), native, callback })?;
    Ok(true)
}

pub fn load_mesh(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (native, file, callback) =
        ("A3D_LoadWalkMesh", portable_path(&file_name(arguments)?), Callback::read_optional(arguments)?);
    plugin.mapping.request(Some(file), Request { script: arguments.script(), native, callback })?;
    Ok(true)
}
