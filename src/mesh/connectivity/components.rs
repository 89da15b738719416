//! The connected components of the mesh, from two levels of [`Forest`].
//!
//! Polygons of one cluster that are joined by edges with no pinch are contracted into one node, and the pinches are the
//! passages between nodes. Each cluster has its own forest, so an edit costs only as much as the clusters that it
//! touches. A border node is a node with an edge that leaves its cluster. One more forest joins the border nodes of all
//! clusters.

use std::sync::Arc;

use super::forest::{Forest, Passage};
use crate::disjoint_sets::DisjointSets;
use crate::geometry::{Width, Xy};
use crate::mesh::cluster::{ClusterGrid, TILES_IN_CLUSTER, cluster_of, index_in_cluster};
use crate::mesh::exits::exits;
use crate::mesh::graph::{PlacedEdge, PolygonId};
use crate::mesh::surface::Surface;
use crate::mesh::tile::{Edge, Layout, Side, TileCoord, numbers_where, standalone_column};

/// Identifies a connected component: all the ground that a walker of one width can reach from some place, in one mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Component {
    /// The cluster whose forest holds `node`, with its column and row packed as a tile's id is; or 0 for the border
    /// forest.
    pub forest: u32,
    /// The component's representative in that forest.
    pub node: u32,
}

/// What the border forest needs of one cluster. Border nodes are numbered from 0 here.
#[derive(Debug, PartialEq)]
struct ClusterBorder {
    /// How many border nodes the cluster has.
    count: u32,
    /// A maximum spanning forest of the border nodes, by the widest paths within the cluster.
    passages: Box<[Passage]>,
    /// For each [`Side`], the border node and width of each edge that leaves through it. The cluster across that side
    /// lists the same edges in the same order.
    exits: [Box<[(u32, Width)]>; 4],
}

/// The connectivity within one cluster. Its border nodes have the highest node numbers.
#[derive(Debug)]
struct ClusterForest {
    /// The number within the cluster of each tile's first polygon.
    firsts: [u32; TILES_IN_CLUSTER],
    /// A bit-packed column that gives each polygon's node.
    nodes: (Layout, Box<[u8]>),
    forest: Forest,
    border: ClusterBorder,
}

/// Joins a cluster's `count` polygons across every edge that is not a pinch, and lists the pinches between polygons.
/// `firsts` is the number of each tile's first polygon.
fn contract(
    surface: &Surface,
    cluster: Xy,
    firsts: &[u32; TILES_IN_CLUSTER],
    count: u32,
) -> (DisjointSets, Vec<Passage>) {
    let mut node_sets = DisjointSets::new(count as usize);
    let mut pinches = Vec::new();
    for tile in surface.tiles_in(cluster) {
        let first = firsts[index_in_cluster(tile.coord)];
        // By an edge's side code, the number of the first polygon of the tile across the edge, if that tile is in
        // this cluster. Edges to the west and south are left out, since their twins are visited.
        let first_across = [None, Some(Side::East), Some(Side::North)].map(|side| {
            let across = side.map_or(tile.coord, |side| tile.coord.beside(side));
            (cluster_of(across) == cluster).then(|| firsts[index_in_cluster(across)])
        });
        for (here, polygon) in (first..).zip(tile.polygons()) {
            let edges = tile.edges_of(polygon);
            let is_forwards = |edge: Edge| edge.leaves_tile() | (first + u32::from(edge.neighbour) > here);
            for edge in numbers_where(edges, is_forwards).map(|number| edges[number]) {
                let Some(&Some(first)) = first_across.get(usize::from(edge.side_code())) else { continue };
                match (edge.width(), first + u32::from(edge.neighbour)) {
                    (Width::OPEN, there) => _ = node_sets.join(here, there),
                    (width, there) => pinches.push((width, here, there)),
                }
            }
        }
    }
    (node_sets, pinches)
}

impl ClusterForest {
    fn new(surface: &Surface, cluster: Xy) -> Self {
        let (mut firsts, mut count) = ([0; TILES_IN_CLUSTER], 0);
        for tile in surface.tiles_in(cluster) {
            firsts[index_in_cluster(tile.coord)] = count;
            count += tile.polygons().len() as u32;
        }
        let (mut node_sets, mut pinches) = contract(surface, cluster, &firsts, count);

        // Each node's number among the border nodes, indexed by the node's least polygon.
        let (mut border_numbers, mut border_count) = (vec![None; count as usize], 0);
        let exits = exits(surface, cluster).map(|exits| {
            let nodes = exits.into_iter().map(|PlacedEdge { polygon, edge, .. }| {
                let root = node_sets.root(firsts[index_in_cluster(polygon.tile.coord())] + polygon.index);
                let border_node = border_numbers[root as usize].get_or_insert_with(|| {
                    border_count += 1;
                    border_count - 1
                });
                (*border_node, edge.width())
            });
            nodes.collect()
        });
        let first_border_node =
            (0..count).filter(|&polygon| node_sets.root(polygon) == polygon).count() as u32 - border_count;
        let (mut nodes, mut inner) = (Vec::<u32>::with_capacity(count as usize), 0..first_border_node);
        // A root is the least polygon of its set, so each root is numbered before the rest of that set.
        for polygon in 0..count {
            let root = node_sets.root(polygon) as usize;
            let known = nodes.get(root).copied().or_else(|| Some(first_border_node + border_numbers[root]?));
            nodes.extend(known.or_else(|| inner.next()));
        }
        pinches.iter_mut().for_each(|(_, a, b)| (*a, *b) = (nodes[*a as usize], nodes[*b as usize]));
        let (forest, border_passages) =
            Forest::new((0..first_border_node + border_count).collect(), first_border_node as usize, pinches);
        let nodes = standalone_column(nodes.iter().map(|&node| node.into()));
        Self {
            firsts,
            nodes,
            forest,
            border: ClusterBorder { count: border_count, passages: border_passages.into(), exits },
        }
    }
}

/// The connectivity between the border nodes of all clusters.
#[derive(Debug, Default)]
struct BorderForest {
    /// The node number here of each cluster's first border node, by the cluster's index in the grid.
    firsts: Vec<u32>,
    forest: Forest,
}

impl BorderForest {
    fn new(clusters: &ClusterGrid<ClusterForest>) -> Self {
        let (mut firsts, mut count) = (Vec::new(), 0);
        for (_, cluster_forest) in clusters.cells() {
            firsts.push(count);
            count += cluster_forest.map_or(0, |cluster_forest| cluster_forest.border.count);
        }
        let first_of = |cluster| clusters.number(cluster).map_or(0, |number| firsts[number]);

        let (mut node_sets, mut pinches) = (DisjointSets::new(count as usize), Vec::new());
        for (cluster, cluster_forest) in clusters.iter() {
            let first = first_of(cluster);
            pinches.extend(cluster_forest.border.passages.iter().map(|&(width, a, b)| (width, first + a, first + b)));
            for side in [Side::East, Side::North] {
                let Some(next) = clusters.get(cluster + side.step()) else { continue };
                let (facing, first_across) =
                    (&next.border.exits[side.opposite() as usize], first_of(cluster + side.step()));
                for (&(here, width), &(there, _)) in cluster_forest.border.exits[side as usize].iter().zip(facing) {
                    if width == Width::OPEN {
                        node_sets.join(first + here, first_across + there);
                    } else {
                        pinches.push((width, first + here, first_across + there));
                    }
                }
            }
        }
        let parents = (0..count).map(|node| node_sets.root(node)).collect();
        Self { firsts, forest: Forest::new(parents, count as usize, pinches).0 }
    }
}

/// Finds the component of any baked polygon for any width. A clone shares the forests.
#[derive(Clone, Debug, Default)]
pub(crate) struct Connectivity {
    clusters: ClusterGrid<ClusterForest>,
    border_forest: Arc<BorderForest>,
}

impl Connectivity {
    /// The connectivity of `surface`, given that `self` is the connectivity of `old`.
    ///
    /// Only the forests of changed clusters are rebuilt. The result does not depend on what `old` was.
    pub fn updated(&self, old: &Surface, surface: &Surface) -> Self {
        let mut are_borders_unchanged = self.clusters.extent() == surface.clusters().extent();
        let clusters = surface.clusters().map(|cluster| match self.clusters.get(cluster) {
            Some(known) if surface.clusters().shares(old.clusters(), cluster) => Arc::clone(known),
            known => {
                let cluster_forest = ClusterForest::new(surface, cluster);
                are_borders_unchanged &= known.is_some_and(|known| known.border == cluster_forest.border);
                Arc::new(cluster_forest)
            }
        });
        are_borders_unchanged &= clusters.iter().count() == self.clusters.iter().count();
        Self {
            border_forest: if are_borders_unchanged {
                Arc::clone(&self.border_forest)
            } else {
                Arc::new(BorderForest::new(&clusters))
            },
            clusters,
        }
    }

    /// The forest of a polygon's cluster, the polygon's node in that forest, and the cluster.
    #[inline]
    fn node_of(&self, polygon: PolygonId) -> (&ClusterForest, usize, Xy) {
        let tile = polygon.tile.coord();
        let Some(cluster_forest) = self.clusters.get(cluster_of(tile)) else {
            unreachable!("a polygon is in a cluster")
        };
        let ((layout, bytes), number) =
            (&cluster_forest.nodes, cluster_forest.firsts[index_in_cluster(tile)] + polygon.index);
        (cluster_forest, layout.get(bytes, number as usize) as usize, cluster_of(tile))
    }

    /// The component of a baked polygon, for a walker who needs `width`. The width must be at least [`Width::POINT`].
    #[inline]
    pub fn component(&self, polygon: PolygonId, width: Width) -> Component {
        let (ClusterForest { forest, border, .. }, node, cluster) = self.node_of(polygon);
        let node = forest.representative(node, width);
        match node.checked_sub(forest.widths.len() - border.count as usize) {
            None => {
                Component { forest: TileCoord { row: cluster.y, column: cluster.x }.id().bits(), node: node as u32 }
            }
            Some(border_node) => {
                let first = self.clusters.number(cluster).map_or(0, |number| self.border_forest.firsts[number]);
                let node = self.border_forest.forest.representative(first as usize + border_node, width);
                Component { forest: 0, node: node as u32 }
            }
        }
    }

    /// The island of a baked polygon: its component for a walker with no radius.
    pub fn island(&self, polygon: PolygonId) -> Component {
        self.component(polygon, Width::POINT)
    }

    pub fn memory(&self) -> usize {
        let of_cluster = |ClusterForest { nodes, forest, border, .. }: &ClusterForest| {
            let exits = border.exits.iter().map(|exits| size_of_val(&exits[..]));
            nodes.1.len() + forest.memory() + size_of_val(&border.passages[..]) + exits.sum::<usize>()
        };
        self.clusters.memory(of_cluster)
            + size_of_val(&self.border_forest.firsts[..])
            + self.border_forest.forest.memory()
    }
}
