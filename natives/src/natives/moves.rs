//! Natives for moves and doors: what a profile takes, and what kind a link is.

use a3dnav::{Door, Id, Link, LinkKind};

use super::overlay::add_link;
use super::profiles::{change, profile};
use crate::abi::{Arguments, Cell};
use crate::plugin::Plugin;
use crate::script::NativeError;

/// The members of the include's enum `A3D_LINK`, from 1 on. 0 stands for no link.
const KINDS: [LinkKind; 6] =
    [LinkKind::Link, LinkKind::Climb, LinkKind::Vault, LinkKind::Drop, LinkKind::Jump, LinkKind::Door];

fn kind_code(kind: LinkKind) -> Cell {
    (1..).zip(KINDS).find(|&(_, it)| it == kind).map_or(0, |(code, _)| code)
}

fn read_move_kind(arguments: &mut Arguments) -> Result<LinkKind, NativeError> {
    let code = arguments.integer()?;
    LinkKind::MOVES.into_iter().find(|&kind| kind_code(kind) == code).ok_or(NativeError::NoSuchMove(code))
}

pub fn set_limits(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    change(plugin, arguments, |profile, arguments| {
        [profile.moves.climb, profile.moves.drop, profile.moves.jump] = arguments.point()?.into();
        Ok(())
    })
}

pub fn limits(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (moves, output) = (profile(plugin, arguments.integer()?)?.moves, arguments.point_output()?);
    output.set([moves.climb, moves.drop, moves.jump].into());
    Ok(true)
}

pub fn mesh_limits(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (settings, output) = (plugin.mesh.overlay()?.mesh().settings(), arguments.point_output()?);
    output.set([settings.climb, settings.drop, settings.jump].into());
    Ok(true)
}

pub fn set_cost(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    change(plugin, arguments, |profile, arguments| {
        Ok(profile.moves.set_cost(read_move_kind(arguments)?, arguments.float()?)?)
    })
}

pub fn cost(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<f32, NativeError> {
    Ok(profile(plugin, arguments.integer()?)?.moves.cost(read_move_kind(arguments)?))
}

pub fn set_doors(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    change(plugin, arguments, |profile, arguments| {
        profile.doors = arguments.boolean()?;
        Ok(())
    })
}

pub fn doors(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    Ok(profile(plugin, arguments.integer()?)?.doors)
}

pub fn create_door(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let (outside, inside, mut door) = (arguments.point()?, arguments.point()?, Door::default());
    (door.world, door.interiors[1]) = (arguments.integer()?, arguments.integer()?);
    let world = arguments.integer()?;
    door.interiors[0] = arguments.integer()?;
    let mut link = Link::door(outside, inside, door);
    (link.world, link.one_way) = (world, arguments.boolean()?);
    add_link(plugin, arguments.script(), link)
}

/// Returns a member of `A3D_LINK`.
pub fn link_kind(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let (id, overlay) = (Id(arguments.integer()?.cast_unsigned()), plugin.mesh.overlay()?);
    let made = || overlay.link(id).map(|link| link.kind());
    Ok(id.move_kind().or_else(made).map_or(0, kind_code))
}
