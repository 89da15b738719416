//! Parses a saved state, and lays it over a small mesh.
#![no_main]

use std::sync::LazyLock;

use a3dnav::Mesh;
use a3dnav_diagnosis::state::State;

static MESH: LazyLock<Mesh> =
    LazyLock::new(|| Mesh::from_bytes(include_bytes!("../../navbuild/tests/fixtures/version-2.db")).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(state) = State::parse(&a3dnav_mapping::text::decode(bytes)) {
        let _ = state.into_scene(MESH.clone());
    }
});
