//! The places to stand in one cell, from the fragments that lie over it.

use super::mask::Mask;
use super::raster::{Fragment, Matter};
use super::rules::Rules;
use crate::Area;
use crate::geometry::HEIGHT_UNITS;

/// A walker wades through water up to a metre deep.
const WADING_DEPTH: i32 = HEIGHT_UNITS as i32;
/// Surfaces within this many height units are taken for one when choosing the area of a cell.
const FLUSH: i32 = 8;

/// One level of ground in a cell.
pub(super) struct Stand {
    pub z: i32,
    pub area: Area,
    /// The squares that the ground touches.
    pub ground: Mask,
    /// The squares where something is in the walker's way, or the water is too deep.
    pub blocked: Mask,
}

/// Calls `emit` with each stand, from the top down. The result does not depend on the order of the fragments.
#[inline]
pub(super) fn resolve(fragments: &mut [Fragment], rules: &Rules, mut emit: impl FnMut(Stand)) {
    fragments.sort_unstable_by_key(|fragment| -fragment.level);
    let is_wet = fragments.iter().any(|fragment| fragment.matter == Matter::Water);
    // The fragments before this one are above the head of every walker still to come.
    let mut overhead = 0;
    let mut next = 0;
    while let Some(first) = fragments.get(next) {
        let Matter::Ground(area) = first.matter else {
            next += 1;
            continue;
        };
        let (z, start) = (first.level, next);
        let mut stand = Stand { z, area, ground: 0, blocked: 0 };

        // Treads that follow each other by steps make one stand, at the height of the highest.
        let (mut lowest, mut chosen) = (z, (0, area));
        while let Some(fragment) = fragments.get(next).filter(|fragment| lowest - fragment.level <= rules.step) {
            if let Matter::Ground(area) = fragment.matter {
                lowest = fragment.level;
                stand.ground |= if z - lowest <= rules.step { fragment.mask } else { 0 };
                chosen = chosen.max((if z - lowest <= FLUSH { fragment.mask.count_ones() } else { 0 }, area));
            }
            next += 1;
        }
        stand.area = chosen.1;

        let above_knee = |fragment: &&Fragment| fragment.matter != Matter::Water && fragment.top > z + rules.step;
        let above_head = |fragment: &Fragment| fragment.bottom >= z + rules.height;
        overhead += fragments[overhead..start].iter().take_while(|fragment| above_head(fragment)).count();
        for fragment in fragments[overhead..start].iter().filter(above_knee) {
            stand.blocked |= if above_head(fragment) { 0 } else { fragment.mask };
        }
        if is_wet {
            let above = &fragments[..start];
            for water in above.iter().filter(|fragment| fragment.matter == Matter::Water && fragment.level > z) {
                // Water reaches down to the first solid, and no farther.
                let roofs = above.iter().filter(above_knee).filter(|fragment| fragment.bottom < water.level);
                let wet = roofs.fold(water.mask, |wet, roof| wet & !roof.mask);
                if water.level - z > WADING_DEPTH {
                    stand.blocked |= wet;
                } else if wet != 0 {
                    stand.area = Area::WATER;
                }
            }
        }
        emit(stand);
    }
}
