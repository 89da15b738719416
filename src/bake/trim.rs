//! Tidies the linked floors into one surface: no cracks, no overhangs at ledges, and no scraps too narrow to use.

use super::floors::Floors;
use super::mask::{self, FULL};
use super::rules::Rules;
use crate::mesh::Side;

/// The floors of the 3 x 3 cells about one, from the south-west.
type Block = [[Option<u32>; 3]; 3];

pub(super) fn apply(floors: &mut Floors, rules: &Rules) {
    let mut partial = trim_ledges(floors, rules);
    drop_scraps(floors, &mut partial);
    for &floor in &partial {
        part_from_strangers(floors, floor, rules);
    }
    for &floor in &partial {
        for side in Side::ALL {
            if floors[floor]
                .link(side)
                .is_some_and(|next| mask::contact(floors[floor].open, side, floors[next].open) == 0)
            {
                floors.unlink(floor, side);
            }
        }
    }
}

#[inline]
fn block_about(floor: u32, step: impl Fn(u32, Side) -> Option<u32>) -> Block {
    let (east, west) = (step(floor, Side::East), step(floor, Side::West));
    let row = |up: Side| {
        let middle = step(floor, up);
        let corner =
            |beside: Option<u32>, across| middle.and_then(|middle| step(middle, across)).or_else(|| step(beside?, up));
        [corner(west, Side::West), middle, corner(east, Side::East)]
    };
    [row(Side::South), [west, Some(floor), east], row(Side::North)]
}

/// The floor of the next cell that carries the ground on: the linked one, or one that runs on under a wall.
#[inline]
fn continuation(floors: &Floors, floor: u32, side: Side, rules: &Rules) -> Option<u32> {
    let this = &floors[floor];
    this.link(side).or_else(|| {
        let carries_on = |&other: &u32| {
            (floors[other].z - this.z).abs() <= rules.step && (this.open == 0 || floors[other].open == 0)
        };
        floors.in_cells(this.cell() + side.step(), 1).find(carries_on)
    })
}

/// Fills the cracks in floors that have ground all round, and takes a square off those that have not, since the
/// ground only touches its outermost squares. Returns the floors that are not plainly within open ground.
fn trim_ledges(floors: &mut Floors, rules: &Rules) -> Vec<u32> {
    let (mut ledges, mut partial) = (Vec::new(), Vec::new());
    let runs_through =
        |floors: &Floors, floor: u32| floors[floor].link(Side::North).and(floors[floor].link(Side::South)).is_some();
    for floor in 0..floors.all().len() as u32 {
        let this = &floors[floor];
        if this.open == 0 {
            continue;
        }
        let is_inside = runs_through(floors, floor)
            && [Side::East, Side::West]
                .iter()
                .all(|&side| this.link(side).is_some_and(|next| runs_through(floors, next)));
        if !is_inside || this.blocked != 0 {
            partial.push(floor);
        }
        if !is_inside {
            let block = block_about(floor, |floor, side| continuation(floors, floor, side, rules));
            if block.as_flattened().iter().any(Option::is_none) {
                ledges.push((floor, block));
                continue;
            }
        }
        if this.ground != FULL {
            let (cell, z) = (this.cell(), this.z);
            (floors[floor].ground, floors[floor].open) = (FULL, !floors[floor].blocked);
            // The filled floor is now over the heads of any just below it.
            for below in floor + 1..floors.in_cells(cell, 1).end {
                if z - floors[below].z < rules.height && floors[below].open != 0 {
                    floors[below].block(FULL);
                    partial.push(below);
                }
            }
        }
    }
    for (floor, block) in ledges {
        let ground = block.map(|row| row.map(|next| next.map_or(0, |next| floors[next].ground)));
        floors[floor].open &= mask::erode(ground);
    }
    partial
}

/// Shuts the ground that lies neither in nor beside a square of 2 x 2 whole cells: sills, copings and the gaps behind
/// furniture. Any passage 3.6 cells wide keeps a chain of such squares, at whatever angle.
fn drop_scraps(floors: &mut Floors, partial: &mut Vec<u32>) {
    let whole = |floor: u32, side: Side| floors[floor].link(side).filter(|&next| floors[next].open == FULL);
    let is_core = |floor: u32| {
        floors[floor].open == FULL
            && Side::ALL.iter().any(|&side| {
                whole(floor, side.left()).is_some()
                    && whole(floor, side).and_then(|next| whole(next, side.left())).is_some()
            })
    };
    let is_scrap = |&floor: &u32| {
        floors[floor].open != 0
            && !Side::ALL.iter().filter_map(|&side| floors[floor].link(side)).any(is_core)
            && !block_about(floor, |floor, side| floors[floor].link(side))
                .as_flattened()
                .iter()
                .flatten()
                .copied()
                .any(is_core)
    };
    // A whole cell that is no core has a partial one beside it, so spreading from the scraps finds them all.
    let mut scraps: Vec<u32> = partial.iter().copied().filter(is_scrap).collect();
    let beside = scraps.iter().flat_map(|&floor| Side::ALL.map(|side| whole(floor, side))).flatten();
    let between: Vec<u32> = beside.filter(is_scrap).collect();
    scraps.extend(&between);
    partial.extend(between);
    for floor in scraps {
        floors[floor].open = 0;
    }
}

/// Shuts the squares that touch a floor of about the same height without being linked to it. Outlines would
/// otherwise have walls of no thickness there.
fn part_from_strangers(floors: &mut Floors, floor: u32, rules: &Rules) {
    for side in Side::ALL {
        let this = floors[floor];
        if mask::along(this.open, side) == 0 {
            continue;
        }
        for other in floors.in_cells(this.cell() + side.step(), 1).filter(|&other| Some(other) != this.link(side)) {
            if (floors[other].z - this.z).abs() < rules.height {
                floors[floor].open &= !mask::at_side(mask::contact(this.open, side, floors[other].open), side);
            }
        }
    }
}
