//! How far down a solid reaches in each cell.

use super::faces::{Faces, PlacedFace, Underside};
use super::grid::{Grid, Slot};
use super::plane::Plane;
use super::squares::{STRIP, members};

/// The heights of one solid's underside, by cell. The faces of a solid come together, so one at a time is enough.
#[derive(Default)]
pub(super) struct UndersideMap {
    /// The first of the lower faces that are drawn.
    drawn: Option<usize>,
    /// Counts the solids drawn, so that nothing needs clearing between them.
    stamp: u64,
    slots: Vec<(u64, [i32; STRIP])>,
}

impl UndersideMap {
    pub fn forget(&mut self) {
        self.drawn = None;
    }

    /// Makes ready for [`UndersideMap::bottom`] under a face.
    pub fn prepare(&mut self, face: &PlacedFace, faces: &Faces, grid: &Grid) {
        let Underside::Faces(lower, _) = &face.underside else { return };
        if self.drawn.replace(lower.start) == Some(lower.start) {
            return;
        }
        self.stamp += 1;
        self.slots.resize(grid.slot_count(), (0, [0; STRIP]));
        for (face, scan) in faces.lower[lower.clone()].iter().filter_map(|face| Some((face, face.scan(grid)?))) {
            let plane = Plane::new(face.corners);
            scan.run::<false>(|piece| {
                let (stamp, bottoms) = &mut self.slots[grid.index(piece.slot)];
                if std::mem::replace(stamp, self.stamp) != self.stamp {
                    *bottoms = [i32::MAX; STRIP];
                }
                for index in members(piece.touched.cells()) {
                    bottoms[index] = bottoms[index].min(plane.range(piece.slot.cell(index), piece.touched)[0]);
                }
            });
        }
    }

    /// How far down a face reaches in a cell where it comes down to `own` itself.
    #[inline]
    pub fn bottom(&self, face: &PlacedFace, grid: &Grid, slot: Slot, index: usize, own: i32) -> i32 {
        match face.underside {
            Underside::None => own,
            Underside::Level(lowest) => lowest,
            Underside::Faces(_, lowest) => match self.slots[grid.index(slot)] {
                (stamp, bottoms) if stamp == self.stamp && bottoms[index] != i32::MAX => bottoms[index].min(own),
                _ => lowest,
            },
        }
    }
}
