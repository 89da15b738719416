//! The meshes of Detour and 3DAndreas, as far as a mesh of ours that loads again.
#![no_main]

use a3dnav::detour::DetourMesh;
use a3dnav::{Mesh, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(detour) = DetourMesh::from_bytes(bytes) else { return };
    let mut settings = Settings::default();
    // A polygon kilometres wide is slow only for its many tiles.
    let mut corners = detour.tiles.iter().flat_map(|tile| &tile.polygons).flat_map(|it| it.corners.as_flattened());
    if corners.any(|value| value.abs() > 500.0) {
        settings.cell = 2.0;
    }
    if let Ok(mesh) = detour.convert(&settings, 1) {
        Mesh::from_bytes(&mesh.to_bytes()).unwrap();
    }
});
