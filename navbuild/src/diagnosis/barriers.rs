//! What stands between two places that the mesh joins.

use a3dnav::{Area, Id, Link, Point, Profile};
use anyhow::Result;

use super::hindrance::{Hindrance, Hindrances, centre};
use super::walker::{Frontier, Walker, Way};
use super::{Finding, Topic, narrows};
use crate::language::Scene;
use crate::patch::nearest_on;

/// What a metre of an avoided area costs the walker that shows where it cannot be got round.
const RELUCTANCE: f32 = 1000.0;

/// The findings, and a note on how they go together. None if no walker at all gets from one end to the other.
pub fn find(scene: &Scene, profile: &Profile, ends: [Point; 2]) -> Result<Option<(Vec<Finding>, Option<String>)>> {
    let mut hindrances = Hindrances::new(scene, profile);
    let mut free = hindrances.free_walker()?;
    if !free.arrives(ends)? {
        return Ok(None);
    }
    let shortest = free.way(ends)?;
    hindrances.suspect_nearest(|centre| nearest_to(&shortest, centre).distance(centre));
    let blame = hindrances.blame(|walker| walker.arrives(ends))?;

    let mut findings = Vec::new();
    for (number, set) in blame.iter().enumerate() {
        let first = findings.len();
        let way = hindrances.walker_without(set)?.way(ends)?;
        for &hindrance in set {
            let walker = &mut hindrances.walker_without(set)?;
            let finding = match hindrance {
                Hindrance::Radius => narrows::explain(walker, profile.radius, ends)?,
                Hindrance::Avoided(area) => avoided(walker, area, ends)?,
                Hindrance::Obstacle(id, shape) => {
                    let (place, centre) = (nearest_to(&way, centre(shape)), centre(shape));
                    let text = format!("Obstacle {}, whose centre is {centre}, shuts the way at {place}.", id.0);
                    Finding::new(Topic::Width, text).pin(place, format!("obstacle {}", id.0))
                }
                Hindrance::LinksOff => links_off(&way),
                Hindrance::Link(id, link) => shut_link(scene, profile.world, id, link),
            };
            findings.push(if finding.way.is_empty() {
                Finding { way: way.points.clone(), ..finding }
            } else {
                finding
            });
        }
        if let Some(finding) = findings.get_mut(first).filter(|_| number > 0) {
            finding.text.insert_str(0, "Or: ");
        }
    }
    let note = match blame.as_slice() {
        [set] if set.len() > 1 => Some("All of these must change before the walk succeeds.".to_owned()),
        _ => None,
    };
    Ok(Some((findings, note)))
}

fn nearest_to(way: &Way, point: Point) -> Point {
    let feet = way.points.windows(2).map(|leg| nearest_on([leg[0], leg[1]], point));
    feet.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
}

/// For a walker that may now cross the area.
fn avoided(walker: &mut Walker, area: Area, ends: [Point; 2]) -> Result<Finding> {
    walker.profile.areas.set_cost(area, RELUCTANCE)?;
    let way = walker.way(ends)?;
    walker.profile.areas.set_avoided(area, true);
    let mut finding = Finding::new(Topic::Areas, format!("Every way crosses {area}, which the walker avoids."));
    if let Some(Frontier::Ground(entry) | Frontier::Link([_, entry])) = walker.frontier(&way)? {
        finding.text += &format!(" The one that crosses least comes to it at {entry}.");
        finding = finding.pin(entry, area.to_string());
    }
    Ok(Finding { way: way.points, ..finding })
}

fn links_off(way: &Way) -> Finding {
    let text = "Every way takes a link, and the walker has links=off.";
    match way.links.first().map(|crossing| way.leg(crossing.from)) {
        Some([from, to]) => {
            Finding::new(Topic::Way, format!("{text} The best takes one from {from} to {to}.")).pin(from, "link")
        }
        None => Finding::new(Topic::Way, text.to_owned()),
    }
}

fn shut_link(scene: &Scene, world: i32, id: Id, link: Link) -> Finding {
    let reason = if !scene.is_on(id) {
        "is switched off".to_owned()
    } else if !scene.offers((id, link), world) {
        format!("belongs to world {}, and the walker is in world {world}", link.world)
    } else {
        "is one-way, and the walker would have to take it backwards".to_owned()
    };
    let text = format!("Link {}, from {} to {}, {reason}.", id.0, link.from, link.to);
    Finding::new(Topic::Way, text).pin(link.from, format!("link {}", id.0))
}
