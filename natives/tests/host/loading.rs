//! The mesh is optional, and once read it no longer depends on its file.

use std::fs;

use a3dnav::Mesh;

use crate::include::{Declaration, declarations};
use crate::mock::{MESH_PATH, Script, Server};
use crate::yard::{self, EAST, WEST};

#[test]
fn the_first_native_gets_its_answer_and_one_line_reports_the_mesh() {
    let size = Mesh::from_bytes(&yard::MESH).unwrap().statistics();
    let server = Server::start(&[(MESH_PATH, &yard::MESH)]);
    assert_eq!(server.script().call("A3D_CanWalk", &[&WEST, &EAST]), 1);
    server.assert_logged(&[MESH_PATH, &format!("{} tiles, {} polygons", size.tiles, size.polygons), " MB, ", " ms"]);
}

#[test]
fn ticks_alone_bring_the_loaders_line_to_the_log() {
    let server = Server::start(&[(MESH_PATH, &yard::MESH)]);
    let line = (0..60_000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(5));
        server.tick();
        server.log().pop()
    });
    assert!(line.unwrap().contains("loaded"));
}

#[test]
fn a_mesh_that_cannot_be_used_is_reported_with_its_path_and_the_reason() {
    let mut flipped = yard::MESH.clone();
    flipped[yard::MESH.len() / 2] ^= 1;
    for damaged in [&[][..], b"<html>404</html>", &yard::MESH[..yard::MESH.len() - 1], &flipped] {
        let server = Server::start(&[(MESH_PATH, damaged)]);
        assert_eq!(server.script().call("A3D_IsWalkMeshLoaded", &[]), 0);
        server.assert_logged(&["ERROR", MESH_PATH, &Mesh::from_bytes(damaged).unwrap_err().to_string()]);
    }
}

#[test]
fn a_folder_in_place_of_the_mesh_is_reported() {
    let server = Server::start(&[(&format!("{MESH_PATH}/inside"), b"")]);
    assert_eq!(server.script().call("A3D_IsWalkMeshLoaded", &[]), 0);
    server.assert_logged(&[MESH_PATH, "not a file"]);
}

#[test]
fn without_a_mesh_every_query_fails_and_says_so_once() {
    let server = Server::start(&[]);
    let script = server.script();
    assert_eq!(script.call("A3D_IsWalkMeshLoaded", &[]), 0);
    server.assert_logged(&[MESH_PATH, &fs::metadata(MESH_PATH).unwrap_err().to_string()]);

    let has_a_world = |native: &Declaration| native.parameters.iter().any(|name| name.starts_with("worldid"));
    // Mapping is only recorded, and may be for a mesh that is yet to be loaded.
    let is_mapping = |native: &Declaration| native.parameters.contains(&"modelid");
    let queries: Vec<_> = declarations().into_iter().filter(|it| has_a_world(it) && !is_mapping(it)).collect();
    assert!(!queries.is_empty());
    for native in queries {
        let mut arguments = native.good_arguments(&script);
        // No profile but the default one can exist.
        if let Some(profile) = native.parameters.iter().position(|name| name.starts_with("WalkProfile:")) {
            arguments[profile] = 0;
        }
        script.reload();
        server.log();
        for _ in 0..200 {
            let result = script.call_claiming(native.name, &arguments, 4 * native.required() as i32);
            assert_eq!(result, native.failure());
        }
        server.assert_logged(&[native.name, "no mesh"]);
    }

    let (stop, status) = (script.variables::<3>(), script.variables::<1>());
    script.call("A3D_WalkRayCast", &[&WEST, &EAST, &stop]);
    script.call("A3D_FindWalk", &[&WEST, &EAST, &status]);
    assert_eq!((script.floats(stop), script.floats(status)), (WEST, [Script::UNTOUCHED]));
}

#[test]
fn overwriting_emptying_or_deleting_the_file_changes_nothing() {
    let server = Server::on_the_yard();
    let script = server.script();
    let length = || {
        let measures = script.variables::<2>();
        assert_eq!(script.call("A3D_MeasureRoute", &[&WEST, &EAST, &measures, &5, &-1.0, &300.0]), 1);
        script.floats(measures)
    };
    let before = length();
    fs::write(MESH_PATH, vec![0xFF; yard::MESH.len()]).unwrap();
    assert_eq!(length(), before);
    fs::write(MESH_PATH, []).unwrap();
    assert_eq!(length(), before);
    fs::remove_file(MESH_PATH).unwrap();
    script.reload();
    assert_eq!(length(), before);
    server.assert_silent();
}
