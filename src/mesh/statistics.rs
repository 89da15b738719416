//! The counts that describe a mesh's size.

/// The size of a mesh.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Statistics {
    /// Tiles that hold polygons.
    pub tiles: usize,
    /// Polygons that can be walked on.
    pub polygons: usize,
    /// Polygons of perches, which are the small islands that only a walker who climbs stands on.
    pub culled_polygons: usize,
    /// The stretches of [`Mesh::moves`](crate::Mesh::moves).
    pub moves: usize,
    /// Triangles of the detail mesh, which give the heights of ground that is not level.
    #[doc(alias = "detail_triangles")]
    pub height_triangles: usize,
    /// Bytes of memory held.
    pub memory: usize,
    /// The part of `memory` that [`Mesh::limit_tables`](crate::Mesh::limit_tables) bounds.
    pub table_memory: usize,
}
