//! Parses COL versions 1 to 4, and checks that a `world.db` written from the models loads.
#![no_main]

use a3dnav::Database;
use a3dnav_mapping::binary::FileSlice;
use a3dnav_mapping::col;
use navbuild::world_db::WorldDb;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let entries = col::in_archive(FileSlice::of_file(bytes)).unwrap_or_default();
    let models = entries.iter().filter_map(|entry| Some((entry.id, (entry.collision().ok()?, None)))).collect();
    let mut written = Vec::new();
    if (WorldDb { models, ..WorldDb::default() }).write(&mut written).is_ok() {
        Database::from_bytes(&written).unwrap();
    }
});
