//! TODO

use std::collections::BTreeMap;

use crate::bake::config::Config;
use crate::geometry::{Vector, Xy, height_in_units};
use crate::import::detour::{Neighbour, Tile};

/// Detour takes edges this many metres apart to lie on one line.
const ON_LINE_TOLERANCE: f32 = 0.01;

/// A horizontal axis of Detour's coordinates, in which Y is up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DetourAxis {
    X,
    Z,
}

impl DetourAxis {
    /// Whichever of two values belongs to this axis.
    pub fn pick<T>(self, x: T, z: T) -> T {
        match self {
            Self::X => x,
            Self::Z => z,
        }
    }
}

/// The axis across one of a tile's sides, 0 for X and 1 for Z, and the number of the border there.
pub(super) fn border(tile: &Tile, side: u8) -> (DetourAxis, i64) {
    let axis = if side & 2 == 0 { DetourAxis::X } else { DetourAxis::Z };
    (axis, i64::from(axis.pick(tile.column, tile.row)) + i64::from(side < 4))
}

/// By axis, where the two borders of a tile lie. The tiles on both sides of a border have rounded it in their own
/// ways, and one line has to serve them all.
#[derive(Clone, Copy)]
pub(super) struct BorderLines([[Option<f32>; 2]; 2]);

impl BorderLines {
    pub fn of_tiles(tiles: &[Tile]) -> impl Iterator<Item = Self> {
        let mut lines = BTreeMap::new();
        for tile in tiles {
            for ([start, _], neighbour) in tile.polygons.iter().flat_map(|polygon| polygon.edges()) {
                if let Neighbour::Border(side) = neighbour {
                    let (axis, number) = border(tile, side);
                    lines.entry((axis, number)).or_insert(axis.pick(start[0], start[2]));
                }
            }
        }
        let of_tile =
            move |tile| [[0, 4], [2, 6]].map(|sides| sides.map(|side| lines.get(&border(tile, side)).copied()));
        tiles.iter().map(of_tile).map(Self)
    }

    /// Where a position of the tile lies on the lattice, and its height in height units.
    pub fn place(&self, [x, up, z]: [f32; 3], config: &Config) -> (Xy, f64) {
        let [x, z] = [(x, self.0[0]), (z, self.0[1])].map(|(value, lines)| {
            lines.into_iter().flatten().find(|line| (line - value).abs() <= ON_LINE_TOLERANCE).unwrap_or(value)
        });
        (Vector::new(config.scale.units(x), config.scale.units(-z)).round(), height_in_units(up))
    }
}
