//! Wavefront OBJ, in any encoding.
#![no_main]

use navbuild::input::{Up, obj, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    text::decode(bytes).map(|text| obj::parse(&text, Up::Y));
});
