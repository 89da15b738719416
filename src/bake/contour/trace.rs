//! Traces raw contours by boundary following: along the sides of the walkable squares, with the region on the left.
//! Recast's counterpart is `walkContour`.

use super::contour_set::Boundary;
use crate::bake::grid::{CELL_SQUARES, SQUARE, SquareMask};
use crate::bake::region_id::RegionId;
use crate::bake::voxel::{Axis, CompactHeightfield, RunId, Span};
use crate::geometry::{TILE_CELLS, Xy};
use crate::mesh::Side;

/// A closed contour with its region on the left: anticlockwise round ground, clockwise round a hole.
pub(crate) struct RawContour {
    pub region: RegionId,
    /// Each vertex, and what lies across the edge that starts there.
    pub vertices: Vec<(Xy, Boundary)>,
}

/// One walkable square.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Square {
    run: usize,
    /// In squares from the tile's origin.
    place: Xy,
}

impl Square {
    /// The corner at which a side of the square starts, going anticlockwise, in lattice units.
    fn corner(self, side: Side) -> Xy {
        let (x, y) = [(1, 0), (1, 1), (0, 1), (0, 0)][side as usize];
        Xy::new((self.place.x + x) * SQUARE, (self.place.y + y) * SQUARE)
    }

    fn is_in(self, squares: SquareMask) -> bool {
        squares.holds(self.place.x, self.place.y)
    }
}

/// Where a region ends within one run. Both arrays are indexed by [`Side`].
#[derive(Clone, Copy)]
pub(crate) struct RunBoundary {
    /// The squares whose region does not continue on that side.
    ends: [SquareMask; 4],
    /// The squares of `ends` that lead to another region or to the padding, packed as by [`SquareMask::along`].
    portals: [u64; 4],
}

/// Returns the contours of all regions. `run_boundaries` is scratch space.
pub(crate) fn trace_contours(compact: &CompactHeightfield, run_boundaries: &mut Vec<RunBoundary>) -> Vec<RawContour> {
    find_run_boundaries(compact, run_boundaries);
    // Every contour has a southern side, so only southern sides need to be marked as untraced.
    let mut untraced: Vec<SquareMask> =
        run_boundaries.iter().map(|run_boundary| run_boundary.ends[Side::South as usize]).collect();
    let mut contours = Vec::new();
    for (number, run) in compact.runs.iter().enumerate() {
        while let Some(line) =
            untraced[number].0.iter().position(|&line| line != 0).filter(|_| run.region != RegionId::NONE)
        {
            let column = untraced[number].0[line].trailing_zeros() as i32;
            let place = Xy::new(64 * run.slot.block + column, CELL_SQUARES * run.slot.row + line as i32);
            let vertices = Tracer { compact, run_boundaries }.follow(Square { run: number, place }, &mut untraced);
            contours.push(RawContour { region: run.region, vertices });
        }
    }
    contours
}

fn find_run_boundaries(compact: &CompactHeightfield, run_boundaries: &mut Vec<RunBoundary>) {
    run_boundaries.clear();
    // A uniform run starts with no boundary: wherever its region ends, there is a listed connection.
    run_boundaries.resize(compact.runs.len(), RunBoundary { ends: [SquareMask::NONE; 4], portals: [0; 4] });
    for (run_boundary, run) in run_boundaries.iter_mut().zip(&compact.runs).filter(|(_, run)| !run.is_uniform) {
        for side in Side::ALL {
            run_boundary.ends[side as usize] = run.walkable.ending(side);
        }
    }
    for (axis, connections) in Axis::BOTH.into_iter().zip(&compact.connections) {
        for connection in connections {
            let (behind, ahead) = (&compact.runs[connection.from.index()], &compact.runs[connection.to.index()]);
            let contact = axis.contact(behind.walkable, ahead.walkable) & connection.cells;
            let mut mark = |run: RunId, side: Side, squares: u64| {
                let run_boundary = &mut run_boundaries[run.index()];
                if behind.region == ahead.region {
                    run_boundary.ends[side as usize] &= !SquareMask::lying_along(side, squares);
                } else {
                    run_boundary.portals[side as usize] |= squares;
                    if compact.runs[run.index()].is_uniform {
                        run_boundary.ends[side as usize] |= SquareMask::lying_along(side, squares);
                    }
                }
            };
            mark(connection.from, axis.ahead(), contact);
            mark(connection.to, axis.ahead().opposite(), axis.forth(contact));
        }
    }
}

struct Tracer<'a> {
    compact: &'a CompactHeightfield,
    run_boundaries: &'a [RunBoundary],
}

impl Tracer<'_> {
    fn follow(&self, start: Square, untraced: &mut [SquareMask]) -> Vec<(Xy, Boundary)> {
        let mut vertices = Vec::new();
        let (mut square, mut side, mut previous) = (start, Side::South, None);
        // Each southern side is traced once, so the contour closes at the first one that is traced already.
        while side != Side::South || square.is_in(untraced[square.run]) {
            let (boundary, length) = self.straight_edge(square, side, untraced);
            if previous.replace((side, boundary)) != Some((side, boundary)) {
                vertices.push((square.corner(side), boundary));
            }
            if side == Side::South {
                untraced[square.run].0[(square.place.y & 3) as usize] &=
                    !(!0 >> (64 - length) << (square.place.x & 63));
            }
            let step = side.left().step();
            square.place = square.place + Xy::new(step.x * (length - 1), step.y * (length - 1));
            (square, side) = match self.step(square, side.left()) {
                None => (square, side.left()),
                Some(ahead) => self.step(ahead, side).map_or((ahead, side), |outside| (outside, side.right())),
            };
        }
        if previous == Some((Side::South, vertices[0].1)) {
            vertices.remove(0);
        }
        vertices
    }

    /// What lies across a side of a square, and for how many squares of the run that boundary continues, going
    /// anticlockwise.
    #[inline]
    fn straight_edge(&self, square: Square, side: Side, untraced: &[SquareMask]) -> (Boundary, i32) {
        let (run_boundary, Xy { x, y }) = (&self.run_boundaries[square.run], square.place);
        let ends = if side == Side::South { untraced[square.run] } else { run_boundary.ends[side as usize] };
        let (mut boundary, mut same_boundary) = (Boundary::Wall, ends);
        if run_boundary.portals[side as usize] != 0 {
            let portals = SquareMask::lying_along(side, run_boundary.portals[side as usize]);
            same_boundary &= !portals;
            if square.is_in(portals) {
                let beyond = square.place + side.step();
                (boundary, same_boundary) = (Boundary::Border(side), ends & portals);
                if [beyond.x, beyond.y].iter().all(|along| (0..TILE_CELLS * CELL_SQUARES).contains(along)) {
                    let next = self.beyond(square, side).map_or(square.run, |next| next.run);
                    return (Boundary::Portal { side: None, region: self.compact.runs[next].region }, 1);
                }
            }
        }
        let column =
            || (0..4).fold(0_u8, |column, line| column | ((same_boundary.0[line] >> (x & 63)) as u8 & 1) << line);
        let length = match side {
            Side::South => (same_boundary.0[(y & 3) as usize] >> (x & 63)).trailing_ones(),
            Side::North => (same_boundary.0[(y & 3) as usize] << (63 - (x & 63))).leading_ones(),
            Side::East => (column() >> (y & 3)).trailing_ones(),
            Side::West => (column() << (7 - (y & 3))).leading_ones(),
        };
        (boundary, length.max(1) as i32)
    }

    /// The neighbouring square on a side, if it is in the same region.
    #[inline]
    fn step(&self, square: Square, side: Side) -> Option<Square> {
        if square.is_in(self.run_boundaries[square.run].ends[side as usize]) {
            return None;
        }
        let next = Square { place: square.place + side.step(), ..square };
        let stays_in_slot = (next.place.x ^ square.place.x) >> 6 | (next.place.y ^ square.place.y) >> 2 == 0;
        if stays_in_slot && next.is_in(self.compact.runs[square.run].walkable) {
            Some(next)
        } else {
            self.beyond(square, side)
        }
    }

    /// The neighbouring square on a side, in whichever run of the next cell is walkable there and within the climb.
    #[inline]
    fn beyond(&self, square: Square, side: Side) -> Option<Square> {
        let span =
            Span { run: &self.compact.runs[square.run], cell: Xy::new(square.place.x >> 2, square.place.y >> 2) };
        let place = square.place + side.step();
        let walkable = self.compact.all_beside(span, side).find(|(_, next)| next.run.walkable.holds(place.x, place.y));
        walkable.map(|(run, _)| Square { run, place })
    }
}
