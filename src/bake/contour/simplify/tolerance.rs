//! How far a wall may be moved into the ground: little where a passage is narrow, so that no door is shut.

use crate::bake::config::Config;
use crate::bake::grid::cell_at;
use crate::bake::region_id::RegionId;
use crate::bake::voxel::{CompactHeightfield, Span};
use crate::geometry::{CELL, Metres, Vector};
use crate::mesh::Side;

/// Each side of a passage may take this much of its width...
const NARROW_SHARE: f64 = 1.0 / 14.0;
/// ...or this much of what it has beyond [`DOOR`] metres, if that is more.
const WIDE_SHARE: f64 = 1.0 / 4.0;
const DOOR: Metres = Metres(1.0);

/// The allowance at a place on a wall of a sheet, where `normal` points into the ground. Infinite in the open.
pub(super) fn tolerance_at(
    compact: &CompactHeightfield,
    region: RegionId,
    place: Vector,
    normal: Vector,
    config: &Config,
) -> f64 {
    let door = config.scale.units(DOOR);
    let widest = (door + config.max_simplification_error / WIDE_SHARE)
        .min(f64::from(config.widest_pinch) + 2.0 * config.max_simplification_error);
    let start = place + normal * 4.0;
    let Some(span) = compact.span_of_region(region, cell_at(start.floor())) else { return f64::INFINITY };
    let March::Stopped(width) = march(compact, span, start, normal, widest) else { return f64::INFINITY };

    // The far wall of a nook or a niche is no bottleneck. A passage also leads somewhere on both sides.
    let March::Arrived(middle) = march(compact, span, start, normal, width / 2.0) else { return f64::INFINITY };
    let continues = |direction: Vector| {
        !matches!(march(compact, middle, start + normal * (width / 2.0), direction, width * 0.45), March::Stopped(_))
    };
    if !continues(normal.left()) || !continues(normal.left() * -1.0) {
        return f64::INFINITY;
    }
    (width * NARROW_SHARE).max((width - door) * WIDE_SHARE)
}

enum March<'a> {
    /// The floor at the full distance.
    Arrived(Span<'a>),
    /// The distance to the first cell that is not wholly open, after one that is.
    Stopped(f64),
    /// The line left the grid, or found no room at all.
    Inconclusive,
}

/// Follows a line from cell to cell.
fn march<'a>(
    compact: &'a CompactHeightfield,
    mut span: Span<'a>,
    start: Vector,
    direction: Vector,
    limit: f64,
) -> March<'a> {
    let cell = span.cell;
    // For each axis: the side that the line leaves by, the distance to the next crossing, and that between crossings.
    let axis = |cell: i32, start: f64, rate: f64, forward: Side| {
        let (side, edge) = if rate >= 0.0 { (forward, cell + 1) } else { (forward.opposite(), cell) };
        let distance_per_unit = 1.0 / rate.abs().max(1e-9);
        (side, (f64::from(edge * CELL) - start).abs() * distance_per_unit, f64::from(CELL) * distance_per_unit)
    };
    let mut axes = [axis(cell.x, start.x, direction.x, Side::East), axis(cell.y, start.y, direction.y, Side::North)];
    let mut has_room = span.is_whole();
    loop {
        let (side, next_crossing, spacing) = &mut axes[usize::from(axes[1].1 < axes[0].1)];
        let distance = *next_crossing;
        *next_crossing += *spacing;
        if distance > limit {
            return March::Arrived(span);
        }
        match compact.beside(span, *side) {
            Some(next) if next.is_whole() => (span, has_room) = (next, true),
            Some(next) if !has_room => span = next,
            _ if !has_room || compact.grid.is_at_edge(span.cell + side.step()) => return March::Inconclusive,
            _ => return March::Stopped(distance),
        }
    }
}
