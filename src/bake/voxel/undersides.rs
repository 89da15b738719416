//! Rasterises the lower faces of a solid, to find how far down the solid reaches in each cell.

use super::faces::{PlacedFace, TileFaces, Underside};
use super::plane::FacePlane;
use crate::bake::grid::{Grid, STRIP_CELLS, Slot, cell_indices};

/// The heights of one solid's underside, by cell. The faces of a solid are consecutive, so one solid at a time is
/// enough.
#[derive(Default)]
pub(crate) struct UndersideMap {
    /// Identifies the solid that is rasterised, by the index of its first lower face.
    current: Option<usize>,
    /// Counts the solids rasterised. A slot with an older stamp is empty, so nothing needs clearing between solids.
    stamp: u64,
    slots: Vec<(u64, [i32; STRIP_CELLS])>,
}

impl UndersideMap {
    pub(super) fn reset(&mut self) {
        self.current = None;
    }

    /// Rasterises the underside of a face's solid if necessary. Must precede [`UndersideMap::bottom`] for that face.
    pub(super) fn prepare(&mut self, face: &PlacedFace, faces: &TileFaces, grid: &Grid) {
        let Underside::Sloped { lower, .. } = &face.underside else { return };
        if self.current.replace(lower.start) == Some(lower.start) {
            return;
        }
        self.stamp += 1;
        self.slots.resize(grid.slot_count(), (0, [0; STRIP_CELLS]));
        for (face, scan) in faces.lower[lower.clone()].iter().filter_map(|face| Some((face, face.scan(grid)?))) {
            let plane = FacePlane::new(face.corners);
            scan.run::<false>(|coverage| {
                let (stamp, bottoms) = &mut self.slots[grid.index(coverage.slot)];
                if std::mem::replace(stamp, self.stamp) != self.stamp {
                    *bottoms = [i32::MAX; STRIP_CELLS];
                }
                for index in cell_indices(coverage.touched.cells()) {
                    bottoms[index] = bottoms[index].min(plane.range(coverage.slot.cell(index), coverage.touched)[0]);
                }
            });
        }
    }

    /// How far down a face and its solid reach in a cell. `own` is the lowest point of the face itself in that cell.
    #[inline]
    pub(super) fn bottom(&self, face: &PlacedFace, grid: &Grid, slot: Slot, index: usize, own: i32) -> i32 {
        match face.underside {
            Underside::None => own,
            Underside::Level(lowest) => lowest,
            Underside::Sloped { lowest, .. } => match self.slots[grid.index(slot)] {
                (stamp, bottoms) if stamp == self.stamp && bottoms[index] != i32::MAX => bottoms[index].min(own),
                _ => lowest,
            },
        }
    }
}
