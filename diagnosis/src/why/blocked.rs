//! Explains a walk that the mesh allows but that obstacles, avoided areas, links or the radius block.

use a3dnav::{Area, Id, Link, Point, Profile};
use anyhow::Result;

use super::bottleneck;
use super::objects::{capitalised, name_obstacle, name_those_at};
use super::probe::{Blockage, OwnedPath, Probe};
use super::report::{Finding, Topic};
use super::restrictions::{Restriction, Restrictions};
use crate::geometry::{Solid, closest_on_segment};
use crate::scene::Scene;

/// The cost per metre given to an avoided area, so that the path crosses as little of the area as it can.
const AVOIDED_AREA_COST: f32 = 1000.0;

/// Returns the findings, and a note if they must all be resolved together. `None` if the walk fails even with every
/// restriction lifted.
pub fn find(scene: &Scene, profile: &Profile, ends: [Point; 2]) -> Result<Option<(Vec<Finding>, Option<String>)>> {
    let mut restrictions = Restrictions::new(scene, profile);
    let mut unrestricted = restrictions.unrestricted_probe()?;
    if !unrestricted.arrives(ends)? {
        return Ok(None);
    }
    let shortest = unrestricted.path(ends)?;
    restrictions.sort_obstacles_by(|centre| nearest_to(&shortest, centre).distance(centre));
    let sets = restrictions.minimal_sets(|probe| probe.arrives(ends))?;

    let mut findings = Vec::new();
    for (number, set) in sets.iter().enumerate() {
        let first = findings.len();
        let path = restrictions.probe_without(set)?.path(ends)?;
        for &restriction in set {
            let probe = &mut restrictions.probe_without(set)?;
            let finding = match restriction {
                Restriction::Radius => name_those_at(scene, profile, bottleneck::explain(probe, profile.radius, ends)?),
                Restriction::Avoided(area) => avoided(probe, area, ends)?,
                Restriction::Obstacle(id, shape) => {
                    let place = nearest_to(&path, Solid::of(shape).centre);
                    let text = capitalised(format!("{}, shuts the way at {place}.", name_obstacle(scene, id, shape)));
                    Finding::new(Topic::Width, text).pin(place, format!("obstacle {}", id.0))
                }
                Restriction::LinksOff => links_off(&path),
                Restriction::Link(id, link) => unusable_link(scene, profile.world, id, link),
            };
            findings.push(if finding.blocked_path.is_empty() {
                Finding { blocked_path: path.points.clone(), ..finding }
            } else {
                finding
            });
        }
        if let Some(finding) = findings.get_mut(first).filter(|_| number > 0) {
            finding.text.insert_str(0, "Or: ");
        }
    }
    let note = match sets.as_slice() {
        [set] if set.len() > 1 => Some("All of these must change before the walk succeeds.".to_owned()),
        _ => None,
    };
    Ok(Some((findings, note)))
}

/// The point of a path that is closest to `point`.
fn nearest_to(path: &OwnedPath, point: Point) -> Point {
    let closest_points = path.points.windows(2).map(|segment| closest_on_segment([segment[0], segment[1]], point));
    closest_points.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
}

/// Finds where a path has to enter an avoided area. The probe must not be avoiding the area.
fn avoided(probe: &mut Probe, area: Area, ends: [Point; 2]) -> Result<Finding> {
    probe.profile.areas.set_cost(area, AVOIDED_AREA_COST)?;
    let path = probe.path(ends)?;
    probe.profile.areas.set_avoided(area, true);
    let mut finding = Finding::new(Topic::Areas, format!("Every way crosses {area}, which the walker avoids."));
    if let Some(Blockage::Ground(entry) | Blockage::Link([_, entry])) = probe.first_blockage(&path)? {
        finding.text += &format!(" The one that crosses least comes to it at {entry}.");
        finding = finding.pin(entry, area.to_string());
    }
    Ok(Finding { blocked_path: path.points, ..finding })
}

fn links_off(path: &OwnedPath) -> Finding {
    let text = "Every way takes a link, and the walker has links=off.";
    match path.links.first().map(|crossing| path.segment(crossing.from)) {
        Some([from, to]) => {
            Finding::new(Topic::Path, format!("{text} The best takes one from {from} to {to}.")).pin(from, "link")
        }
        None => Finding::new(Topic::Path, text.to_owned()),
    }
}

fn unusable_link(scene: &Scene, world: i32, id: Id, link: Link) -> Finding {
    let reason = if !scene.is_enabled(id) {
        "is switched off".to_owned()
    } else if !scene.is_link_active((id, link), world) {
        format!("belongs to world {}, and the walker is in world {world}", link.world)
    } else {
        "is one-way, and the walker would have to take it backwards".to_owned()
    };
    let name = format!("{} {id}", link.kind().name());
    let text = capitalised(format!("{name}, from {} to {}, {reason}.", link.from, link.to));
    Finding::new(Topic::Path, text).pin(link.from, name)
}
