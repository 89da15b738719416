//! Parses a saved state, and lays it over a small mesh.
#![no_main]

use a3dnav::Mesh;
use a3dnav_diagnosis::state::State;

const MESH: &[u8] = include_bytes!("../../navbuild/tests/fixtures/version-2.db");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(state) = State::parse(&a3dnav_mapping::text::decode(bytes)) {
        let _ = state.into_scene(Mesh::from_bytes(MESH).unwrap());
    }
});
