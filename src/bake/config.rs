//! The settings of a bake, converted to the units of its stages.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::grid::Grid;
use crate::area::Area;
use crate::geometry::{CELL, HEIGHT_UNITS, Rect, Scale, TILE, Vector, WORLD_EXTENT, Width, height_in_units};
use crate::mesh::{Coverage, TileCoord};
use crate::settings::{RAW_CONTOUR_ERROR, Settings};

/// A walker wades through water up to a metre deep.
pub(crate) const WADING_DEPTH: i32 = HEIGHT_UNITS as i32;

/// The least distance that the heightfield extends beyond its tile, in metres, so that both tiles see a door on their
/// border as narrow.
const MIN_PADDING: f32 = 1.2;

/// The side of the smallest perch, in metres, which just holds a walker of the default radius.
const MIN_PERCH_SIDE: f32 = 0.75;

/// The share of [`Config::detail_max_error`] allowed at any cell's centre. The rest is left for the ground between
/// centres.
pub(super) const ERROR_SHARE_AT_CELLS: f64 = 0.6;
/// The share of [`Config::detail_max_error`] allowed at the points of the sample grid, and along walls.
pub(super) const ERROR_SHARE_AT_SAMPLES: f64 = 1.0 / 3.0;
/// The share of [`Config::detail_max_error`] allowed along an edge between two regions, so that their surfaces nearly
/// meet.
pub(super) const ERROR_SHARE_AT_PORTALS: f64 = 1.0 / 6.0;

/// The values that the stages read, derived from [`Settings`]. Recast's counterpart is `rcConfig`.
pub(super) struct Config {
    pub settings: Settings,
    pub scale: Scale,
    pub grid: Grid,
    /// The distance beyond a tile within which a face may affect the tile, in lattice units. Recast's `borderSize`.
    pub padding: i32,
    /// The same for the tile's moves, and no less than `padding`.
    pub margin: i32,
    /// The result of [`hash_settings`].
    pub settings_hash: u64,
    /// The walker's height, in height units.
    pub walkable_height: i32,
    /// The highest step, in height units.
    pub walkable_climb: i32,
    /// The squared cosine of the steepest slope.
    pub slope_cosine_squared: f64,
    /// The greatest rise between neighbouring cells that counts as a slope or as a negligible step, in height units.
    pub max_smooth_rise: i32,
    /// Passages narrower than this are pinches.
    pub widest_pinch: Width,
    /// The spacing of the detail mesh's sample grid, in cells.
    pub detail_sample_spacing: i32,
    /// The greatest distance from the detail mesh to the ground, in height units.
    pub detail_max_error: f64,
    /// The greatest distance from a simplified contour to the raw contour, in lattice units.
    pub max_simplification_error: f64,
    /// The longest wall edge, in lattice units.
    pub max_wall_length: f64,
    /// A smaller island is a perch. In square lattice units.
    pub min_island_area: i64,
    /// A smaller island is left out, if one tile holds all of it.
    pub min_perch_area: i64,
    pub coverage: Coverage,
}

impl Config {
    pub fn new(settings: &Settings) -> Self {
        let scale = Scale::new(settings.cell);
        // The extra tenth of a degree keeps a ramp of exactly the limit walkable when its corners are rounded.
        let cosine = libm::cos(f64::from(settings.slope + 0.1).to_radians());
        let max_wall_length = if settings.simplify_length > 0.0 { settings.simplify_length } else { f32::INFINITY };
        let slope_rise = settings.cell * libm::tanf(settings.slope.to_radians());
        let low_step = settings.detail_error * (1.0 - ERROR_SHARE_AT_CELLS as f32);
        // The filters read up to five cells away.
        let padding = (libm::ceilf(MIN_PADDING / settings.cell - 0.01) as i32).max(5);
        let min_island_area = (i64::from(settings.region) * i64::from(CELL)).pow(2);
        let perch_side = scale.units(MIN_PERCH_SIDE) as i64;
        Self {
            settings: settings.clone(),
            scale,
            grid: Grid::new(padding),
            padding: padding * CELL + CELL / 4,
            margin: (padding * CELL + CELL / 4).max(scale.units(settings.move_margin()) as i32),
            settings_hash: hash_settings(settings),
            walkable_height: height_in_units(settings.height) as i32,
            walkable_climb: libm::ceil(height_in_units(settings.step)) as i32,
            slope_cosine_squared: cosine * cosine,
            max_smooth_rise: height_in_units(slope_rise.max(low_step)) as i32 + 2,
            widest_pinch: settings.widest_pinch(),
            detail_sample_spacing: ((settings.detail_distance / settings.cell + 0.5) as i32).max(1),
            detail_max_error: height_in_units(settings.detail_error),
            max_simplification_error: f64::from((settings.simplify_error - RAW_CONTOUR_ERROR).max(0.0))
                * f64::from(CELL),
            max_wall_length: scale.units(max_wall_length),
            min_island_area,
            min_perch_area: if settings.climb > 0.0 {
                min_island_area.min(perch_side * perch_side)
            } else {
                min_island_area
            },
            coverage: Coverage::new(settings),
        }
    }

    /// The greatest height difference between neighbouring spans of one region, diagonal neighbours included, in height
    /// units. Spans of storeys that can overlap differ by more.
    #[inline]
    pub fn max_region_rise(&self) -> i32 {
        (2 * self.walkable_climb).min(self.walkable_height.max(2 * self.walkable_climb + 1) - self.walkable_climb - 1)
    }

    /// Whether an area keeps its slivers. All do if contours are to be exact to less than a cell, and a thin line of one
    /// of the user's own areas is there on purpose.
    pub fn is_exact(&self, area: Area) -> bool {
        self.settings.simplify_error < 1.0 || area > Area::WATER
    }

    /// The area that a surface gets in the mesh: its own, or the default in a bake without areas.
    pub fn effective_area(&self, area: Area) -> Area {
        if self.settings.areas { area } else { Area::DEFAULT }
    }
}

/// Hashes every setting except the bounds, which do not affect any tile's contours.
pub(super) fn hash_settings(settings: &Settings) -> u64 {
    let &Settings {
        cell,
        height,
        step,
        slope,
        max_radius,
        margin,
        detail_distance,
        detail_error,
        simplify_error,
        simplify_length,
        region,
        areas,
        climb,
        drop,
        jump,
        bounds: _,
    } = settings;
    let numbers =
        [cell, height, step, slope, max_radius, margin, detail_distance, detail_error, simplify_error, simplify_length];
    let seed = u64::from(region) << 1 | u64::from(areas);
    let hash = |numbers: &[f32], seed| {
        xxh3_64_with_seed(&numbers.iter().flat_map(|number| (number + 0.0).to_le_bytes()).collect::<Vec<_>>(), seed)
    };
    // With no moves the hash is that of format version 1, whose tiles' keys a rebake must reproduce.
    if settings.has_moves() { hash(&[climb, drop, jump], hash(&numbers, seed)) } else { hash(&numbers, seed) }
}

impl Settings {
    /// Returns, in order, the tiles that may change when the world changes within `[min_x, min_y, max_x, max_y]`. There
    /// are none if the settings are out of range.
    pub fn tiles_reading(&self, [min_x, min_y, max_x, max_y]: [f32; 4]) -> impl Iterator<Item = TileCoord> + use<> {
        let config = (self.check().is_ok() && min_x <= max_x && min_y <= max_y).then(|| Config::new(self));
        let rect = config.map(|Config { scale, margin, .. }| {
            let units = |metres: f32| scale.units(metres.clamp(-WORLD_EXTENT, WORLD_EXTENT));
            let corners = [[min_x, min_y], [max_x, max_y]].map(|[x, y]| Vector::new(units(x), units(y)).round());
            Rect::around(corners).widened(margin + CELL)
        });
        rect.into_iter().flat_map(TileCoord::meeting)
    }

    /// A rectangle, `[min_x, min_y, max_x, max_y]`, outside which nothing can change a tile.
    pub fn read_by(&self, tile: TileCoord) -> [f32; 4] {
        let padding = MIN_PADDING.max(5.0 * self.cell).max(self.move_margin()) + 3.0 * self.cell;
        let (scale, padding) = (Scale::new(self.cell), f64::from(padding));
        let at = |number: i32, more: f64| scale.metres((f64::from(number) + more) * f64::from(TILE)).0;
        let [low, high] = [(0.0, -padding), (1.0, padding)]
            .map(|(more, padding)| [tile.column, tile.row].map(|number| (at(number, more) + padding) as f32));
        [low[0], low[1], high[0], high[1]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_tile_reads_holds_its_margin_at_the_edge_of_the_world_whatever_digits_the_cell_has() {
        for cell in [0.05, 0.050_000_4, 0.050_999_6, 0.2, 1.0 / 3.0, 2.0] {
            let settings = Settings { cell, ..Settings::default() };
            let Config { scale, margin, .. } = Config::new(&settings);
            let tile = TileCoord::holding(Vector::new(scale.units(19_999.0), scale.units(-19_999.0)).round());
            let [west, south, east, north] = settings.read_by(tile).map(|metres| scale.units(metres));
            let read = Rect::around([Vector::new(west, south).round(), Vector::new(east, north).round()]);
            let window = tile.square().widened(margin);
            assert!(read.contains(window.min) && read.contains(window.max), "{cell}");
        }
    }
}
