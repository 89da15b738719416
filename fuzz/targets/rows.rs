//! The game's other text files: `gta.dat`, IDE, `water.dat`, `surfinfo.dat` and `object.dat`.
#![no_main]

use navbuild::input::game::{ide, lists, tables};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = (lists::parse(bytes), ide::parse(bytes));
    let _ = (tables::water(bytes), tables::surfaces(bytes), tables::dynamics(bytes));
});
