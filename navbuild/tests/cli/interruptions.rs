//! A bake that cannot finish leaves the old mesh whole.
//!
//! A limit on the size of files stops a write at a chosen byte: by a signal that kills, or, when that is ignored, by an
//! error, as a full disk does.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};

use crate::workshop::Workshop;

/// The unit of `ulimit -f`.
const BLOCK: usize = 512;
const BAKES: [&str; 2] = ["world.db mesh.db --area -30 -30 0 0", "world.db mesh.db --area -30 -30 0 0 --update"];

/// A workshop whose `mesh.db` the bakes would replace, and limits that stop them at the start, halfway and at the end.
fn prepare() -> (Workshop, [usize; 3]) {
    let shop = Workshop::with_town();
    shop.succeed(BAKES[0]);
    let blocks = (shop.read("mesh.db").len() - 1) / BLOCK;
    assert!(blocks >= 2);
    shop.succeed("world.db mesh.db --area -30 -30 -29 -29");
    (shop, [0, blocks / 2, blocks])
}

fn run_after(shop: &Workshop, shell: &str, bake: &str) -> Output {
    let script = format!("ulimit -c 0; {shell}; exec \"$0\" {bake}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_navbuild")]).current_dir(shop.path(".")).output().unwrap()
}

#[test]
fn a_bake_that_is_killed_leaves_the_old_mesh_and_can_be_repeated() {
    let (shop, limits) = prepare();
    let old = shop.read("mesh.db");
    for (bake, limit) in BAKES.into_iter().flat_map(|bake| limits.map(|limit| (bake, limit))) {
        let output = run_after(&shop, &format!("ulimit -f {limit}"), bake);
        assert!(output.status.signal().is_some(), "{bake}, within {limit} blocks: {output:?}");
        assert!(shop.read("mesh.db") == old, "{bake}, within {limit} blocks");
    }
    shop.succeed(BAKES[1]);
    shop.succeed("verify mesh.db");
    assert!(shop.read("mesh.db") != old);
}

#[test]
fn a_bake_with_no_room_to_write_says_so_and_leaves_every_file_as_it_was() {
    let (shop, limits) = prepare();
    let before = shop.files();
    for (bake, limit) in BAKES.into_iter().flat_map(|bake| limits.map(|limit| (bake, limit))) {
        let output = run_after(&shop, &format!("trap '' XFSZ; ulimit -f {limit}"), bake);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains("cannot write mesh.db"), "{bake}: {output:?}");
        assert!(shop.files() == before, "{bake}, within {limit} blocks");
    }
}
