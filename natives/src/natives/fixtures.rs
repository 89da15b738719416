//! Obstacles, volumes and links. A native that all three have takes the kind as a type.

use a3dnav::{EditError, Id, Link, Overlay, Shape};

use super::profiles::area;
use crate::abi::{Arguments, Cell};
use crate::fixtures::Kind;
use crate::mistake::Mistake;
use crate::plugin::Plugin;

/// The tag of a handle.
pub trait Tag {
    const KIND: Kind;
}

pub struct WalkObstacle;
pub struct WalkVolume;
pub struct WalkLink;

impl Tag for WalkObstacle {
    const KIND: Kind = Kind::Obstacle;
}

impl Tag for WalkVolume {
    const KIND: Kind = Kind::Volume;
}

impl Tag for WalkLink {
    const KIND: Kind = Kind::Link;
}

type ShapeReader = fn(&mut Arguments) -> Result<Shape, Mistake>;

fn read_box(arguments: &mut Arguments) -> Result<Shape, Mistake> {
    Ok(Shape::Box { centre: arguments.point()?, size: arguments.point()?.into(), heading: arguments.float()? })
}

fn read_cylinder(arguments: &mut Arguments) -> Result<Shape, Mistake> {
    Ok(Shape::Cylinder { centre: arguments.point()?, radius: arguments.float()?, height: arguments.float()? })
}

fn create_obstacle(plugin: &mut Plugin, arguments: &mut Arguments, shape: ShapeReader) -> Result<Cell, Mistake> {
    let (shape, world) = (shape(arguments)?, arguments.integer()?);
    let id = plugin.navigator.overlay()?.add_obstacle(shape, world)?;
    Ok(plugin.fixtures.adopt(arguments.script(), Kind::Obstacle, id))
}

fn create_volume(plugin: &mut Plugin, arguments: &mut Arguments, shape: ShapeReader) -> Result<Cell, Mistake> {
    let (area, shape, world) = (area(arguments)?, shape(arguments)?, arguments.integer()?);
    let id = plugin.navigator.overlay()?.add_volume(shape, area, world)?;
    Ok(plugin.fixtures.adopt(arguments.script(), Kind::Volume, id))
}

pub fn create_obstacle_box(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    create_obstacle(plugin, arguments, read_box)
}

pub fn create_obstacle_cylinder(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    create_obstacle(plugin, arguments, read_cylinder)
}

pub fn create_volume_box(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    create_volume(plugin, arguments, read_box)
}

pub fn create_volume_cylinder(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    create_volume(plugin, arguments, read_cylinder)
}

pub fn create_link(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    let mut link = Link::new(arguments.point()?, arguments.point()?);
    (link.one_way, link.cost, link.world) = (arguments.boolean()?, arguments.float()?, arguments.integer()?);
    let id = plugin.navigator.overlay()?.add_link(link)?;
    Ok(plugin.fixtures.adopt(arguments.script(), Kind::Link, id))
}

/// What a handle names, and where.
fn find<T: Tag>(plugin: &mut Plugin, handle: Cell) -> Result<(&mut Overlay, Id), Mistake> {
    let overlay = plugin.navigator.overlay()?;
    let id = plugin.fixtures.find(overlay, T::KIND, handle)?;
    Ok((overlay, id))
}

pub fn destroy<T: Tag>(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (_, id) = find::<T>(plugin, arguments.integer()?)?;
    plugin.fixtures.remove(plugin.navigator.overlay()?, id)?;
    Ok(true)
}

pub fn is_valid<T: Tag>(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    Ok(find::<T>(plugin, arguments.integer()?).is_ok())
}

pub fn set_enabled<T: Tag>(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (handle, is_on) = (arguments.integer()?, arguments.boolean()?);
    let (_, id) = find::<T>(plugin, handle)?;
    plugin.fixtures.switch(plugin.navigator.overlay()?, arguments.script(), id, is_on)?;
    Ok(true)
}

pub fn is_enabled<T: Tag>(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (overlay, id) = find::<T>(plugin, arguments.integer()?)?;
    Ok(overlay.is_enabled(id) == Some(true))
}

fn reshape<T: Tag>(plugin: &mut Plugin, handle: Cell, change: impl FnOnce(Shape) -> Shape) -> Result<bool, Mistake> {
    let (overlay, id) = find::<T>(plugin, handle)?;
    let shape = overlay.shape(id).ok_or(EditError::NotAShape(id))?;
    let changed = change(shape);
    overlay.reshape(id, changed)?;
    plugin.fixtures.edits += Cell::from(changed != shape);
    Ok(true)
}

pub fn move_to<T: Tag>(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (handle, centre) = (arguments.integer()?, arguments.point()?);
    reshape::<T>(plugin, handle, |shape| shape.moved_to(centre, None))
}

pub fn turn<T: Tag>(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (handle, heading) = (arguments.integer()?, arguments.float()?);
    // A cylinder would let this pass.
    if !heading.is_finite() {
        return Err(EditError::Heading(heading).into());
    }
    reshape::<T>(plugin, handle, |shape| match shape {
        Shape::Box { centre, .. } => shape.moved_to(centre, Some(heading)),
        round => round,
    })
}

pub fn link_ends(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (handle, from, to) = (arguments.integer()?, arguments.point_output()?, arguments.point_output()?);
    let (overlay, id) = find::<WalkLink>(plugin, handle)?;
    let link = overlay.link(id).ok_or(EditError::Unknown(id))?;
    from.set(link.from);
    to.set(link.to);
    Ok(true)
}
