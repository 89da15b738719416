//! Parses the collision of a custom model, from a `.dff` or a `.col`.
#![no_main]

use a3dnav_mapping::models;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = models::parse(bytes);
});
