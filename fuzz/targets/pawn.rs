//! Maps in Pawn.
#![no_main]

use navbuild::input::mapping::sources;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = sources::parse(bytes);
});
