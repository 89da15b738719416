//! The settings of a bake, in the units that its stages work in.

use super::BakeError;
use super::grid::Grid;
use super::heights::AT_CELLS;
use super::key;
use crate::area::Area;
use crate::geometry::{CELL, Rect, Scale, TILE, Vector, WORLD_EXTENT, Width, height_in_units};
use crate::mesh::{Coverage, TileCoord, TileError};
use crate::settings::{RAW_CONTOUR_ERROR, Settings};

/// How far beyond its tile the cells reach, in metres, so that a door on a border is seen to be narrow from both sides.
const MARGIN: f32 = 1.2;

pub(super) struct Rules {
    pub scale: Scale,
    pub grid: Grid,
    /// Lattice units beyond a tile within which a face may change it.
    pub margin: i32,
    /// The hash of the settings.
    pub fingerprint: u64,
    /// The walker's height, in height units.
    pub height: i32,
    /// The highest step, in height units.
    pub step: i32,
    /// The squared cosine of the steepest slope.
    pub slope_cosine_squared: f64,
    /// From one cell to the next, in height units, a rise that is either a slope or too low a step to mind.
    pub smooth_rise: i32,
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
    pub coverage: Coverage,
}

impl Rules {
    pub fn new(settings: &Settings) -> Self {
        let scale = Scale::new(settings.cell);
        // A tenth of a degree spares a ramp of exactly the limit from the rounding of its corners.
        let cosine = libm::cos(f64::from(settings.slope + 0.1).to_radians());
        let longest_wall = if settings.simplify_length > 0.0 { settings.simplify_length } else { f32::INFINITY };
        let slope_rise = settings.cell * libm::tanf(settings.slope.to_radians());
        let low_step = settings.detail_error * (1.0 - AT_CELLS as f32);
        // Trimming reads up to five cells away.
        let margin = (libm::ceilf(MARGIN / settings.cell - 0.01) as i32).max(5);
        Self {
            scale,
            grid: Grid::new(margin),
            margin: margin * CELL + CELL / 4,
            fingerprint: key::of_settings(settings),
            height: height_in_units(settings.height) as i32,
            step: libm::ceil(height_in_units(settings.step)) as i32,
            slope_cosine_squared: cosine * cosine,
            smooth_rise: height_in_units(slope_rise.max(low_step)) as i32 + 2,
            widest_pinch: settings.widest_pinch(),
            sample_spacing: ((settings.detail_distance / settings.cell + 0.5) as i32).max(1),
            height_error: height_in_units(settings.detail_error),
            stand_back: f64::from((settings.simplify_error - RAW_CONTOUR_ERROR).max(0.0)) * f64::from(CELL),
            longest_wall: scale.units(longest_wall),
            smallest_island: (i64::from(settings.region) * i64::from(CELL)).pow(2),
            has_areas: settings.areas,
            coverage: Coverage::new(settings),
        }
    }

    /// Floors side by side differ by no more than this, across a corner; floors that can overlap differ by more.
    #[inline]
    pub fn cliff(&self) -> i32 {
        (2 * self.step).min(self.height.max(2 * self.step + 1) - self.step - 1)
    }

    /// The area that the mesh gives to a surface of this one.
    pub fn kept(&self, area: Area) -> Area {
        if self.has_areas { area } else { Area::DEFAULT }
    }

    pub fn blame(&self, TileError { tile, reason }: TileError) -> BakeError {
        let [x, y] = [tile.origin().x, tile.origin().y].map(|units| self.scale.metres(units.into()).0);
        BakeError::Tile { column: tile.column, row: tile.row, x, y, reason }
    }
}

impl Settings {
    /// The tiles that may change when the world does within `[min_x, min_y, max_x, max_y]`, in order. There are none if
    /// the settings are out of range.
    pub fn tiles_reading(&self, [min_x, min_y, max_x, max_y]: [f32; 4]) -> impl Iterator<Item = TileCoord> + use<> {
        let rules = (self.check().is_ok() && min_x <= max_x && min_y <= max_y).then(|| Rules::new(self));
        let rect = rules.map(|Rules { scale, margin, .. }| {
            let units = |metres: f32| scale.units(metres.clamp(-WORLD_EXTENT, WORLD_EXTENT));
            let corners = [[min_x, min_y], [max_x, max_y]].map(|[x, y]| Vector::new(units(x), units(y)).round());
            Rect::around(corners).widened(margin + CELL)
        });
        rect.into_iter().flat_map(TileCoord::meeting)
    }

    /// A rectangle, `[min_x, min_y, max_x, max_y]`, outside which nothing can change a tile.
    pub fn read_by(&self, tile: TileCoord) -> [f32; 4] {
        let (scale, margin) = (Scale::new(self.cell), f64::from(MARGIN.max(5.0 * self.cell) + 3.0 * self.cell));
        let at = |number: i32, more: f64| scale.metres((f64::from(number) + more) * f64::from(TILE)).0;
        let [low, high] = [(0.0, -margin), (1.0, margin)]
            .map(|(more, margin)| [tile.column, tile.row].map(|number| (at(number, more) + margin) as f32));
        [low[0], low[1], high[0], high[1]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_tile_reads_holds_its_margin_at_the_rim_of_the_world_whatever_digits_the_cell_has() {
        for cell in [0.05, 0.050_000_4, 0.050_999_6, 0.2, 1.0 / 3.0, 2.0] {
            let settings = Settings { cell, ..Settings::default() };
            let Rules { scale, margin, .. } = Rules::new(&settings);
            let tile = TileCoord::holding(Vector::new(scale.units(19_999.0), scale.units(-19_999.0)).round());
            let [west, south, east, north] = settings.read_by(tile).map(|metres| scale.units(metres));
            let read = Rect::around([Vector::new(west, south).round(), Vector::new(east, north).round()]);
            let window = tile.square().widened(margin);
            assert!(read.contains(window.min) && read.contains(window.max), "{cell}");
        }
    }
}
