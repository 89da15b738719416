//! The ground of a mesh, read from its polygons and not through its queries.

use a3dnav::{Mesh, Point, PolygonView};
use glam::{DVec2, DVec3};

use super::buckets::Buckets;
use super::plane::{bounds, distance_to, pieces};
use super::{Ground, Walls};
use crate::support::at;

pub struct Baked<'a> {
    polygons: Vec<(PolygonView<'a>, Vec<DVec2>)>,
    buckets: Buckets,
    walls: Walls,
    /// How much the distance between two points of the mesh can change when both are rounded to `f32`.
    pub rounding: f64,
}

impl<'a> Baked<'a> {
    pub fn new(mesh: &'a Mesh) -> Self {
        let position = |point: Point| at(point.x, point.y, point.z);
        let outline = |polygon: PolygonView| polygon.corners().map(|corner| position(corner).truncate()).collect();
        let polygons: Vec<(_, Vec<_>)> = mesh.polygons().map(|polygon| (polygon, outline(polygon))).collect();
        let boxes: Vec<_> = polygons.iter().map(|(_, outline)| bounds(outline.iter().copied())).collect();
        let farthest = boxes.as_flattened().iter().map(|corner| corner.abs().max_element()).fold(0.0, f64::max) as f32;
        let rounding = f64::from(farthest.next_up() - farthest) * std::f64::consts::SQRT_2;

        let mut walls = Vec::new();
        for polygon in mesh.polygons() {
            let on_surface = |end: DVec3| end.with_z(polygon.height_at(end.x as f32, end.y as f32).into());
            let cut = polygon.walls().flat_map(|wall| pieces(wall.map(position), Walls::PIECE));
            walls.extend(cut.map(|piece| piece.map(on_surface)));
        }
        Self { polygons, buckets: Buckets::new(&boxes, rounding), walls: Walls::new(walls), rounding }
    }

    /// Rounding opens cracks where a corner lies on another polygon's edge.
    fn is_on_rim(&self, place: DVec2, outline: &[DVec2]) -> bool {
        let next = outline.iter().cycle().skip(1);
        outline.iter().zip(next).any(|(&a, &b)| distance_to([a, b], place) <= self.rounding)
    }
}

/// By the even-odd rule, since rounding may turn a short edge so far that the outline is no longer convex.
fn is_enclosed(place: DVec2, outline: &[DVec2]) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let is_crossed = |&(a, b): &(&DVec2, &DVec2)| {
        (a.y > place.y) != (b.y > place.y) && place.x < a.x + (b.x - a.x) * (place.y - a.y) / (b.y - a.y)
    };
    edges.filter(is_crossed).count() % 2 == 1
}

impl Ground for Baked<'_> {
    fn floors(&self, place: DVec2, heights: &mut Vec<f64>) {
        heights.clear();
        for &index in self.buckets.near(place) {
            let (polygon, outline) = &self.polygons[index];
            if is_enclosed(place, outline) || self.is_on_rim(place, outline) {
                let height = f64::from(polygon.height_at(place.x as f32, place.y as f32));
                if heights.iter().all(|other| (other - height).abs() > 0.01) {
                    heights.push(height);
                }
            }
        }
    }

    fn walls(&self) -> &Walls {
        &self.walls
    }
}
