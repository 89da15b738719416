//! Parses a `.cadb` of ColAndreas, and builds its world, including the sea.
#![no_main]

use a3dnav::Database;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Database::from_bytes([b"cadf", bytes].concat()).and_then(|database| database.to_world(&Default::default()));
});
