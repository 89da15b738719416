//! Culls the small islands that no tile could measure alone.

use super::outline::Boundary;
use super::polygons::{Across, Patch};
use super::rules::Rules;
use crate::mesh::{Reach, Surface};

/// An island that runs into a tile outside the bake is kept, since its size is not known.
pub(super) fn cull(surface: &mut Surface, patches: &[Patch], rules: &Rules) {
    let reach = Reach::new(surface);
    let enough = 2 * rules.smallest_island;
    let mut double_areas = vec![0; surface.polygon_count()];
    for id in surface.polygon_ids() {
        let (tile, polygon) = surface.polygon(id);
        let patch = &patches[id.tile as usize];
        let edges = &patch.edges[patch.polygons[id.index as usize].edges.clone()];
        let runs_on = edges.iter().any(|edge| matches!(edge.across, Across::Outline(Boundary::Border(_))));
        double_areas[reach.island(surface, id)] += if runs_on { enough } else { tile.double_area(polygon) };
    }
    let small: Vec<bool> = surface.polygon_ids().map(|id| double_areas[reach.island(surface, id)] < enough).collect();
    surface.cull(&small);
}
