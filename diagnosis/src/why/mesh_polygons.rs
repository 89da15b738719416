//! A mesh with the bounds of its polygons and indexes of them, each computed only when a failed walk needs it.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use a3dnav::Mesh;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::bounded_polygon::BoundedPolygon;

pub struct MeshPolygons<'a> {
    pub mesh: &'a Mesh,
    all: OnceCell<Vec<BoundedPolygon<'a>>>,
    /// Indexes into `all`, by island.
    by_island: OnceCell<BTreeMap<u64, Vec<usize>>>,
    /// Indexes into `all`, by bounds.
    by_place: OnceCell<RTree<GeomWithData<Rectangle<[f32; 3]>, usize>>>,
}

impl<'a> MeshPolygons<'a> {
    pub fn new(mesh: &'a Mesh) -> Self {
        Self { mesh, all: OnceCell::new(), by_island: OnceCell::new(), by_place: OnceCell::new() }
    }

    pub fn all(&self) -> &[BoundedPolygon<'a>] {
        self.all.get_or_init(|| BoundedPolygon::all(self.mesh).collect())
    }

    pub fn of_island(&self, island: u64) -> impl Iterator<Item = &BoundedPolygon<'a>> {
        let by_island = self.by_island.get_or_init(|| {
            let mut by_island = BTreeMap::<_, Vec<_>>::new();
            for (index, bounded) in self.all().iter().enumerate() {
                by_island.entry(bounded.island()).or_default().push(index);
            }
            by_island
        });
        by_island.get(&island).into_iter().flatten().map(|&index| &self.all()[index])
    }

    /// The polygons whose bounds meet a box.
    pub fn meeting(&self, bounds: AABB<[f32; 3]>) -> impl Iterator<Item = &BoundedPolygon<'a>> {
        let by_place = self.by_place.get_or_init(|| {
            let boxes = self.all().iter().map(|bounded| Rectangle::from_corners(bounded.min, bounded.max));
            RTree::bulk_load(boxes.zip(0..).map(|(own, index)| GeomWithData::new(own, index)).collect())
        });
        by_place.locate_in_envelope_intersecting(bounds).map(|found| &self.all()[found.data])
    }
}
