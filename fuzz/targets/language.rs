//! A line of a query or of a list of links or volumes. The parser is private to navbuild, so it is compiled in here.
#![no_main]

#[path = "../../navbuild/src/language/options.rs"]
mod options;
#[expect(dead_code, reason = "navbuild uses the rest")]
#[path = "../../navbuild/src/language/request.rs"]
mod request;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = navbuild::input::text::decode(bytes).parse::<request::Request>();
});
