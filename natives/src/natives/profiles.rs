//! Walk profiles: who is walking, and how it searches.

use std::sync::Arc;

use a3dnav::{Area, Profile};

use crate::abi::{Arguments, Cell};
use crate::mistake::Mistake;
use crate::navigator::Walker;
use crate::plugin::Plugin;

/// `A3D_DEFAULT_PROFILE`, a number that the pool never gives out.
const DEFAULT_PROFILE: Cell = 0;
/// `A3D_NO_LIMIT`.
const NO_LIMIT: Cell = 0;

/// Reads the `worldid, profile` that every query takes, and that a script compiled against 3DAndreas leaves out.
pub fn walker(plugin: &Plugin, arguments: &mut Arguments) -> Result<Walker, Mistake> {
    let (world, handle) = (arguments.optional().unwrap_or(0), arguments.optional().unwrap_or(DEFAULT_PROFILE));
    Ok(Walker { shared: Arc::clone(profile(plugin, handle)?), world })
}

fn profile(plugin: &Plugin, handle: Cell) -> Result<&Arc<Profile>, Mistake> {
    match handle {
        DEFAULT_PROFILE => Ok(&plugin.default_profile),
        _ => plugin.profiles.get(handle).ok_or(Mistake::NoSuchProfile(handle)),
    }
}

/// Reads the handle of a profile that a script may change.
fn changeable(arguments: &mut Arguments) -> Result<Cell, Mistake> {
    Some(arguments.integer()?).filter(|&handle| handle != DEFAULT_PROFILE).ok_or(Mistake::DefaultProfileIsFixed)
}

/// Reads an `A3D_AREA`.
pub fn area(arguments: &mut Arguments) -> Result<Area, Mistake> {
    let number = arguments.integer()?;
    u8::try_from(number).ok().and_then(Area::from_number).ok_or(Mistake::NoSuchArea(number))
}

fn read_limit(name: &'static str, arguments: &mut Arguments) -> Result<Option<u32>, Mistake> {
    match arguments.integer()? {
        NO_LIMIT => Ok(None),
        value => u32::try_from(value).map(Some).map_err(|_| Mistake::BadLimit { name, value }),
    }
}

fn limit_code(limit: Option<u32>) -> Cell {
    limit.map_or(NO_LIMIT, u32::cast_signed)
}

/// Reads a handle, and lets `edit` read the rest into a copy of that profile. Routes and searches keep the original.
///
/// The copy is checked against the mesh now, so that the log names the call that is wrong rather than every later one.
fn change(
    plugin: &mut Plugin,
    arguments: &mut Arguments,
    edit: impl FnOnce(&mut Profile, &mut Arguments) -> Result<(), Mistake>,
) -> Result<bool, Mistake> {
    let handle = changeable(arguments)?;
    let kept = plugin.profiles.get_mut(handle).ok_or(Mistake::NoSuchProfile(handle))?;
    let mut changed = Profile::clone(kept);
    edit(&mut changed, arguments)?;
    plugin.navigator.query(&changed)?;
    if changed != **kept {
        *kept = Arc::new(changed);
    }
    Ok(true)
}

pub fn create(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    let mut profile = Profile::default();
    profile.radius = arguments.float()?;
    plugin.navigator.query(&profile)?;
    plugin.profiles.insert(arguments.script(), Arc::new(profile))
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
    change(plugin, arguments, |profile, arguments| arguments.float().map(|radius| profile.radius = radius))
}

pub fn radius(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<f32, Mistake> {
    Ok(profile(plugin, arguments.integer()?)?.radius)
}

pub fn set_area_cost(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    change(plugin, arguments, |profile, arguments| Ok(profile.areas.set_cost(area(arguments)?, arguments.float()?)?))
}

pub fn area_cost(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<f32, Mistake> {
    Ok(profile(plugin, arguments.integer()?)?.areas.cost(area(arguments)?))
}

pub fn set_area_avoided(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    change(plugin, arguments, |profile, arguments| {
        profile.areas.set_avoided(area(arguments)?, arguments.boolean()?);
        Ok(())
    })
}

pub fn is_area_avoided(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    Ok(profile(plugin, arguments.integer()?)?.areas.is_avoided(area(arguments)?))
}

pub fn set_links(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    change(plugin, arguments, |profile, arguments| arguments.boolean().map(|is_on| profile.links = is_on))
}

pub fn links(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    Ok(profile(plugin, arguments.integer()?)?.links)
}

pub fn set_simplify(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    change(plugin, arguments, |profile, arguments| arguments.boolean().map(|is_on| profile.simplify = is_on))
}

pub fn simplify(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    Ok(profile(plugin, arguments.integer()?)?.simplify)
}

pub fn set_reach(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    change(plugin, arguments, |profile, arguments| arguments.float().map(|reach| profile.reach = reach))
}

pub fn reach(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<f32, Mistake> {
    Ok(profile(plugin, arguments.integer()?)?.reach)
}

pub fn set_budget(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    change(plugin, arguments, |profile, arguments| read_limit("nodes", arguments).map(|most| profile.budget = most))
}

pub fn budget(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    Ok(limit_code(profile(plugin, arguments.integer()?)?.budget))
}

pub fn set_max_points(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    change(plugin, arguments, |profile, arguments| {
        read_limit("points", arguments).map(|most| profile.max_points = most)
    })
}

pub fn max_points(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    Ok(limit_code(profile(plugin, arguments.integer()?)?.max_points))
}
