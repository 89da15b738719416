//! Points on the ground, and straight walks over it.

use a3dnav::{Profile, Ray};

use super::profiles::walker;
use crate::abi::{Arguments, Cell};
use crate::mistake::{Mistake, positive};
use crate::plugin::Plugin;

/// 2^64 over the golden ratio. Stepping by it keeps the series of neighbouring seeds apart.
const SEED_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

pub fn is_loaded(plugin: &mut Plugin, _: &mut Arguments) -> Result<bool, Mistake> {
    Ok(plugin.navigator.has_mesh())
}

pub fn nearest_point(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (point, output) = (arguments.point()?, arguments.point_output()?);
    let reach = positive("reach", arguments.float()?)?;
    let mut profile = walker(plugin, arguments)?.profile();
    profile.reach = reach;
    Ok(output.set_found(plugin.navigator.query(&profile)?.nearest(point)?))
}

pub fn random_point(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (centre, most) = (arguments.point()?, positive("radius", arguments.float()?)?);
    let output = arguments.point_output()?;
    let profile = walker(plugin, arguments)?.profile();
    let least = arguments.optional_float().unwrap_or(0.0);

    let script = plugin.script(arguments.script());
    let seed = script.seed;
    script.seed = seed.wrapping_add(SEED_STEP);
    Ok(output.set_found(plugin.navigator.query(&profile)?.random(centre, least..=most, seed)?))
}

pub fn set_seed(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    plugin.script(arguments.script()).seed = arguments.integer()?.cast_unsigned().into();
    Ok(true)
}

/// False promises a clear way, so a ray that cannot be answered is stopped where it starts.
pub fn ray_cast(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (from, to, output) = (arguments.point()?, arguments.point()?, arguments.point_output()?);
    let ray =
        walker(plugin, arguments).and_then(|walker| Ok(plugin.navigator.query(&walker.profile())?.ray(from, to)?));
    Ok(output.set_found(match ray.inspect_err(|_| output.set(from))? {
        Ray::Clear => None,
        Ray::Blocked(stop) => Some(stop),
    }))
}

pub fn slide(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (from, to, output) = (arguments.point()?, [arguments.float()?, arguments.float()?], arguments.point_output()?);
    let profile = walker(plugin, arguments)?.profile();
    Ok(output.set_found(plugin.navigator.query(&profile)?.slide(from, to)?))
}

pub fn nearest_wall(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (point, distance, output) = (arguments.point()?, arguments.output()?, arguments.point_output()?);
    let (range, profile) = (positive("range", arguments.float()?)?, walker(plugin, arguments)?.profile());
    let wall = plugin.navigator.query(&profile)?.nearest_wall(point, range)?;
    Ok(output.set_found(wall.inspect(|wall| distance.set(wall.distance)).map(|wall| wall.point)))
}

pub fn area(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (point, output, mut profile) = (arguments.point()?, arguments.output()?, Profile::default());
    (profile.radius, profile.world) = (0.0, arguments.optional().unwrap_or(0));
    let area = plugin.navigator.query(&profile)?.area(point)?;
    Ok(area.inspect(|area| output.set(Cell::from(area.number()))).is_some())
}
