//! The lattice and its relation to metres.
//!
//! In plan, one unit is 1/64 of a cell: 3.125 mm by default. Heights are in 1/256 m whatever the cell.

use super::point::Point;
use super::vector::Vector;

/// Lattice units across a cell.
pub(crate) const CELL: i32 = 64;
/// Cells across a tile.
pub(crate) const TILE_CELLS: i32 = 192;
/// Lattice units across a tile. Coordinates within a tile fit 14 bits.
pub(crate) const TILE: i32 = CELL * TILE_CELLS;
/// Height units in a metre.
pub(crate) const HEIGHT_UNITS: f64 = 256.0;

/// Converts a height from metres to height units.
pub(crate) fn height_in_units(metres: f32) -> f64 {
    f64::from(metres) * HEIGHT_UNITS
}

/// A length in metres. A bare `f64` is in lattice units, and a bare `f32` is metres at the public boundary.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Metres(pub f64);

impl From<f32> for Metres {
    fn from(metres: f32) -> Self {
        Self(metres.into())
    }
}

impl Metres {
    /// The length as the public interface returns it.
    pub fn to_f32(self) -> f32 {
        self.0 as f32
    }
}

/// Converts between metres and the lattice of one bake.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    metres_per_unit: f64,
    units_per_metre: f64,
}

impl Scale {
    pub fn new(cell: f32) -> Self {
        // Rounded to the micrometre, so that a cell typed as 0.2 puts tile borders at exact multiples of 38.4 m.
        let micrometres = (f64::from(cell) * 1e6).round();
        let per_cell = f64::from(CELL) * 1e6;
        Self { metres_per_unit: micrometres / per_cell, units_per_metre: per_cell / micrometres }
    }

    pub fn units(self, metres: impl Into<Metres>) -> f64 {
        metres.into().0 * self.units_per_metre
    }

    pub fn metres(self, units: f64) -> Metres {
        Metres(units * self.metres_per_unit)
    }

    /// An area of `square_units`, in square metres.
    pub fn square_metres(self, square_units: f64) -> f64 {
        square_units * self.metres_per_unit * self.metres_per_unit
    }

    /// The length of one height unit, in lattice units.
    pub fn height_unit(self) -> f64 {
        self.units_per_metre / HEIGHT_UNITS
    }

    /// A walker's radius in whole lattice units, rounded up. It is at least 1, so that a walker's centre never lies on
    /// a wall and no predicate has to decide which side of the wall the centre is on.
    pub fn radius(self, metres: f32) -> f64 {
        (self.units(metres) - 1e-3).ceil().max(1.0)
    }

    /// A point's position in plan, in lattice units.
    pub fn plan(self, point: Point) -> Vector {
        Vector::new(self.units(point.x), self.units(point.y))
    }

    /// The point in metres for a position in lattice units and a height in height units.
    pub fn point(self, plan: Vector, height: f64) -> Point {
        Point::new(self.metres(plan.x).to_f32(), self.metres(plan.y).to_f32(), (height / HEIGHT_UNITS) as f32)
    }
}
