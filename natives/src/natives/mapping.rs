//! Natives that edit objects and removals, rebake the mesh, or load another mesh.

use std::ops::RangeInclusive;

use a3dnav::scenery::{ANY, Buildings, Object};
use a3dnav::{EditError, Point};

use crate::abi::{Arguments, Cell};
use crate::mapping::{BaseMesh, ModelFile, PlacedObject, RemovalKind, Request};
use crate::plugin::Plugin;
use crate::script::{Callback, NativeError, finite};
use crate::settings::portable_path;

/// The ids that `AddSimpleModel` takes.
const CUSTOM_MODELS: RangeInclusive<Cell> = -30_000..=-1000;
/// The ids of custom models, and every id that a database can hold.
const MODELS: RangeInclusive<Cell> = *CUSTOM_MODELS.start()..=u16::MAX as Cell;
pub const MAX_NAME_CELLS: usize = 1024;

fn read_model_id(arguments: &mut Arguments, ids: RangeInclusive<Cell>) -> Result<Cell, NativeError> {
    let id = arguments.integer()?;
    if ids.contains(&id) { Ok(id) } else { Err(NativeError::NoSuchModel { id, least: *ids.start(), most: *ids.end() }) }
}

pub fn read_model(arguments: &mut Arguments) -> Result<Cell, NativeError> {
    read_model_id(arguments, MODELS)
}

pub fn read_position(arguments: &mut Arguments) -> Result<Point, NativeError> {
    let point = arguments.point()?;
    if point.is_within_extent() { Ok(point) } else { Err(EditError::Place(point).into()) }
}

pub fn read_angles(arguments: &mut Arguments) -> Result<[f32; 3], NativeError> {
    let angles = arguments.point()?;
    if angles.is_finite() { Ok(angles.into()) } else { Err(NativeError::BadRotation(angles)) }
}

fn read_file_name(arguments: &mut Arguments) -> Result<String, NativeError> {
    let name = arguments.string(MAX_NAME_CELLS)?.text();
    let is_printable = !name.is_empty() && name.chars().all(|letter| (' '..='~').contains(&letter));
    if is_printable { Ok(name) } else { Err(NativeError::BadFileName(name)) }
}

pub fn create_object(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let object =
        Object { model: read_model(arguments)?, position: read_position(arguments)?, angles: read_angles(arguments)? };
    let placed = PlacedObject { object, world: arguments.integer()?, key: None, may_be_mapped: false };
    plugin.mapping.edits.create_object(arguments.script(), placed)
}

pub fn destroy_object(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    plugin.mapping.edits.destroy_object(arguments.integer()?)?;
    Ok(true)
}

pub fn is_object(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    Ok(plugin.mapping.edits.has_object(arguments.integer()?))
}

pub fn move_object(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, position) = (arguments.integer()?, read_position(arguments)?);
    plugin.mapping.edits.change_object(handle, |object| object.position = position)?;
    Ok(true)
}

pub fn turn_object(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, angles) = (arguments.integer()?, read_angles(arguments)?);
    plugin.mapping.edits.change_object(handle, |object| object.angles = angles)?;
    Ok(true)
}

pub fn remove_building(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    add_removal(plugin, arguments, RemovalKind::Remove)
}

pub fn restore_building(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    add_removal(plugin, arguments, RemovalKind::Restore)
}

fn add_removal(plugin: &mut Plugin, arguments: &mut Arguments, kind: RemovalKind) -> Result<bool, NativeError> {
    let (model, centre, radius) = (read_model(arguments)?, finite(arguments.point()?)?, arguments.float()?);
    if !(radius.is_finite() && radius >= 0.0) {
        return Err(NativeError::BadRadius(radius));
    }
    plugin.mapping.edits.add_removal(arguments.script(), Buildings { model, centre, radius, interior: ANY }, kind)?;
    Ok(true)
}

pub fn add_model(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (id, name, world) =
        (read_model_id(arguments, CUSTOM_MODELS)?, read_file_name(arguments)?, arguments.integer()?);
    plugin.mapping.add_model(id, ModelFile { name, worlds: vec![world] });
    Ok(true)
}

pub fn model_bounds(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (model, least, greatest) = (read_model(arguments)?, arguments.point_output()?, arguments.point_output()?);
    let bounds = plugin.mapping.model_bounds(model, &plugin.mesh)?;
    Ok(least.set_found(bounds.map(|bounds| bounds[0])) && greatest.set_found(bounds.map(|bounds| bounds[1])))
}

pub fn rebake_soon(plugin: &mut Plugin, _: &mut Arguments) -> Result<bool, NativeError> {
    let has_changes = plugin.mapping.edits.has_changes();
    if has_changes {
        plugin.mapping.rebake_soon();
    }
    Ok(has_changes)
}

pub fn rebake(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (native, callback) = ("A3D_RebakeWalkMesh", Callback::read_optional(arguments)?);
    plugin.mapping.requests.push(BaseMesh::Current, Request { script: arguments.script(), native, callback })?;
    Ok(true)
}

pub fn load_mesh(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (native, file, callback) =
        ("A3D_LoadWalkMesh", portable_path(&read_file_name(arguments)?), Callback::read_optional(arguments)?);
    plugin.mapping.requests.push(BaseMesh::File(file), Request { script: arguments.script(), native, callback })?;
    Ok(true)
}
