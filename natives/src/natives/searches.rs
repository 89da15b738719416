//! Searches for a path.

use a3dnav::{PathStatus, Point, Profile};

use super::profiles::walker;
use super::routes::walking_time;
use crate::abi::{Arguments, Cell};
use crate::handles::INVALID_HANDLE;
use crate::mistake::Mistake;
use crate::plugin::Plugin;

/// `A3D_ROUTE_WALK`. The types below it are those of vehicles and boats.
const ROUTE_WALK: Cell = 5;

/// The include's `A3D_WALK`.
fn status_code(status: PathStatus) -> Cell {
    match status {
        PathStatus::Complete => 1,
        PathStatus::Partial => 2,
        PathStatus::StartOffMesh => 3,
        PathStatus::GoalOffMesh => 4,
        PathStatus::OverBudget => 5,
        _ => unreachable!("a3dnav.inc has no name for {status:?}"),
    }
}

fn ends(arguments: &mut Arguments) -> Result<(Point, Point), Mistake> {
    Ok((arguments.point()?, arguments.point()?))
}

/// Reads `type, heading, reach, worldid, profile`. As in 3DAndreas, heading and reach do not bear on a mesh path.
fn route_walker(plugin: &Plugin, arguments: &mut Arguments) -> Result<Profile, Mistake> {
    let (kind, _heading, _reach) = (arguments.integer()?, arguments.float()?, arguments.float()?);
    match kind {
        ROUTE_WALK => walker(plugin, arguments),
        0..ROUTE_WALK => Err(Mistake::NotAWalk(kind)),
        _ => Err(Mistake::NoSuchRouteType(kind)),
    }
}

pub fn can_walk(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let (from, to) = ends(arguments)?;
    let profile = walker(plugin, arguments)?;
    Ok(plugin.navigator.query(&profile)?.reachable(from, to)?)
}

pub fn find_walk(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    let ((from, to), status) = (ends(arguments)?, arguments.output()?);
    let profile = walker(plugin, arguments)?;
    let mut query = plugin.navigator.query(&profile)?;
    let path = query.path(from, to)?;
    let route = if path.points.is_empty() { INVALID_HANDLE } else { plugin.routes.keep(arguments.script(), &path)? };
    status.set(status_code(path.status));
    Ok(route)
}

pub fn find_route(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    let (from, to) = ends(arguments)?;
    let profile = route_walker(plugin, arguments)?;
    match plugin.navigator.query(&profile)?.path(from, to)? {
        path if path.status == PathStatus::Complete => plugin.routes.keep(arguments.script(), &path),
        _ => Ok(INVALID_HANDLE),
    }
}

pub fn measure_route(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    let ((from, to), length, time) = (ends(arguments)?, arguments.output()?, arguments.output()?);
    let profile = route_walker(plugin, arguments)?;
    let mut query = plugin.navigator.query(&profile)?;
    let path = query.path(from, to)?;
    if path.status != PathStatus::Complete {
        return Ok(false);
    }
    let metres = path.length();
    length.set(metres);
    time.set(walking_time(metres));
    Ok(true)
}
