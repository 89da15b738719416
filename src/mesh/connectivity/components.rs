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
use crate::mesh::tile::{Edge, Layout, Side, TileCoord, lone_column, numbers_where};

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
struct Ports {
    count: u32,
    spans: Box<[Passage]>,
    /// The port and width of each edge that leaves through each side, in an order that the next district shares.
    exits: [Box<[(u32, Width)]>; 4],
}

#[derive(Debug)]
struct Local {
    /// The number of each tile's first polygon.
    firsts: [u32; TILES_IN_CLUSTER],
    /// A column of each polygon's node: its room, which is the ground that it leads to through no pinch.
    nodes: (Layout, Box<[u8]>),
    forest: Forest,
    ports: Ports,
}

impl Local {
    fn new(surface: &Surface, cluster: Xy) -> Self {
        let (mut firsts, mut count) = ([0; TILES_IN_CLUSTER], 0);
        for tile in surface.tiles_in(cluster) {
            firsts[index_in_cluster(tile.coord)] = count;
            count += tile.polygons().len() as u32;
        }
        let mut rooms = DisjointSets::new(count as usize);
        let mut pinches = Vec::new();
        for tile in surface.tiles_in(cluster) {
            let first = firsts[index_in_cluster(tile.coord)];
            // Where the polygons across an edge are numbered from, by the top of its passage.
            let beyond = [None, Some(Side::East), Some(Side::North)].map(|side| {
                let beyond = side.map_or(tile.coord, |side| tile.coord.beside(side));
                (cluster_of(beyond) == cluster).then(|| firsts[index_in_cluster(beyond)])
            });
            for (here, polygon) in (first..).zip(tile.polygons()) {
                let edges = tile.edges_of(polygon);
                let leads_on = |edge: Edge| edge.leaves_tile() | (first + u32::from(edge.neighbour) > here);
                for edge in numbers_where(edges, leads_on).map(|number| edges[number]) {
                    let Some(&Some(first)) = beyond.get(usize::from(edge.passage >> 12)) else { continue };
                    match (edge.width(), first + u32::from(edge.neighbour)) {
                        (Width::OPEN, there) => _ = rooms.join(here, there),
                        (width, there) => pinches.push((width, here, there)),
                    }
                }
            }
        }

        // By the least polygon of each room, its number among the ports.
        let (mut ports, mut port_count) = (vec![None; count as usize], 0);
        let exits = exits(surface, cluster).map(|exits| {
            let ports = exits.into_iter().map(|PlacedEdge { polygon, edge, .. }| {
                let room = rooms.root(firsts[index_in_cluster(polygon.tile.coord())] + polygon.index);
                let port = ports[room as usize].get_or_insert_with(|| {
                    port_count += 1;
                    port_count - 1
                });
                (*port, edge.width())
            });
            ports.collect()
        });
        let first_port = (0..count).filter(|&polygon| rooms.root(polygon) == polygon).count() as u32 - port_count;
        let (mut nodes, mut inner) = (Vec::<u32>::with_capacity(count as usize), 0..first_port);
        for polygon in 0..count {
            let room = rooms.root(polygon) as usize;
            let known = nodes.get(room).copied().or_else(|| Some(first_port + ports[room]?));
            nodes.extend(known.or_else(|| inner.next()));
        }
        pinches.iter_mut().for_each(|(_, a, b)| (*a, *b) = (nodes[*a as usize], nodes[*b as usize]));
        let (forest, spans) = Forest::new((0..first_port + port_count).collect(), first_port as usize, pinches);
        let nodes = lone_column(nodes.iter().map(|&node| node.into()));
        Self { firsts, nodes, forest, ports: Ports { count: port_count, spans: spans.into(), exits } }
    }
}

#[derive(Debug, Default)]
struct Global {
    /// The node of each district's first port, by the district's number.
    firsts: Vec<u32>,
    forest: Forest,
}

impl Global {
    fn new(locals: &ClusterGrid<Local>) -> Self {
        let (mut firsts, mut count) = (Vec::new(), 0);
        for (_, local) in locals.cells() {
            firsts.push(count);
            count += local.map_or(0, |local| local.ports.count);
        }
        let first_of = |cluster| locals.number(cluster).map_or(0, |number| firsts[number]);

        let (mut rooms, mut pinches) = (DisjointSets::new(count as usize), Vec::new());
        for (cluster, local) in locals.iter() {
            let first = first_of(cluster);
            pinches.extend(local.ports.spans.iter().map(|&(width, a, b)| (width, first + a, first + b)));
            for side in [Side::East, Side::North] {
                let Some(next) = locals.get(cluster + side.step()) else { continue };
                let (facing, beyond) = (&next.ports.exits[side.opposite() as usize], first_of(cluster + side.step()));
                for (&(here, width), &(there, _)) in local.ports.exits[side as usize].iter().zip(facing) {
                    if width == Width::OPEN {
                        rooms.join(first + here, beyond + there);
                    } else {
                        pinches.push((width, first + here, beyond + there));
                    }
                }
            }
        }
        let parents = (0..count).map(|node| rooms.root(node)).collect();
        Self { firsts, forest: Forest::new(parents, count as usize, pinches).0 }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Connectivity {
    locals: ClusterGrid<Local>,
    global: Arc<Global>,
}

impl Connectivity {
    /// That of a surface, given that this is the reach of `old`. It is the same whatever `old` was.
    pub fn updated(&self, old: &Surface, surface: &Surface) -> Self {
        let mut is_alike = self.locals.extent() == surface.clusters().extent();
        let locals = surface.clusters().map(|cluster| match self.locals.get(cluster) {
            Some(known) if surface.clusters().shares(old.clusters(), cluster) => Arc::clone(known),
            known => {
                let local = Local::new(surface, cluster);
                is_alike &= known.is_some_and(|known| known.ports == local.ports);
                Arc::new(local)
            }
        });
        is_alike &= locals.iter().count() == self.locals.iter().count();
        Self { global: if is_alike { Arc::clone(&self.global) } else { Arc::new(Global::new(&locals)) }, locals }
    }

    #[inline]
    fn local_of(&self, polygon: PolygonId) -> (&Local, usize, Xy) {
        let tile = polygon.tile.coord();
        let Some(local) = self.locals.get(cluster_of(tile)) else { unreachable!("a polygon is in a district") };
        let ((layout, bytes), number) = (&local.nodes, local.firsts[index_in_cluster(tile)] + polygon.index);
        (local, layout.get(bytes, number as usize) as usize, cluster_of(tile))
    }

    /// Names, among others of its district, the ground that a walker reaches from a polygon without leaving that.
    pub fn within_cluster(&self, polygon: PolygonId, width: Width) -> usize {
        let (local, node, _) = self.local_of(polygon);
        local.forest.climb(node, width)
    }

    /// The territory of a walker on a baked polygon who needs `width`, which is at least 1.
    #[inline]
    pub fn component(&self, polygon: PolygonId, width: Width) -> Component {
        let (local, node, cluster) = self.local_of(polygon);
        let node = local.forest.climb(node, width);
        match node.checked_sub(local.forest.widths.len() - local.ports.count as usize) {
            None => {
                Component { forest: TileCoord { row: cluster.y, column: cluster.x }.id().bits(), node: node as u32 }
            }
            Some(port) => {
                let first = self.locals.number(cluster).map_or(0, |number| self.global.firsts[number]);
                let node = self.global.forest.climb(first as usize + port, width);
                Component { forest: 0, node: node as u32 }
            }
        }
    }

    /// The territory of a walker with no width.
    pub fn island(&self, polygon: PolygonId) -> Component {
        self.component(polygon, Width::POINT)
    }

    pub fn memory(&self) -> usize {
        let of_local = |Local { nodes, forest, ports, .. }: &Local| {
            let exits = ports.exits.iter().map(|exits| size_of_val(&exits[..]));
            nodes.1.len() + forest.memory() + size_of_val(&ports.spans[..]) + exits.sum::<usize>()
        };
        self.locals.memory(of_local) + size_of_val(&self.global.firsts[..]) + self.global.forest.memory()
    }
}
