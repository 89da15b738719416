//! The baked mesh.
#![allow(unused)]
use crate::{Area, Point, Settings};

/// An immutable, validated mesh; `Send` and `Sync`.
#[derive(Debug)]
pub struct Mesh {}

/// The size of a mesh.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Statistics {
    /// Tiles that hold polygons.
    pub tiles: usize,
    /// Polygons that can be walked on.
    pub polygons: usize,
    /// Polygons of small islands that are stored but never walked on.
    pub culled_polygons: usize,
    /// Triangles that give the heights.
    pub height_triangles: usize,
    /// Bytes of memory held.
    pub memory: usize,
}

/// Ground that is connected for a walker of radius 0.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Island {
    /// Square metres, in plan.
    pub size: f64,
    /// How many polygons it has.
    pub polygons: usize,
    /// The lowest corner of its bounding box.
    pub min: Point,
    /// The highest corner of its bounding box.
    pub max: Point,
}

/// One convex polygon.
#[derive(Clone, Copy)]
pub struct PolygonView<'a>(&'a Mesh);
impl<'a> PolygonView<'a> {
    /// Its corners on the ground, anticlockwise from above.
    pub fn corners(self) -> impl Iterator<Item = Point> + 'a {
        std::iter::empty()
    }
    /// Those of its edges that are walls or ledges, with the ground on their left.
    pub fn walls(self) -> impl Iterator<Item = [Point; 2]> + 'a {
        std::iter::empty()
    }
    /// Its kind of ground.
    pub fn area(self) -> Area {
        todo!()
    }
    /// Square metres, in plan.
    pub fn size(self) -> f64 {
        todo!()
    }
    /// The height of the mesh's surface at a place in this polygon.
    pub fn height_at(self, x: f32, y: f32) -> f32 {
        todo!()
    }
}

impl Mesh {
    /// What it was baked with.
    pub fn settings(&self) -> &Settings {
        todo!()
    }
    /// Its counts.
    pub fn statistics(&self) -> Statistics {
        todo!()
    }
    /// Its islands, the largest first.
    pub fn islands(&self) -> Vec<Island> {
        todo!()
    }
    /// Every polygon that can be walked on, in the order of the file.
    pub fn polygons(&self) -> impl Iterator<Item = PolygonView<'_>> {
        std::iter::empty()
    }
}
