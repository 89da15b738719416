//! Walk profiles: who is walking.

use a3dnav::Profile;

use crate::abi::{Arguments, Cell};
use crate::mistake::Mistake;
use crate::plugin::Plugin;

/// `A3D_DEFAULT_PROFILE`, a number that the pool never gives out.
const DEFAULT_PROFILE: Cell = 0;

/// Reads the `worldid, profile` that every query takes, and that a script compiled against 3DAndreas leaves out.
pub fn walker(plugin: &Plugin, arguments: &mut Arguments) -> Result<Profile, Mistake> {
    // All virtual worlds have the same ground.
    let _world = arguments.optional();
    profile(plugin, arguments.optional().unwrap_or(DEFAULT_PROFILE))
}

fn profile(plugin: &Plugin, handle: Cell) -> Result<Profile, Mistake> {
    match handle {
        DEFAULT_PROFILE => Ok(Profile::default()),
        _ => plugin.profiles.get(handle).cloned().ok_or(Mistake::NoSuchProfile(handle)),
    }
}

/// Reads the handle of a profile that a script may change.
fn changeable(arguments: &mut Arguments) -> Result<Cell, Mistake> {
    Some(arguments.integer()?).filter(|&handle| handle != DEFAULT_PROFILE).ok_or(Mistake::DefaultProfileIsFixed)
}

/// Checked against the mesh now, so that the log names the call that is wrong rather than every later one.
fn with_radius(plugin: &mut Plugin, mut profile: Profile, radius: f32) -> Result<Profile, Mistake> {
    profile.radius = radius;
    plugin.navigator.query(&profile)?;
    Ok(profile)
}

pub fn create(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    let profile = with_radius(plugin, Profile::default(), arguments.float()?)?;
    plugin.profiles.insert(arguments.script(), profile)
}

pub fn destroy(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let handle = changeable(arguments)?;
    plugin.profiles.remove(handle).ok_or(Mistake::NoSuchProfile(handle))?;
    Ok(true)
}

pub fn is_valid(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    Ok(profile(plugin, arguments.integer()?).is_ok())
}

pub fn set_radius(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (handle, radius) = (changeable(arguments)?, arguments.float()?);
    let changed = with_radius(plugin, profile(plugin, handle)?, radius)?;
    *plugin.profiles.get_mut(handle).ok_or(Mistake::NoSuchProfile(handle))? = changed;
    Ok(true)
}

pub fn radius(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<f32, Mistake> {
    Ok(profile(plugin, arguments.integer()?)?.radius)
}
