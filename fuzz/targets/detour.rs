//! The meshes of Detour and 3DAndreas.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = a3dnav::detour::DetourMesh::from_bytes(bytes);
});
