//! Drops the moves and the perches that would only take space.

use super::limits::LANDING;
use crate::bake::config::Config;
use crate::bake::contour::{Boundary, Region, RegionDetail, double_area};
use crate::geometry::{HEIGHT_UNITS, Metres, Vector};
use crate::mesh::{Move, MoveSection};

/// A shorter stretch is dropped if a longer one beside it does the same.
const SHORT: Metres = Metres(1.0);
/// How near that longer one must be.
const BESIDE: Metres = Metres(1.2);
/// The most by which the heights of two such moves differ, in height units.
const SAME_HEIGHT: i32 = (0.15 * HEIGHT_UNITS) as i32;

fn ends(of: &Move) -> [Vector; 2] {
    of.sections.map(|section| section.place.real())
}

fn length(of: &Move) -> f64 {
    let [first, last] = ends(of);
    (last - first).length()
}

/// Removes the moves of one region that nobody can start, and the short ones that a jagged contour repeats. The rest
/// are sorted from the longest.
pub(super) fn prune_moves(moves: &mut Vec<Move>, region: &Region, config: &Config) {
    moves.retain(|it| has_standing_room(it, region, config));
    moves.sort_by(|a, b| length(b).total_cmp(&length(a)));
    let mut kept = 0;
    for index in 0..moves.len() {
        let is_short = length(&moves[index]) < config.scale.units(SHORT);
        if !(is_short && moves[..kept].iter().any(|other| replaces(other, &moves[index], config))) {
            moves.swap(kept, index);
            kept += 1;
        }
    }
    moves.truncate(kept);
}

/// Whether the region's own walls leave room for a slim walker somewhere behind the near brink.
fn has_standing_room(of: &Move, region: &Region, config: &Config) -> bool {
    let radius = config.scale.units(Metres(LANDING / 2.0)).min(config.scale.units(config.settings.max_radius));
    let ([first, last], count) = (ends(of), (length(of) / config.scale.units(SHORT)) as u32 + 2);
    let walls = || region.edges.iter().filter(|edge| edge.boundary == Boundary::Wall);
    (0..=count).any(|index| {
        let on_brink = first + (last - first) * (f64::from(index) / f64::from(count));
        [1.1, 1.6].into_iter().any(|back| {
            let place = on_brink + (last - first).unit().left() * (back * radius + 1.0);
            !walls().any(|wall| place.is_near(wall.from.real(), wall.to.real(), radius * radius))
        })
    })
}

/// Whether one move serves every walker that a shorter one does, at nearly the same place.
fn replaces(longer: &Move, short: &Move, config: &Config) -> bool {
    let ([a, b], [first, last]) = (ends(longer), ends(short));
    let (middle, beside) = ((first + last) * 0.5, config.scale.units(BESIDE));
    let nearest = &longer.sections[usize::from(middle.fraction_along(a, b) > 0.5)];
    let heights = |of: &MoveSection| [of.floors[0], of.floors[1], of.crest];
    let width = |of: &Move| length(of) + of.sections.iter().map(|it| f64::from(it.room)).sum::<f64>();
    (longer.hurdle, longer.is_climbable) == (short.hurdle, short.is_climbable)
        && middle.is_near(a, b, beside * beside)
        && (b - a).unit().dot((last - first).unit()) > 0.5
        && heights(nearest).into_iter().zip(heights(&short.sections[0])).all(|(a, b)| (a - b).abs() <= SAME_HEIGHT)
        && width(longer) >= width(short).min(2.0 * config.scale.units(config.settings.max_radius))
}

/// Empties a region on which no move starts, if it is a whole perch. Nobody could get off that perch.
pub(super) fn drop_if_perch(region: &mut Region, config: &Config) {
    if region.edges.iter().all(|edge| edge.boundary == Boundary::Wall)
        && double_area(&region.edges) < 2 * config.min_island_area
    {
        (region.edges, region.detail) = (Vec::new(), RegionDetail::Level(0));
    }
}
