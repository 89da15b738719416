//! Snaps the vertices on each border between Detour's tiles to one line, and converts positions to the lattice.

use std::collections::BTreeMap;

use crate::bake::config::Config;
use crate::geometry::{Vector, Xy, height_in_units};
use crate::import::detour::{Neighbour, Tile};

/// Detour treats edges within this many metres of each other as lying on one line.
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

/// The axis across one side of a tile, and the border's index on that axis. Detour numbers the sides 0 for +X, 2 for
/// +Z, 4 for -X and 6 for -Z.
pub(super) fn border(tile: &Tile, side: u8) -> (DetourAxis, i64) {
    let axis = if side & 2 == 0 { DetourAxis::X } else { DetourAxis::Z };
    (axis, i64::from(axis.pick(tile.column, tile.row)) + i64::from(side < 4))
}

/// The coordinates of a tile's two borders on the X axis and on the Z axis. The tiles on the two sides of a border
/// round its coordinate differently, so one value is chosen for all of them.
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

    /// Converts a position in the tile to a lattice point and a height in height units.
    pub fn place(&self, [x, up, z]: [f32; 3], config: &Config) -> (Xy, f64) {
        let [x, z] = [(x, self.0[0]), (z, self.0[1])].map(|(value, lines)| {
            lines.into_iter().flatten().find(|line| (line - value).abs() <= ON_LINE_TOLERANCE).unwrap_or(value)
        });
        (Vector::new(config.scale.units(x), config.scale.units(-z)).round(), height_in_units(up))
    }
}
