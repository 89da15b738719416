//! Which polygons a walker of any width can get between, without a search.
//!
//! Each district has a forest of its own, so an edit costs what its districts do. The ground that leaves a district with
//! no pinch in the way is a port, and one more forest joins the ports of the whole mesh.

use std::sync::Arc;

use super::forest::{Forest, Passage};
use crate::disjoint_sets::DisjointSets;
use crate::geometry::{Width, Xy};
use crate::mesh::cluster::{ClusterGrid, TILES_IN_CLUSTER, cluster_of, index_in_cluster};
use crate::mesh::exits::exits;
use crate::mesh::graph::{PlacedEdge, PolygonId};
use crate::mesh::indexed_set::{IndexedSet, Key};
use crate::mesh::surface::Surface;
use crate::mesh::tile::{Edge, Layout, Side, TileCoord, numbers_where, standalone_column};

/// Names all the ground that one walker can reach from some place, in one mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Component {
    /// Its forest's district, numbered like a slot; or 0 for the forest of ports.
    pub forest: u32,
    pub node: u32,
}

impl Key for Component {
    fn halves(self) -> [u32; 2] {
        [self.forest, self.node]
    }
}

pub(crate) type IslandSet = IndexedSet<Component>;

/// All that the rest of the mesh needs to know of a district.
#[derive(Debug, PartialEq)]
struct ClusterBorder {
    count: u32,
    passages: Box<[Passage]>,
    /// The port and width of each edge that leaves through each side, in an order that the next district shares.
    exits: [Box<[(u32, Width)]>; 4],
}

#[derive(Debug)]
struct ClusterForest {
    /// The number of each tile's first polygon.
    firsts: [u32; TILES_IN_CLUSTER],
    /// A column of each polygon's node: its room, which is the ground that it leads to through no pinch.
    nodes: (Layout, Box<[u8]>),
    forest: Forest,
    border: ClusterBorder,
}

impl ClusterForest {
    fn new(surface: &Surface, cluster: Xy) -> Self {
        let (mut firsts, mut count) = ([0; TILES_IN_CLUSTER], 0);
        for tile in surface.tiles_in(cluster) {
            firsts[index_in_cluster(tile.coord)] = count;
            count += tile.polygons().len() as u32;
        }
        let mut node_sets = DisjointSets::new(count as usize);
        let mut pinches = Vec::new();
        for tile in surface.tiles_in(cluster) {
            let first = firsts[index_in_cluster(tile.coord)];
            // Where the polygons across an edge are numbered from, by the top of its passage.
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

        // By the least polygon of each room, its number among the ports.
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

#[derive(Debug, Default)]
struct BorderForest {
    /// The node of each district's first port, by the district's number.
    firsts: Vec<u32>,
    forest: Forest,
}

impl BorderForest {
    fn new(locals: &ClusterGrid<ClusterForest>) -> Self {
        let (mut firsts, mut count) = (Vec::new(), 0);
        for (_, local) in locals.cells() {
            firsts.push(count);
            count += local.map_or(0, |local| local.border.count);
        }
        let first_of = |cluster| locals.number(cluster).map_or(0, |number| firsts[number]);

        let (mut node_sets, mut pinches) = (DisjointSets::new(count as usize), Vec::new());
        for (cluster, local) in locals.iter() {
            let first = first_of(cluster);
            pinches.extend(local.border.passages.iter().map(|&(width, a, b)| (width, first + a, first + b)));
            for side in [Side::East, Side::North] {
                let Some(next) = locals.get(cluster + side.step()) else { continue };
                let (facing, first_across) =
                    (&next.border.exits[side.opposite() as usize], first_of(cluster + side.step()));
                for (&(here, width), &(there, _)) in local.border.exits[side as usize].iter().zip(facing) {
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

#[derive(Clone, Debug, Default)]
pub(crate) struct Connectivity {
    locals: ClusterGrid<ClusterForest>,
    global: Arc<BorderForest>,
}

impl Connectivity {
    /// That of a surface, given that this is the reach of `old`. It is the same whatever `old` was.
    pub fn updated(&self, old: &Surface, surface: &Surface) -> Self {
        let mut are_borders_unchanged = self.locals.extent() == surface.clusters().extent();
        let locals = surface.clusters().map(|cluster| match self.locals.get(cluster) {
            Some(known) if surface.clusters().shares(old.clusters(), cluster) => Arc::clone(known),
            known => {
                let local = ClusterForest::new(surface, cluster);
                are_borders_unchanged &= known.is_some_and(|known| known.border == local.border);
                Arc::new(local)
            }
        });
        are_borders_unchanged &= locals.iter().count() == self.locals.iter().count();
        Self {
            global: if are_borders_unchanged { Arc::clone(&self.global) } else { Arc::new(BorderForest::new(&locals)) },
            locals,
        }
    }

    #[inline]
    fn node_of(&self, polygon: PolygonId) -> (&ClusterForest, usize, Xy) {
        let tile = polygon.tile.coord();
        let Some(local) = self.locals.get(cluster_of(tile)) else { unreachable!("a polygon is in a cluster") };
        let ((layout, bytes), number) = (&local.nodes, local.firsts[index_in_cluster(tile)] + polygon.index);
        (local, layout.get(bytes, number as usize) as usize, cluster_of(tile))
    }

    /// Names, among others of its district, the ground that a walker reaches from a polygon without leaving that.
    pub fn within_cluster(&self, polygon: PolygonId, width: Width) -> usize {
        let (local, node, _) = self.node_of(polygon);
        local.forest.representative(node, width)
    }

    /// The territory of a walker on a baked polygon who needs `width`, which is at least 1.
    #[inline]
    pub fn component(&self, polygon: PolygonId, width: Width) -> Component {
        let (local, node, cluster) = self.node_of(polygon);
        let node = local.forest.representative(node, width);
        match node.checked_sub(local.forest.widths.len() - local.border.count as usize) {
            None => {
                Component { forest: TileCoord { row: cluster.y, column: cluster.x }.id().bits(), node: node as u32 }
            }
            Some(border_node) => {
                let first = self.locals.number(cluster).map_or(0, |number| self.global.firsts[number]);
                let node = self.global.forest.representative(first as usize + border_node, width);
                Component { forest: 0, node: node as u32 }
            }
        }
    }

    /// The territory of a walker with no width.
    pub fn island(&self, polygon: PolygonId) -> Component {
        self.component(polygon, Width::POINT)
    }

    pub fn memory(&self) -> usize {
        let of_cluster = |ClusterForest { nodes, forest, border, .. }: &ClusterForest| {
            let exits = border.exits.iter().map(|exits| size_of_val(&exits[..]));
            nodes.1.len() + forest.memory() + size_of_val(&border.passages[..]) + exits.sum::<usize>()
        };
        self.locals.memory(of_cluster) + size_of_val(&self.global.firsts[..]) + self.global.forest.memory()
    }
}
