//! The ground and water of a tile, cut into cells.

use super::faces::{Faces, UndersideMap};
use super::mask::Mask;
use super::plane::Plane;
use crate::Area;

/// What one face leaves in one cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fragment {
    /// The height at the cell's centre.
    pub level: i32,
    pub bottom: i32,
    pub mask: Mask,
    /// None for water.
    pub area: Option<Area>,
    /// One more than the index of the cell's next fragment, or 0.
    next: u32,
}

#[derive(Default)]
pub(super) struct Raster {
    /// For each cell, one more than the index of its first fragment, or 0.
    heads: Vec<u32>,
    fragments: Vec<Fragment>,
}

impl Raster {
    /// The fragments of each cell in a row, or none for a cell that has none.
    #[inline]
    pub fn row(&self, row: i32, side: i32) -> impl Iterator<Item = Option<impl Iterator<Item = &Fragment> + Clone>> {
        let at = |link: u32| self.fragments.get((link as usize).wrapping_sub(1));
        let heads = self.heads[(row * side) as usize..][..side as usize].iter();
        heads.map(move |&head| (head != 0).then(|| std::iter::successors(at(head), move |fragment| at(fragment.next))))
    }

    pub fn draw(&mut self, faces: &Faces, undersides: &mut UndersideMap, side: i32) {
        self.heads.clear();
        self.heads.resize(side.pow(2) as usize, 0);
        self.fragments.clear();
        undersides.forget();
        let ground = faces.ground.iter().map(|(face, area)| (face, Some(*area)));
        for (face, area) in ground.chain(faces.water.iter().map(|face| (face, None))) {
            let Some(scan) = face.scan(side) else { continue };
            let plane = Plane::new(face.corners);
            let fall = plane.fall();
            undersides.prepare(face, faces, side);
            scan.run(|row, columns, mask| {
                for column in columns {
                    let cell = (row * side + column) as usize;
                    let head = &mut self.heads[cell];
                    // Water matters only over ground, which has all been drawn.
                    if area.is_some() || *head != 0 {
                        let level = if plane.low == plane.high { plane.low } else { plane.at_centre(column, row) };
                        let bottom = undersides.bottom(face, cell, (level - fall).max(plane.low));
                        self.fragments.push(Fragment { level, bottom, mask, area, next: *head });
                        *head = self.fragments.len() as u32;
                    }
                }
            });
        }
    }
}
