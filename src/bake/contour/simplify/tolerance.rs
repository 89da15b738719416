//! How far simplification may move a wall into the ground. The tolerance is small in a narrow passage, so that no door
//! is closed.
//!
//! A passage is measured by grid traversal (Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing",
//! 1987).

use crate::bake::config::Config;
use crate::bake::grid::cell_at;
use crate::bake::region_id::RegionId;
use crate::bake::voxel::{CompactHeightfield, Span};
use crate::geometry::{CELL, Metres, Vector};
use crate::mesh::Side;

/// The share of a passage's width that each of its walls may take.
const NARROW_SHARE: f64 = 1.0 / 14.0;
/// The share of a passage's width beyond [`DOOR`] that each wall may take, if that is more than [`NARROW_SHARE`]
/// allows.
const WIDE_SHARE: f64 = 1.0 / 4.0;
const DOOR: Metres = Metres(1.0);

/// The tolerance at a place on a wall, in lattice units, or infinity if no passage is there. `normal` points into the
/// ground.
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

    // A niche is not a passage: the ground must continue on both sides of the measured line.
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
    /// The line reached its full length, at this span.
    Arrived(Span<'a>),
    /// The distance to the first cell that is not wholly walkable, after a cell that is.
    Stopped(f64),
    /// The line left the grid, or ended before any wholly walkable cell.
    Inconclusive,
}

/// Follows a line from span to span, for at most `limit` lattice units.
fn march<'a>(
    compact: &'a CompactHeightfield,
    mut span: Span<'a>,
    start: Vector,
    direction: Vector,
    limit: f64,
) -> March<'a> {
    let cell = span.cell;
    // For each axis: the side through which the line leaves a cell, the distance to the next crossing, and the distance
    // between crossings.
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
