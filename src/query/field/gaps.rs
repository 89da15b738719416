//! The gaps between walls and avoided areas that have no room for the walker.
//!
//! A path query finds a gap by running into it. A step looks only a little ahead, so a field must know every gap
//! beforehand.

use crate::geometry::{Capsule, Xy};
use crate::mesh::{Location, PlacedEdge, PolygonGraph, PolygonId};
use crate::query::blockages::{Blockage, Blockages};
use crate::query::smooth::CORNER_MARGIN;
use crate::query::walker::Walker;

/// The gaps along the edges that lead from `polygons` into an avoided area.
pub(crate) fn around(walker: &mut Walker, polygons: &[PolygonId]) -> Blockages {
    let (view, needed) = (walker.view, 1.02 * (walker.radius() + CORNER_MARGIN) + 2.0);
    let (mut gaps, mut walls) = (Blockages::default(), Vec::<PlacedEdge>::new());
    for border in polygons.iter().flat_map(|&polygon| view.edges(polygon)) {
        if !view.across(&border).is_some_and(|beyond| walker.avoids(beyond)) {
            continue;
        }
        walls.clear();
        let zone = Capsule::new(border.from.real(), border.to.real(), needed);
        walker.flood.for_walls(view, border.polygon, &zone, 0, |wall| walls.push(*wall));
        for (own, other) in walls.iter().flat_map(|wall| [(wall, &border), (&border, wall)]) {
            for place in [own.from, own.to] {
                let (corner, [from, to]) = (place.real(), [other.from, other.to].map(Xy::real));
                let nearest = corner.nearest_on(from, to);
                if nearest != corner && (nearest - corner).length() < needed {
                    gaps.add(walker, Blockage::Gap(Location { polygon: own.polygon, place }, nearest));
                }
            }
        }
    }
    gaps
}

/// A place on an edge that has room for the walker, and so is clearly on one side of any gap; failing that, the edge's
/// midpoint. When there are no gaps, any place of the edge serves.
pub(crate) fn entry_point(walker: &mut Walker, gaps: &Blockages, edge: &PlacedEdge) -> Xy {
    let at = |fraction: f64| edge.from + ((edge.to - edge.from).real() * fraction).round();
    if !gaps.has_gaps() {
        return edge.from;
    }
    let mut places = [0.5, 0.25, 0.75, 0.1, 0.9, 0.03, 0.97].into_iter().map(at);
    places.find(|&place| walker.fits(Location { polygon: edge.polygon, place })).unwrap_or(at(0.5))
}
