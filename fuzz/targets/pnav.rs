//! Perro's `.pnav`.
#![no_main]

use navbuild::input::{Up, text};
use navbuild::input::pnav::{self, Layers};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = text::decode(bytes);
    let _ = (pnav::is_pnav(&text), pnav::parse(&text, Up::Y, Layers::ALL));
});
