//! The tiles that a face reaches, which for a long slanting face are far fewer than those under its bounds.

use std::ops::RangeInclusive;

use super::config::Config;
use crate::geometry::{CELL, Metres, Rect, TILE, Vector, Xy, clip};
use crate::mesh::TileCoord;

/// A face in plan, with its corners rounded to the lattice.
#[derive(Clone, Copy)]
pub(super) struct Footprint([Xy; 3]);

impl Footprint {
    /// `corners` are in metres.
    #[inline]
    pub fn new(corners: [[f64; 3]; 3], config: &Config) -> Self {
        Self(corners.map(|[x, y, _]| Vector::new(config.scale.units(Metres(x)), config.scale.units(Metres(y))).round()))
    }

    #[inline]
    pub fn bounds(self) -> Rect {
        Rect::around(self.0)
    }

    /// Whether the face may leave a mark in a tile: its bounds meet the tile, and the face itself comes within a cell.
    pub fn reaches(self, tile: TileCoord) -> bool {
        self.bounds().meets(tile.square())
            && self.columns_in(tile.row).is_some_and(|columns| columns.contains(&tile.column))
    }

    /// The columns of the tiles of a row that the face comes within a cell of.
    pub fn columns_in(self, row: i32) -> Option<RangeInclusive<i32>> {
        let ([a, b, c], [south, north]) = (self.0, [row * TILE - CELL, (row + 1) * TILE + CELL]);
        let ends_in_row = [[a, b], [b, c], [c, a]].into_iter().filter_map(|ends @ [from, to]| {
            let within = [ends.map(|end| f64::from(end.y - south)), ends.map(|end| f64::from(north - end.y))];
            let fractions = clip([0.0, 1.0], within.into_iter())?;
            Some(fractions.map(|fraction| (from.real() + (to - from).real() * fraction).round()))
        });
        let Rect { min, max } = ends_in_row.map(Rect::around).reduce(Rect::union)?.widened(CELL);
        Some(TileCoord::holding(min).column..=TileCoord::holding(max).column)
    }
}
