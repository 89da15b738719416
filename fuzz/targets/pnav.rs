//! Recognises and parses a `.pnav` of the Perro engine.
#![no_main]

use a3dnav_mapping::text;
use navbuild::input::Up;
use navbuild::input::pnav::{self, Layers};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = text::decode(bytes);
    let _ = (pnav::is_pnav(&text), pnav::parse(&text, Up::Y, Layers::ALL));
});
