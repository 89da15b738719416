//! An obstacle or a volume on one mesh, and the ground that it covers.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use crate::area::Area;
use crate::disjoint_sets::DisjointSets;
use crate::geometry::{Rect, Vector, Xy, are_apart, height_in_units, hull, part_inside, part_where, sides};
use crate::member::{Id, Prism, Shape};
use crate::mesh::{LruCache, Mesh, PolygonGraph, PolygonId};

/// An obstacle is enlarged by this many lattice units, because its outline is rounded twice.
const ROUNDING_MARGIN: f64 = 1.5;

/// What a shape does to the ground that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ShapeKind {
    /// Blocks the ground.
    Obstacle,
    /// Gives the ground this area.
    Volume(Area),
}

#[derive(Debug)]
pub(crate) struct PlacedShape {
    pub id: Id,
    pub world: i32,
    pub layer: u8,
    pub shape: Shape,
    pub kind: ShapeKind,
    pub prism: Prism,
    /// How much wider the prism is than the shape, on every side, in lattice units.
    pub margin: f64,
    /// A hash of all that decides what the shape does to the ground.
    pub hash: u64,
    footprints: LruCache<Arc<[Footprint]>, 1>,
}

/// The ground that a shape covers: the parts of some baked polygons that lie within a convex outline.
#[derive(Debug)]
pub(crate) struct Footprint {
    pub outline: Vec<Xy>,
    pub rect: Rect,
    /// Sorted, for binary search.
    pub polygons: Vec<PolygonId>,
}

impl Footprint {
    fn new(outline: Vec<Xy>, polygons: Vec<PolygonId>) -> Self {
        Self { rect: Rect::around(outline.iter().copied()), outline, polygons }
    }

    pub fn covers(&self, polygon: PolygonId) -> bool {
        self.polygons.binary_search(&polygon).is_ok()
    }
}

/// A baked polygon that a shape reaches.
struct Contact {
    polygon: PolygonId,
    coverage: Coverage,
}

/// How much of a polygon, within a shape's outline, is also within the shape's range of heights.
enum Coverage {
    Whole,
    /// Only these convex rings, one for each detail triangle that the shape reaches.
    Parts(Vec<Vec<Vector>>),
}

impl PlacedShape {
    pub fn new(id: Id, world: i32, layer: u8, shape: Shape, kind: ShapeKind, mesh: &Mesh) -> Self {
        // A walker keeps only the rest of its radius from the walls of an eroded mesh, so obstacles must erode it too.
        let margin = match kind {
            ShapeKind::Obstacle => ROUNDING_MARGIN + mesh.scale.units(mesh.settings().margin),
            ShapeKind::Volume(_) => 0.0,
        };
        let prism = shape.prism(mesh.scale, margin);
        let mut hasher = Xxh3Default::new();
        (id, kind, &prism.outline, prism.bottom.to_bits(), prism.top.to_bits()).hash(&mut hasher);
        Self { id, world, layer, shape, kind, prism, margin, hash: hasher.finish(), footprints: LruCache::default() }
    }

    pub fn is_obstacle(&self) -> bool {
        self.kind == ShapeKind::Obstacle
    }

    /// The heights of the lowest and highest floor that the shape affects, in height units.
    pub fn floor_range(&self, mesh: &Mesh, is_level: bool) -> [f64; 2] {
        let (prism, settings) = (&self.prism, mesh.settings());
        let [low, high] = prism.marked_floors(height_in_units(settings.height));
        let high = if self.is_obstacle() { prism.top - Prism::FLUSH } else { high };
        // Over uneven ground the mesh may float above a low shape that stands on the ground.
        [low, if is_level { high } else { high.max(prism.bottom + height_in_units(settings.detail_error)) }]
    }

    /// The shape's footprints: one for all the floors where the shape covers its whole outline, and others where a
    /// slope passes through only part of the shape. They are cached until the tiles under the shape change.
    pub fn footprints(&self, mesh: &Mesh) -> Arc<[Footprint]> {
        if self.prism.outline.len() < 3 {
            return Arc::default();
        }
        self.footprints.get(mesh.surface.stamp_within(self.prism.rect), || self.find_footprints(mesh).into())
    }

    fn find_footprints(&self, mesh: &Mesh) -> Vec<Footprint> {
        let (surface, outline) = (&mesh.surface, &self.prism.outline);
        let mut contacts = Vec::new();
        surface.for_polygons_meeting(self.prism.rect, |id, _, _, _| contacts.extend(self.contact(mesh, id)));

        let mut floors = DisjointSets::new(contacts.len());
        let mut is_partial: Vec<bool> =
            contacts.iter().map(|contact| matches!(contact.coverage, Coverage::Parts(_))).collect();
        for (index, contact) in contacts.iter().enumerate() {
            let edges = surface.edges(contact.polygon);
            let under = edges.filter(|edge| part_inside(outline, [edge.from.real(), edge.to.real()], 1.0).is_some());
            for neighbour in under.filter_map(|edge| surface.across(&edge)) {
                match contacts.binary_search_by_key(&neighbour, |contact| contact.polygon) {
                    Ok(other) => _ = floors.join(index as u32, other as u32),
                    Err(_) => is_partial[index] = true,
                }
            }
        }
        let roots: Vec<usize> = (0..contacts.len() as u32).map(|index| floors.root(index) as usize).collect();
        (0..contacts.len()).for_each(|index| is_partial[roots[index]] |= is_partial[index]);

        let (mut whole, mut footprints) = (Vec::new(), Vec::new());
        for (root, Contact { polygon, coverage }) in roots.into_iter().zip(contacts) {
            if !is_partial[root] {
                whole.push(polygon);
                continue;
            }
            let mut parts = match coverage {
                Coverage::Whole => vec![self.clip_to_outline(surface.edges(polygon).map(|edge| edge.from))],
                Coverage::Parts(parts) => parts,
            };
            let outline_of = |corners: &[Vector]| hull(corners.iter().copied().flat_map(Vector::surrounding).collect());
            // On one slope the parts make up a convex shape. Across a dip they do not.
            let joined: Vec<Vector> =
                hull(parts.iter().flatten().map(|corner| corner.round()).collect()).into_iter().map(Xy::real).collect();
            if area(&joined) <= 1.02 * parts.iter().map(|part| area(part)).sum::<f64>() {
                parts = vec![parts.concat()];
            }
            footprints.extend(parts.iter().map(|part| Footprint::new(outline_of(part), vec![polygon])));
        }
        footprints.retain(|footprint| footprint.outline.len() >= 3);
        footprints.extend((!whole.is_empty()).then(|| Footprint::new(outline.clone(), whole)));
        footprints
    }

    /// Clips a convex ring to the shape's outline (Sutherland-Hodgman).
    fn clip_to_outline(&self, ring: impl Iterator<Item = Xy>) -> Vec<Vector> {
        sides(&self.prism.outline).fold(ring.map(Xy::real).collect(), keep_left_of)
    }

    fn contact(&self, mesh: &Mesh, id: PolygonId) -> Option<Contact> {
        let (tile, polygon) = mesh.surface.polygon(id);
        let [low, high] = self.floor_range(mesh, polygon.is_level());
        if f64::from(polygon.high()) <= low || f64::from(polygon.low) >= high {
            return None;
        }
        let ring: Vec<Xy> = mesh.surface.edges(id).map(|edge| edge.from).collect();
        if are_apart(&ring, &self.prism.outline) {
            return None;
        } else if f64::from(polygon.low) > low && f64::from(polygon.high()) < high {
            return Some(Contact { polygon: id, coverage: Coverage::Whole });
        }

        let (origin, under) = (tile.coord.origin(), self.clip_to_outline(ring.into_iter()));
        let (mut parts, mut is_whole) = (Vec::new(), true);
        for triangle in tile.detail_of(polygon).map(|index| tile.triangle(index)) {
            let corners = triangle.0.map(|corner| origin + corner.place());
            if Rect::around(corners).meets(self.prism.rect) {
                let height = |place: Vector| triangle.blend(triangle.weights(place - origin.real()));
                let facet = sides(&corners).fold(under.clone(), keep_left_of);
                is_whole &= facet.iter().all(|&place| (low..=high).contains(&height(place)));
                let part = keep_where(keep_where(facet, |place| height(place) - low), |place| high - height(place));
                parts.extend((!part.is_empty()).then_some(part));
            }
        }
        let is_reached = !parts.is_empty();
        let coverage = if is_whole { Coverage::Whole } else { Coverage::Parts(parts) };
        is_reached.then_some(Contact { polygon: id, coverage })
    }
}

fn area(ring: &[Vector]) -> f64 {
    sides(ring).map(|[from, to]| (from - ring[0]).cross(to - ring[0]) / 2.0).sum()
}

fn keep_left_of(ring: Vec<Vector>, [from, to]: [Xy; 2]) -> Vec<Vector> {
    keep_where(ring, |place| (to - from).real().cross(place - from.real()))
}

fn keep_where(ring: Vec<Vector>, quantity: impl Fn(Vector) -> f64) -> Vec<Vector> {
    part_where(ring, quantity, |[(from, here), (to, there)]| from + (to - from) * (here / (here - there)))
}
