//! Which polygons a walker of any width can get between, without a search.
//!
//! Each district has a forest of its own, so an edit costs what its districts do. The ground that leaves a district with
//! no pinch in the way is a port, and one more forest joins the ports of the whole mesh.

use std::sync::Arc;

use super::column::{Layout, lone_column};
use super::coord::{Side, TileCoord};
use super::districts::{Districts, TILES_IN_DISTRICT, district_of, place_in_district};
use super::exits::exits;
use super::polygon::{Edge, OPEN, SHUT, Width, numbers_where};
use super::surface::{PlacedEdge, PolygonId, Surface};
use crate::disjoint_sets::DisjointSets;
use crate::geometry::Xy;

/// Names all the ground that one walker can reach from some place, in one mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Territory {
    /// Its forest's district, numbered like a slot; or 0 for the forest of ports.
    pub(super) forest: u32,
    pub(super) node: u32,
}

/// A passage between two nodes.
type Passage = (Width, u32, u32);

/// Made by joining nodes through the widest passages first, smaller tree under larger. Widths fall towards each root,
/// so a walker's territory is named by the first node whose way up is too narrow.
#[derive(Debug, Default)]
struct Forest {
    parents: Vec<u32>,
    /// The width of the passage that joined each node to its parent.
    widths: Vec<Width>,
}

impl Forest {
    /// Each node starts under the one that `parents` gives. Those from `first_port` on always end up above the others,
    /// and the passages that joined them to each other are returned too.
    fn new(parents: Vec<u32>, first_port: usize, mut pinches: Vec<Passage>) -> (Self, Vec<Passage>) {
        let widths = (0..).zip(&parents).map(|(node, &parent)| if node == parent { SHUT } else { OPEN }).collect();
        let (mut sizes, mut spans) = (vec![1_u32; parents.len()], Vec::new());
        let mut forest = Self { parents, widths };
        pinches.sort_unstable();
        for &(width, here, there) in pinches.iter().rev() {
            let [a, b] = [here, there].map(|node| forest.climb(node as usize, 1));
            if a != b {
                let rank = |node: usize| (node >= first_port, sizes[node]);
                let (lower, upper) = if rank(a) < rank(b) { (a, b) } else { (b, a) };
                sizes[upper] += sizes[lower];
                (forest.parents[lower], forest.widths[lower]) = (upper as u32, width);
                spans.extend(
                    lower.checked_sub(first_port).map(|port| (width, port as u32, (upper - first_port) as u32)),
                );
            }
        }
        (forest, spans)
    }

    #[inline]
    fn climb(&self, mut node: usize, width: Width) -> usize {
        while self.widths[node] >= width {
            node = self.parents[node] as usize;
        }
        node
    }

    fn memory(&self) -> usize {
        size_of_val(&self.parents[..]) + size_of_val(&self.widths[..])
    }
}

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
    firsts: [u32; TILES_IN_DISTRICT],
    /// A column of each polygon's node: its room, which is the ground that it leads to through no pinch.
    nodes: (Layout, Box<[u8]>),
    forest: Forest,
    ports: Ports,
}

impl Local {
    fn new(surface: &Surface, district: Xy) -> Self {
        let (mut firsts, mut count) = ([0; TILES_IN_DISTRICT], 0);
        for tile in surface.tiles_in(district) {
            firsts[place_in_district(tile.coord)] = count;
            count += tile.polygons().len() as u32;
        }
        let mut rooms = DisjointSets::new(count as usize);
        let mut pinches = Vec::new();
        for tile in surface.tiles_in(district) {
            let first = firsts[place_in_district(tile.coord)];
            // Where the polygons across an edge are numbered from, by the top of its passage.
            let beyond = [None, Some(Side::East), Some(Side::North)].map(|side| {
                let beyond = side.map_or(tile.coord, |side| tile.coord.beside(side));
                (district_of(beyond) == district).then(|| firsts[place_in_district(beyond)])
            });
            for (here, polygon) in (first..).zip(tile.polygons()) {
                let edges = tile.edges_of(polygon);
                let leads_on = |edge: Edge| edge.leaves_tile() | (first + u32::from(edge.neighbour) > here);
                for edge in numbers_where(edges, leads_on).map(|number| edges[number]) {
                    let Some(&Some(first)) = beyond.get(usize::from(edge.passage >> 12)) else { continue };
                    match (edge.width(), first + u32::from(edge.neighbour)) {
                        (OPEN, there) => _ = rooms.join(here, there),
                        (width, there) => pinches.push((width, here, there)),
                    }
                }
            }
        }

        // By the least polygon of each room, its number among the ports.
        let (mut ports, mut port_count) = (vec![None; count as usize], 0);
        let exits = exits(surface, district).map(|exits| {
            let ports = exits.into_iter().map(|PlacedEdge { polygon, edge, .. }| {
                let room = rooms.root(firsts[place_in_district(TileCoord::of_slot(polygon.tile))] + polygon.index);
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
    fn new(locals: &Districts<Local>) -> Self {
        let (mut firsts, mut count) = (Vec::new(), 0);
        for (_, local) in locals.cells() {
            firsts.push(count);
            count += local.map_or(0, |local| local.ports.count);
        }
        let first_of = |district| locals.number(district).map_or(0, |number| firsts[number]);

        let (mut rooms, mut pinches) = (DisjointSets::new(count as usize), Vec::new());
        for (district, local) in locals.iter() {
            let first = first_of(district);
            pinches.extend(local.ports.spans.iter().map(|&(width, a, b)| (width, first + a, first + b)));
            for side in [Side::East, Side::North] {
                let Some(next) = locals.get(district + side.step()) else { continue };
                let (facing, beyond) = (&next.ports.exits[side.opposite() as usize], first_of(district + side.step()));
                for (&(here, width), &(there, _)) in local.ports.exits[side as usize].iter().zip(facing) {
                    if width == OPEN {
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
pub(crate) struct Reach {
    locals: Districts<Local>,
    global: Arc<Global>,
}

impl Reach {
    /// That of a surface, given that this is the reach of `old`. It is the same whatever `old` was.
    pub fn updated(&self, old: &Surface, surface: &Surface) -> Self {
        let mut is_alike = self.locals.extent() == surface.districts().extent();
        let locals = surface.districts().map(|district| match self.locals.get(district) {
            Some(known) if surface.districts().shares(old.districts(), district) => Arc::clone(known),
            known => {
                let local = Local::new(surface, district);
                is_alike &= known.is_some_and(|known| known.ports == local.ports);
                Arc::new(local)
            }
        });
        is_alike &= locals.iter().count() == self.locals.iter().count();
        Self { global: if is_alike { Arc::clone(&self.global) } else { Arc::new(Global::new(&locals)) }, locals }
    }

    #[inline]
    fn local_of(&self, polygon: PolygonId) -> (&Local, usize, Xy) {
        let tile = TileCoord::of_slot(polygon.tile);
        let Some(local) = self.locals.get(district_of(tile)) else { unreachable!("a polygon is in a district") };
        let ((layout, bytes), number) = (&local.nodes, local.firsts[place_in_district(tile)] + polygon.index);
        (local, layout.get(bytes, number as usize) as usize, district_of(tile))
    }

    /// Names, among others of its district, the ground that a walker reaches from a polygon without leaving that.
    pub fn within_district(&self, polygon: PolygonId, width: Width) -> usize {
        let (local, node, _) = self.local_of(polygon);
        local.forest.climb(node, width)
    }

    /// The territory of a walker on a baked polygon who needs `width`, which is at least 1.
    #[inline]
    pub fn territory(&self, polygon: PolygonId, width: Width) -> Territory {
        let (local, node, district) = self.local_of(polygon);
        let node = local.forest.climb(node, width);
        match node.checked_sub(local.forest.widths.len() - local.ports.count as usize) {
            None => Territory { forest: TileCoord { row: district.y, column: district.x }.slot(), node: node as u32 },
            Some(port) => {
                let first = self.locals.number(district).map_or(0, |number| self.global.firsts[number]);
                let node = self.global.forest.climb(first as usize + port, width);
                Territory { forest: 0, node: node as u32 }
            }
        }
    }

    /// The territory of a walker with no width.
    pub fn island(&self, polygon: PolygonId) -> Territory {
        self.territory(polygon, 1)
    }

    pub fn memory(&self) -> usize {
        let of_local = |Local { nodes, forest, ports, .. }: &Local| {
            let exits = ports.exits.iter().map(|exits| size_of_val(&exits[..]));
            nodes.1.len() + forest.memory() + size_of_val(&ports.spans[..]) + exits.sum::<usize>()
        };
        self.locals.memory(of_local) + size_of_val(&self.global.firsts[..]) + self.global.forest.memory()
    }
}
