//! A polygon of the mesh with its axis-aligned bounding box.

use a3dnav::{Mesh, Point, PolygonView};

use crate::geometry::{bounds_2d, closest_on_segment, distance_2d, edges};

#[derive(Clone, Copy)]
pub struct BoundedPolygon<'a> {
    pub polygon: PolygonView<'a>,
    pub min: [f32; 3],
    pub max: [f32; 3],
}

impl<'a> BoundedPolygon<'a> {
    pub fn all(mesh: &'a Mesh) -> impl Iterator<Item = Self> {
        mesh.polygons().map(|polygon| {
            let [west, south, east, north] = bounds_2d(polygon.corners().map(|corner| [corner.x, corner.y]));
            let [low, high] = polygon.heights();
            Self { polygon, min: [west, south, low], max: [east, north, high] }
        })
    }

    /// The id of the polygon's island: the ground that a walker of radius 0 can reach from it.
    pub fn island(&self) -> u64 {
        self.polygon.territory(0.0)
    }

    pub fn overlaps(&self, [west, south, east, north]: [f32; 4]) -> bool {
        self.min[0] <= east && self.max[0] >= west && self.min[1] <= north && self.max[1] >= south
    }

    /// Returns a function that maps a point to the closest point of the polygon in plan, at the height of the ground.
    pub fn projection(&self) -> impl Fn(Point) -> Point + 'a {
        let (polygon, corners) = (self.polygon, self.polygon.corners().collect::<Vec<_>>());
        move |point| {
            let is_left = |[a, b]: [Point; 2]| (b.x - a.x) * (point.y - a.y) >= (b.y - a.y) * (point.x - a.x);
            let closest_points =
                edges(&corners).filter(|&edge| !is_left(edge)).map(|edge| closest_on_segment(edge, point));
            let closest = closest_points
                .min_by(|&a, &b| distance_2d(a, point).total_cmp(&distance_2d(b, point)))
                .unwrap_or(point);
            Point { z: polygon.height_at(closest.x, closest.y), ..closest }
        }
    }
}
