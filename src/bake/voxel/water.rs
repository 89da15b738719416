//! Finds the spans under water. Water reaches from its surface down to the first solid, and no farther. Recast has no
//! such stage.

use super::faces::TileFaces;
use super::heightfield::{Heightfield, SpanStrip};
use super::plane::FacePlane;
use super::storeys::Storeys;
use crate::area::Area;
use crate::bake::config::{Config, WADING_DEPTH};
use crate::bake::grid::{SquareMask, cell_indices, cells_where, first_and_last};
use crate::geometry::HEIGHT_UNITS;

/// In the game, a pool holds a pedestrian whose position is at most 6 m under its surface. The feet are 1 m lower.
const POOL_DEPTH: i32 = 7 * HEIGHT_UNITS as i32;

/// Water too deep to wade, over one strip.
#[derive(Clone, Copy)]
pub(crate) struct DeepWater {
    /// The height of the water's surface, or of the lowest surface if there are several.
    pub level: i32,
    /// The squares under the water. The obstruction stage removes those that a face shelters.
    pub squares: SquareMask,
}

/// Sets the area of spans under shallow water, and fills `deep` with the deep water over each strip. `deep` is left
/// empty for a dry tile.
pub(crate) fn mark_water(
    heightfield: &mut Heightfield,
    storeys: &Storeys,
    faces: &TileFaces,
    config: &Config,
    deep: &mut Vec<DeepWater>,
) {
    deep.clear();
    for (face, is_pool) in &faces.water {
        let plane = FacePlane::new(face.corners);
        let Some(scan) = face.scan(&config.grid).filter(|_| plane.high > heightfield.low) else { continue };
        deep.resize(heightfield.strips.len(), DeepWater { level: i32::MAX, squares: SquareMask::NONE });
        let (fixed_point, mut shallows) = (plane.fixed_point(), Vec::new());
        scan.run::<false>(|coverage| {
            let slot = config.grid.index(coverage.slot);
            for number in storeys.within(slot, [i32::MIN, plane.high - 1]) {
                let (strip, cells) = (&heightfield.strips[number], coverage.touched.cells());
                let levels = fixed_point.at_centres(coverage.slot, first_and_last(cells));
                let mut wet = coverage.touched & SquareMask::of(strip.cells);
                if *is_pool {
                    wet &=
                        SquareMask::of(cells_where(wet.cells(), |index| levels[index] - strip.z[index] <= POOL_DEPTH));
                }
                let others = storeys.within(slot, [strip.low, plane.high + SpanStrip::MAX_DEPTH]);
                for above in others.filter(|&other| other != number).map(|other| &heightfield.strips[other]) {
                    if wet.is_empty() {
                        break;
                    }
                    let is_between = |index| above.z[index] > strip.z[index] && above.bottom(index) < levels[index];
                    wet &= !(above.touched & SquareMask::of(cells_where(above.cells & wet.cells(), is_between)));
                }
                let mut submerged = wet.cells();
                if plane.low - strip.high <= WADING_DEPTH {
                    submerged = cells_where(submerged, |index| levels[index] - strip.z[index] > WADING_DEPTH);
                    shallows
                        .push((number, cells_where(wet.cells() & !submerged, |index| levels[index] > strip.z[index])));
                }
                if submerged != 0 {
                    let DeepWater { level, squares } = &mut deep[number];
                    *level =
                        first_and_last(submerged).into_iter().fold(*level, |level, index| level.min(levels[index]));
                    *squares |= wet & SquareMask::of(submerged);
                }
            }
        });
        for (number, cells) in shallows {
            cell_indices(cells)
                .for_each(|index| heightfield.strips[number].areas[index] = config.effective_area(Area::WATER));
        }
    }
}
