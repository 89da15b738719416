//! Parses the placements of a text or binary IPL.
#![no_main]

use a3dnav_mapping::binary::FileSlice;
use navbuild::input::game::ipl;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = ipl::in_archive(FileSlice::of_file(bytes));
});
