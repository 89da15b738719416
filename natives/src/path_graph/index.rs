//! Snaps a point to the nearest edge, with an R-tree of the edges. Height counts twice.

use a3dnav::Point;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Line};

use super::graph::{Edge, EdgePoint, Graph};
use super::nearest::{nearest_item, stretched, unstretched};
use crate::position::{Position, widen};

pub struct EdgeIndex(RTree<GeomWithData<Line<Position>, u32>>);

impl EdgeIndex {
    pub fn new(graph: &Graph, is_included: impl Fn(&Edge) -> bool) -> Self {
        let lines = (0..).zip(&graph.edges).filter(|(_, edge)| is_included(edge)).filter_map(|(number, edge)| {
            let [from, to] = edge.ends.map(|end| stretched(graph.positions[end as usize]));
            // Projecting onto a line of zero length would divide by zero.
            (from != to).then(|| GeomWithData::new(Line::new(from, to), number))
        });
        Self(RTree::bulk_load(lines.collect()))
    }

    /// Returns the nearest point on an edge, if it is within `reach` metres. `point` must be finite.
    pub fn nearest(&self, point: Point, reach: f32) -> Option<EdgePoint> {
        let place = stretched(widen(point));
        let (line, _) = nearest_item(&self.0, place).filter(|&(_, distance)| distance <= reach.into())?;
        Some(EdgePoint { edge: line.data, position: unstretched(line.geom().nearest_point(&place)) })
    }
}
