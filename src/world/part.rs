//! The pieces that a model is cut into, so that a tile reads only what is near it.

use super::point_tree::{Bounds, PointTree, bounds_of};
use super::vector::{self, Vector3};
use crate::area::Area;
use crate::geometry::Point;

const MAX_LOOSE_FACES: usize = 64;
/// Metres. Gaps of about this size do not part a group of faces.
const NEARNESS: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Face {
    /// Anticlockwise seen from the open side, in model space.
    pub corners: [Point; 3],
    pub area: Area,
    /// False for surfaces that are never walked on, whatever their slope.
    pub walkable: bool,
}

impl Face {
    pub(super) fn vectors(&self) -> [Vector3; 3] {
        self.corners.map(vector::widen)
    }

    pub(super) fn has_area(&self) -> bool {
        vector::normal(self.vectors()) != [0.0; 3]
    }

    /// Orders faces by what they are, not by where the input listed them.
    pub(super) fn key(&self) -> impl Ord + use<> {
        (self.corners.map(position_key), self.area, self.walkable)
    }
}

/// Equal exactly for equal positions. Adding zero turns -0 into 0.
pub(super) fn position_key(point: Point) -> [u32; 3] {
    <[f32; 3]>::from(point).map(|value| (value + 0.0).to_bits())
}

/// A closed convex solid facing outwards, or at most 64 loose faces that lie near each other.
#[derive(Debug, PartialEq)]
pub(crate) struct Part {
    pub faces: Vec<Face>,
    pub solid: bool,
    /// Minimum and maximum in model space.
    pub bounds: [Point; 2],
}

impl Part {
    pub(super) fn new(faces: Vec<Face>, solid: bool) -> Self {
        let bounds = bounds_of(faces.iter().flat_map(|face| face.corners).map(Into::into)).map(Point::from);
        Self { faces, solid, bounds }
    }

    /// Groups the chosen faces by nearness.
    pub(super) fn loose(faces: &[Face], chosen: impl Iterator<Item = u32>) -> Vec<Self> {
        // Faces that follow each other in a file mostly lie together already.
        let (mut parts, mut strays) = (Vec::new(), Vec::new());
        for chunk in chosen.collect::<Vec<_>>().chunks(MAX_LOOSE_FACES) {
            let part = Self::new(chunk.iter().map(|&index| faces[index as usize]).collect(), false);
            if part.is_compact() { parts.push(part) } else { strays.extend(chunk) }
        }
        Self::group(faces, strays.into_iter(), MAX_LOOSE_FACES, &mut parts);
        parts
    }

    fn group(faces: &[Face], chosen: impl Iterator<Item = u32>, most: usize, parts: &mut Vec<Self>) {
        let centre = |index: u32| {
            let [a, b, c] = faces[index as usize].vectors();
            vector::narrow(vector::scale(vector::add(vector::add(a, b), c), 1.0 / 3.0))
        };
        for leaf in PointTree::new(chosen.map(|index| (centre(index), index)), most).leaves() {
            let part = Self::new(leaf.map(|index| faces[index as usize]).collect(), false);
            match part.faces.len() {
                count if !part.is_compact() && part.is_scattered() => {
                    Self::group(&part.faces, 0..count as u32, count.div_ceil(2), parts)
                }
                _ => parts.push(part),
            }
        }
    }

    /// Whether it is so small that it seldom reaches a tile for nothing.
    fn is_compact(&self) -> bool {
        self.bounds[0].distance(self.bounds[1]) < 3.0 * NEARNESS as f32
    }

    /// Whether its box is mostly empty, which a single face's never is. A bake visits every tile under a part's box.
    fn is_scattered(&self) -> bool {
        let spread = |[min, max]: Bounds| {
            let [x, y, z] = [0, 1, 2].map(|axis| f64::from(max[axis]) - f64::from(min[axis]) + NEARNESS);
            x * y + y * z + z * x
        };
        let whole = spread(self.bounds.map(Into::into));
        let of_faces = self.faces.iter().map(|face| spread(bounds_of(face.corners.into_iter().map(Into::into))));
        whole > 2.0 * of_faces.sum::<f64>()
    }
}
