//! Joins the polygons of Detour's tiles across their borders, which the file leaves to whoever loads it.

use std::collections::BTreeMap;

use super::facets::{Facet, Stretch};
use crate::bake::rules::Rules;
use crate::geometry::{Vector, Xy, height_in_units};
use crate::import::detour::{Neighbour, Tile};
use crate::mesh::{TileCoord, TileError};

/// Detour takes edges this many metres apart to lie on one line.
const ON_LINE: f32 = 0.01;
/// The most edges on the border between two tiles. Each is compared with all that face it.
const MAX_OPENINGS: usize = 4096;

/// The axis across one of a tile's sides, 0 for X and 1 for Z, and the number of the border there.
fn border(tile: &Tile, side: u8) -> (usize, i64) {
    let axis = usize::from(side / 2 % 2);
    (axis, i64::from([tile.column, tile.row][axis]) + i64::from(side < 4))
}

/// By axis, where the two borders of a tile lie. The tiles on both sides of a border have rounded it in their own
/// ways, and one line has to serve them all.
#[derive(Clone, Copy)]
pub(super) struct Lines([[Option<f32>; 2]; 2]);

impl Lines {
    pub fn of_tiles(tiles: &[Tile]) -> impl Iterator<Item = Self> {
        let mut lines = BTreeMap::new();
        for tile in tiles {
            for ([start, _], neighbour) in tile.polygons.iter().flat_map(|polygon| polygon.edges()) {
                if let Neighbour::Border(side) = neighbour {
                    let (axis, number) = border(tile, side);
                    lines.entry((axis, number)).or_insert(start[2 * axis]);
                }
            }
        }
        let of_tile =
            move |tile| [[0, 4], [2, 6]].map(|sides| sides.map(|side| lines.get(&border(tile, side)).copied()));
        tiles.iter().map(of_tile).map(Self)
    }

    /// Where a position of the tile lies on the lattice, and its height in height units.
    pub fn place(&self, [x, up, z]: [f32; 3], rules: &Rules) -> (Xy, f64) {
        let [x, z] = [(x, self.0[0]), (z, self.0[1])].map(|(value, lines)| {
            lines.into_iter().flatten().find(|line| (line - value).abs() <= ON_LINE).unwrap_or(value)
        });
        (Vector::new(rules.scale.units(x), rules.scale.units(-z)).round(), height_in_units(up))
    }
}

/// An edge on a border.
pub(super) struct Opening {
    /// The same for all that may be joined: the axis, the border's number, the tile's number along it, and the line.
    border: (usize, i64, i32, i32),
    /// Whether its tile lies before the border.
    is_before: bool,
    /// A facet, and the place of the edge in its outline.
    owner: (u32, usize),
    /// Along the border, the lesser first.
    ends: [i32; 2],
    heights: [f64; 2],
    climb: f64,
    /// The parts that have been joined, and to which facets.
    joined: Vec<([i32; 2], u32)>,
}

impl Opening {
    /// None unless the edge runs along its side of the tile, with the tile on its left.
    pub fn new(tile: &Tile, side: u8, owner: (u32, usize), edge: Stretch, mut heights: [f64; 2]) -> Option<Self> {
        let (axis, number) = border(tile, side);
        let [[line, start], [end_line, end]] = [edge.from, edge.to].map(|Xy { x, y }| [[x, y], [y, x]][axis]);
        let rises = matches!(side, 0 | 2);
        if !rises {
            heights.reverse();
        }
        (line == end_line && (start < end) == rises).then(|| Self {
            border: (axis, number, [tile.row, tile.column][axis], line),
            is_before: rises,
            owner,
            ends: [start.min(end), start.max(end)],
            heights,
            climb: height_in_units(tile.climb),
            joined: Vec::new(),
        })
    }

    fn place(&self, along: i32) -> Xy {
        let (axis, _, _, line) = self.border;
        [Xy::new(line, along), Xy::new(along, line)][axis]
    }

    fn height(&self, along: i32) -> f64 {
        let ([start, end], [first, last]) = (self.ends, self.heights);
        first + (last - first) * f64::from(along - start) / f64::from(end - start)
    }

    /// What two edges share, if their heights cross there or are within two steps at one end, as in Detour.
    fn shared_with(&self, other: &Self) -> Option<[i32; 2]> {
        let shared @ [start, end] = [self.ends[0].max(other.ends[0]), self.ends[1].min(other.ends[1])];
        if start >= end {
            return None;
        }
        let [first, last] = shared.map(|along| self.height(along) - other.height(along));
        let is_level = first * last < 0.0 || first.abs().min(last.abs()) <= 2.0 * self.climb.max(other.climb);
        let is_free = |edge: &Self| edge.joined.iter().all(|&([from, to], _)| to <= start || end <= from);
        (is_level && is_free(self) && is_free(other)).then_some(shared)
    }

    /// The portals and walls that take the edge's place.
    fn into_stretches(mut self) -> Vec<Stretch> {
        self.joined.sort_unstable();
        let (mut parts, mut done) = (Vec::new(), self.ends[0]);
        for &([start, end], facet) in &self.joined {
            parts.extend([(done, start, None), (start, end, Some(facet))]);
            done = end;
        }
        parts.push((done, self.ends[1], None));
        let stretches = parts.into_iter().filter(|(start, end, _)| start < end).map(|(start, end, across)| {
            let (from, to) = if self.is_before { (start, end) } else { (end, start) };
            Stretch { from: self.place(from), to: self.place(to), across }
        });
        stretches.collect()
    }
}

/// The openings are walls in the facets' outlines so far.
pub(super) fn join(mut openings: Vec<Opening>, facets: &mut [Facet<'_>]) -> Result<(), TileError> {
    openings.sort_unstable_by_key(|opening| (opening.border, !opening.is_before, opening.owner));
    for openings in openings.chunk_by_mut(|a, b| a.border == b.border) {
        if openings.len() > MAX_OPENINGS {
            let tile = TileCoord::holding(openings[0].place(openings[0].ends[0]));
            return Err(TileError {
                tile,
                reason: format!("over {MAX_OPENINGS} edges meet at one border of the file's tiles"),
            });
        }
        let (before, beyond) = openings.split_at_mut(openings.partition_point(|opening| opening.is_before));
        for near in before {
            for far in beyond.iter_mut() {
                if let Some(shared) = near.shared_with(far) {
                    near.joined.push((shared, far.owner.0));
                    far.joined.push((shared, near.owner.0));
                }
            }
        }
    }
    for opening in openings {
        let (outline, edge) = (&mut facets[opening.owner.0 as usize].outline, opening.owner.1);
        // An outline is a set, so the other edges keep their places.
        let mut stretches = opening.into_stretches();
        outline[edge] = stretches.swap_remove(0);
        outline.extend(stretches);
    }
    Ok(())
}
