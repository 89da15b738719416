//! Maps in Pawn.
#![no_main]

use navbuild::input::mapping::sources;
use navbuild::input::text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = sources::parse(&text::decode(bytes));
});
