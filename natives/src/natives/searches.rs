//! Natives that search for a path on the server's thread, over the mesh or along the game's paths.

use a3dnav::{PathStatus, Point};

use super::profiles::read_search_profile;
use super::routes::walking_time;
use crate::abi::{Arguments, Cell};
use crate::navigation::{ProfileSnapshot, Route, status_code};
use crate::plugin::Plugin;
use crate::script::{INVALID_HANDLE, NativeError};

/// `A3D_ROUTE_WALK`. The lower route types are for vehicles and boats.
const ROUTE_WALK: Cell = 5;
/// What `A3D_FindNearestByRoute` returns when no target can be reached.
pub const NO_TARGET: Cell = -1;

fn read_ends(arguments: &mut Arguments) -> Result<(Point, Point), NativeError> {
    Ok((arguments.point()?, arguments.point()?))
}

/// Reads a route type, and fails unless it is `A3D_ROUTE_WALK`.
fn read_walk_type(arguments: &mut Arguments) -> Result<(), NativeError> {
    match arguments.integer()? {
        ROUTE_WALK => Ok(()),
        kind @ 0..ROUTE_WALK => Err(NativeError::NotAWalk(kind)),
        kind => Err(NativeError::NoSuchRouteType(kind)),
    }
}

/// Reads `type, heading, reach, worldid, profile`. As in 3DAndreas, a walk ignores the heading, and uses the reach only
/// when it follows the game's paths.
fn read_route_options(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<(ProfileSnapshot, f32), NativeError> {
    read_walk_type(arguments)?;
    let (_heading, reach) = (arguments.float()?, arguments.float()?);
    Ok((read_search_profile(plugin, arguments)?, reach))
}

/// Reads the route options, and finds a route that reaches the goal. Without a mesh, it follows the game's paths.
fn complete_route(
    plugin: &mut Plugin,
    arguments: &mut Arguments,
    (from, to): (Point, Point),
) -> Result<Option<Route>, NativeError> {
    let (profile, reach) = read_route_options(plugin, arguments)?;
    if !plugin.mesh.is_loaded() {
        return Ok(plugin.game_paths.route(from, &[to], reach)?.map(|(_, points)| Route::new(points, profile)));
    }
    let mut query = plugin.mesh.query(&profile.to_profile())?;
    let path = query.path(from, to)?;
    Ok(if path.status == PathStatus::Complete { Route::of_path(path, profile) } else { None })
}

pub fn can_walk(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (from, to) = read_ends(arguments)?;
    let profile = read_search_profile(plugin, arguments)?.to_profile();
    Ok(plugin.mesh.query(&profile)?.reachable(from, to)?)
}

pub fn find_walk(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let ((from, to), status) = (read_ends(arguments)?, arguments.output()?);
    let profile = read_search_profile(plugin, arguments)?;
    let mut query = plugin.mesh.query(&profile.to_profile())?;
    let path = query.path(from, to)?;
    let route = match Route::of_path(path, profile) {
        Some(route) => plugin.routes.insert(arguments.script(), route)?,
        None => INVALID_HANDLE,
    };
    status.set(status_code(path.status));
    Ok(route)
}

pub fn find_route(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let ends = read_ends(arguments)?;
    complete_route(plugin, arguments, ends)?
        .map_or(Ok(INVALID_HANDLE), |route| plugin.routes.insert(arguments.script(), route))
}

pub fn measure_route(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (ends, length, time) = (read_ends(arguments)?, arguments.output()?, arguments.output()?);
    let Some(route) = complete_route(plugin, arguments, ends)? else { return Ok(false) };
    length.set(route.length);
    time.set(walking_time(route.length));
    Ok(true)
}

pub fn nearest_target(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let (from, x, y, z) = (arguments.point()?, arguments.array()?, arguments.array()?, arguments.array()?);
    let count = arguments.integer()?;
    let axes = [arguments.sized(x, count)?, arguments.sized(y, count)?, arguments.sized(z, count)?];
    let target = |index: usize| axes.map(|axis| f32::from_bits(axis[index].get().cast_unsigned())).into();
    let targets: Vec<Point> = (0..axes[0].len()).map(target).collect();
    let (profile, reach) = read_route_options(plugin, arguments)?;
    let nearest = if plugin.mesh.is_loaded() {
        plugin.mesh.query(&profile.to_profile())?.nearest_target(from, &targets)?
    } else {
        plugin.game_paths.route(from, &targets, reach)?.map(|(index, _)| index)
    };
    Ok(nearest.map_or(NO_TARGET, |index| index as Cell))
}

pub fn nearest_path_point(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (point, output, angle) = (arguments.point()?, arguments.point_output()?, arguments.output()?);
    read_walk_type(arguments)?;
    let Some((nearest, heading)) = plugin.game_paths.nearest(point, arguments.float()?)? else { return Ok(false) };
    output.set(nearest);
    angle.set(heading);
    Ok(true)
}
