//! Decodes and parses a Wavefront OBJ file.
#![no_main]

use a3dnav_mapping::text;
use navbuild::input::{Up, obj};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = obj::parse(&text::decode(bytes), Up::Y);
});
