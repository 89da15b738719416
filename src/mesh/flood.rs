//! Finds what lies near a place by a breadth-first flood fill over polygons, so that a balcony never blocks the street
//! below it.
//!
//! A flood that stays within a convex shape and meets no wall covers that shape exactly once. To overlap itself on
//! another floor, the flood would have to go round a wall, and that wall would lie within the shape.

use std::ops::ControlFlow;

use super::graph::{EdgeFilter, PlacedEdge, PolygonGraph, PolygonId};
use super::indexed_set::PolygonSet;
use super::tile::Edge;
use crate::geometry::{Capsule, Vector, Xy};

/// Reusable scratch for floods. It holds the polygons that the last flood reached.
#[derive(Debug, Default)]
pub(crate) struct Flood {
    found: PolygonSet,
}

impl Flood {
    /// Floods from `start` through every edge that touches `shape`.
    ///
    /// Calls `visit` with each such edge that `filter` does not pass: a wall, a pinch that is too narrow, or an edge
    /// where an avoided area begins. Only walls stop the flood itself.
    #[inline]
    pub fn run<B>(
        &mut self,
        graph: &impl PolygonGraph,
        start: PolygonId,
        shape: &Capsule,
        filter: EdgeFilter,
        mut visit: impl FnMut(&PlacedEdge) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.found.clear();
        self.found.insert(start);
        let mut next = 0;
        while let Some(&id) = self.found.members().get(next) {
            next += 1;
            let (tile, polygon) = graph.polygon(id);
            let (edges, origin) = (tile.edges_of(polygon), tile.coord.origin());
            // A bit for each edge that may touch the shape, computed without branches because they would be
            // unpredictable.
            let (mut near, mut after) = (0_u32, shape.outcode((origin + edges[0].start()).real()));
            for edge in edges.iter().rev() {
                let code = shape.outcode((origin + edge.start()).real());
                near = near << 1 | u32::from(code & std::mem::replace(&mut after, code) == 0);
            }
            while near != 0 {
                let mut edge = PlacedEdge::new(id, edges, origin, near.trailing_zeros() as usize);
                near &= near - 1;
                let beyond = graph.across(&edge);
                let stops = edge.edge.width() < filter.width
                    || beyond.is_none_or(|beyond| filter.avoids(graph, beyond) && !filter.avoids(graph, id));
                if (stops || beyond.is_some_and(|beyond| !self.reached(beyond)))
                    && shape.touches(edge.from.real(), edge.to.real())
                {
                    match beyond {
                        Some(beyond) => _ = self.found.insert(beyond),
                        None => edge.edge = Edge::wall(edge.edge.start()),
                    }
                    if stops {
                        visit(&edge)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Calls `visit` with every wall that the flood meets, and every edge where one of the `avoided` areas begins.
    #[inline]
    pub fn for_walls(
        &mut self,
        graph: &impl PolygonGraph,
        start: PolygonId,
        shape: &Capsule,
        avoided: u32,
        mut visit: impl FnMut(&PlacedEdge),
    ) {
        let _: ControlFlow<()> = self.run(graph, start, shape, EdgeFilter { avoided, ..EdgeFilter::POINT }, |wall| {
            visit(wall);
            ControlFlow::Continue(())
        });
    }

    /// Floods the polygons along a segment, up to the first walls.
    pub fn along(&mut self, graph: &impl PolygonGraph, start: PolygonId, from: Vector, to: Vector) {
        self.for_walls(graph, start, &Capsule::new(from, to, 1.0), 0, |_| ());
    }

    pub fn polygons(&self) -> &[PolygonId] {
        self.found.members()
    }

    #[inline]
    pub fn reached(&self, polygon: PolygonId) -> bool {
        self.found.contains(polygon)
    }

    /// A flooded polygon that contains `point`. The polygons reached last are tried first.
    pub fn locate(&self, graph: &impl PolygonGraph, point: Xy) -> Option<PolygonId> {
        self.polygons().iter().rev().copied().find(|&polygon| graph.holds(polygon, point))
    }
}
