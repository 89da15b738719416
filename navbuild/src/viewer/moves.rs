//! The climbs, vaults, drops and jumps of a mesh, sorted into chunks. Each is drawn as a ribbon from brink to brink.

use a3dnav::{LinkKind, Mesh, MoveView, Point};
use anyhow::Result;

use super::bounds::Bounds;
use super::chunk::ChunkedFaces;

pub struct MoveRibbons(pub ChunkedFaces<MoveView>);

impl MoveRibbons {
    pub fn of(mesh: &Mesh) -> Self {
        let mut chunked = ChunkedFaces::default();
        mesh.moves().for_each(|view| chunked.add(Bounds::around(sides(&view).into_iter().flatten()), view));
        Self(chunked)
    }

    /// A vertex's tag has a bit for each kind that the move can be taken as, in the order of [`LinkKind::MOVES`].
    pub fn encode(&self, wanted: &[usize]) -> Result<Vec<u8>> {
        self.0.encode(wanted, |view, geometry| {
            let is_kind = |kind| view.kind == kind || view.back == Some(kind);
            let tag = (0..).zip(LinkKind::MOVES).map(|(bit, kind)| u32::from(is_kind(kind)) << bit).sum();
            let [left, right] = sides(view).map(|side| side.map(|point| geometry.add_vertex(point, tag)));
            for (a, b) in left.windows(2).zip(right.windows(2)) {
                geometry.triangles.extend([a[0], a[1], b[1], a[0], b[1], b[0]]);
                geometry.walls.extend([a[0], a[1], b[0], b[1]]);
            }
            geometry.walls.extend([left[0], right[0], left[3], right[3]]);
        })
    }
}

/// The two long sides of a move's ribbon: up from one brink to the apex, across, and down to the other.
fn sides(view: &MoveView) -> [[Point; 4]; 2] {
    [0, 1].map(|end| {
        let (from, to, z) = (view.from[end], view.to[end], view.apex[end]);
        [from, Point { z, ..from }, Point { z, ..to }, to]
    })
}
