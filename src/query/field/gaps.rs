//! The gaps between walls and avoided areas that have no room for the walker.
//!
//! A path finds one by running into it. A step looks only a little ahead, so a field must know them all beforehand.

use crate::geometry::{Capsule, Xy};
use crate::mesh::{PlacedEdge, PolygonId, Terrain};
use crate::query::posts::SPARE;
use crate::query::snags::{Snag, Snags};
use crate::query::walker::{Spot, Walker};

/// Those along the edges by which the walker may not leave some polygons.
pub(super) fn beside(walker: &mut Walker<'_>, polygons: &[PolygonId]) -> Snags {
    let (surface, needed) = (walker.surface, 1.02 * (walker.radius + SPARE) + 2.0);
    let (mut gaps, mut walls) = (Snags::default(), Vec::<PlacedEdge>::new());
    for border in polygons.iter().flat_map(|&polygon| surface.edges(polygon)) {
        if !surface.across(&border).is_some_and(|beyond| walker.avoids(beyond)) {
            continue;
        }
        walls.clear();
        let zone = Capsule::new(border.from.real(), border.to.real(), needed);
        walker.flood.for_walls(surface, border.polygon, &zone, 0, |wall| walls.push(*wall));
        for (own, other) in walls.iter().flat_map(|wall| [(wall, &border), (&border, wall)]) {
            for place in [own.from, own.to] {
                let (corner, [from, to]) = (place.real(), [other.from, other.to].map(Xy::real));
                let foot = corner.nearest_on(from, to);
                if foot != corner && (foot - corner).length() < needed {
                    gaps.add(walker, Snag::Gap(Spot { polygon: own.polygon, place }, foot));
                }
            }
        }
    }
    gaps
}

/// A place on an edge that has room for the walker, and so is plainly on one side of any gap; or else its middle.
/// With no gaps, any place will do.
pub(super) fn door(walker: &mut Walker<'_>, gaps: &Snags, edge: &PlacedEdge) -> Xy {
    let at = |fraction: f64| edge.from + ((edge.to - edge.from).real() * fraction).round();
    if !gaps.has_gaps() {
        return edge.from;
    }
    let mut places = [0.5, 0.25, 0.75, 0.1, 0.9, 0.03, 0.97].into_iter().map(at);
    places.find(|&place| walker.fits(Spot { polygon: edge.polygon, place })).unwrap_or(at(0.5))
}
