//! Answers the two queries on the path graph: the nearest point, and the route to the cheapest of several targets.

use a3dnav::{PathNode, Point};

use super::edges;
use super::graph::{Components, EdgePoint, Graph};
use super::index::EdgeIndex;
use super::search::SearchScratch;
use crate::position::{narrow, widen};

/// A route omits a point that is within this many metres of the previous point on every axis.
const DUPLICATE_TOLERANCE: f32 = 0.01;

/// The path graph with its components and spatial indices.
pub struct Router {
    graph: Graph,
    components: Components,
    all_edges: EdgeIndex,
    /// The edges of the largest component.
    main_edges: EdgeIndex,
}

impl Router {
    /// Takes the road nodes and the pedestrian nodes. Returns `None` if they have no edge to walk along.
    pub fn new(nodes: &[Vec<PathNode>; 2]) -> Option<Self> {
        let graph = Graph::new(nodes.iter().flatten().map(|node| widen(node.position)).collect(), edges::build(nodes));
        let components = graph.components();
        let all_edges = EdgeIndex::new(&graph, |_| true);
        let main_edges = EdgeIndex::new(&graph, |edge| components.of_node[edge.ends[0] as usize] == components.largest);
        (!graph.edges.is_empty()).then_some(Self { graph, components, all_edges, main_edges })
    }

    pub fn edge_count(&self) -> usize {
        self.graph.edges.len()
    }

    /// Returns the nearest point on an edge, with height counted twice, and the heading of that edge in degrees.
    pub fn nearest(&self, point: Point, reach: f32) -> Option<(Point, f32)> {
        let nearest = self.all_edges.nearest(point, reach)?;
        let [from, to] = self.graph.edge(nearest.edge).ends.map(|end| self.graph.positions[end as usize]);
        let heading = libm::atan2(from[0] - to[0], to[1] - from[1]).to_degrees();
        Some((narrow(nearest.position), (heading + 360.0) as f32 % 360.0))
    }

    /// Returns the index of the target with the cheapest route from `from`, and the points of that route.
    ///
    /// The game's graph has many small components. If the start snaps to a small one and no target does, the start and
    /// the targets are snapped to the largest component instead.
    pub fn route(
        &self,
        scratch: &mut SearchScratch,
        from: Point,
        targets: &[Point],
        reach: f32,
    ) -> Option<(usize, Vec<Point>)> {
        let is_in_main = |point: EdgePoint| self.component(point) == self.components.largest;
        let nearest = self.all_edges.nearest(from, reach)?;
        let fallback = if is_in_main(nearest) { None } else { self.main_edges.nearest(from, reach) };
        let (target, path) = [nearest].into_iter().chain(fallback).find_map(|start| {
            let index = if is_in_main(start) { &self.main_edges } else { &self.all_edges };
            let is_connected = |&point: &EdgePoint| self.component(point) == self.component(start);
            let snapped = targets.iter().map(|&target| index.nearest(target, reach).filter(is_connected));
            scratch.search(&self.graph, start, &snapped.collect::<Vec<_>>())
        })?;
        let mut points: Vec<Point> = path.into_iter().map(narrow).collect();
        points.dedup_by(|a, b| [a.x - b.x, a.y - b.y, a.z - b.z].iter().all(|gap| gap.abs() <= DUPLICATE_TOLERANCE));
        Some((target, points))
    }

    fn component(&self, point: EdgePoint) -> u32 {
        self.components.of_node[self.graph.edge(point.edge).ends[0] as usize]
    }
}
