//! Parses a mesh's origin, the record of its mapping that rebaking needs, and builds part of the world from it.
#![no_main]

use std::sync::{Arc, LazyLock};

use a3dnav::Database;
use a3dnav::scenery::{Scenery, Stage};

static TOWN: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut bytes = Vec::new();
    navbuild::town::write_world_db(&mut bytes).unwrap();
    Arc::new(Database::from_bytes(bytes).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(scenery) = Scenery::from_origin(Arc::clone(&TOWN), &[&[1, 0, 0, 0], bytes].concat()) {
        let _ = scenery.lay(&mut Stage::default(), scenery.removed(), [-30.0, -99.0, -20.0, -80.0]);
    }
});
