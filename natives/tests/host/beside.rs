//! Beside 3DAndreas, no name has two plugins to answer to it.

use std::env::consts::DLL_SUFFIX;

use crate::include::{declarations, own_names};
use crate::mock::{MESH_PATH, Script, Server};
use crate::yard::MESH;

/// How many of the names that 3DAndreas has too are registered, on a server with these files.
fn shared_names_with(files: &[(&str, &[u8])]) -> usize {
    let natives = Server::start(files).script().natives();
    let is_registered = |name: &str| natives.iter().any(|native| native == name);
    assert!(own_names().all(|(_, own)| is_registered(own)));
    own_names().filter(|(shared, _)| is_registered(shared)).count()
}

#[test]
fn the_shared_names_are_left_to_3dandreas_if_it_is_installed_unless_a_setting_says_otherwise() {
    let [library, backup] = ["", ".old"].map(|ending| format!("components/3DAndreas-0.7{DLL_SUFFIX}{ending}"));
    assert_eq!(shared_names_with(&[(&backup, b"")]), 16);
    assert_eq!(shared_names_with(&[(&library, b"")]), 0);
    assert_eq!(shared_names_with(&[(&library, b""), ("server.cfg", b"3dandreas.navmesh_beside 0")]), 16);
    assert_eq!(shared_names_with(&[("server.cfg", b"3dandreas.navmesh_beside 1")]), 0);
}

#[test]
fn each_own_name_answers_as_its_shared_name_does() {
    let server = Server::on_the_yard();
    for (shared, own) in own_names() {
        let native = declarations().into_iter().find(|native| native.name == shared).unwrap();
        let [a, b] = [shared, own].map(|name| {
            let script = server.script();
            script.call("A3D_SetRandomWalkSeed", &[&1]);
            let arguments = native.good_arguments(&script);
            let result = script.call(name, &[&arguments]);
            let outputs = native.parameters.iter().zip(arguments).filter(|(parameter, _)| parameter.starts_with('&'));
            let outputs: Vec<_> = outputs.map(|(_, address)| script.integer(address)).collect();
            (if native.tag == "Route" { result.signum() } else { result }, outputs)
        });
        assert_eq!(a, b, "{own}");
        assert!(own.len() <= 31 && own.contains("Walk"));
    }
    server.assert_silent();
}

#[test]
fn a_script_that_still_calls_the_shared_names_is_warned_of_and_the_plugin_can_have_a_mesh_of_its_own() {
    let settings = b"3dandreas.navmesh_beside 1\n3dandreas.navmesh_file ours.db";
    let server = Server::start(&[("server.cfg", settings), ("ours.db", &MESH), (MESH_PATH, b"theirs")]);
    assert_eq!(server.script().call("A3D_HasWalkMesh", &[]), 1);
    assert!(server.log().iter().all(|line| line.contains("[INFO]")));
    Script::load(&server, Some(100));
    assert!(server.log().iter().any(|line| line.contains("[WARN]") && line.contains("compile it again")));
}
