//! Natives for queries that need no path search: snapping, random points, raycasts, slides, walls and areas.

use a3dnav::{Profile, Ray};

use super::profiles::{read_profile, read_search_profile};
use crate::abi::{Arguments, Cell};
use crate::plugin::Plugin;
use crate::script::{NativeError, positive};

/// 2^64 divided by the golden ratio, as in SplitMix64. It is added to a script's seed after each random point. With a
/// step of 1, the series of seed 2 would be that of seed 1 shifted by one point.
const SEED_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

pub fn is_loaded(plugin: &mut Plugin, _: &mut Arguments) -> Result<bool, NativeError> {
    Ok(plugin.mesh.is_loaded())
}

pub fn nearest_point(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (point, output) = (arguments.point()?, arguments.point_output()?);
    let reach = positive("reach", arguments.float()?)?;
    let mut profile = read_profile(plugin, arguments)?.to_profile();
    profile.reach = reach;
    Ok(output.set_found(plugin.mesh.query(&profile)?.nearest(point)?))
}

pub fn random_point(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (centre, max_radius) = (arguments.point()?, positive("radius", arguments.float()?)?);
    let output = arguments.point_output()?;
    let profile = read_search_profile(plugin, arguments)?.to_profile();
    let min_radius = arguments.optional_float().unwrap_or(0.0);

    let script = plugin.script(arguments.script());
    let seed = script.seed;
    script.seed = seed.wrapping_add(SEED_STEP);
    Ok(output.set_found(plugin.mesh.query(&profile)?.random(centre, min_radius..=max_radius, seed)?))
}

pub fn set_seed(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    plugin.script(arguments.script()).seed = arguments.integer()?.cast_unsigned().into();
    Ok(true)
}

/// Returns whether the ray is blocked. False means a clear way, so after an error the ray is blocked at its start.
pub fn ray_cast(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (from, to, output) = (arguments.point()?, arguments.point()?, arguments.point_output()?);
    let ray = read_profile(plugin, arguments)
        .and_then(|profile| Ok(plugin.mesh.query(&profile.to_profile())?.ray(from, to)?));
    Ok(output.set_found(match ray.inspect_err(|_| output.set(from))? {
        Ray::Clear => None,
        Ray::Blocked(stop) => Some(stop),
    }))
}

pub fn slide(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (from, to, output) = (arguments.point()?, [arguments.float()?, arguments.float()?], arguments.point_output()?);
    let profile = read_profile(plugin, arguments)?.to_profile();
    Ok(output.set_found(plugin.mesh.query(&profile)?.slide(from, to)?))
}

pub fn nearest_wall(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (point, distance, output) = (arguments.point()?, arguments.output()?, arguments.point_output()?);
    let (range, profile) = (positive("range", arguments.float()?)?, read_profile(plugin, arguments)?.to_profile());
    let wall = plugin.mesh.query(&profile)?.nearest_wall(point, range)?;
    Ok(output.set_found(wall.inspect(|wall| distance.set(wall.distance)).map(|wall| wall.point)))
}

pub fn area(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (point, output, mut profile) = (arguments.point()?, arguments.output()?, Profile::default());
    (profile.radius, profile.world) = (0.0, arguments.optional().unwrap_or(0));
    let area = plugin.mesh.query(&profile)?.area(point)?;
    Ok(area.inspect(|area| output.set(Cell::from(area.number()))).is_some())
}
