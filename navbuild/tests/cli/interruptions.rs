//! A bake that cannot finish leaves the old mesh whole.
//!
//! A limit on the size of files stops a write at a chosen byte: by a signal that kills, or, when that is ignored, by an
//! error, as a full disk does.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};

use crate::test_folder::TestFolder;

/// The unit of `ulimit -f`.
const BLOCK: usize = 512;
const BAKES: [&str; 2] = ["world.db mesh.db --area -30 -30 0 0", "world.db mesh.db --area -30 -30 0 0 --update"];

/// A folder whose `mesh.db` the bakes would replace, and limits that stop them at the start, halfway and at the end.
fn prepare() -> (TestFolder, [usize; 3]) {
    let dir = TestFolder::with_town();
    dir.succeed(BAKES[0]);
    let blocks = (dir.read("mesh.db").len() - 1) / BLOCK;
    assert!(blocks >= 2);
    dir.succeed("world.db mesh.db --area -30 -30 -29 -29");
    (dir, [0, blocks / 2, blocks])
}

fn run_after(dir: &TestFolder, shell: &str, bake: &str) -> Output {
    let script = format!("ulimit -c 0; {shell}; exec \"$0\" {bake}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_navbuild")]).current_dir(dir.path(".")).output().unwrap()
}

#[test]
fn a_bake_that_is_killed_leaves_the_old_mesh_and_can_be_repeated() {
    let (dir, limits) = prepare();
    let old = dir.read("mesh.db");
    for (bake, limit) in BAKES.into_iter().flat_map(|bake| limits.map(|limit| (bake, limit))) {
        let output = run_after(&dir, &format!("ulimit -f {limit}"), bake);
        assert!(output.status.signal().is_some(), "{bake}, within {limit} blocks: {output:?}");
        assert!(dir.read("mesh.db") == old, "{bake}, within {limit} blocks");
    }
    dir.succeed(BAKES[1]);
    dir.succeed("verify mesh.db");
    assert!(dir.read("mesh.db") != old);
}

#[test]
fn a_bake_with_no_room_to_write_says_so_and_leaves_every_file_as_it_was() {
    let (dir, limits) = prepare();
    let before = dir.files();
    for (bake, limit) in BAKES.into_iter().flat_map(|bake| limits.map(|limit| (bake, limit))) {
        let output = run_after(&dir, &format!("trap '' XFSZ; ulimit -f {limit}"), bake);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains("cannot write mesh.db"), "{bake}: {output:?}");
        assert!(dir.files() == before, "{bake}, within {limit} blocks");
    }
}
