//! The settings of a bake, in the units that its stages work in.

use super::grid::Grid;
use crate::geometry::{CELL, Scale, Vector, height_in_units};
use crate::mesh::{TileCoord, Width};
use crate::settings::RAW_STAND_BACK;
use crate::{Area, Settings};

/// How far beyond its tile the cells reach, in metres, so that a door on a border is seen to be narrow from both sides.
const MARGIN: f32 = 1.2;

pub(super) struct Rules {
    pub scale: Scale,
    pub grid: Grid,
    /// The walker's height, in height units.
    pub height: i32,
    /// The highest step, in height units.
    pub step: i32,
    /// The squared cosine of the steepest slope.
    pub slope_cosine_squared: f64,
    /// Passages narrower than this are pinches.
    pub widest_pinch: Width,
    /// Cells between height samples.
    pub sample_spacing: i32,
    /// The most that the mesh strays from the ground, in height units.
    pub height_error: f64,
    /// Lattice units that an outline may stand back from the raw one.
    pub stand_back: f64,
    /// The longest wall edge, in lattice units.
    pub longest_wall: f64,
    /// The area of the smallest island that is kept, in square lattice units.
    pub smallest_island: i64,
    has_areas: bool,
    /// The first and last tile of the bake.
    bounds: Option<[TileCoord; 2]>,
}

impl Rules {
    pub fn new(settings: &Settings) -> Self {
        let scale = Scale::new(settings.cell);
        // A tenth of a degree spares a ramp of exactly the limit from the rounding of its corners.
        let cosine = libm::cos(f64::from(settings.slope + 0.1).to_radians());
        let tile_at = |x: f32, y: f32| TileCoord::holding(Vector::new(scale.units(x), scale.units(y)).floor());
        let longest_wall = if settings.simplify_length > 0.0 { settings.simplify_length } else { f32::INFINITY };
        Self {
            scale,
            // Trimming reads up to five cells away.
            grid: Grid::new((libm::ceilf(MARGIN / settings.cell - 0.01) as i32).max(5)),
            height: height_in_units(settings.height) as i32,
            step: libm::ceil(height_in_units(settings.step)) as i32,
            slope_cosine_squared: cosine * cosine,
            widest_pinch: settings.widest_pinch(),
            sample_spacing: ((settings.detail_distance / settings.cell + 0.5) as i32).max(1),
            height_error: height_in_units(settings.detail_error),
            stand_back: f64::from((settings.simplify_error - RAW_STAND_BACK).max(0.0)) * f64::from(CELL),
            longest_wall: scale.units(longest_wall),
            smallest_island: (i64::from(settings.region) * i64::from(CELL)).pow(2),
            has_areas: settings.areas,
            bounds: settings.bounds.map(|[min_x, min_y, max_x, max_y]| [tile_at(min_x, min_y), tile_at(max_x, max_y)]),
        }
    }

    /// The area that the mesh gives to a surface of this one.
    pub fn kept(&self, area: Area) -> Area {
        if self.has_areas { area } else { Area::DEFAULT }
    }

    /// Cuts a rectangle of tiles down to those that are baked.
    pub fn clip(&self, [low, high]: [TileCoord; 2]) -> [TileCoord; 2] {
        self.bounds.map_or([low, high], |[first, last]| {
            [
                TileCoord { row: low.row.max(first.row), column: low.column.max(first.column) },
                TileCoord { row: high.row.min(last.row), column: high.column.min(last.column) },
            ]
        })
    }

    pub fn bakes(&self, tile: TileCoord) -> bool {
        self.clip([tile; 2]) == [tile; 2]
    }
}
