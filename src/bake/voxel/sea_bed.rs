//! Finds the open sea bed: walkable faces that deep water would block whole, and that so need no rasterising. This is
//! an optimisation with no counterpart in Recast.
//!
//! A face is open sea bed if deep water covers it, and no other face under the water lies above or below it. A face
//! above could keep it dry, and a face below could be kept dry by it.

use super::plane::{GridVertex, height_range};
use super::scan_conversion::{SLACK, ScanConverter};
use crate::bake::config::{Config, WADING_DEPTH};
use crate::bake::grid::CELL_SQUARES;
use crate::geometry::{Rect, Vector, Xy, part_where, sides};

/// The test compares faces in pairs. With more than these under water in one tile, rasterising them all is quicker.
const MAX_SUBMERGED_FACES: usize = 256;
/// Likewise for the water's own faces, each of which may cut a face into more pieces.
const MAX_WATER_FACES: usize = 16;
/// The squares by which the neighbouring faces of one bed may overlap.
const SEAM: f64 = 1.0;

type Triangle = [GridVertex; 3];

/// What the test needs to know of a tile.
pub(super) struct Sea {
    /// Sorted, so that rounding does not depend on the order of the input.
    water: Vec<Triangle>,
    /// The faces that reach below the highest water, with the cells of their bounds.
    submerged: Vec<(Triangle, Rect)>,
}

impl Sea {
    /// `None` if the tile is dry, or the test would cost more than it saves.
    ///
    /// Each of the tile's `faces` comes with the lowest height of what it stands for.
    pub fn new(
        mut water: Vec<Triangle>,
        faces: impl Iterator<Item = (Triangle, i32)>,
        config: &Config,
    ) -> Option<Self> {
        let level = water.iter().map(|corners| height_range(corners)[1]).max()?;
        let submerged = faces.filter(|&(corners, lowest)| lowest < level && winding(&corners) != 0.0);
        let submerged = submerged.filter_map(|(corners, _)| Some((corners, cells_of(&corners, config)?)));
        let submerged: Vec<_> = submerged.take(MAX_SUBMERGED_FACES + 1).collect();

        water.retain(|corners| winding(corners) != 0.0 && cells_of(corners, config).is_some());
        water.sort_by_key(|corners| corners.map(|GridVertex { plan, z }| [plan.x, plan.y, z].map(f64::to_bits)));
        (submerged.len() <= MAX_SUBMERGED_FACES && water.len() <= MAX_WATER_FACES).then_some(Self { water, submerged })
    }

    /// Whether all of a walkable face that lies on the grid is open sea bed.
    pub fn is_open_bed(&self, face: &Triangle, config: &Config) -> bool {
        if self.water.iter().all(|water| height_range(water)[0] <= height_range(face)[0]) {
            return false;
        }
        let Some(cells) = cells_of(face, config) else { return false };
        let Rect { min, max } = config.grid.cells;
        let grid = [min, Xy::new(max.x + 1, min.y), max + Xy::new(1, 1), Xy::new(min.x, max.y + 1)];
        let grid = grid.map(|cell| cell.real() * f64::from(CELL_SQUARES));
        let on_grid = sides(&grid).fold(face.to_vec(), |piece, side| left_of(piece, side, 0.0));
        // The extra climb keeps every span that could connect to ground in shallow water.
        let least_level = on_grid.iter().fold(f64::MIN, |top, corner| top.max(corner.z))
            + f64::from(WADING_DEPTH + config.walkable_climb);
        let deep: Vec<_> = self.water.iter().filter(|water| f64::from(height_range(water)[0]) > least_level).collect();
        if !is_covered(on_grid.clone(), &deep) {
            return false;
        }
        let inner = inside(on_grid, face, SEAM);
        let overlaps = |(other, bounds): &(Triangle, Rect)| {
            bounds.meets(cells) && other != face && !inside(inner.clone(), other, 0.0).is_empty()
        };
        !inner.is_empty() && !self.submerged.iter().any(overlaps)
    }
}

fn cells_of(corners: &Triangle, config: &Config) -> Option<Rect> {
    ScanConverter::new(corners.map(|corner| corner.plan), &config.grid).map(|scan| scan.cells)
}

/// Positive if a triangle runs anticlockwise in plan, and 0 if it is upright.
fn winding([a, b, c]: &Triangle) -> f64 {
    (b.plan - a.plan).cross(c.plan - a.plan)
}

/// The sides of a triangle in plan, each with the triangle on its left.
fn sides_of(triangle @ [a, b, c]: &Triangle) -> [[Vector; 2]; 3] {
    let [a, b, c] = if winding(triangle) > 0.0 { [a, b, c] } else { [a, c, b] }.map(|corner| corner.plan);
    [[a, b], [b, c], [c, a]]
}

/// The part of a convex polygon that lies at least `depth` squares to the left of a line.
fn left_of(polygon: Vec<GridVertex>, [from, to]: [Vector; 2], depth: f64) -> Vec<GridVertex> {
    let direction = (to - from).unit();
    part_where(
        polygon,
        |corner| direction.cross(corner.plan - from) - depth,
        |[(a, at_a), (b, at_b)]| {
            let fraction = at_a / (at_a - at_b);
            GridVertex { plan: a.plan + (b.plan - a.plan) * fraction, z: a.z + (b.z - a.z) * fraction }
        },
    )
}

/// The part of a convex polygon that lies at least `depth` squares inside a triangle.
fn inside(polygon: Vec<GridVertex>, triangle: &Triangle, depth: f64) -> Vec<GridVertex> {
    sides_of(triangle).into_iter().fold(polygon, |piece, side| left_of(piece, side, depth))
}

/// Whether some triangles together cover a convex polygon: what lies outside the first must be covered by the rest.
fn is_covered(mut polygon: Vec<GridVertex>, triangles: &[&Triangle]) -> bool {
    let Some((first, rest)) = triangles.split_first().filter(|_| !polygon.is_empty()) else {
        return polygon.is_empty();
    };
    if inside(polygon.clone(), first, 0.0).is_empty() {
        return is_covered(polygon, rest);
    }
    sides_of(first).into_iter().all(|[from, to]| {
        let outside = left_of(polygon.clone(), [to, from], SLACK);
        polygon = left_of(std::mem::take(&mut polygon), [from, to], -SLACK);
        is_covered(outside, rest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bake::tile_input::gather_inputs;
    use crate::bake::voxel::faces::TileFaces;
    use crate::{Area, Model, Point, Settings, TileCoord, World};

    /// Two faces over X from `west` to `east`, which reach beyond the first tile along Y.
    fn quad([west, east]: [f32; 2], [at_west, at_east]: [f32; 2]) -> [[Point; 3]; 2] {
        let corners = [[west, -5.0, at_west], [east, -5.0, at_east], [east, 45.0, at_east], [west, 45.0, at_west]];
        let [a, b, c, d] = corners.map(Point::from);
        [[a, b, c], [a, c, d]]
    }

    /// How many of some floors' faces are rasterised in the first tile, under water at height 0.
    fn rasterised(floors: &[[[Point; 3]; 2]], water: &[[f32; 2]]) -> usize {
        let (mut world, mut model, config) = (World::new(), Model::new(), Config::new(&Settings::default()));
        floors.as_flattened().iter().for_each(|&face| model.add_triangle(face, Area::SAND));
        world.add(model).unwrap();
        water.iter().flat_map(|&xs| quad(xs, [0.0; 2])).for_each(|face| world.add_water(face).unwrap());
        let mut faces = TileFaces::default();
        faces.place(&gather_inputs(&world, Some(&[TileCoord { row: 0, column: 0 }]), &config).unwrap()[0], &config);
        faces.walkable_faces().count()
    }

    #[test]
    fn a_bed_under_deep_water_is_not_rasterised() {
        let bed = [quad([-5.0, 20.0], [-30.0, -10.0]), quad([19.98, 60.0], [-10.0, 2.0])];
        assert_eq!(rasterised(&bed, &[[-60.0, 100.0]]), 0);
        assert_eq!(rasterised(&bed, &[[-60.0, 7.0], [7.0, 31.0], [31.0, 100.0]]), 0);
    }

    #[test]
    fn a_bed_is_rasterised_if_any_of_it_may_be_dry_or_keep_another_floor_dry() {
        let (bed, sea) = (quad([-50.0, 90.0], [-10.0; 2]), [[-60.0, 100.0]]);
        assert_eq!(rasterised(&[quad([-50.0, 90.0], [-0.9; 2])], &sea), 2, "shallows");
        assert_eq!(rasterised(&[bed], &[[-60.0, 15.0], [16.0, 100.0]]), 2, "a strip with no water");
        assert_eq!(rasterised(&[bed, quad([18.0, 22.0], [-15.0; 2])], &sea), 4, "a tunnel");
        assert_eq!(rasterised(&[bed, quad([18.0, 22.0], [5.0; 2])], &sea), 2, "a bridge, without the bed");
    }
}
