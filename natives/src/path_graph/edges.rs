//! Builds the graph's edges, with their costs, from the game's road nodes and pedestrian nodes.

use a3dnav::PathNode;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::graph::Edge;
use super::nearest::{nearest_item, stretched};
use crate::position::{Position, widen};

// Costs per metre. None may be below 1, because the search's heuristic is the straight-line distance.
const PAVEMENT_COST: f64 = 1.0;
const ROAD_COST: f64 = 1.25;
const HIGHWAY_COST: f64 = 2.5;
/// A road node and a pedestrian node are joined only if they are nearer than this, in metres with height counted twice.
const JOIN_REACH: f64 = 20.0;

#[derive(Clone, Copy)]
enum NodeKind {
    Road,
    Pedestrian,
}

/// The game's nodes of one kind.
#[derive(Clone, Copy)]
struct NodeList<'a> {
    kind: NodeKind,
    /// The number, in the joined graph, of the list's first node.
    first: u32,
    nodes: &'a [PathNode],
}

impl<'a> NodeList<'a> {
    /// Returns the nodes that are not on boat lanes, with their numbers in the joined graph.
    fn on_land(self) -> impl Iterator<Item = (u32, &'a PathNode)> {
        (self.first..).zip(self.nodes).filter(|(_, node)| !node.is_boat_lane)
    }

    /// Builds an R-tree of the nodes on land.
    fn tree(self) -> RTree<GeomWithData<Position, u32>> {
        let mut places: Vec<_> = self.on_land().map(|(number, node)| (place_of(node), number)).collect();
        // Of several nodes at one position only the first is ever chosen, and the others would slow every look-up.
        places.sort_by_key(|(place, _)| place.map(f64::to_bits));
        places.dedup_by_key(|(place, _)| *place);
        RTree::bulk_load(places.into_iter().map(|(place, number)| GeomWithData::new(place, number)).collect())
    }

    fn cost_per_metre(self, from: &PathNode, to: &PathNode) -> f64 {
        match self.kind {
            NodeKind::Road if from.is_highway && to.is_highway => HIGHWAY_COST,
            NodeKind::Road => ROAD_COST,
            NodeKind::Pedestrian => PAVEMENT_COST,
        }
    }
}

fn place_of(node: &PathNode) -> Position {
    stretched(widen(node.position))
}

/// Returns one edge for each pair of neighbouring nodes, and one from each junction or dead end to the nearest node of
/// the other kind. The road nodes are numbered first, and the pedestrian nodes after them.
pub fn build([roads, paths]: &[Vec<PathNode>; 2]) -> Vec<Edge> {
    let paths = NodeList { kind: NodeKind::Pedestrian, first: roads.len() as u32, nodes: paths };
    let roads = NodeList { kind: NodeKind::Road, first: 0, nodes: roads };
    // Each edge is paired with whether traffic runs in its direction.
    let mut edges = Vec::new();
    for (list, other_kind) in [(roads, paths), (paths, roads)] {
        let other_kind = other_kind.tree();
        for (number, node) in list.on_land() {
            for &(index, has_traffic) in &node.links {
                let (neighbour, ends) = (&list.nodes[index as usize], [number, list.first + index]);
                if !neighbour.is_boat_lane && ends[0] != ends[1] {
                    edges.push((Edge { ends, cost_per_metre: list.cost_per_metre(node, neighbour) }, has_traffic));
                }
            }
            if node.links.len() != 2
                && let Some((nearest, distance)) = nearest_item(&other_kind, place_of(node))
                && distance < JOIN_REACH
            {
                edges.push((Edge { ends: [number, nearest.data], cost_per_metre: PAVEMENT_COST }, true));
            }
        }
    }
    // A pair of nodes that is listed in both directions keeps one edge, in a direction with traffic if it has one.
    let pair = |edge: &Edge| (edge.ends[0].min(edge.ends[1]), edge.ends[0].max(edge.ends[1]));
    edges.sort_by_key(|(edge, has_traffic)| (pair(edge), !has_traffic));
    edges.dedup_by_key(|(edge, _)| pair(edge));
    edges.into_iter().map(|(edge, _)| edge).collect()
}
