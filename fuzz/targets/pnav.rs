//! Perro's `.pnav`.
#![no_main]

use navbuild::input::Up;
use navbuild::input::pnav::{self, Layers};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = (pnav::is_pnav(bytes), pnav::parse(bytes, Up::Y, Layers::ALL));
});
