//! Natives for walk profiles, which hold a walker's radius, area costs and search options.

use std::sync::Arc;

use a3dnav::{Area, Profile};

use crate::abi::{Arguments, Cell};
use crate::navigation::ProfileSnapshot;
use crate::plugin::Plugin;
use crate::script::NativeError;

/// `A3D_DEFAULT_PROFILE`, a number that is never issued as a handle.
pub const DEFAULT_PROFILE: Cell = 0;
/// `A3D_NO_LIMIT`.
const NO_LIMIT: Cell = 0;

/// Reads a query's `worldid, profile`. Both are optional, because a script compiled against 3DAndreas passes neither.
pub fn read_profile(plugin: &Plugin, arguments: &mut Arguments) -> Result<ProfileSnapshot, NativeError> {
    let (world, handle) = (arguments.optional().unwrap_or(0), arguments.optional().unwrap_or(DEFAULT_PROFILE));
    Ok(ProfileSnapshot { shared: Arc::clone(profile(plugin, handle)?), world })
}

/// [`read_profile`] for a query that uses the search tables, which are kept prepared from then on.
pub fn read_search_profile(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<ProfileSnapshot, NativeError> {
    read_profile(plugin, arguments).inspect(|profile| plugin.preparer.record_use(&profile.shared, profile.world))
}

pub fn profile(plugin: &Plugin, handle: Cell) -> Result<&Arc<Profile>, NativeError> {
    match handle {
        DEFAULT_PROFILE => Ok(&plugin.default_profile),
        _ => plugin.profiles.get(handle).ok_or(NativeError::NoSuchProfile(handle)),
    }
}

/// Reads the handle of a profile to change or destroy. The default profile is refused.
fn read_mutable_handle(arguments: &mut Arguments) -> Result<Cell, NativeError> {
    Some(arguments.integer()?).filter(|&handle| handle != DEFAULT_PROFILE).ok_or(NativeError::DefaultProfileIsFixed)
}

/// Reads an `A3D_AREA`.
pub fn read_area(arguments: &mut Arguments) -> Result<Area, NativeError> {
    let number = arguments.integer()?;
    u8::try_from(number).ok().and_then(Area::from_number).ok_or(NativeError::NoSuchArea(number))
}

fn read_limit(name: &'static str, arguments: &mut Arguments) -> Result<Option<u32>, NativeError> {
    match arguments.integer()? {
        NO_LIMIT => Ok(None),
        value => u32::try_from(value).map(Some).map_err(|_| NativeError::BadLimit { name, value }),
    }
}

fn limit_code(limit: Option<u32>) -> Cell {
    limit.map_or(NO_LIMIT, u32::cast_signed)
}

/// Reads a profile's handle, and replaces the profile with a copy that `edit` has changed from the further arguments.
/// Existing routes and searches keep the original.
///
/// The copy is checked against the mesh at once, so that the log names the wrong call and not every later query.
pub fn change(
    plugin: &mut Plugin,
    arguments: &mut Arguments,
    edit: impl FnOnce(&mut Profile, &mut Arguments) -> Result<(), NativeError>,
) -> Result<bool, NativeError> {
    let handle = read_mutable_handle(arguments)?;
    let stored = plugin.profiles.get_mut(handle).ok_or(NativeError::NoSuchProfile(handle))?;
    let mut changed = Profile::clone(stored);
    edit(&mut changed, arguments)?;
    plugin.mesh.query(&changed)?;
    if changed != **stored {
        *stored = Arc::new(changed);
        plugin.preparer.expect(stored, 0);
    }
    Ok(true)
}

pub fn create(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let mut profile = Profile::default();
    profile.radius = arguments.float()?;
    plugin.mesh.query(&profile)?;
    let profile = Arc::new(profile);
    plugin.preparer.expect(&profile, 0);
    plugin.profiles.insert(arguments.script(), profile)
}

pub fn destroy(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let handle = read_mutable_handle(arguments)?;
    plugin.profiles.remove(handle).ok_or(NativeError::NoSuchProfile(handle))?;
    Ok(true)
}

pub fn is_valid(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    Ok(profile(plugin, arguments.integer()?).is_ok())
}

pub fn set_radius(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    change(plugin, arguments, |profile, arguments| {
        profile.radius = arguments.float()?;
        Ok(())
    })
}

pub fn radius(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<f32, NativeError> {
    Ok(profile(plugin, arguments.integer()?)?.radius)
}

pub fn set_area_cost(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    change(plugin, arguments, |profile, arguments| {
        Ok(profile.areas.set_cost(read_area(arguments)?, arguments.float()?)?)
    })
}

pub fn area_cost(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<f32, NativeError> {
    Ok(profile(plugin, arguments.integer()?)?.areas.cost(read_area(arguments)?))
}

pub fn set_area_avoided(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    change(plugin, arguments, |profile, arguments| {
        profile.areas.set_avoided(read_area(arguments)?, arguments.boolean()?);
        Ok(())
    })
}

pub fn is_area_avoided(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    Ok(profile(plugin, arguments.integer()?)?.areas.is_avoided(read_area(arguments)?))
}

pub fn set_links(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    change(plugin, arguments, |profile, arguments| {
        profile.links = arguments.boolean()?;
        Ok(())
    })
}

pub fn links(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    Ok(profile(plugin, arguments.integer()?)?.links)
}

pub fn set_simplify(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    change(plugin, arguments, |profile, arguments| {
        profile.simplify = arguments.boolean()?;
        Ok(())
    })
}

pub fn simplify(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    Ok(profile(plugin, arguments.integer()?)?.simplify)
}

pub fn set_reach(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    change(plugin, arguments, |profile, arguments| {
        profile.reach = arguments.float()?;
        Ok(())
    })
}

pub fn reach(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<f32, NativeError> {
    Ok(profile(plugin, arguments.integer()?)?.reach)
}

pub fn set_budget(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    change(plugin, arguments, |profile, arguments| {
        profile.budget = read_limit("nodes", arguments)?;
        Ok(())
    })
}

pub fn budget(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    Ok(limit_code(profile(plugin, arguments.integer()?)?.budget))
}

pub fn set_max_points(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    change(plugin, arguments, |profile, arguments| {
        profile.max_points = read_limit("points", arguments)?;
        Ok(())
    })
}

pub fn max_points(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    Ok(limit_code(profile(plugin, arguments.integer()?)?.max_points))
}
