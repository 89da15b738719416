//! A custom model, in a `.dff` or a `.col`.
#![no_main]

use navbuild::input::mapping::models;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = models::parse(bytes);
});
