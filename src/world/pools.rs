//! The water that the game marks as having a limited depth, such as that of a swimming pool on a roof.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::geometry::Point;

/// A set of water triangles, which match by the bits of their corners. A clone shares the set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pools(Arc<BTreeSet<[[u32; 3]; 3]>>);

impl Pools {
    pub fn new(triangles: &[[Point; 3]]) -> Self {
        Self(Arc::new(triangles.iter().map(bits).collect()))
    }

    pub fn contains(&self, triangle: &[Point; 3]) -> bool {
        self.0.contains(&bits(triangle))
    }

    /// The triangles in a fixed order.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [[f32; 3]; 3]> {
        self.0.iter().map(|corners| corners.map(|corner| corner.map(f32::from_bits)))
    }
}

fn bits(triangle: &[Point; 3]) -> [[u32; 3]; 3] {
    triangle.map(|corner| <[f32; 3]>::from(corner).map(f32::to_bits))
}
