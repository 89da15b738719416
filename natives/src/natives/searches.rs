//! Searches for a path.

use a3dnav::{PathStatus, Point};

use super::profiles::walker;
use super::routes::walking_time;
use crate::abi::{Arguments, Cell};
use crate::handles::INVALID_HANDLE;
use crate::mistake::Mistake;
use crate::navigator::Walker;
use crate::plugin::Plugin;
use crate::route::{Route, status_code};

/// `A3D_ROUTE_WALK`. The types below it are those of vehicles and boats.
const ROUTE_WALK: Cell = 5;
/// What `A3D_FindNearestByRoute` gives when no target can be reached.
pub const NO_TARGET: Cell = -1;

fn ends(arguments: &mut Arguments) -> Result<(Point, Point), Mistake> {
    Ok((arguments.point()?, arguments.point()?))
}

/// Reads a route type.
fn require_a_walk(arguments: &mut Arguments) -> Result<(), Mistake> {
    match arguments.integer()? {
        ROUTE_WALK => Ok(()),
        kind @ 0..ROUTE_WALK => Err(Mistake::NotAWalk(kind)),
        kind => Err(Mistake::NoSuchRouteType(kind)),
    }
}

/// Reads `type, heading, reach, worldid, profile`. As in 3DAndreas, the heading does not bear on a walk, and the reach
/// only on one along the game's paths.
fn route_options(plugin: &Plugin, arguments: &mut Arguments) -> Result<(Walker, f32), Mistake> {
    require_a_walk(arguments)?;
    let (_heading, reach) = (arguments.float()?, arguments.float()?);
    Ok((walker(plugin, arguments)?, reach))
}

/// Reads the options, and finds a way that arrives: over the mesh, or without one along the game's paths.
fn route(plugin: &mut Plugin, arguments: &mut Arguments, (from, to): (Point, Point)) -> Result<Option<Route>, Mistake> {
    let (walker, reach) = route_options(plugin, arguments)?;
    if !plugin.navigator.has_mesh() {
        return Ok(plugin.paths.route(from, &[to], reach)?.map(|(_, points)| Route::new(points, walker)));
    }
    let mut query = plugin.navigator.query(&walker.profile())?;
    let path = query.path(from, to)?;
    Ok(if path.status == PathStatus::Complete { Route::of_path(path, walker) } else { None })
}

pub fn can_walk(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (from, to) = ends(arguments)?;
    let profile = walker(plugin, arguments)?.profile();
    Ok(plugin.navigator.query(&profile)?.reachable(from, to)?)
}

pub fn find_walk(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    let ((from, to), status) = (ends(arguments)?, arguments.output()?);
    let walker = walker(plugin, arguments)?;
    let mut query = plugin.navigator.query(&walker.profile())?;
    let path = query.path(from, to)?;
    let route = match Route::of_path(path, walker) {
        Some(route) => plugin.routes.insert(arguments.script(), route)?,
        None => INVALID_HANDLE,
    };
    status.set(status_code(path.status));
    Ok(route)
}

pub fn find_route(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    let ends = ends(arguments)?;
    route(plugin, arguments, ends)?.map_or(Ok(INVALID_HANDLE), |route| plugin.routes.insert(arguments.script(), route))
}

pub fn measure_route(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (ends, length, time) = (ends(arguments)?, arguments.output()?, arguments.output()?);
    let Some(route) = route(plugin, arguments, ends)? else { return Ok(false) };
    length.set(route.length);
    time.set(walking_time(route.length));
    Ok(true)
}

pub fn nearest_target(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    let (from, x, y, z) = (arguments.point()?, arguments.array()?, arguments.array()?, arguments.array()?);
    let count = arguments.integer()?;
    let axes = [arguments.sized(x, count)?, arguments.sized(y, count)?, arguments.sized(z, count)?];
    let target = |index: usize| axes.map(|axis| f32::from_bits(axis[index].get().cast_unsigned())).into();
    let targets: Vec<Point> = (0..axes[0].len()).map(target).collect();
    let (walker, reach) = route_options(plugin, arguments)?;
    let nearest = if plugin.navigator.has_mesh() {
        plugin.navigator.query(&walker.profile())?.nearest_target(from, &targets)?
    } else {
        plugin.paths.route(from, &targets, reach)?.map(|(index, _)| index)
    };
    Ok(nearest.map_or(NO_TARGET, |index| index as Cell))
}

pub fn nearest_path_point(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (point, output, angle) = (arguments.point()?, arguments.point_output()?, arguments.output()?);
    require_a_walk(arguments)?;
    let Some((nearest, heading)) = plugin.paths.nearest(point, arguments.float()?)? else { return Ok(false) };
    output.set(nearest);
    angle.set(heading);
    Ok(true)
}
