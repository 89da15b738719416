//! Bins the world's parts, water and volumes into the tiles that they may affect.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::config::Config;
use super::error::{BakeError, MAX_TILE_VISITS, MAX_TILES};
use super::footprint::Footprint;
use crate::area::Area;
use crate::geometry::{Metres, Point, Rect, Vector, Xy};
use crate::member::Prism;
use crate::mesh::TileCoord;
use crate::world::{Part, Pose, World};

/// Everything that may touch one tile or its margin.
pub(super) struct TileInput<'a> {
    pub coord: TileCoord,
    pub parts: Vec<(&'a Part, &'a Pose)>,
    /// Each triangle, and whether it is a pool's.
    pub water: Vec<(&'a [Point; 3], bool)>,
    /// The parts and the water that lie beyond the padding, and so only matter to moves.
    pub outer_parts: Vec<(&'a Part, &'a Pose)>,
    pub outer_water: Vec<&'a [Point; 3]>,
    /// In the order in which they were added, since the last volume over a span sets its area.
    pub volumes: Vec<(Arc<Prism>, Area)>,
}

/// Returns the inputs, sorted by tile: for the `chosen` tiles, or if `None` for every tile within the bounds that a
/// face may reach.
pub(super) fn gather_inputs<'a>(
    world: &'a World,
    chosen: Option<&[TileCoord]>,
    config: &Config,
) -> Result<Vec<TileInput<'a>>, BakeError> {
    let tiles: Vec<TileCoord> = match chosen {
        Some(chosen) => BTreeSet::from_iter(chosen.iter().copied().filter(|&coord| config.coverage.is_in_world(coord)))
            .into_iter()
            .collect(),
        None => reached_tiles(world, config)?,
    };
    // The indices of the tiles near a rectangle, a range for each row.
    let near = |rect: Rect| {
        let ([low, high], tiles) = (tiles_meeting(rect.widened(config.margin)), &tiles);
        (low.row..=high.row).map(move |row| {
            let [first, last] = [low, high].map(|end| TileCoord { row, ..end });
            tiles.partition_point(|&tile| tile < first)..tiles.partition_point(|&tile| tile <= last)
        })
    };
    let parts = || world.placed_parts().map(|(part, pose)| (plan_bounds(part, pose, config), (part, pose)));
    let water = || {
        let bounds = |triangle: &[Point; 3]| Rect::around(triangle.map(|corner| config.scale.plan(corner).round()));
        world.water().iter().map(move |triangle| (bounds(triangle), triangle))
    };
    let prisms = world.volumes().iter().map(|&(shape, area)| (Arc::new(shape.prism(config.scale, 0.0)), area));
    let volumes: Vec<_> = prisms.filter(|(prism, _)| prism.outline.len() >= 3).collect();

    let mut visits = Visits::default();
    let all_bounds = parts().map(|it| it.0).chain(water().map(|it| it.0)).chain(volumes.iter().map(|it| it.0.rect));
    all_bounds.flat_map(near).try_for_each(|indices| visits.add(indices.len()))?;

    let new = |&coord| {
        let (parts, water, outer_parts, outer_water, volumes) = Default::default();
        TileInput { coord, parts, water, outer_parts, outer_water, volumes }
    };
    let is_inner = |bounds: Rect, index: usize| bounds.widened(config.padding).meets(tiles[index].square());
    let mut inputs: Vec<TileInput<'a>> = tiles.iter().map(new).collect();
    for (bounds, placed) in parts() {
        for index in near(bounds).flatten() {
            let TileInput { parts, outer_parts, .. } = &mut inputs[index];
            if is_inner(bounds, index) { parts } else { outer_parts }.push(placed);
        }
    }
    for (bounds, triangle) in water() {
        for index in near(bounds).flatten() {
            match is_inner(bounds, index) {
                true => inputs[index].water.push((triangle, world.pools.contains(triangle))),
                false => inputs[index].outer_water.push(triangle),
            }
        }
    }
    for volume in &volumes {
        let inner = near(volume.0.rect).flatten().filter(|&index| is_inner(volume.0.rect, index));
        inner.for_each(|index| inputs[index].volumes.push(volume.clone()));
    }
    Ok(inputs)
}

/// Counts the pairs of a tile and a shape near it, which bound a bake's memory.
#[derive(Default)]
struct Visits(u64);

impl Visits {
    fn add(&mut self, tiles: usize) -> Result<(), BakeError> {
        self.0 += tiles as u64;
        if self.0 > MAX_TILE_VISITS { Err(BakeError::TooManyLargeShapes) } else { Ok(()) }
    }
}

/// The tiles within the bounds that a face may reach, sorted. They are held as runs of columns until they are counted.
fn reached_tiles(world: &World, config: &Config) -> Result<Vec<TileCoord>, BakeError> {
    let (mut runs, mut visits) = (TileRuns::default(), Visits::default());
    for (part, pose) in world.placed_parts() {
        let [low, high] = config.coverage.clip(tiles_meeting(plan_bounds(part, pose, config)));
        // A part that spans few tiles along either axis leaves few of those under its bounds empty.
        if (high.row - low.row).min(high.column - low.column) < 2 {
            (low.row..=high.row).for_each(|row| runs.add(row, low.column..=high.column));
            continue;
        }
        for face in &part.faces {
            let footprint = Footprint::new(face.corners.map(|corner| pose.apply(corner)), config);
            let [low, high] = config.coverage.clip(tiles_meeting(footprint.bounds()));
            visits.add((low.row..=high.row).count())?;
            for (row, columns) in (low.row..=high.row).filter_map(|row| Some((row, footprint.columns_in(row)?))) {
                runs.add(row, low.column.max(*columns.start())..=high.column.min(*columns.end()));
            }
        }
    }
    let count = runs.0.iter().map(|(first, last)| u64::from(last.abs_diff(first.column)) + 1).sum();
    if count > MAX_TILES {
        return Err(BakeError::TooManyTiles(count));
    }
    let tiles =
        |(first, last): (TileCoord, i32)| (first.column..=last).map(move |column| TileCoord { column, ..first });
    Ok(runs.0.into_iter().flat_map(tiles).collect())
}

/// A set of tiles, as runs along rows that do not overlap: each run's first tile and its last column.
#[derive(Default)]
struct TileRuns(BTreeMap<TileCoord, i32>);

impl TileRuns {
    fn add(&mut self, row: i32, columns: RangeInclusive<i32>) {
        if columns.is_empty() {
            return;
        }
        let (mut first, mut last) = columns.into_inner();
        while let Some((&start, &end)) = self.0.range(..=TileCoord { row, column: last + 1 }).next_back()
            && start.row == row
            && end + 1 >= first
        {
            if start.column <= first && last <= end {
                return;
            }
            (first, last) = (first.min(start.column), last.max(end));
            self.0.remove(&start);
        }
        self.0.insert(TileCoord { row, column: first }, last);
    }
}

/// The south-west and north-east tiles of those that overlap or touch a rectangle.
fn tiles_meeting(Rect { min, max }: Rect) -> [TileCoord; 2] {
    [min - Xy::new(1, 1), max].map(TileCoord::holding)
}

/// The bounds of a placed part in plan, widened by one unit to contain those of each of its faces, however they round.
fn plan_bounds(part: &Part, pose: &Pose, config: &Config) -> Rect {
    let bounds = part.bounds;
    Rect::around((0..8).map(|corner| {
        let [x, y, _] = pose.apply(Point::new(bounds[corner & 1].x, bounds[corner >> 1 & 1].y, bounds[corner >> 2].z));
        Vector::new(config.scale.units(Metres(x)), config.scale.units(Metres(y))).round()
    }))
    .widened(1)
}
