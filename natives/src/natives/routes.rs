//! Natives that read, check and destroy routes.

use crate::abi::{Arguments, Cell, IntoCell};
use crate::navigation::Route;
use crate::plugin::Plugin;
use crate::script::{INVALID_HANDLE, NativeError, finite};

/// `A3D_TURN_NONE`. 3DAndreas reports turns for vehicles, and a walking route has none.
const NO_TURN: Cell = 0;

/// Returns the seconds for a distance, at the 5 m/s that 3DAndreas assumes.
pub fn walking_time(metres: f32) -> f32 {
    metres / 5.0
}

fn no_such_point(route: &Route, index: Cell) -> NativeError {
    NativeError::NoSuchPoint { index, last: route.points.len() - 1 }
}

fn point_index(route: &Route, index: Cell) -> Result<usize, NativeError> {
    usize::try_from(index).ok().filter(|&index| index < route.points.len()).ok_or(no_such_point(route, index))
}

pub fn destroy(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    plugin.routes.remove(arguments.integer()?)?;
    Ok(true)
}

pub fn is_valid(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    Ok(plugin.routes.get(arguments.integer()?).is_ok())
}

pub fn length(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<f32, NativeError> {
    Ok(plugin.routes.get(arguments.integer()?)?.length)
}

pub fn time(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<f32, NativeError> {
    length(plugin, arguments).map(walking_time)
}

pub fn point_count(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<usize, NativeError> {
    Ok(plugin.routes.get(arguments.integer()?)?.points.len())
}

pub fn point(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, index, output) = (arguments.integer()?, arguments.integer()?, arguments.point_output()?);
    let route = plugin.routes.get(handle)?;
    output.set(route.points[point_index(route, index)?]);
    Ok(true)
}

pub fn points(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<usize, NativeError> {
    let (handle, x, y, z) = (arguments.integer()?, arguments.array()?, arguments.array()?, arguments.array()?);
    let (start, size) = (arguments.integer()?, arguments.integer()?);
    let (x, y, z) = (arguments.sized(x, size)?, arguments.sized(y, size)?, arguments.sized(z, size)?);
    let route = plugin.routes.get(handle)?;
    // A start just past the last point is not an error, because a loop that reads in pieces ends with such a call.
    let rest = usize::try_from(start).ok().and_then(|start| route.points.get(start..));
    let rest = rest.ok_or(no_such_point(route, start))?;
    for (((point, x), y), z) in rest.iter().zip(x).zip(y).zip(z) {
        x.set(point.x);
        y.set(point.y);
        z.set(point.z);
    }
    Ok(rest.len().min(x.len()))
}

pub fn point_at_distance(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, distance) = (arguments.integer()?, arguments.float()?);
    let (output, next) = (arguments.point_output()?, arguments.output()?);
    if !distance.is_finite() {
        return Err(NativeError::BadDistance(distance));
    }
    let (point, index) = plugin.routes.get(handle)?.point_at(distance);
    output.set(point);
    next.set(index);
    Ok(true)
}

pub fn progress(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, walker) = (arguments.integer()?, arguments.point()?);
    let (remaining, away, next) = (arguments.output()?, arguments.output()?, arguments.output()?);
    let (turn, turn_distance) = (arguments.output()?, arguments.output()?);
    let walker = finite(walker)?;
    let progress = plugin.routes.get(handle)?.progress(walker);
    remaining.set(progress.remaining);
    away.set(progress.away);
    next.set(progress.next);
    turn.set(NO_TURN);
    turn_distance.set(progress.remaining);
    Ok(true)
}

pub fn link_count(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<usize, NativeError> {
    Ok(plugin.routes.get(arguments.integer()?)?.links.len())
}

pub fn link(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let (handle, nth, first_point) = (arguments.integer()?, arguments.integer()?, arguments.output()?);
    let links = &plugin.routes.get(handle)?.links;
    let crossing = usize::try_from(nth).ok().and_then(|nth| links.get(nth));
    let crossing = crossing.ok_or(NativeError::NoSuchRouteLink { nth, count: links.len() })?;
    first_point.set(crossing.from);
    Ok(crossing.link.into_cell())
}

pub fn link_at_point(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let (handle, index) = (arguments.integer()?, arguments.integer()?);
    let route = plugin.routes.get(handle)?;
    Ok(route.link_from(point_index(route, index)?).map_or(INVALID_HANDLE, |crossing| crossing.link.into_cell()))
}

pub fn is_walkable(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, start) = (arguments.integer()?, arguments.integer()?);
    let route = plugin.routes.get(handle)?;
    let start = point_index(route, start)?;
    Ok(plugin.mesh.query(&route.profile.to_profile())?.is_walkable(&route.points, &route.links, start)?)
}
