//! Joins the pieces of the polygons that were cut to each other, and to the rest of their tile.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::polygon_cut::{Beyond, CutPolygon, Fragment};
use crate::geometry::{Width, Xy};
use crate::mesh::{Edge, PlacedEdge, Tile};

/// A baked polygon's index, and the ends of a fragment of its ring.
type FragmentKey = (u32, [Xy; 2]);
/// The polygons that were cut, by baked index.
type CutPolygons = BTreeMap<u32, CutPolygon>;

/// A tile with shapes cut into it. The baked polygons keep their indices: those that were cut lose their edges, and
/// their pieces are appended.
///
/// An edge that leaves a tile always names a baked polygon, whether or not either tile has been carved.
#[derive(Debug)]
pub(crate) struct CarvedTile {
    pub tile: Tile,
    /// The baked polygon of each piece.
    parents: Vec<u32>,
    /// The piece behind each open fragment of the tile's border.
    border_pieces: FxHashMap<FragmentKey, u32>,
}

impl CarvedTile {
    /// The baked polygon that the polygon `index` is, or is a piece of.
    pub fn parent(&self, index: u32) -> u32 {
        let baked = self.tile.polygons().len() - self.parents.len();
        (index as usize).checked_sub(baked).map_or(index, |piece| self.parents[piece])
    }

    pub fn memory(&self) -> usize {
        let border = self.border_pieces.capacity() * (size_of::<(FragmentKey, u32)>() + 1);
        size_of::<Self>() + self.tile.memory() + size_of_val(&*self.parents) + border
    }

    /// The polygon that an edge of a neighbouring tile leads into, unless an obstacle blocks the edge.
    pub fn enter(&self, edge: &PlacedEdge) -> Option<u32> {
        let baked = u32::from(edge.edge.neighbour);
        if !self.tile.polygon(baked).is_replaced() {
            return Some(baked);
        }
        self.border_pieces.get(&(baked, [edge.to, edge.from])).copied()
    }
}

struct Welder<'a> {
    cut_polygons: &'a CutPolygons,
    origin: Xy,
    /// The baked edge of each fragment.
    fragments: FxHashMap<FragmentKey, Edge>,
    /// The unblocked piece that has each fragment as a side, and that side's width.
    owners: FxHashMap<FragmentKey, (u32, Width)>,
}

impl Welder<'_> {
    /// The carved tile's edge with these ends, which leads to whatever has replaced the neighbour across the baked
    /// `edge`.
    fn resolve_edge(&self, ends @ [from, to]: [Xy; 2], mut edge: Edge, mut width: Width) -> Edge {
        // A neighbour that snap rounding has collapsed here is passed through, to the polygon beyond.
        for _ in 0..=self.cut_polygons.len() {
            width = width.min(edge.width());
            let neighbour = u32::from(edge.neighbour);
            if edge.is_wall() {
                break;
            } else if edge.leaves_tile() || !self.cut_polygons.contains_key(&neighbour) {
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

pub(crate) fn weld(baked: &Tile, cut_polygons: &CutPolygons) -> CarvedTile {
    let origin = baked.coord.origin();
    let mut welder = Welder { cut_polygons, origin, fragments: FxHashMap::default(), owners: FxHashMap::default() };
    let (mut parents, mut numbers) = (Vec::new(), Vec::new());
    for (&parent, CutPolygon { ring, pieces }) in cut_polygons {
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
            let outer = piece.sides.iter().filter(|side| matches!(side.beyond, Beyond::Edge(_)));
            welder.owners.extend(outer.map(|side| ((parent, side.ends), (number, side.width))));
            Some(number)
        });
        numbers.push(number_pieces.collect::<Vec<_>>());
    }

    let (mut polygons, mut edges) = (baked.polygons().to_vec(), baked.edges().to_vec());
    let mut border_pieces = FxHashMap::default();
    for ((&parent, CutPolygon { ring, pieces }), numbers) in cut_polygons.iter().zip(&numbers) {
        let whole = baked.polygon(parent);
        polygons[parent as usize] = whole.reshaped(0..0, whole.area());
        for (piece, _) in pieces.iter().zip(numbers).filter(|(_, number)| number.is_some()) {
            polygons
                .push(whole.reshaped(edges.len()..edges.len() + piece.sides.len(), piece.area.unwrap_or(whole.area())));
            edges.extend(piece.sides.iter().map(|side| {
                let start = side.ends[0] - origin;
                match side.beyond {
                    Beyond::Edge(edge) => welder.resolve_edge(side.ends, edge, side.width),
                    Beyond::Piece(other) => numbers[other]
                        .map_or(Edge::wall(start), |other| Edge::portal(start, other as u16, None, side.width)),
                }
            }));
        }
        for &Fragment { ends: ends @ [from, to], edge } in ring.iter().filter(|fragment| !fragment.edge.is_wall()) {
            let inwards = welder.resolve_edge(
                [to, from],
                Edge::portal(Xy::default(), parent as u16, None, Width::OPEN),
                edge.width(),
            );
            if edge.leaves_tile() {
                border_pieces.extend((!inwards.is_wall()).then_some(((parent, ends), u32::from(inwards.neighbour))));
            } else if !cut_polygons.contains_key(&edge.neighbour.into()) {
                let own = &mut edges[baked.polygon(edge.neighbour.into()).edges()];
                own.iter_mut().filter(|twin| twin.start() == inwards.start()).for_each(|twin| *twin = inwards);
            }
        }
    }
    CarvedTile {
        tile: Tile::new(baked.coord, baked.key, &polygons, &edges, baked.packed_bytes()),
        parents,
        border_pieces,
    }
}
