//! A mesh's contents in metres, for reports and pictures.

use super::connectivity::Component;
use super::graph::{PolygonGraph, PolygonId};
use super::navmesh::Mesh;
use super::statistics::Statistics;
use crate::area::Area;
use crate::geometry::{Point, Width, Xy};

/// Roughly the bytes that one link takes, with its entries in the indexes.
const LINK_MEMORY: usize = 400;

/// Ground that is connected for a walker of radius 0.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Island {
    /// The island's size in plan, in square metres.
    pub size: f64,
    /// How many polygons the island has.
    pub polygons: usize,
    /// Whether the island runs into a tile that is not loaded or not baked, and so may be larger than it seems.
    pub runs_on: bool,
    /// The minimum corner of the bounding box of the island's polygon corners.
    pub min: Point,
    /// The maximum corner of that box.
    pub max: Point,
}

/// One convex polygon of a mesh.
#[derive(Clone, Copy)]
pub struct PolygonView<'a> {
    mesh: &'a Mesh,
    id: PolygonId,
}

impl<'a> PolygonView<'a> {
    /// The polygon's corners on the ground, anticlockwise from above.
    pub fn corners(self) -> impl Iterator<Item = Point> + 'a {
        self.mesh.surface.edges(self.id).map(move |edge| self.on_ground(edge.from))
    }

    /// The polygon's edges that are walls or ledges, each with the ground on its left.
    pub fn walls(self) -> impl Iterator<Item = [Point; 2]> + 'a {
        let walls = self.mesh.surface.edges(self.id).filter(|edge| edge.edge.is_wall());
        walls.map(move |wall| [self.on_ground(wall.from), self.on_ground(wall.to)])
    }

    /// The polygon's kind of ground.
    pub fn area(self) -> Area {
        self.mesh.surface.polygon(self.id).1.area()
    }

    /// The polygon's size in plan, in square metres.
    pub fn size(self) -> f64 {
        let (tile, polygon) = self.mesh.surface.polygon(self.id);
        self.mesh.scale.square_metres(tile.double_area(polygon) as f64 / 2.0)
    }

    /// The height of the mesh's surface at a place in this polygon.
    pub fn height_at(self, x: f32, y: f32) -> f32 {
        let place = self.mesh.scale.plan(Point::new(x, y, 0.0));
        self.mesh.scale.point(place, self.mesh.surface.height(self.id, place)).z
    }

    /// A lower and an upper bound on the polygon's height. A hill can stand between its corners.
    pub fn heights(self) -> [f32; 2] {
        let polygon = self.mesh.surface.polygon(self.id).1;
        [polygon.low, polygon.high()].map(|height| self.mesh.scale.point(Xy::default().real(), f64::from(height)).z)
    }

    /// The polygon's connected component: a number that two polygons of one mesh share when a walker of this radius can
    /// get from one to the other without a link. The number means nothing else. A radius beyond the bake's largest
    /// counts as the largest.
    #[doc(alias = "component")]
    pub fn territory(self, radius: f32) -> u64 {
        let width = Width::needed_by(self.mesh.clearance(radius.min(self.mesh.settings.max_radius)));
        let Component { forest, node } = self.mesh.connectivity.component(self.id, width);
        u64::from(forest) << 32 | u64::from(node)
    }

    fn on_ground(self, corner: Xy) -> Point {
        self.mesh.scale.point(corner.real(), self.mesh.surface.height(self.id, corner.real()))
    }
}

impl Mesh {
    /// The mesh's counts. The first call visits every polygon.
    pub fn statistics(&self) -> Statistics {
        let of_surface = *self.counts.get_or_init(|| {
            let polygons = self.polygons().count();
            Statistics {
                tiles: self.surface.tiles().filter(|tile| !tile.polygons().is_empty()).count(),
                polygons,
                culled_polygons: self.surface.polygon_ids().count() - polygons,
                moves: self.surface.tiles().map(|tile| tile.moves().count()).sum(),
                height_triangles: self.surface.tiles().map(|tile| tile.packed().triangles().len()).sum(),
                memory: size_of::<Self>() + self.surface.memory() + self.connectivity.memory(),
                table_memory: 0,
            }
        });
        let table_memory = self.table_bytes();
        let more = table_memory + self.links.len() * LINK_MEMORY + self.origin.len();
        Statistics { memory: of_surface.memory + more, table_memory, ..of_surface }
    }

    /// The mesh's islands, the largest first.
    pub fn islands(&self) -> Vec<Island> {
        let mut by_component = std::collections::BTreeMap::new();
        for polygon in self.polygons() {
            let island = by_component.entry(self.connectivity.island(polygon.id)).or_insert(Island {
                size: 0.0,
                polygons: 0,
                runs_on: false,
                min: [f32::INFINITY; 3].into(),
                max: [f32::NEG_INFINITY; 3].into(),
            });
            island.size += polygon.size();
            island.polygons += 1;
            island.runs_on |= self.surface.provenance(polygon.id).is_at_rim;
            for Point { x, y, z } in polygon.corners() {
                island.min = Point::new(island.min.x.min(x), island.min.y.min(y), island.min.z.min(z));
                island.max = Point::new(island.max.x.max(x), island.max.y.max(y), island.max.z.max(z));
            }
        }
        let mut islands: Vec<Island> = by_component.into_values().collect();
        islands.sort_by(|a, b| b.size.total_cmp(&a.size));
        islands
    }

    /// Every polygon but those of perches, in the order of the file.
    pub fn polygons(&self) -> impl Iterator<Item = PolygonView<'_>> {
        let kept = self.surface.polygon_ids().filter(|&id| !self.surface.polygon(id).1.is_perch());
        kept.map(|id| PolygonView { mesh: self, id })
    }
}
