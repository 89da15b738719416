//! Bridges the cracks in a floor, such as the gaps between planks. Recast needs no such stage, since it takes a cell
//! for ground wherever a face touches the cell.
//!
//! A gap narrower than a cell leaves a span in every cell, so it shows only in the squares, and a morphological closing
//! fills it. But a closing also fills the tip of every notch in a ledge, which must stay open. So the closing is kept
//! only near a gap that lies deeper in the floor than such a tip does.

use super::connections::Connections;
use super::heightfield::Heightfield;
use crate::bake::grid::{CellMask, SquareMask};

/// The radius of the closing, in squares. It fills gaps up to twice as wide, which is a cell.
const CLOSING_SQUARES: usize = 2;
/// A gap is a crack if the closed floor reaches this many squares from it in every direction. The tip of a notch of 90
/// degrees or more is nearer to the drop.
const CRACK_DEPTH: usize = 4;
/// How many cells the closing is kept from a crack, which is enough to reach the floor's edge.
const FOLLOWED_CELLS: usize = 3;

/// Sets `ground` to the squares that walkable faces touch, and to the cracks between them.
pub(super) fn bridge_cracks(
    heightfield: &mut Heightfield,
    connections: &mut Connections,
    ground: &mut Vec<SquareMask>,
) {
    let strips = &mut heightfield.strips;
    let erode_cells = |cells: CellMask, [ahead, behind]: [CellMask; 2]| cells & ahead & behind;
    let dilate_cells = |cells: CellMask, [ahead, behind]: [CellMask; 2]| cells | ahead | behind;

    // The cells that have a gap, and a span on every side. There are few, so the closing is worked out only near them.
    let mut inner: Vec<CellMask> = strips.iter().map(|strip| strip.cells).collect();
    connections.apply_stencil(&mut inner, erode_cells);
    let mut suspects = vec![0; strips.len()];
    connections.strips().for_each(|strip| suspects[strip] = inner[strip] & !strips[strip].touched.whole_cells());
    ground.clear();
    ground.extend(strips.iter().map(|strip| strip.touched));
    if suspects.iter().all(|&cells| cells == 0) {
        return;
    }
    (0..FOLLOWED_CELLS).for_each(|_| connections.apply_stencil(&mut suspects, dilate_cells));
    let mut near = connections.restricted_to(|strip| suspects[strip] != 0);

    // Two cells from the floor's edge, any gap is a crack, even one too wide for the closing.
    connections.apply_stencil(&mut inner, erode_cells);
    near.strips().for_each(|strip| ground[strip] |= SquareMask::of(inner[strip]));
    let mut closed = ground.clone();
    (0..CLOSING_SQUARES).for_each(|_| near.dilate(&mut closed));
    (0..CLOSING_SQUARES).for_each(|_| near.erode(&mut closed));
    near.strips().for_each(|strip| closed[strip] |= ground[strip]);

    let (mut deep, mut cracked) = (closed.clone(), vec![0; strips.len()]);
    (0..CRACK_DEPTH).for_each(|_| near.erode(&mut deep));
    near.strips().for_each(|strip| cracked[strip] = (deep[strip] & !strips[strip].touched).cells());
    (0..FOLLOWED_CELLS).for_each(|_| near.apply_stencil(&mut cracked, dilate_cells));
    for strip in near.strips() {
        let bridged = closed[strip] & SquareMask::of(cracked[strip]);
        ground[strip] |= bridged;
        // The mouth of a crack is no notch, so the ledge filter need take only one layer of squares from it.
        strips[strip].covered |= bridged;
    }
}
