//! Shuts the squares of each floor where a wall, a ceiling or deep water is in the walker's way.
//!
//! These faces are never stored by cell. Most are over no floor, or too high or too low to matter to it, and are
//! dismissed whole.

use super::faces::{Faces, Underside, UndersideMap};
use super::floors::Floors;
use super::plane::{Plane, height_range};
use super::rules::Rules;
use crate::geometry::{Rect, Xy};

/// A block is 2 to this power cells wide.
const BLOCK_SHIFT: i32 = 2;
/// A band is 2 to this power height units high: a quarter of a metre.
const BAND_SHIFT: i32 = 6;

/// The bands from one height to another. Bit n stands for band n and every 64th from it.
fn bands(low: i32, high: i32) -> u64 {
    let (first, last) = (low >> BAND_SHIFT, high >> BAND_SHIFT);
    if last - first >= 63 { u64::MAX } else { ((2_u64 << (last - first)) - 1).rotate_left(first as u32) }
}

/// For each block of cells, the bands in which something would matter to one of its floors.
struct Occupancy {
    side: i32,
    blocks: Vec<u64>,
}

impl Occupancy {
    fn new(floors: &Floors, rules: &Rules) -> Self {
        let side = (rules.grid_side() >> BLOCK_SHIFT) + 1;
        let mut blocks = vec![0; side.pow(2) as usize];
        let mut last = (0, 0, bands(0, 0));
        for (index, floor) in floors.all().iter().enumerate().filter(|(_, floor)| floor.open != 0) {
            let water =
                floors.water.get(index).filter(|water| water.squares != 0).map_or(i32::MIN, |water| water.level);
            let (knee, head) = (floor.z + rules.step, water.max(floor.z + rules.height));
            if (knee, head) != (last.0, last.1) {
                last = (knee, head, bands(knee, head));
            }
            let cell = floor.cell() + Xy::new(rules.margin, rules.margin);
            blocks[((cell.y >> BLOCK_SHIFT) * side + (cell.x >> BLOCK_SHIFT)) as usize] |= last.2;
        }
        Self { side, blocks }
    }

    fn meets(&self, cells: Rect, bands: u64) -> bool {
        let columns = (cells.min.x >> BLOCK_SHIFT) as usize..=(cells.max.x >> BLOCK_SHIFT) as usize;
        (cells.min.y >> BLOCK_SHIFT..=cells.max.y >> BLOCK_SHIFT).any(|row| {
            self.blocks[(row * self.side) as usize..][columns.clone()].iter().any(|block| block & bands != 0)
        })
    }
}

pub(super) fn apply(floors: &mut Floors, faces: &Faces, undersides: &mut UndersideMap, rules: &Rules) {
    let (side, margin) = (rules.grid_side(), Xy::new(rules.margin, rules.margin));
    let occupancy = if faces.obstacles.is_empty() { None } else { Some(Occupancy::new(floors, rules)) };
    for face in &faces.obstacles {
        let [low, high] = height_range(&face.corners);
        let low = match face.underside {
            Underside::None => low,
            Underside::Level(lowest) | Underside::Faces(_, lowest) => lowest,
        };
        let matters = |cells| occupancy.as_ref().is_some_and(|occupancy| occupancy.meets(cells, bands(low, high)));
        let Some(scan) = face.scan(side).filter(|scan| matters(scan.cells)) else { continue };
        let plane = Plane::new(face.corners);
        undersides.prepare(face, faces, side);
        scan.run(|row, columns, mask| {
            for index in floors.in_cells(Xy::new(columns.start, row) - margin, columns.len() as i32) {
                let floor = &floors[index];
                let water = floors.water.get(index as usize).copied().filter(|water| water.squares & mask != 0);
                let (knee, head) = (floor.z + rules.step, floor.z + rules.height);
                if high <= knee
                    || low >= water.map_or(head, |water| water.level.max(head))
                    || mask & !floor.blocked == 0
                {
                    continue;
                }
                let column = floor.cell().x + margin.x;
                let [bottom, top] =
                    if plane.low > knee && high < head { [plane.low, high] } else { plane.range(column, row, mask) };
                let bottom = undersides.bottom(face, (row * side + column) as usize, bottom);
                if top > knee && bottom < head {
                    floors[index].block(mask);
                } else if top > knee && water.is_some_and(|water| bottom < water.level) {
                    floors.water[index as usize].squares &= !mask;
                }
            }
        });
    }
    for index in 0..floors.water.len() {
        let drowned = floors.water[index].squares;
        floors[index as u32].block(drowned);
    }
}
