//! Parses a `world.db` of 3DAndreas, and builds its world.
#![no_main]

use a3dnav::Database;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    navbuild::world_db::pools(&[b"PHDB", bytes, b"POOL"].concat());
    let _ = Database::from_bytes([b"PHDB", bytes].concat()).and_then(|database| database.to_world(&Default::default()));
});
