//! The detail mesh: triangles that lie over the polygons and give their heights. They play no part in any search.

use crate::geometry::{HEIGHT_UNITS, Vector, WORLD_EXTENT, Xy};

/// The largest magnitude of a height, in height units. It exceeds the world's extent because a slope is extrapolated to
/// the edge of its cell.
pub(crate) const MAX_HEIGHT: i32 = (WORLD_EXTENT as f64 * HEIGHT_UNITS) as i32 * 2;

/// A vertex of the detail mesh: its place relative to the tile's origin, and its height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DetailVertex {
    pub x: u16,
    pub y: u16,
    pub z: i32,
}

impl DetailVertex {
    pub fn place(self) -> Xy {
        Xy::new(self.x.into(), self.y.into())
    }
}

/// The detail mesh of a tile, unpacked.
#[derive(Debug, Default)]
pub(crate) struct DetailMesh {
    pub vertices: Vec<DetailVertex>,
    /// The vertex indices of each triangle. Triangles are anticlockwise, and never degenerate.
    pub triangles: Vec<[u16; 3]>,
    /// For each polygon in turn, the indices of the triangles that overlap that polygon.
    pub lists: Vec<u16>,
}

impl DetailMesh {
    pub fn triangle(&self, index: u16) -> DetailTriangle {
        DetailTriangle(self.triangles[usize::from(index)].map(|corner| self.vertices[usize::from(corner)]))
    }
}

/// The height at a point, from the triangle that contains the point, or else from the nearest point on any triangle.
pub(crate) fn height_among(triangles: impl Iterator<Item = DetailTriangle> + Clone, point: Vector) -> f64 {
    triangles.clone().find_map(|triangle| triangle.height(point)).unwrap_or_else(|| height_beside(triangles, point))
}

/// The height of the nearest point on any triangle's edge. A polygon may overhang its triangles where a split edge was
/// rounded.
#[cold]
pub(super) fn height_beside(triangles: impl Iterator<Item = DetailTriangle>, point: Vector) -> f64 {
    let mut best = (f64::INFINITY, 0.0);
    for [a, b] in triangles.flat_map(|DetailTriangle([a, b, c])| [[a, b], [b, c], [c, a]]) {
        let (from, to) = (a.place().real(), b.place().real());
        let distance = point.distance_squared_to(from, to);
        if distance < best.0 {
            best = (distance, f64::from(a.z) + f64::from(b.z - a.z) * point.fraction_along(from, to));
        }
    }
    best.1
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DetailTriangle(pub [DetailVertex; 3]);

impl DetailTriangle {
    /// The heights of the lowest and the highest corner.
    #[inline]
    pub fn range(&self) -> [i32; 2] {
        let [a, b, c] = self.0.map(|corner| corner.z);
        [a.min(b).min(c), a.max(b).max(c)]
    }

    /// The height at a point, if the triangle contains the point.
    #[inline(always)]
    pub fn height(&self, point: Vector) -> Option<f64> {
        let weights @ [a, b, c] = self.weights(point);
        ((a >= 0.0) & (b >= 0.0) & (c >= 0.0)).then(|| self.blend(weights))
    }

    /// The barycentric weights of a point, not normalised. None is negative inside the triangle.
    #[inline(always)]
    pub fn weights(&self, point: Vector) -> [f64; 3] {
        let [a, b, c] = self.0.map(|corner| corner.place().real() - point);
        [b.cross(c), c.cross(a), a.cross(b)]
    }

    /// The height that the barycentric weights interpolate.
    #[inline]
    pub fn blend(&self, [a, b, c]: [f64; 3]) -> f64 {
        let [base, second, third] = self.0.map(|corner| f64::from(corner.z));
        base + ((second - base) * b + (third - base) * c) / (a + b + c)
    }
}
