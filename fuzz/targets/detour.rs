//! Parses and converts a mesh of Detour or 3DAndreas, and checks that the converted mesh loads.
#![no_main]

use a3dnav::detour::DetourMesh;
use a3dnav::{Mesh, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(detour) = DetourMesh::from_bytes(bytes) else { return };
    let mut settings = Settings::default();
    // A polygon kilometres wide covers so many tiles that it would time out, so large meshes get large cells.
    let mut corners = detour.tiles.iter().flat_map(|tile| &tile.polygons).flat_map(|it| it.corners.as_flattened());
    if corners.any(|value| value.abs() > 500.0) {
        settings.cell = 2.0;
    }
    if let Ok(mesh) = detour.convert(&settings, 1) {
        Mesh::from_bytes(&mesh.to_bytes()).unwrap();
    }
});
