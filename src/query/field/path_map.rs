//! What a field knows: for each polygon, the few ways by which some part of it is nearest to a target.
//!
//! Strings run outwards from the targets, and are tied into one tree at the vertices. A way holds the knots at the two
//! ends of its portal. Their ancestors are the sides of its funnel, so it gives the exact length of the string to any
//! place of its polygon. A walker's radius adds an arc for each turn.

use std::ops::Range;

use super::wavefront::{self, Strip};
use crate::geometry::{Vector, Xy};
use crate::member::Id;
use crate::mesh::{PolygonId, PolygonSet};
use crate::query::blockages::Blockages;
use crate::query::walker::Location;

pub(crate) const NONE: u32 = u32::MAX;

/// Where strings start, and a walk over the ground ends: a target, or the entrance of a link that leads towards one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub location: Location,
    /// That of the rest of the way, as every cost here in lattice units times rates.
    pub cost: f64,
    pub target: usize,
    /// With where it is left.
    pub link: Option<(Id, Location)>,
}

/// A source, a vertex that strings may go round, or a front.
#[derive(Clone, Debug)]
pub(crate) struct Knot {
    pub place: Vector,
    /// The direction in which the string arrives. Zero for a source, and along its portal for a front.
    pub heading: Vector,
    pub cost: f64,
    /// What each radian of a turn round it costs.
    pub girth: f64,
    /// An earlier knot, unless this is a source or a front.
    pub parent: u32,
    /// A way whose polygon holds it.
    pub way: u32,
    /// Empty unless it is a front.
    pub strips: Range<u32>,
}

/// A corridor from a source into a polygon.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Way {
    pub polygon: PolygonId,
    /// The way that it continues, unless its polygon holds the source.
    pub parent: u32,
    /// The edge of its polygon that leads to the parent's.
    pub portal: u8,
    /// The knots at the left and right end of that edge, looking away from the source.
    pub ends: [u32; 2],
    /// Where it comes in, which tells on which side of a gap it is.
    pub door: Xy,
    pub source: u32,
    /// What a unit of its polygon costs.
    pub rate: f64,
    /// An earlier way into the same polygon.
    pub sibling: u32,
}

/// How a string comes to a place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub cost: f64,
    pub knot: u32,
    /// Where its last leg starts, and that leg's direction.
    pub from: Vector,
    pub heading: Vector,
}

#[derive(Debug, Default)]
pub(crate) struct PathMap {
    pub sources: Vec<Source>,
    pub knots: Vec<Knot>,
    pub strips: Vec<Strip>,
    pub ways: Vec<Way>,
    pub polygons: PolygonSet,
    /// The latest way into each of `polygons`.
    lasts: Vec<u32>,
    pub gaps: Blockages,
}

impl PathMap {
    pub fn add_way(&mut self, way: Way) {
        let number = self.polygons.insert(way.polygon);
        self.lasts.resize(self.polygons.members().len(), NONE);
        let sibling = std::mem::replace(&mut self.lasts[number], self.ways.len() as u32);
        self.ways.push(Way { sibling, ..way });
    }

    pub fn source_of(&self, way: u32) -> &Source {
        &self.sources[self.ways[way as usize].source as usize]
    }

    /// Adds a knot, and gives its number.
    pub fn tie(&mut self, knot: Knot) -> u32 {
        self.knots.push(knot);
        self.knots.len() as u32 - 1
    }

    /// Whether a gap keeps a way from a place of its polygon.
    #[inline]
    pub fn is_parted(&self, way: &Way, place: Vector) -> bool {
        self.gaps.has_gaps() && self.gaps.crosses_gap(way.polygon, way.door.real(), place)
    }

    /// The ways that lead to a place of a polygon, each with its number.
    #[inline]
    pub fn ways_to(&self, polygon: PolygonId, place: Vector) -> impl Iterator<Item = (u32, &Way)> {
        let numbered = |number: u32| Some((number, self.ways.get(number as usize)?));
        let last = self.polygons.number_of(polygon).and_then(|polygon| numbered(self.lasts[polygon]));
        std::iter::successors(last, move |(_, way)| numbered(way.sibling))
            .filter(move |(_, way)| !self.is_parted(way, place))
    }

    /// Follows a way to a place of its polygon.
    #[inline]
    pub fn read(&self, way: &Way, place: Vector) -> Reading {
        // A parent has a lower number than its child, so the higher of the two is never the funnel's apex.
        let [mut left, mut right] = way.ends;
        while left != right {
            let (later, side) = if left > right { (&mut left, 1.0) } else { (&mut right, -1.0) };
            let knot = &self.knots[*later as usize];
            if knot.heading.cross(place - knot.place) * side > 0.0 {
                left = *later;
                break;
            }
            *later = knot.parent;
        }
        self.read_from(left, way.rate, place)
    }

    /// Goes straight from a knot to a place.
    #[inline(always)]
    pub fn read_from(&self, number: u32, rate: f64, place: Vector) -> Reading {
        let knot = &self.knots[number as usize];
        let (from, cost, before) = if knot.strips.is_empty() {
            (knot.place, knot.cost, knot.heading)
        } else {
            let strips = &self.strips[knot.strips.start as usize..knot.strips.end as usize];
            wavefront::crossing(strips, knot.place, knot.heading, place)
        };
        let length = (place - from).length();
        let heading = if length > 1e-3 { (place - from) * (1.0 / length) } else { before };
        let arc = if knot.girth > 0.0 { knot.girth * angle(before, heading) } else { 0.0 };
        Reading { cost: cost + arc + rate * length, knot: number, from, heading }
    }
}

/// The radians between two directions, to within a tenth, by a series in their chord.
#[inline]
pub(crate) fn angle(a: Vector, b: Vector) -> f64 {
    let square = (a - b).length_squared();
    square.sqrt() * (1.0 + square * (1.0 / 24.0 + square * (0.0047 + square * square * 0.001_28)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_angle_is_right_to_a_tenth_up_to_half_a_turn() {
        for degrees in 0..=180 {
            let radians = f64::from(degrees).to_radians();
            let found = angle(Vector::new(1.0, 0.0), Vector::new(libm::cos(radians), libm::sin(radians)));
            assert!((found - radians).abs() <= 0.1 * radians, "{degrees} degrees: {found}");
        }
    }
}
