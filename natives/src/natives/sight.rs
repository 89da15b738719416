//! Natives for lines of sight. None of them waits: until the collision has been read, nothing is seen.

use a3dnav::{EditError, Point};

use super::mapping::read_position;
use crate::abi::Arguments;
use crate::plugin::Plugin;
use crate::script::{NativeError, positive};

enum Outcome {
    NotReady,
    Clear,
    Stopped(Point),
}

fn look(plugin: &mut Plugin, ends: [Point; 2], world: i32) -> Result<Outcome, NativeError> {
    let Some((overlay, sight)) = plugin.mesh.overlay_if_ready()?.zip(plugin.mapping.sight()?) else {
        return Ok(Outcome::NotReady);
    };
    let hit = sight.first_hit(ends, world, overlay, |id| plugin.moving_obstacles.instance(id))?;
    Ok(hit.map_or(Outcome::Clear, Outcome::Stopped))
}

pub fn load(plugin: &mut Plugin, _: &mut Arguments) -> Result<bool, NativeError> {
    plugin.mesh.overlay_if_ready()?;
    Ok(plugin.mapping.sight()?.is_some())
}

pub fn is_clear(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (ends, output) = ([read_position(arguments)?, read_position(arguments)?], arguments.point_output()?);
    let outcome = look(plugin, ends, arguments.optional().unwrap_or(0))?;
    if let Outcome::Stopped(point) = outcome {
        output.set(point);
    }
    Ok(matches!(outcome, Outcome::Clear))
}

pub fn is_in_view(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (from, heading, to) = (read_position(arguments)?, arguments.float()?, read_position(arguments)?);
    let (range, angle) = (positive("range", arguments.float()?)?, arguments.float()?);
    if !heading.is_finite() {
        return Err(EditError::Heading(heading).into());
    }
    if !(angle > 0.0 && angle <= 360.0) {
        return Err(NativeError::BadAngle(angle));
    }
    // The collision is asked for even while the point is out of view, so that it is ready when the point comes near.
    load(plugin, arguments)?;
    let is_in_cone = from.distance(to) <= range && degrees_aside(from, heading, to) <= f64::from(angle) / 2.0;
    Ok(is_in_cone && matches!(look(plugin, [from, to], arguments.optional().unwrap_or(0))?, Outcome::Clear))
}

/// How far a point lies to the left or right of a facing angle, which is 0 to the north. One straight above is ahead.
fn degrees_aside(from: Point, heading: f32, to: Point) -> f64 {
    let [east, north] = [to.x - from.x, to.y - from.y].map(f64::from);
    if east == 0.0 && north == 0.0 {
        return 0.0;
    }
    ((libm::atan2(-east, north).to_degrees() - f64::from(heading % 360.0) + 180.0).rem_euclid(360.0) - 180.0).abs()
}
