//! Parses a line of the query language. The parser is private to navbuild, so its source is included by path.
#![no_main]

#[expect(dead_code, reason = "navbuild uses the rest")]
#[path = "../../navbuild/src/language/agent_request.rs"]
mod agent_request;
#[expect(dead_code, reason = "navbuild uses the rest")]
#[path = "../../navbuild/src/language/edit.rs"]
mod edit;
#[expect(dead_code, reason = "navbuild uses the rest")]
#[path = "../../navbuild/src/language/options.rs"]
mod options;
#[expect(dead_code, reason = "only navbuild has a command line")]
#[path = "../../navbuild/src/language/pasted.rs"]
mod pasted;
#[path = "../../navbuild/src/language/request.rs"]
mod request;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = request::Request::parse(&a3dnav_mapping::text::decode(bytes), &options::Profiles::new());
});
