//! Starts and goals that are not where the walker can stand.

use a3dnav::{Mesh, Point, Profile, WORLD_EXTENT};
use anyhow::Result;

use super::hindrance::{Hindrance, Hindrances, centre};
use super::walker::Walker;
use super::{Examiner, Finding, Topic};
use crate::language::Scene;
use crate::patch::across;

/// Metres in plan that snapping may move a point without remark. Anyone who leans on a wall is moved by less.
const UNREMARKABLE: f32 = 1.0;
/// Metres in plan within which one point is straight above another.
const PLUMB: f32 = 0.01;

/// A remark on a point that snaps to what may well be another room or floor.
pub fn moved(mesh: &Mesh, name: &str, given: Point, snapped: Point) -> Option<String> {
    let is_underfoot = (-mesh.settings().step..=mesh.settings().height).contains(&(given.z - snapped.z));
    (across(given, snapped) > UNREMARKABLE || !is_underfoot)
        .then(|| format!("The {name} snaps to {snapped}, which is {} from where it was given.", offset(given, snapped)))
}

/// Why a point snaps to nothing.
pub fn off_mesh(
    examiner: &Examiner<'_>,
    scene: &Scene,
    profile: &Profile,
    name: &str,
    point: Point,
) -> Result<Vec<Finding>> {
    let mut hindrances = Hindrances::new(scene, profile);
    let mut free = hindrances.free_walker()?;
    let Some(ground) = free.query()?.nearest(point)? else {
        return Ok(vec![far_from_ground(examiner, &mut free, name, point)?]);
    };
    hindrances.suspect_nearest(|centre| centre.distance(point));
    let stands = |walker: &mut Walker| Ok(walker.query()?.nearest(point)?.is_some());
    let mut findings = Vec::new();
    for set in hindrances.blame(stands)? {
        for &hindrance in &set {
            let (topic, reason) = match hindrance {
                Hindrance::Obstacle(id, shape) => {
                    (Topic::Way, format!("is covered by obstacle {}, whose centre is {}", id.0, centre(shape)))
                }
                Hindrance::Avoided(area) => (Topic::Areas, format!("is {area}, which the walker avoids")),
                Hindrance::Radius => {
                    let widest = hindrances.walker_without(&set)?.shrink(profile.radius, stands)?;
                    let radius = profile.radius;
                    (Topic::Width, format!("has room for a radius of {widest:.2} m, and the walker's is {radius} m"))
                }
                Hindrance::LinksOff | Hindrance::Link(..) => continue,
            };
            let text = format!("The ground within {} m of the {name}, {point}, {reason}.", profile.reach);
            findings.push(Finding::new(topic, text).pin(ground, name));
        }
    }
    Ok(findings)
}

fn far_from_ground(examiner: &Examiner<'_>, free: &mut Walker, name: &str, point: Point) -> Result<Finding> {
    let reach = free.profile.reach;
    let Some(ground) = nearest_ground(free, point)? else {
        let text = format!("The {name}, {point}, is beyond the world or has no ground anywhere near it.");
        return Ok(Finding::new(Topic::Way, text));
    };
    let mut text = format!(
        "The {name}, {point}, is {:.2} m from any ground. The nearest is at {ground}, {}.\n\
         A point snaps no farther than {reach} m across and {} m up or down.",
        point.distance(ground),
        offset(point, ground),
        2.0 * reach
    );
    let patches = examiner.patches().iter().filter(|patch| patch.meets([point.x, point.y, point.x, point.y]));
    let floors = patches.map(|patch| patch.projection()(point)).filter(|&floor| across(floor, point) < PLUMB);
    let floor = floors.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
    if let Some(floor) = floor.filter(|_| across(ground, point) > UNREMARKABLE) {
        text += &format!("\nAt that X and Y there is ground at a Z of {:.2}.", floor.z);
    }
    if let Some([west, south, east, north]) = examiner.mesh.settings().bounds
        && !((west..=east).contains(&point.x) && (south..=north).contains(&point.y))
    {
        text += &format!("\nIt lies outside the part that was baked, --area {west} {south} {east} {north}.");
    }
    Ok(Finding::new(Topic::Way, text).pin(point, name).pin(ground, "nearest ground"))
}

/// Snapping looks within a cylinder, so what it first finds is only sure to be the nearest once that holds a ball.
fn nearest_ground(walker: &mut Walker, point: Point) -> Result<Option<Point>> {
    walker.profile.reach = 1.0;
    while walker.profile.reach < 8.0 * WORLD_EXTENT {
        match walker.query()?.nearest(point)? {
            Some(found) if found.distance(point) <= walker.profile.reach => return Ok(Some(found)),
            _ => walker.profile.reach *= 2.0,
        }
    }
    Ok(None)
}

fn offset(from: Point, to: Point) -> String {
    let way = if to.z > from.z { "up" } else { "down" };
    format!("{:.2} m across and {:.2} m {way}", across(from, to), (to.z - from.z).abs())
}
