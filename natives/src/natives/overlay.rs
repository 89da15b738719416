//! Natives for obstacles, volumes and off-mesh links. A function that serves several kinds is generic over a [`Tag`].

use a3dnav::{ALL_WORLDS, EditError, Id, Link, Overlay, Shape};

use super::profiles::read_area;
use crate::abi::{Arguments, Cell, ScriptId};
use crate::memory::Purpose;
use crate::navigation::{Edit, ItemKind};
use crate::plugin::Plugin;
use crate::script::NativeError;

/// The Pawn tag of a handle, as a type. It selects the kind of item that the handle must refer to.
pub trait Tag {
    const KIND: ItemKind;
}

pub struct WalkObstacle;
pub struct WalkVolume;
pub struct WalkLink;

impl Tag for WalkObstacle {
    const KIND: ItemKind = ItemKind::Obstacle;
}

impl Tag for WalkVolume {
    const KIND: ItemKind = ItemKind::Volume;
}

impl Tag for WalkLink {
    const KIND: ItemKind = ItemKind::Link;
}

type ShapeReader = fn(&mut Arguments) -> Result<Shape, NativeError>;

fn read_box(arguments: &mut Arguments) -> Result<Shape, NativeError> {
    Ok(Shape::Box { centre: arguments.point()?, size: arguments.point()?.into(), heading: arguments.float()? })
}

fn read_cylinder(arguments: &mut Arguments) -> Result<Shape, NativeError> {
    Ok(Shape::Cylinder { centre: arguments.point()?, radius: arguments.float()?, height: arguments.float()? })
}

/// Applies an edit that adds an item to `world`, and returns the item's handle.
fn create(plugin: &mut Plugin, owner: ScriptId, kind: ItemKind, edit: Edit, world: i32) -> Result<Cell, NativeError> {
    plugin.budget().check(Purpose::OverlayItem)?;
    let handle = plugin.overlay_edits.create(&mut plugin.mesh, owner, kind, edit)?;
    if world != ALL_WORLDS {
        plugin.preparer.expect(&plugin.default_profile, world);
    }
    Ok(handle)
}

fn create_obstacle(plugin: &mut Plugin, arguments: &mut Arguments, shape: ShapeReader) -> Result<Cell, NativeError> {
    let (shape, world) = (shape(arguments)?, arguments.integer()?);
    create(plugin, arguments.script(), ItemKind::Obstacle, Edit::AddObstacle(shape, world), world)
}

fn create_volume(plugin: &mut Plugin, arguments: &mut Arguments, shape: ShapeReader) -> Result<Cell, NativeError> {
    let (area, shape, world) = (read_area(arguments)?, shape(arguments)?, arguments.integer()?);
    create(plugin, arguments.script(), ItemKind::Volume, Edit::AddVolume(shape, area, world), world)
}

pub fn create_obstacle_box(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    create_obstacle(plugin, arguments, read_box)
}

pub fn create_obstacle_cylinder(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    create_obstacle(plugin, arguments, read_cylinder)
}

pub fn create_volume_box(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    create_volume(plugin, arguments, read_box)
}

pub fn create_volume_cylinder(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    create_volume(plugin, arguments, read_cylinder)
}

pub fn create_link(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let mut link = Link::new(arguments.point()?, arguments.point()?);
    (link.one_way, link.cost, link.world) = (arguments.boolean()?, arguments.float()?, arguments.integer()?);
    add_link(plugin, arguments.script(), link)
}

pub fn add_link(plugin: &mut Plugin, script: ScriptId, link: Link) -> Result<Cell, NativeError> {
    create(plugin, script, ItemKind::Link, Edit::AddLink(link), link.world)
}

/// Returns the overlay, and the id of the item that the handle refers to.
fn find<T: Tag>(plugin: &Plugin, handle: Cell) -> Result<(&Overlay, Id), NativeError> {
    let overlay = plugin.mesh.overlay()?;
    let id = plugin.overlay_edits.find(overlay, T::KIND, handle)?;
    Ok((overlay, id))
}

pub fn destroy<T: Tag>(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (_, id) = find::<T>(plugin, arguments.integer()?)?;
    plugin.overlay_edits.remove(&mut plugin.mesh, id)?;
    Ok(true)
}

pub fn is_valid<T: Tag>(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    Ok(find::<T>(plugin, arguments.integer()?).is_ok())
}

pub fn set_enabled<T: Tag>(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, is_enabled) = (arguments.integer()?, arguments.boolean()?);
    let (_, id) = find::<T>(plugin, handle)?;
    plugin.overlay_edits.set_enabled(&mut plugin.mesh, arguments.script(), id, is_enabled)?;
    Ok(true)
}

pub fn is_enabled<T: Tag>(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (overlay, id) = find::<T>(plugin, arguments.integer()?)?;
    Ok(overlay.is_enabled(id) == Some(true))
}

fn reshape<T: Tag>(
    plugin: &mut Plugin,
    handle: Cell,
    change: impl FnOnce(Shape) -> Shape,
) -> Result<bool, NativeError> {
    let (overlay, id) = find::<T>(plugin, handle)?;
    let shape = overlay.shape(id).ok_or(EditError::NotAShape(id))?;
    plugin.overlay_edits.reshape(&mut plugin.mesh, id, change(shape))?;
    Ok(true)
}

pub fn move_to<T: Tag>(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, centre) = (arguments.integer()?, arguments.point()?);
    reshape::<T>(plugin, handle, |shape| shape.moved_to(centre, None))
}

pub fn turn<T: Tag>(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, heading) = (arguments.integer()?, arguments.float()?);
    // The heading is checked here, because a cylinder ignores it and the overlay would report no error.
    if !heading.is_finite() {
        return Err(EditError::Heading(heading).into());
    }
    reshape::<T>(plugin, handle, |shape| match shape {
        Shape::Box { centre, .. } => shape.moved_to(centre, Some(heading)),
        cylinder => cylinder,
    })
}

pub fn link_ends(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, from, to) = (arguments.integer()?, arguments.point_output()?, arguments.point_output()?);
    let (overlay, id) = find::<WalkLink>(plugin, handle)?;
    let link = overlay.link(id).ok_or(EditError::Unknown(id))?;
    from.set(link.from);
    to.set(link.to);
    Ok(true)
}
