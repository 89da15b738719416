//! The parts that a model is split into, so that a tile's bake reads only the faces near that tile.

use super::bounds::{Bounds, bounds_of};
use super::face::Face;
use super::point_tree::PointTree;
use crate::geometry::Point;

const MAX_GROUP_FACES: usize = 64;
/// Metres. Faces with gaps of about this size between them still count as near each other.
const NEAR_DISTANCE: f64 = 8.0;

/// A closed convex solid that faces outwards, or a group of at most [`MAX_GROUP_FACES`] faces that lie near each other.
#[derive(Debug, PartialEq)]
pub(crate) struct Part {
    pub faces: Vec<Face>,
    pub solid: bool,
    /// The minimum and maximum corners of the bounding box, in model space.
    pub bounds: [Point; 2],
}

impl Part {
    /// The faces must form a closed convex surface that faces outwards.
    pub(super) fn solid(faces: Vec<Face>) -> Self {
        Self { solid: true, ..Self::group(faces) }
    }

    /// A part that is not a solid.
    pub(super) fn group(faces: Vec<Face>) -> Self {
        let bounds = bounds_of(faces.iter().flat_map(|face| face.corners).map(Into::into)).map(Point::from);
        Self { faces, solid: false, bounds }
    }

    /// Splits the chosen faces into groups of faces that lie near each other.
    pub(super) fn split_into_groups(faces: &[Face], chosen: impl Iterator<Item = u32>) -> Vec<Self> {
        // Consecutive faces in a file mostly lie together already, so only the runs that do not are regrouped.
        let (mut parts, mut scattered) = (Vec::new(), Vec::new());
        for chunk in chosen.collect::<Vec<_>>().chunks(MAX_GROUP_FACES) {
            let part = Self::group(chunk.iter().map(|&index| faces[index as usize]).collect());
            if part.is_compact() { parts.push(part) } else { scattered.extend(chunk) }
        }
        Self::split_by_position(faces, scattered.into_iter(), MAX_GROUP_FACES, &mut parts);
        parts
    }

    /// Makes a group of each leaf of a k-d tree of the faces' centres, and halves any group that is still scattered.
    fn split_by_position(faces: &[Face], chosen: impl Iterator<Item = u32>, max_faces: usize, parts: &mut Vec<Self>) {
        let centre = |index: u32| {
            let [a, b, c] = faces[index as usize].vectors();
            ((a + b + c) * (1.0 / 3.0)).to_point()
        };
        for leaf in PointTree::new(chosen.map(|index| (centre(index), index)), max_faces).leaves() {
            let part = Self::group(leaf.map(|index| faces[index as usize]).collect());
            match part.faces.len() {
                count if !part.is_compact() && part.is_scattered() => {
                    Self::split_by_position(&part.faces, 0..count as u32, count.div_ceil(2), parts)
                }
                _ => parts.push(part),
            }
        }
    }

    /// Whether the part is so small that its bounding box seldom meets a tile that its faces miss.
    fn is_compact(&self) -> bool {
        self.bounds[0].distance(self.bounds[1]) < 3.0 * NEAR_DISTANCE as f32
    }

    /// Whether the bounding box is mostly empty, judged by its surface area against that of the faces' own boxes.
    ///
    /// A bake visits every tile under a part's box. A single face is never scattered, which ends the splitting.
    fn is_scattered(&self) -> bool {
        let half_area = |[min, max]: Bounds| {
            let [x, y, z] = [0, 1, 2].map(|axis| f64::from(max[axis]) - f64::from(min[axis]) + NEAR_DISTANCE);
            x * y + y * z + z * x
        };
        let whole = half_area(self.bounds.map(Into::into));
        let of_faces = self.faces.iter().map(|face| half_area(bounds_of(face.corners.into_iter().map(Into::into))));
        whole > 2.0 * of_faces.sum::<f64>()
    }
}
