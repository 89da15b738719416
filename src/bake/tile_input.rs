//! Bins the world's parts, water and volumes into the tiles that they may affect.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::config::Config;
use crate::area::Area;
use crate::geometry::{Metres, Point, Rect, Vector, Xy};
use crate::member::Prism;
use crate::mesh::TileCoord;
use crate::world::{Part, Pose, World};

/// Everything that may touch one tile or its padding.
pub(super) struct TileInput<'a> {
    pub coord: TileCoord,
    pub parts: Vec<(&'a Part, &'a Pose)>,
    /// Each triangle, and whether it is a pool's.
    pub water: Vec<(&'a [Point; 3], bool)>,
    /// In the order in which they were added, since the last volume over a span sets its area.
    pub volumes: Vec<(Arc<Prism>, Area)>,
}

/// Returns the inputs, sorted by tile: for the `chosen` tiles, or if `None` for every tile within the bounds that a
/// part comes near.
pub(super) fn gather_inputs<'a>(world: &'a World, chosen: Option<&[TileCoord]>, config: &Config) -> Vec<TileInput<'a>> {
    let new = |coord| TileInput { coord, parts: Vec::new(), water: Vec::new(), volumes: Vec::new() };
    let in_world = chosen.into_iter().flatten().filter(|&&coord| config.coverage.is_in_world(coord));
    let mut inputs: BTreeMap<TileCoord, TileInput<'a>> = in_world.map(|&coord| (coord, new(coord))).collect();
    let tiles_near = |rect: Rect| {
        let Rect { min, max } = rect.widened(config.padding);
        [min - Xy::new(1, 1), max].map(TileCoord::holding)
    };

    for (part, pose) in world.placed_parts() {
        // Widened by one unit to contain the bounds of each of the part's faces, however they round.
        let near = tiles_near(plan_bounds(part, pose, config).widened(1));
        let [low, high] = if chosen.is_some() { near } else { config.coverage.clip(near) };
        for row in low.row..=high.row {
            for coord in (low.column..=high.column).map(|column| TileCoord { row, column }) {
                let input = if chosen.is_some() {
                    inputs.get_mut(&coord)
                } else {
                    Some(inputs.entry(coord).or_insert_with(|| new(coord)))
                };
                input.into_iter().for_each(|input| input.parts.push((part, pose)));
            }
        }
    }

    let mut near = |rect: Rect, add: &dyn Fn(&mut TileInput<'a>)| {
        let [low, high] = tiles_near(rect);
        for row in low.row..=high.row {
            inputs.range_mut(TileCoord { row, ..low }..=TileCoord { row, ..high }).for_each(|(_, input)| add(input));
        }
    };
    for triangle in world.water() {
        near(Rect::around(triangle.map(|corner| config.scale.plan(corner).round())), &|input| {
            input.water.push((triangle, world.pools.contains(triangle)))
        });
    }
    for &(shape, area) in world.volumes() {
        let prism = Arc::new(shape.prism(config.scale, 0.0));
        if prism.outline.len() >= 3 {
            near(prism.rect, &|input| input.volumes.push((Arc::clone(&prism), area)));
        }
    }
    inputs.into_values().collect()
}

/// The bounds of a placed part in plan.
fn plan_bounds(part: &Part, pose: &Pose, config: &Config) -> Rect {
    let bounds = part.bounds;
    Rect::around((0..8).map(|corner| {
        let [x, y, _] = pose.apply(Point::new(bounds[corner & 1].x, bounds[corner >> 1 & 1].y, bounds[corner >> 2].z));
        Vector::new(config.scale.units(Metres(x)), config.scale.units(Metres(y))).round()
    }))
}
