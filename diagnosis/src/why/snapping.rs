//! Explains a start or goal that snaps far from where it was given, or does not snap to the mesh at all.

use std::fmt;

use a3dnav::{Mesh, Point, Profile, WORLD_EXTENT};
use anyhow::Result;

use super::mesh_polygons::MeshPolygons;
use super::objects::{name_obstacle, name_those_at};
use super::probe::Probe;
use super::report::{Finding, Topic};
use super::restrictions::{Restriction, Restrictions};
use crate::geometry::distance_2d;
use crate::scene::Scene;

/// A snap of up to this many metres in plan is not reported. A point beside a wall is moved by less.
const MAX_SILENT_SNAP: f32 = 1.0;
/// Metres in plan within which one point counts as straight above another.
const SAME_XY_TOLERANCE: f32 = 0.01;

/// One end of a walk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Start,
    Goal,
}

impl fmt::Display for End {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Start => "start",
            Self::Goal => "goal",
        })
    }
}

/// Returns a note if a point snapped so far that it may be in another room or on another floor.
pub fn note_on_far_snap(mesh: &Mesh, end: End, given: Point, snapped: Point) -> Option<String> {
    let is_underfoot = (-mesh.settings().step..=mesh.settings().height).contains(&(given.z - snapped.z));
    (distance_2d(given, snapped) > MAX_SILENT_SNAP || !is_underfoot)
        .then(|| format!("The {end} snaps to {snapped}, which is {} from where it was given.", offset(given, snapped)))
}

/// Explains why a point does not snap to the mesh.
pub fn off_mesh(
    polygons: &MeshPolygons<'_>,
    scene: &Scene,
    profile: &Profile,
    end: End,
    point: Point,
) -> Result<Vec<Finding>> {
    let mut restrictions = Restrictions::new(scene, profile);
    let mut unrestricted = restrictions.unrestricted_probe()?;
    let Some(ground) = unrestricted.query()?.nearest(point)? else {
        return Ok(vec![name_those_at(scene, profile, far_from_ground(polygons, &mut unrestricted, end, point)?)]);
    };
    restrictions.sort_obstacles_by(|centre| centre.distance(point));
    let snaps = |probe: &mut Probe| Ok(probe.query()?.nearest(point)?.is_some());
    let mut findings = Vec::new();
    for set in restrictions.minimal_sets(snaps)? {
        for &restriction in &set {
            let (topic, reason) = match restriction {
                Restriction::Obstacle(id, shape) => {
                    (Topic::Path, format!("is covered by {}", name_obstacle(scene, id, shape)))
                }
                Restriction::Avoided(area) => (Topic::Areas, format!("is {area}, which the walker avoids")),
                Restriction::Radius => {
                    let widest = restrictions.probe_without(&set)?.widest_radius(profile.radius, snaps)?;
                    let radius = profile.radius;
                    (Topic::Width, format!("has room for a radius of {widest:.2} m, and the walker's is {radius} m"))
                }
                Restriction::LinksOff | Restriction::Link(..) => continue,
            };
            let text = format!("The ground within {} m of the {end}, {point}, {reason}.", profile.reach);
            findings.push(Finding::new(topic, text).pin(ground, end.to_string()));
        }
    }
    Ok(findings)
}

fn far_from_ground(polygons: &MeshPolygons<'_>, unrestricted: &mut Probe, end: End, point: Point) -> Result<Finding> {
    let reach = unrestricted.profile.reach;
    let Some(ground) = nearest_ground(unrestricted, point)? else {
        let text = format!("The {end}, {point}, is beyond the world or has no ground anywhere near it.");
        return Ok(Finding::new(Topic::Path, text));
    };
    let mut text = format!(
        "The {end}, {point}, is {:.2} m from any ground. The nearest is at {ground}, {}.\n\
         A point snaps no farther than {reach} m across and {} m up or down.",
        point.distance(ground),
        offset(point, ground),
        2.0 * reach
    );
    let candidates = polygons.all().iter().filter(|bounded| bounded.overlaps([point.x, point.y, point.x, point.y]));
    let floors = candidates
        .map(|bounded| bounded.projection()(point))
        .filter(|&floor| distance_2d(floor, point) < SAME_XY_TOLERANCE);
    let floor = floors.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
    if let Some(floor) = floor.filter(|_| distance_2d(ground, point) > MAX_SILENT_SNAP) {
        text += &format!("\nAt that X and Y there is ground at a Z of {:.2}.", floor.z);
    }
    if let Some([west, south, east, north]) = polygons.mesh.settings().bounds
        && !((west..=east).contains(&point.x) && (south..=north).contains(&point.y))
    {
        text += &format!("\nIt lies outside the part that was baked, --area {west} {south} {east} {north}.");
    }
    Ok(Finding::new(Topic::Path, text).pin(point, end.to_string()).pin(ground, "nearest ground"))
}

/// Finds the nearest ground at any distance, by doubling the reach. Snapping searches a cylinder, so a result is
/// certain to be the nearest only if the sphere through it fits in that cylinder.
fn nearest_ground(probe: &mut Probe, point: Point) -> Result<Option<Point>> {
    probe.profile.reach = 1.0;
    while probe.profile.reach < 8.0 * WORLD_EXTENT {
        match probe.query()?.nearest(point)? {
            Some(found) if found.distance(point) <= probe.profile.reach => return Ok(Some(found)),
            _ => probe.profile.reach *= 2.0,
        }
    }
    Ok(None)
}

fn offset(from: Point, to: Point) -> String {
    let direction = if to.z > from.z { "up" } else { "down" };
    format!("{:.2} m across and {:.2} m {direction}", distance_2d(from, to), (to.z - from.z).abs())
}
