//! Wavefront OBJ, in any encoding.
#![no_main]

use navbuild::input::{Up, obj, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = obj::parse(&text::decode(bytes), Up::Y);
});
