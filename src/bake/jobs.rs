//! Which tiles there are, and which parts of the world each one reads.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::rules::Rules;
use crate::geometry::{CELL, Rect, Vector, Xy};
use crate::mesh::TileCoord;
use crate::overlay::Prism;
use crate::world::Part;
use crate::{Area, Point, Pose, World};

/// Everything that may touch one tile or its margin.
pub(super) struct Job<'a> {
    pub coord: TileCoord,
    pub parts: Vec<(&'a Part, &'a Pose)>,
    pub water: Vec<&'a [Point; 3]>,
    /// The oldest first.
    pub volumes: Vec<(Arc<Prism>, Area)>,
}

/// The jobs in the order of their tiles. Water alone makes no tile, and nor does a part in the margin alone.
pub(super) fn plan<'a>(world: &'a World, rules: &Rules) -> Vec<Job<'a>> {
    let margin = Xy::new(-rules.grid.cells.min.x * CELL, -rules.grid.cells.min.y * CELL);
    let tiles_near = |rect: Rect| rules.clip([rect.min - margin, rect.max + margin].map(TileCoord::holding));

    let mut jobs: BTreeMap<TileCoord, (Job<'a>, bool)> = BTreeMap::new();
    for (part, pose) in world.placed_parts() {
        let rect = footprint(part, pose, rules);
        let [low, high] = tiles_near(rect);
        for row in low.row..=high.row {
            for coord in (low.column..=high.column).map(|column| TileCoord { row, column }) {
                let (job, touched) = jobs.entry(coord).or_insert_with(|| {
                    (Job { coord, parts: Vec::new(), water: Vec::new(), volumes: Vec::new() }, false)
                });
                job.parts.push((part, pose));
                *touched |= rect.meets(coord.square());
            }
        }
    }
    jobs.retain(|_, (_, touched)| *touched);

    let mut near = |rect: Rect, add: &dyn Fn(&mut Job<'a>)| {
        let [low, high] = tiles_near(rect);
        for row in (low.row..=high.row).filter(|_| low.column <= high.column) {
            jobs.range_mut(TileCoord { row, ..low }..=TileCoord { row, ..high }).for_each(|(_, (job, _))| add(job));
        }
    };
    for triangle in world.water() {
        near(Rect::around(triangle.map(|corner| rules.scale.plan(corner).round())), &|job| job.water.push(triangle));
    }
    for &(shape, area) in world.volumes() {
        let prism = Arc::new(shape.prism(rules.scale, 0.0));
        if prism.outline.len() >= 3 {
            near(prism.rect, &|job| job.volumes.push((Arc::clone(&prism), area)));
        }
    }
    jobs.into_values().map(|(job, _)| job).collect()
}

fn footprint(part: &Part, pose: &Pose, rules: &Rules) -> Rect {
    let bounds = part.bounds;
    Rect::around((0..8).map(|corner| {
        let [x, y, _] = pose.apply(Point::new(bounds[corner & 1].x, bounds[corner >> 1 & 1].y, bounds[corner >> 2].z));
        Vector::new(rules.scale.units(x), rules.scale.units(y)).round()
    }))
}
