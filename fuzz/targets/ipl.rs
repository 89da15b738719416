//! Placements, text and binary.
#![no_main]

use navbuild::input::binary::Span;
use navbuild::input::game::ipl;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = ipl::in_archive(Span::of_file(bytes));
});
