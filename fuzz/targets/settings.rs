//! Parses `server.cfg` and `config.json`. The parsers are private to the plugin, so their sources are included by path.
#![no_main]

#[path = "../../natives/src/settings/config_json.rs"]
mod config_json;
#[path = "../../natives/src/settings/entry.rs"]
mod entry;
#[path = "../../natives/src/settings/server_cfg.rs"]
mod server_cfg;

use entry::Entry;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = a3dnav_mapping::text::decode(bytes);
    let of_json = config_json::parse(&text, &|name| (name.len() == 1).then(|| "$1".into())).unwrap_or_default();
    for Entry { key, value, line } in of_json.into_iter().chain(server_cfg::parse(&text)) {
        assert!((1..=text.len()).contains(&line), "{key} = {:?} is on line {line}", value.as_str());
    }
});
