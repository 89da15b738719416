//! Parses the placements of a text or binary IPL, in an archive and as a map.
#![no_main]

use a3dnav_mapping::binary::FileSlice;
use a3dnav_mapping::text;
use navbuild::input::game::ipl;
use navbuild::input::mapping::sources;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = ipl::in_archive(FileSlice::of_file(bytes));
    let _ = sources::parse(&format!("inst\n{}", text::decode(bytes)));
});
