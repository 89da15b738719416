//! The mesh is found from settings files as people write and save them.

use std::fs;
use std::path::MAIN_SEPARATOR_STR;

use crate::mock::{MESH_PATH, Server};
use crate::{samples, yard};

const CUSTOM: &str = "maps/my town.db";

/// Everything logged from start to end, with `/` in paths, on a server with a mesh at the custom and the default path.
fn log_with(files: &[(&str, &[u8])]) -> String {
    let server = Server::start(&[&[(CUSTOM, &yard::MESH[..]), (MESH_PATH, &yard::MESH)], files].concat());
    server.unload();
    server.log().join("\n").replace(MAIN_SEPARATOR_STR, "/")
}

#[track_caller]
fn assert_loads(path: &str, files: &[(&str, &[u8])]) {
    let log = log_with(files);
    let texts: Vec<_> = files.iter().map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    assert!(log.lines().count() == 1 && log.contains(&format!("loaded {path}:")), "{log}\nfrom {texts:?}");
}

/// One text in each way that editors save it. `@` stands for a Russian word.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let mut forms = Vec::new();
    for line_end in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', line_end);
        forms.push(text.split('@').map(str::as_bytes).collect::<Vec<_>>().join(&b"\xEA\xE0\xF0\xF2\xE0"[..]));
        let text = text.replace('@', "карта");
        let marked = format!("\u{FEFF}{text}");
        forms.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        forms.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        forms.extend([marked, text].map(String::into_bytes));
    }
    forms
}

#[test]
fn any_encoding_and_line_end_is_read() {
    for (file, text) in [
        ("server.cfg", "3dandreas.navmesh maps/my town.db # @\nhostname @\n"),
        ("server.cfg", "# @\n3dandreas.navmesh maps/my town.db"),
        ("config.json", "{ // @\n\"name\": \"@\", /* @\n */ \"3dandreas\": {\"navmesh\": \"maps/my town.db\"}\n}\n"),
    ] {
        saved_forms(text).iter().for_each(|bytes| assert_loads(CUSTOM, &[(file, bytes)]));
    }
}

#[test]
fn a_line_of_server_cfg_may_be_typed_in_many_ways() {
    for text in [
        "3dandreas.navmesh\tmaps/my town.db",
        "  3dandreas.navmesh    maps/my town.db  \t",
        "3dandreas.navmesh = \"maps/my town.db\"",
        "3dandreas.navmesh=maps\\my town.db",
        "3DAndreas.NavMesh maps/my town.db // the new one",
        "3dandreas.navmesh old.db\n3dandreas.navmesh maps/my town.db\n#3dandreas.navmesh later.db",
        "3dandreas.navmesh maps/my town.db\n3dandreas.navmesh_other 4\n3dandreas.navmesh",
    ] {
        assert_loads(CUSTOM, &[("server.cfg", text.as_bytes())]);
    }
}

#[test]
fn config_json_may_be_typed_in_many_ways() {
    for text in [
        r#"{"3dandreas.navmesh": "maps/my town.db"}"#,
        r#"{"3dandreas": {"navmesh": "maps\\my town.db",},}"#,
        r#"{"website": "a//b", "3dandreas": {"navmesh": "${A3DNAV_NEVER_SET:-maps}\/my town.db"}}"#,
        r#"{"3dandreas.navmesh": "maps/my town.db", "other": {"3dandreas": {"navmesh": "no.db"}}}"#,
    ] {
        assert_loads(CUSTOM, &[("config.json", text.as_bytes())]);
    }
}

#[test]
fn server_cfg_overrides_config_json_and_an_empty_value_overrides_nothing() {
    let json = ("config.json", &br#"{"3dandreas.navmesh": "maps/my town.db"}"#[..]);
    assert_loads(MESH_PATH, &[json, ("server.cfg", format!("3dandreas.navmesh {MESH_PATH}").as_bytes())]);
    assert_loads(CUSTOM, &[json, ("server.cfg", b"3dandreas.navmesh \"\"")]);
    assert_loads(MESH_PATH, &[("config.json", br#"{"3dandreas.navmesh": ""}"#), ("server.cfg", b"")]);
}

#[test]
fn a_setting_that_cannot_be_used_is_reported_with_its_place_and_the_default_is_loaded() {
    for (file, text, cause) in [
        ("config.json", &b"{\n\"3dandreas.navmesh\": 12}"[..], "line 2 is ignored: it must be text"),
        ("config.json", br#"{"3dandreas.navmesh": "maps\new.db"}"#, "write / in place of"),
        ("config.json", b"{\n\n\"3dandreas.navmesh\": \"maps\\my.db\"}", "escape on line 3"),
        ("config.json", b"{\n\"3dandreas\": {", "line 2"),
        (
            "config.json",
            b"{\n\"3dandreas.navmesh_workers\": 0}",
            "line 2 is ignored: it must be a whole number from 1 to 32",
        ),
        ("config.json", br#"{"3dandreas.navmesh_workers": 2.5}"#, r#"not "2.5""#),
        ("config.json", br#"{"3dandreas.navmesh_queue": true}"#, "from 1 to 100000"),
        ("server.cfg", b"3dandreas.navmesh_workers 33", r#"not "33""#),
        ("server.cfg", b"3dandreas.navmesh_queue -99999999999999999999", "a whole number"),
        ("config.json", b"[]", "not a JSON object"),
        ("server.cfg", b"\n3dandreas.navmesh \xEA\xE0.db", "line 2 is ignored: it is not UTF-8"),
        ("server.cfg", b"l\0a\0n\0", "UTF-16 with no byte order mark do; save it as UTF-8"),
        ("server.cfg", &vec![b' '; 2 << 20], "larger than"),
    ] {
        let log = log_with(&[(file, text)]);
        assert!([file, cause, &format!("loaded {MESH_PATH}")].iter().all(|part| log.contains(part)), "{log}");
    }
}

#[test]
fn a_path_that_leads_nowhere_is_reported_as_written_and_no_other_mesh_is_loaded() {
    let log = log_with(&[("server.cfg", b"port 7777\n3dandreas.navmesh 100%s%n.db")]);
    assert!(log.contains("cannot load 100%s%n.db (set in server.cfg, line 2)") && !log.contains("loaded"), "{log}");
}

/// Needs `A3DNAV_TEST_DATA`, a folder whose `config/` holds files named `*server.cfg` and `*config.json`.
#[test]
fn the_settings_of_real_servers_are_read_with_and_without_our_key() {
    let Some(folder) = samples::folder("config") else { return };
    let paths: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty(), "{} is empty", folder.display());
    for path in paths {
        let text = fs::read_to_string(&path).unwrap();
        let (file, edited) = match path.extension().unwrap().to_str() {
            Some("json") => ("config.json", text.replacen('{', &format!(r#"{{"3dandreas.navmesh": "{CUSTOM}","#), 1)),
            _ => ("server.cfg", format!("{text}\n3dandreas.navmesh {CUSTOM}")),
        };
        assert_loads(MESH_PATH, &[(file, text.as_bytes())]);
        assert_loads(CUSTOM, &[(file, edited.as_bytes())]);
    }
}
