//! Parses the game's `gta.dat`, IDE files, `water.dat`, `surfinfo.dat` and `object.dat`.
#![no_main]

use navbuild::input::game::{ide, lists, tables};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = a3dnav_mapping::text::decode(bytes);
    let _ = (lists::parse(&text), ide::parse(&text));
    let _ = (tables::water(&text), tables::surfaces(&text), tables::dynamics(&text));
});
