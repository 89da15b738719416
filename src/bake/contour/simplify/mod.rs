//! Contour simplification by vertex elimination, least area first (after Visvalingam and Whyatt, "Line generalisation
//! by repeated elimination of points", 1993). It corresponds to Recast's `simplifyContour`, but never moves a contour
//! into a wall.
//!
//! Every reduction at a wall only removes ground, and is checked before it is applied, so the contours are valid
//! throughout. A first pass only removes the staircase of the squares. The second applies the cheapest reduction first,
//! while the contour stays within a tolerance that shrinks in narrow passages.

mod edge_grid;
mod ids;
mod linked_contours;
mod reduction;
mod samples;
mod tolerance;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use self::ids::VertexId;
use self::linked_contours::LinkedContours;
use self::reduction::{Reduction, ReductionKind};
use self::samples::Samples;
use super::contour_set::{ContourEdge, double_area};
use super::trace::RawContour;
use crate::bake::config::Config;
use crate::bake::voxel::CompactHeightfield;

/// The depth of the deepest notch in a staircase, in lattice units: the diagonal of a square.
const STAIRCASE_DEPTH: f64 = 23.0;

/// Returns the simplified edges of each region.
pub(crate) fn simplify_contours(
    raw_contours: &[RawContour],
    region_count: usize,
    compact: &CompactHeightfield,
    config: &Config,
) -> Vec<Vec<ContourEdge>> {
    let mut contours = LinkedContours::new(
        raw_contours,
        Samples::new(compact, config),
        STAIRCASE_DEPTH.min(config.max_simplification_error),
    );
    remove_staircases(&mut contours);
    if config.max_simplification_error > STAIRCASE_DEPTH {
        contours.resample(config.max_simplification_error);
        reduce_cheapest_first(&mut contours);
    }
    let regions = contours.into_edges(region_count, config.max_wall_length);
    debug_assert!(regions.iter().all(|edges| edges.is_empty() || double_area(edges) > 0), "a region is inside out");
    regions
}

/// Tries to remove every second vertex, pass after pass, so that a wall of n vertices costs O(n log n).
fn remove_staircases(contours: &mut LinkedContours<'_>) {
    let mut vertices: Vec<VertexId> = contours.vertices().collect();
    // For each vertex, the last pass that removed one of its neighbours.
    let mut changed_in_pass = vec![0; vertices.len()];
    for pass in 1.. {
        // Edges double in length with each pass, so the buckets grow too.
        if pass % 2 == 1 {
            contours.index_vertices(&vertices, (8 + pass / 2).min(10));
        }
        for &vertex in &vertices {
            if changed_in_pass[vertex.index()] == pass - 1
                && let Some(reduction) = Reduction::remove_vertex(contours, vertex)
                && reduction.apply(contours)
            {
                reduction.ends().into_iter().for_each(|end| changed_in_pass[end.index()] = pass);
            }
        }
        let before = vertices.len();
        vertices.retain(|&vertex| !contours[vertex].is_removed());
        if vertices.len() == before {
            break;
        }
    }
}

/// Applies reductions in order of increasing cost, until none is allowed.
fn reduce_cheapest_first(contours: &mut LinkedContours<'_>) {
    let candidates = |contours: &LinkedContours<'_>, vertex: VertexId| {
        ReductionKind::ALL
            .map(|kind| Reduction::new(kind, contours, vertex).map(|reduction| Reverse((reduction.cost, vertex, kind))))
    };
    let mut queue: BinaryHeap<_> =
        contours.vertices().flat_map(|vertex| candidates(contours, vertex)).flatten().collect();
    while let Some(Reverse((cost, vertex, kind))) = queue.pop() {
        // An entry whose cost has changed is stale: the change queued a new entry.
        if let Some(reduction) = Reduction::new(kind, contours, vertex).filter(|reduction| reduction.cost == cost)
            && reduction.apply(contours)
        {
            let [first, last] = reduction.ends();
            let changed = [contours[first].previous, first, contours[first].next, last];
            let count = if changed[2] == last { 3 } else { 4 };
            queue.extend(changed[..count].iter().flat_map(|&vertex| candidates(contours, vertex)).flatten());
            if let Some(moved) = reduction.moved_across_seam() {
                let before = contours[moved].previous;
                let changed = [contours[before].previous, before, moved, contours[moved].next];
                queue.extend(changed.into_iter().flat_map(|vertex| candidates(contours, vertex)).flatten());
            }
        }
    }
}
