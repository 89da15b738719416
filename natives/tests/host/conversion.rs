//! A mesh of 3DAndreas is served as it is.

use std::fs;

use crate::detour::{file_of_3dandreas, two_rooms};
use crate::mock::{MESH_PATH, Server};

const KEPT: &str = "scriptfiles/3dandreas/navmesh.db.converted";

/// Whether the corridor can be walked, and the log.
fn walk(server: &Server) -> (bool, String) {
    let walks = server.script().call("A3D_CanWalk", &[&[31.0, 3.0, 11.0], &[54.0, -3.0, 11.0]]) == 1;
    (walks, server.log().join("\n"))
}

fn restart_and_walk(server: &Server) -> (bool, String) {
    server.unload();
    server.load();
    walk(server)
}

#[test]
fn it_is_converted_once_and_again_only_when_it_or_the_result_changes() {
    let original = file_of_3dandreas(&two_rooms());
    let server = Server::start(&[(MESH_PATH, &original)]);
    let converts = |(walks, log): (bool, String)| {
        assert!(log.contains("loaded") && !log.contains("WARN"), "{log}");
        (walks, log.contains("converting"))
    };
    assert_eq!(converts(walk(&server)), (true, true));
    assert_eq!(converts(restart_and_walk(&server)), (true, false));

    let kept = fs::read(KEPT).unwrap();
    for length in [0, 5, 12, kept.len() - 1] {
        fs::write(KEPT, &kept[..length]).unwrap();
        assert_eq!(converts(restart_and_walk(&server)), (true, true));
        assert!(fs::read(KEPT).unwrap() == kept);
    }
    assert!(fs::read(MESH_PATH).unwrap() == original);

    let mut shut = two_rooms();
    shut[0].polygons[1].flags = 0;
    fs::write(MESH_PATH, file_of_3dandreas(&shut)).unwrap();
    assert_eq!(converts(restart_and_walk(&server)), (false, true));
}

#[test]
fn it_is_served_where_the_result_cannot_be_kept_and_nothing_else_is_replaced() {
    for other in [KEPT, &format!("{KEPT}/inside")] {
        let server = Server::start(&[(MESH_PATH, &file_of_3dandreas(&two_rooms())), (other, b"my notes")]);
        let (walks, log) = walk(&server);
        assert!(walks && log.contains(&format!("cannot keep the converted mesh as {KEPT}")), "{log}");
        assert_eq!(fs::read(other).unwrap(), b"my notes");
    }
}

#[test]
fn one_that_is_cut_short_or_empty_is_refused_with_the_reason() {
    let whole = file_of_3dandreas(&two_rooms());
    for (file, reason) in [(&whole[..300], "tile 0, at byte 60"), (&file_of_3dandreas(&[]), "no polygon")] {
        let server = Server::start(&[(MESH_PATH, file)]);
        let (walks, log) = walk(&server);
        assert!(!walks && log.contains(&format!("cannot load {MESH_PATH}")) && log.contains(reason), "{log}");
        assert!(!fs::exists(KEPT).unwrap());
    }
}
