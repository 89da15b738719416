//! `draw` with a picture that is rasterised in many bands.

use std::process::Command;

use tiny_skia::Pixmap;

use crate::test_folder::TestFolder;

/// With Z up: ground 30 m by 30 m, and a deck over its west third. Every row of the picture is the same.
const STRIPES: &str =
    "v 0 0 9\nv 10 0 9\nv 10 30 9\nv 0 30 9\nf 1 2 3 4\nv 0 0 0\nv 30 0 0\nv 30 30 0\nv 0 30 0\nf 5 6 7 8\n";

#[test]
fn a_large_picture_takes_little_memory_and_has_no_seams() {
    let dir = TestFolder::new();
    dir.write("stripes.obj", STRIPES);
    dir.succeed("stripes.obj stripes.db --up z");
    // The limit is in KiB. The whole picture's floors alone would take 168 MB.
    let script = r#"ulimit -d 100000; exec "$0" draw stripes.db stripes.png --area 0 0 30 30 --size 4500 --radius 0.5"#;
    let mut shell = Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_navbuild")]).current_dir(dir.path(".")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let picture = Pixmap::decode_png(&dir.read("stripes.png")).unwrap();
    let rows: Vec<_> = picture.pixels().chunks(picture.width() as usize).collect();
    // The deck's middle, its strip, wall and shadow, and the ground.
    let columns = || (1535..1695).chain([800, 3000]);
    let mut colours: Vec<_> = columns().map(|column| rows[2000][column]).collect();
    colours.dedup();
    assert!(colours.len() > 15, "there is no shadow: {} colours", colours.len());
    for (number, row) in rows.iter().enumerate().take(4000).skip(200) {
        assert!(columns().all(|column| row[column] == rows[2000][column]), "row {number} differs");
    }
}
