//! A mesh with the bounds of its polygons, which are computed only when a failed walk needs them.

use std::cell::OnceCell;

use a3dnav::Mesh;

use crate::bounded_polygon::BoundedPolygon;

pub struct MeshPolygons<'a> {
    pub mesh: &'a Mesh,
    all: OnceCell<Vec<BoundedPolygon<'a>>>,
}

impl<'a> MeshPolygons<'a> {
    pub fn new(mesh: &'a Mesh) -> Self {
        Self { mesh, all: OnceCell::new() }
    }

    pub fn all(&self) -> &[BoundedPolygon<'a>] {
        self.all.get_or_init(|| BoundedPolygon::all(self.mesh).collect())
    }
}
