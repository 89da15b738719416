//! Parses a file of the game's path nodes, and joins two copies of it into graphs.
#![no_main]

use a3dnav_mapping::binary::FileSlice;
use navbuild::input::game::paths;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let [Ok(first), Ok(second)] = [bytes; 2].map(|bytes| paths::parse(FileSlice::of_file(bytes))) {
        paths::join(&[first, second]);
    }
});
