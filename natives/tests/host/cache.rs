//! The cache of tiles saves time, and a damaged or missing cache changes no answer.

use std::fs;
use std::path::PathBuf;

use crate::mock::Server;
use crate::town::{CAUSEWAY, Mapper, serve};

const CACHE: &str = "scriptfiles/3dandreas/cache";

fn files(folder: &str) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

/// Starts the plugin again and opens the island. Returns how many tiles that baked.
fn restart(server: &Server) -> i32 {
    server.unload();
    server.load();
    let mapper = Mapper::new(server);
    mapper.demolish();
    mapper.build_causeway(-1);
    let baked = mapper.rebake().unwrap();
    assert_eq!(mapper.ways(0), [true, true]);
    baked
}

#[test]
fn the_next_start_bakes_only_what_was_damaged_or_deleted() {
    let server = serve(&[]);
    let all = restart(&server);
    let tiles = files(CACHE);
    assert_eq!((tiles.len() as i32, restart(&server)), (all, 0));
    let (whole, other) = (fs::read(&tiles[0]).unwrap(), fs::read(&tiles[1]).unwrap());
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for damaged in [&[], &whole[..whole.len() - 1], &flipped, &other] {
        fs::write(&tiles[0], damaged).unwrap();
        assert_eq!(restart(&server), 1);
        assert!(fs::read(&tiles[0]).unwrap() == whole);
    }
    fs::remove_dir_all(CACHE).unwrap();
    assert_eq!([restart(&server), restart(&server)], [all, 0]);
    assert!(server.log().iter().all(|line| line.contains("[INFO]")));
}

#[test]
fn another_server_finds_the_tiles_in_a_shared_folder() {
    let shared = tempfile::tempdir().unwrap();
    let setting = format!("3dandreas.navmesh_cache {}", shared.path().display());
    let [first, second] = [(); 2].map(|()| restart(&serve(&[("server.cfg", setting.as_bytes())])));
    assert!(first > 0 && second == 0);
}

#[test]
fn one_that_cannot_be_written_is_logged_once_and_one_of_no_size_is_not_made() {
    let server = serve(&[(CACHE, b"a file")]);
    assert!(restart(&server) > 1);
    Mapper::new(&server).assert_warns(&["cannot keep tiles in", CACHE]);
    drop(server);
    let server = serve(&[("server.cfg", b"3dandreas.navmesh_cache_size 0")]);
    assert!(restart(&server) > 1 && !fs::exists(CACHE).unwrap());
}

#[test]
fn it_keeps_within_its_size_by_deleting_its_own_oldest_files() {
    let server = serve(&[("server.cfg", b"3dandreas.navmesh_cache_size 1"), (&format!("{CACHE}/notes.txt"), b"mine")]);
    let mapper = Mapper::new(&server);
    let object = mapper.add(CAUSEWAY, [0.0; 3], -1);
    let visit = |step: i32| {
        mapper.script.call("A3D_MoveWalkObject", &[&object, &[205.0 + 0.02 * step as f32, 210.0, 5.0]]);
        mapper.rebake().unwrap()
    };
    for step in 0..600 {
        assert_eq!(visit(step), 1);
        assert!(files(CACHE).len() <= 1 + (1 << 20) / 4096);
    }
    assert_eq!([visit(550), visit(0)], [0, 1]);
    assert_eq!(fs::read(format!("{CACHE}/notes.txt")).unwrap(), b"mine");
}
