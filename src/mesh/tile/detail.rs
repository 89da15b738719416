//! Heights: triangles that lie over the polygons and play no part in any search.

use crate::geometry::{HEIGHT_UNITS, Vector, WORLD_EXTENT, Xy};

/// Heights may pass the world's extent a little where a slope is carried on to the edge of its cell.
pub(crate) const MAX_HEIGHT: i32 = (WORLD_EXTENT as f64 * HEIGHT_UNITS) as i32 * 2;

/// A corner of a height triangle: its place within the tile, and its height.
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

/// The height triangles of a tile, unpacked. Places are from the tile's origin.
#[derive(Debug, Default)]
pub(crate) struct DetailMesh {
    pub vertices: Vec<DetailVertex>,
    /// Anticlockwise, and never without area.
    pub triangles: Vec<[u16; 3]>,
    /// For each polygon in turn, the triangles that overlap it.
    pub lists: Vec<u16>,
}

impl DetailMesh {
    pub fn triangle(&self, index: u16) -> DetailTriangle {
        DetailTriangle(self.triangles[usize::from(index)].map(|corner| self.vertices[usize::from(corner)]))
    }
}

/// The height at a point: that of the triangle which holds it, or else that of the nearest point on any of them.
pub(crate) fn height_among(triangles: impl Iterator<Item = DetailTriangle> + Clone, point: Vector) -> f64 {
    triangles.clone().find_map(|triangle| triangle.height(point)).unwrap_or_else(|| height_beside(triangles, point))
}

/// Polygons may overhang their triangles by the rounding of a split edge.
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
    /// Its lowest and highest corner.
    #[inline]
    pub fn range(&self) -> [i32; 2] {
        let [a, b, c] = self.0.map(|corner| corner.z);
        [a.min(b).min(c), a.max(b).max(c)]
    }

    /// The height at a point, if it holds that.
    #[inline(always)]
    pub fn height(&self, point: Vector) -> Option<f64> {
        let weights @ [a, b, c] = self.weights(point);
        ((a >= 0.0) & (b >= 0.0) & (c >= 0.0)).then(|| self.blend(weights))
    }

    /// How much each corner counts at a point, not normalised. None is negative inside the triangle.
    #[inline(always)]
    pub fn weights(&self, point: Vector) -> [f64; 3] {
        let [a, b, c] = self.0.map(|corner| corner.place().real() - point);
        [b.cross(c), c.cross(a), a.cross(b)]
    }

    #[inline]
    pub fn blend(&self, [a, b, c]: [f64; 3]) -> f64 {
        let [base, second, third] = self.0.map(|corner| f64::from(corner.z));
        base + ((second - base) * b + (third - base) * c) / (a + b + c)
    }
}
