//! The places to stand in one cell, from the fragments that lie over it.

use super::mask::Mask;
use super::raster::Fragment;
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
    /// The squares where other ground is in the walker's way.
    pub blocked: Mask,
    pub water: DeepWater,
}

/// Water too deep to wade, over a stand. It reaches down to the first solid and no farther.
#[derive(Clone, Copy, Default)]
pub(super) struct DeepWater {
    pub level: i32,
    /// The squares that it reaches.
    pub squares: Mask,
}

/// Calls `emit` with each stand, from the top down. The result does not depend on the order of the fragments.
#[inline]
pub(super) fn resolve<'a>(
    fragments: impl Iterator<Item = &'a Fragment> + Clone,
    sorted: &mut Vec<Fragment>,
    rules: &Rules,
    mut emit: impl FnMut(Stand),
) {
    // Most cells hold one surface, in a triangle or two.
    let mut rest = fragments.clone();
    if let Some(&Fragment { level, mask, area: Some(area), .. }) = rest.next() {
        let merged = rest.try_fold((level, level, mask), |(low, high, mask), fragment| {
            let (low, high) = (low.min(fragment.level), high.max(fragment.level));
            (fragment.area == Some(area) && high - low <= rules.step).then_some((low, high, mask | fragment.mask))
        });
        if let Some((_, z, ground)) = merged {
            return emit(Stand { z, area, ground, blocked: 0, water: DeepWater::default() });
        }
    }
    sorted.clear();
    for &fragment in fragments {
        let place = sorted.iter().rposition(|earlier| earlier.level >= fragment.level).map_or(0, |index| index + 1);
        sorted.push(fragment);
        for index in (place..sorted.len() - 1).rev() {
            sorted.swap(index, index + 1);
        }
    }
    resolve_sorted(sorted, rules, emit);
}

#[inline]
fn resolve_sorted(fragments: &[Fragment], rules: &Rules, mut emit: impl FnMut(Stand)) {
    let is_wet = fragments.iter().any(|fragment| fragment.area.is_none());
    // The fragments before this one are above the head of every walker still to come.
    let mut overhead = 0;
    let mut next = 0;
    while let Some(first) = fragments.get(next) {
        let (z, start) = (first.level, next);
        next += 1;
        let Some(area) = first.area else { continue };
        let mut stand = Stand { z, area, ground: first.mask, blocked: 0, water: DeepWater::default() };

        // Treads that follow each other by steps make one stand, at the height of the highest.
        let (mut lowest, mut chosen) = (z, first.mask);
        while let Some(fragment) = fragments.get(next).filter(|fragment| lowest - fragment.level <= rules.step) {
            if let Some(area) = fragment.area {
                lowest = fragment.level;
                stand.ground |= if z - lowest <= rules.step { fragment.mask } else { 0 };
                if z - lowest <= FLUSH && (fragment.mask.count_ones(), area) > (chosen.count_ones(), stand.area) {
                    (chosen, stand.area) = (fragment.mask, area);
                }
            }
            next += 1;
        }

        let above_head = |fragment: &&Fragment| fragment.area.is_none() || fragment.bottom >= z + rules.height;
        overhead += fragments[overhead..start].iter().take_while(above_head).count();
        for fragment in fragments[overhead..start].iter().filter(|fragment| !above_head(fragment)) {
            stand.blocked |= fragment.mask;
        }
        if is_wet {
            flood(&mut stand, &fragments[..start]);
        }
        emit(stand);
    }
}

/// Marks the water that reaches a stand. Of several deep waters, the lowest gives the level.
fn flood(stand: &mut Stand, above: &[Fragment]) {
    for water in above.iter().filter(|fragment| fragment.area.is_none() && fragment.level > stand.z) {
        let roofs = above.iter().filter(|fragment| fragment.area.is_some() && fragment.bottom < water.level);
        let wet = roofs.fold(water.mask, |wet, roof| wet & !roof.mask);
        if wet != 0 && water.level - stand.z > WADING_DEPTH {
            stand.water = DeepWater { level: water.level, squares: stand.water.squares | wet };
        } else if wet != 0 {
            stand.area = Area::WATER;
        }
    }
}
