//! Extracts entries from an IMG archive.
#![no_main]

use navbuild::input::game::img;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = img::extract(std::io::Cursor::new(bytes), |name| name.len() % 4 != 0);
});
