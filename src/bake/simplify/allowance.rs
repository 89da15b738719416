//! How far a wall may be moved into the ground: little where a passage is narrow, so that no door is shut.

use crate::bake::floors::{Floor, Floors};
use crate::bake::grid::cell_at;
use crate::bake::rules::Rules;
use crate::geometry::{CELL, Metres, Vector};
use crate::mesh::Side;

/// Each side of a passage may take this much of its width...
const NARROW_SHARE: f64 = 1.0 / 14.0;
/// ...or this much of what it has beyond [`DOOR`] metres, if that is more.
const WIDE_SHARE: f64 = 1.0 / 4.0;
const DOOR: Metres = Metres(1.0);

/// The allowance at a place on a wall of a sheet, where `normal` points into the ground. Infinite in the open.
pub(super) fn at(floors: &Floors, sheet: u32, place: Vector, normal: Vector, rules: &Rules) -> f64 {
    let door = rules.scale.units(DOOR);
    let widest = (door + rules.stand_back / WIDE_SHARE).min(f64::from(rules.widest_pinch) + 2.0 * rules.stand_back);
    let start = place + normal * 4.0;
    let Some(floor) = floors.of_sheet(sheet, cell_at(start.floor())) else { return f64::INFINITY };
    let Walk::Stopped(width) = walk(floors, floor, start, normal, widest) else { return f64::INFINITY };

    // The far wall of a nook or a niche is no bottleneck. A passage also leads somewhere on both sides.
    let Walk::Arrived(middle) = walk(floors, floor, start, normal, width / 2.0) else { return f64::INFINITY };
    let leads_on = |direction: Vector| {
        !matches!(walk(floors, middle, start + normal * (width / 2.0), direction, width * 0.45), Walk::Stopped(_))
    };
    if !leads_on(normal.left()) || !leads_on(normal.left() * -1.0) {
        return f64::INFINITY;
    }
    (width * NARROW_SHARE).max((width - door) * WIDE_SHARE)
}

enum Walk<'a> {
    /// The floor at the full distance.
    Arrived(Floor<'a>),
    /// The distance to the first cell that is not wholly open, after one that is.
    Stopped(f64),
    /// The line left the grid, or found no room at all.
    Lost,
}

/// Follows a line from cell to cell.
fn walk<'a>(floors: &'a Floors, mut floor: Floor<'a>, start: Vector, direction: Vector, limit: f64) -> Walk<'a> {
    let cell = floor.cell;
    // For each axis: the side that the line leaves by, the distance to the next crossing, and that between crossings.
    let axis = |cell: i32, start: f64, rate: f64, forward: Side| {
        let (side, edge) = if rate >= 0.0 { (forward, cell + 1) } else { (forward.opposite(), cell) };
        let pace = 1.0 / rate.abs().max(1e-9);
        (side, (f64::from(edge * CELL) - start).abs() * pace, f64::from(CELL) * pace)
    };
    let mut axes = [axis(cell.x, start.x, direction.x, Side::East), axis(cell.y, start.y, direction.y, Side::North)];
    let mut has_room = floor.is_whole();
    loop {
        let (side, next_crossing, spacing) = &mut axes[usize::from(axes[1].1 < axes[0].1)];
        let distance = *next_crossing;
        *next_crossing += *spacing;
        if distance > limit {
            return Walk::Arrived(floor);
        }
        match floors.beside(floor, *side) {
            Some(next) if next.is_whole() => (floor, has_room) = (next, true),
            Some(next) if !has_room => floor = next,
            _ if !has_room || floors.grid.is_at_rim(floor.cell + side.step()) => return Walk::Lost,
            _ => return Walk::Stopped(distance),
        }
    }
}
