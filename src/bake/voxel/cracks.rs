//! Bridges the cracks in a floor, such as the gaps between planks. Recast needs no such stage, since it takes a cell
//! for ground wherever a face touches the cell.
//!
//! A gap narrower than a cell leaves a span in every cell, so it shows only in the squares. Near a ledge, such a gap
//! looks like the tip of a notch, which must stay open. So cracks are found in the *interior* of a floor, and followed
//! from there to its edge by a morphological closing.

use super::connections::Connections;
use super::heightfield::Heightfield;
use crate::bake::grid::{CellMask, SquareMask};

/// A cell is interior if the floor has a span in every cell this near. The tip of a notch of 90 degrees or more never
/// is.
const INTERIOR_CELLS: usize = 2;
/// How many cells a crack is followed from the interior.
const FOLLOWED_CELLS: usize = INTERIOR_CELLS + 1;
/// The radius of the closing, in squares. It fills gaps up to twice as wide, which is a cell.
const CLOSING_SQUARES: usize = 2;

/// Sets `ground` to the squares that walkable faces touch, and to the cracks between them.
pub(super) fn bridge_cracks(
    heightfield: &mut Heightfield,
    connections: &mut Connections,
    ground: &mut Vec<SquareMask>,
) {
    let strips = &mut heightfield.strips;
    let mut interior: Vec<CellMask> = strips.iter().map(|strip| strip.cells).collect();
    for _ in 0..INTERIOR_CELLS {
        connections.apply_stencil(&mut interior, |cells, [ahead, behind]| cells & ahead & behind);
    }
    ground.clear();
    ground.extend(interior.iter().map(|&cells| SquareMask::of(cells)));
    let mut cracked = vec![0; strips.len()];
    for strip in connections.strips() {
        ground[strip] |= strips[strip].touched;
        cracked[strip] = interior[strip] & !strips[strip].touched.whole_cells();
    }
    if cracked.iter().all(|&cells| cells == 0) {
        return;
    }

    for _ in 0..FOLLOWED_CELLS {
        connections.apply_stencil(&mut cracked, |cells, [ahead, behind]| cells | ahead | behind);
    }
    let mut near_cracks = connections.restricted_to(|strip| cracked[strip] & !interior[strip] != 0);
    let mut closed = ground.clone();
    (0..CLOSING_SQUARES).for_each(|_| near_cracks.dilate(&mut closed));
    (0..CLOSING_SQUARES).for_each(|_| near_cracks.erode(&mut closed));
    for strip in near_cracks.strips() {
        let bridged = closed[strip] & SquareMask::of(cracked[strip]);
        ground[strip] |= bridged;
        // The mouth of a crack is no notch, so the ledge filter need take only one layer of squares from it.
        strips[strip].covered |= bridged;
    }
}
