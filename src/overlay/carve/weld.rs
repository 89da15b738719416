//! Joins the pieces of the polygons that were cut to each other, and to the rest of their tile.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::polygon_cut::{Beyond, Fragment, Piece};
use crate::geometry::{Width, Xy};
use crate::mesh::{Edge, PlacedEdge, Tile};

/// A baked polygon, and the ends of a stretch of its ring.
type Key = (u32, [Xy; 2]);
/// The ring after rounding and the pieces of each baked polygon that was cut.
type Parts = BTreeMap<u32, (Vec<Fragment>, Vec<Piece>)>;

/// A tile whose baked polygons keep their numbers. Those that were cut are culled, and their pieces follow.
///
/// An edge that leaves a tile always names a baked polygon, whether or not either tile has been carved.
#[derive(Debug)]
pub(crate) struct CarvedTile {
    pub tile: Tile,
    /// The baked polygon of each piece.
    parents: Vec<u32>,
    /// The piece that lies behind each open stretch of the border.
    doors: FxHashMap<Key, u32>,
}

impl CarvedTile {
    /// The baked polygon that one of its polygons is, or is a piece of.
    pub fn parent(&self, index: u32) -> u32 {
        let baked = self.tile.polygons().len() - self.parents.len();
        (index as usize).checked_sub(baked).map_or(index, |piece| self.parents[piece])
    }

    /// The polygon that an edge of the next tile leads into.
    pub fn enter(&self, edge: &PlacedEdge) -> Option<u32> {
        let baked = u32::from(edge.edge.neighbour);
        if !self.tile.polygon(baked).is_culled() {
            return Some(baked);
        }
        self.doors.get(&(baked, [edge.to, edge.from])).copied()
    }
}

struct Welder<'a> {
    parts: &'a Parts,
    origin: Xy,
    /// The edge that each stretch of a ring is of.
    fragments: FxHashMap<Key, Edge>,
    /// The open piece that has each stretch of a ring for a side, and that side's width.
    owners: FxHashMap<Key, (u32, Width)>,
}

impl Welder<'_> {
    /// The edge with these ends that leads where the baked `edge` did.
    fn lead(&self, ends @ [from, to]: [Xy; 2], mut edge: Edge, mut width: Width) -> Edge {
        // A polygon that was pressed flat here is passed through.
        for _ in 0..=self.parts.len() {
            width = width.min(edge.width());
            let neighbour = u32::from(edge.neighbour);
            if edge.is_wall() {
                break;
            } else if edge.leaves_tile() || !self.parts.contains_key(&neighbour) {
                return edge.moved(from - self.origin, width);
            } else if let Some(&onward) = self.fragments.get(&(neighbour, ends)) {
                edge = onward;
            } else if let Some(&(piece, other_width)) = self.owners.get(&(neighbour, [to, from])) {
                return Edge::portal(from - self.origin, piece as u16, None, width.min(other_width));
            } else {
                break;
            }
        }
        Edge::wall(from - self.origin)
    }
}

pub(crate) fn weld(baked: &Tile, parts: &Parts) -> CarvedTile {
    let origin = baked.coord.origin();
    let mut welder = Welder { parts, origin, fragments: FxHashMap::default(), owners: FxHashMap::default() };
    let (mut parents, mut numbers) = (Vec::new(), Vec::new());
    for (&parent, (ring, pieces)) in parts {
        welder.fragments.extend(ring.iter().map(|fragment| ((parent, fragment.ends), fragment.edge)));
        let number_pieces = pieces.iter().map(|piece| {
            let number = baked.polygons().len() + parents.len();
            if number == Tile::MAX_POLYGONS && !piece.is_blocked {
                log::error!(
                    "tile ({}, {}) has no room for a piece, which is shut",
                    baked.coord.column,
                    baked.coord.row
                );
            }
            let number = (!piece.is_blocked && number < Tile::MAX_POLYGONS).then_some(number as u32)?;
            parents.push(parent);
            welder.owners.extend(piece.sides.iter().map(|side| ((parent, side.ends), (number, side.width))));
            Some(number)
        });
        numbers.push(number_pieces.collect::<Vec<_>>());
    }

    let (mut polygons, mut edges) = (baked.polygons().to_vec(), baked.edges().to_vec());
    let mut doors = FxHashMap::default();
    for ((&parent, (ring, pieces)), numbers) in parts.iter().zip(&numbers) {
        let whole = baked.polygon(parent);
        polygons[parent as usize] = whole.culled(true);
        for (piece, _) in pieces.iter().zip(numbers).filter(|(_, number)| number.is_some()) {
            polygons
                .push(whole.reshaped(edges.len()..edges.len() + piece.sides.len(), piece.area.unwrap_or(whole.area())));
            edges.extend(piece.sides.iter().map(|side| {
                let start = side.ends[0] - origin;
                match side.beyond {
                    Beyond::Edge(edge) => welder.lead(side.ends, edge, side.width),
                    Beyond::Piece(other) => numbers[other]
                        .map_or(Edge::wall(start), |other| Edge::portal(start, other as u16, None, side.width)),
                }
            }));
        }
        for &Fragment { ends: ends @ [from, to], edge } in ring.iter().filter(|fragment| !fragment.edge.is_wall()) {
            let inwards =
                welder.lead([to, from], Edge::portal(Xy::default(), parent as u16, None, Width::OPEN), edge.width());
            if edge.leaves_tile() {
                doors.extend((!inwards.is_wall()).then_some(((parent, ends), u32::from(inwards.neighbour))));
            } else if !parts.contains_key(&edge.neighbour.into()) {
                let own = &mut edges[baked.polygon(edge.neighbour.into()).edges()];
                own.iter_mut().filter(|twin| twin.start() == inwards.start()).for_each(|twin| *twin = inwards);
            }
        }
    }
    CarvedTile { tile: Tile::new(baked.coord, baked.key, &polygons, &edges, baked.packed_bytes()), parents, doors }
}
