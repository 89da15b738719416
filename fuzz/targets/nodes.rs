//! Path nodes, and the joining of two squares.
#![no_main]

use navbuild::input::binary::Span;
use navbuild::input::game::paths;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let [Ok(first), Ok(second)] = [bytes; 2].map(|bytes| paths::parse(Span::of_file(bytes))) {
        paths::join(&[first, second]);
    }
});
