//! Water over the floors. It reaches from its surface down to the first solid, and no farther.

use super::faces::Faces;
use super::plane::Plane;
use super::raster::Raster;
use super::rules::Rules;
use super::squares::{Squares, cells_where, members, span};
use crate::area::Area;
use crate::geometry::HEIGHT_UNITS;

/// A walker wades through water up to a metre deep.
const WADING_DEPTH: i32 = HEIGHT_UNITS as i32;

/// Water too deep to wade, over one strip.
#[derive(Clone, Copy)]
pub(super) struct DeepWater {
    /// Of several waters, that of the lowest.
    pub level: i32,
    /// The squares that it reaches, unless an obstacle turns out to keep it off.
    pub squares: Squares,
}

/// Marks the floors under shallow water, and gives the deep water over each strip: none at all for a dry tile.
pub(super) fn pour(raster: &mut Raster, faces: &Faces, rules: &Rules, deep: &mut Vec<DeepWater>) {
    deep.clear();
    for face in &faces.water {
        let plane = Plane::new(face.corners);
        let Some(scan) = face.scan(&rules.grid).filter(|_| plane.high > raster.low) else { continue };
        deep.resize(raster.strips.len(), DeepWater { level: i32::MAX, squares: Squares::NONE });
        let (slope, mut shallows) = (plane.slope(), Vec::new());
        scan.run::<false>(|piece| {
            let strips = raster.in_slot(rules.grid.index(piece.slot));
            for number in strips.clone().filter(|&number| raster.strips[number].low < plane.high) {
                let (strip, cells) = (&raster.strips[number], piece.touched.cells());
                let levels = slope.at_centres(piece.slot, span(cells));
                let mut wet = piece.touched & Squares::of(strip.cells);
                for roof in strips.clone().filter(|&other| other != number).map(|other| &raster.strips[other]) {
                    let is_between = |index| roof.z[index] > strip.z[index] && roof.bottom(index) < levels[index];
                    wet &= !(roof.touched & Squares::of(cells_where(roof.cells & wet.cells(), is_between)));
                }
                let mut drowned = wet.cells();
                if plane.low - strip.high <= WADING_DEPTH {
                    drowned = cells_where(drowned, |index| levels[index] - strip.z[index] > WADING_DEPTH);
                    shallows
                        .push((number, cells_where(wet.cells() & !drowned, |index| levels[index] > strip.z[index])));
                }
                if drowned != 0 {
                    let DeepWater { level, squares } = &mut deep[number];
                    *level = span(drowned).into_iter().fold(*level, |level, index| level.min(levels[index]));
                    *squares |= wet & Squares::of(drowned);
                }
            }
        });
        for (number, cells) in shallows {
            members(cells).for_each(|index| raster.strips[number].areas[index] = rules.kept(Area::WATER));
        }
    }
}
