//! The shapes of one model that stop sight, in a tree.

use rustc_hash::FxHashMap;

use super::line::Line;
use super::tree::{Bounds, Tree};
use crate::geometry::Point;
use crate::import::scenery::{Collision, Position};
use crate::world::bounds_of;

const FACES_IN_A_LEAF: usize = 8;
const SOLIDS_IN_A_LEAF: usize = 4;
/// So many faces have no more corners than 16 bits can number.
const FACES_IN_A_PATCH: usize = u16::MAX as usize / 3;

/// The opaque shapes of a model.
pub struct Occluder {
    parts: Box<[(Tree, Shapes)]>,
    /// `None` if the model has no opaque shape.
    pub(super) bounds: Option<[Point; 2]>,
}

/// The items of a tree, in its order.
enum Shapes {
    Patch { vertices: Box<[Point]>, faces: Box<[[u16; 3]]> },
    Boxes(Box<[[Point; 2]]>),
    Spheres(Box<[(Point, f32)]>),
}

/// Builds the tree of some shapes, and returns them in the tree's order. `None` if there are none.
fn arrange<T>(shapes: impl Iterator<Item = (Bounds, T)>, leaf_size: usize) -> Option<(Tree, impl Iterator<Item = T>)> {
    let mut items = Some(Vec::from_iter(shapes)).filter(|items| !items.is_empty())?;
    Some((Tree::new(&mut items, leaf_size), items.into_iter().map(|item| item.1)))
}

fn patch(faces: impl Iterator<Item = [Position; 3]>) -> Shapes {
    let (mut numbers, mut vertices) = (FxHashMap::default(), Vec::new());
    let mut number = |corner: Position| {
        *numbers.entry(corner.map(f32::to_bits)).or_insert_with(|| {
            vertices.push(corner.into());
            vertices.len() as u16 - 1
        })
    };
    let faces = faces.map(|corners| corners.map(&mut number)).collect();
    Shapes::Patch { vertices: vertices.into(), faces }
}

impl Occluder {
    pub(super) fn new(mut collision: Collision, see_through: &[u8]) -> Self {
        collision.faces.retain(|(_, surface)| !see_through.contains(surface));
        collision.boxes.retain(|(_, surface)| !see_through.contains(surface));
        collision.spheres.retain(|(_, _, surface)| !see_through.contains(surface));

        let patches = collision.faces.chunks(FACES_IN_A_PATCH).filter_map(|faces| {
            let faces = faces.iter().map(|&(corners, _)| (bounds_of(corners.into_iter()), corners));
            arrange(faces, FACES_IN_A_LEAF).map(|(tree, faces)| (tree, patch(faces)))
        });
        let boxes =
            collision.boxes.iter().map(|&(corners, _)| (bounds_of(corners.into_iter()), corners.map(Point::from)));
        let boxes = arrange(boxes, SOLIDS_IN_A_LEAF).map(|(tree, boxes)| (tree, Shapes::Boxes(boxes.collect())));
        let spheres = collision.spheres.iter().map(|&(centre, radius, _)| {
            let bounds = [centre.map(|at| (at - radius).next_down()), centre.map(|at| (at + radius).next_up())];
            (bounds, (centre.into(), radius))
        });
        let spheres =
            arrange(spheres, SOLIDS_IN_A_LEAF).map(|(tree, spheres)| (tree, Shapes::Spheres(spheres.collect())));
        Self {
            parts: patches.chain(boxes).chain(spheres).collect(),
            bounds: (!collision.is_empty()).then(|| bounds_of(collision.extremes()).map(Point::from)),
        }
    }

    /// The least of `nearest` and the hits of a line in the model's space.
    pub(super) fn nearest_hit(&self, line: &Line, nearest: f64) -> f64 {
        self.parts.iter().fold(nearest, |nearest, (tree, shapes)| {
            tree.nearest_hit(line, nearest, |index, _| match shapes {
                Shapes::Patch { vertices, faces } => {
                    line.hit_triangle(faces[index].map(|corner| vertices[usize::from(corner)]))
                }
                Shapes::Boxes(boxes) => line.hit_box(boxes[index]),
                Shapes::Spheres(spheres) => line.hit_sphere(spheres[index].0, spheres[index].1),
            })
        })
    }
}
