//! Parses a map in Pawn source.
#![no_main]

use a3dnav_mapping::text;
use navbuild::input::mapping::sources;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = sources::parse(&text::decode(bytes));
});
