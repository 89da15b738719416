//! Which tiles there are, and which parts of the world each one reads.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::rules::Rules;
use crate::area::Area;
use crate::geometry::{Metres, Point, Rect, Vector, Xy};
use crate::member::Prism;
use crate::mesh::TileCoord;
use crate::world::{Part, Pose, World};

/// Everything that may touch one tile or its margin.
pub(super) struct Job<'a> {
    pub coord: TileCoord,
    pub parts: Vec<(&'a Part, &'a Pose)>,
    pub water: Vec<&'a [Point; 3]>,
    /// The oldest first.
    pub volumes: Vec<(Arc<Prism>, Area)>,
}

/// The jobs in the order of their tiles: those that are `chosen`, or else all within the bounds that a part comes near.
pub(super) fn plan<'a>(world: &'a World, chosen: Option<&[TileCoord]>, rules: &Rules) -> Vec<Job<'a>> {
    let new = |coord| Job { coord, parts: Vec::new(), water: Vec::new(), volumes: Vec::new() };
    let in_world = chosen.into_iter().flatten().filter(|&&coord| rules.coverage.is_in_world(coord));
    let mut jobs: BTreeMap<TileCoord, Job<'a>> = in_world.map(|&coord| (coord, new(coord))).collect();
    let tiles_near = |rect: Rect| {
        let Rect { min, max } = rect.widened(rules.margin);
        [min - Xy::new(1, 1), max].map(TileCoord::holding)
    };

    for (part, pose) in world.placed_parts() {
        // Wide enough to hold the rectangle of each of its faces, however they round.
        let near = tiles_near(footprint(part, pose, rules).widened(1));
        let [low, high] = if chosen.is_some() { near } else { rules.coverage.clip(near) };
        for row in low.row..=high.row {
            for coord in (low.column..=high.column).map(|column| TileCoord { row, column }) {
                let job = if chosen.is_some() {
                    jobs.get_mut(&coord)
                } else {
                    Some(jobs.entry(coord).or_insert_with(|| new(coord)))
                };
                job.into_iter().for_each(|job| job.parts.push((part, pose)));
            }
        }
    }

    let mut near = |rect: Rect, add: &dyn Fn(&mut Job<'a>)| {
        let [low, high] = tiles_near(rect);
        for row in low.row..=high.row {
            jobs.range_mut(TileCoord { row, ..low }..=TileCoord { row, ..high }).for_each(|(_, job)| add(job));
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
    jobs.into_values().collect()
}

fn footprint(part: &Part, pose: &Pose, rules: &Rules) -> Rect {
    let bounds = part.bounds;
    Rect::around((0..8).map(|corner| {
        let [x, y, _] = pose.apply(Point::new(bounds[corner & 1].x, bounds[corner >> 1 & 1].y, bounds[corner >> 2].z));
        Vector::new(rules.scale.units(Metres(x)), rules.scale.units(Metres(y))).round()
    }))
}
