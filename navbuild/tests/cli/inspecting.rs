//! `info` and `verify`.

use crate::test_folder::{TestFolder, assert_near};

#[test]
fn info_measures_areas_and_islands() {
    let dir = TestFolder::baked();
    let info = dir.json("info yard.db --json");
    assert_eq!(["areas", "islands"].map(|list| info[list].as_array().unwrap().len()), [2, 2]);
    // Outlines stand back from a ledge by up to 0.4 m.
    for (index, name, side) in [(0, "road", 30.0), (1, "grass", 10.0)] {
        assert_eq!(info["areas"][index]["name"], name);
        assert_near(&info["areas"][index]["size"], &[side * side], 4.0 * side * 0.4);
        assert_eq!(info["islands"][index]["size"], info["areas"][index]["size"]);
    }
    assert_near(&info["islands"][1]["min"], &[40.0, 0.0, 5.0], 0.4);

    let (text, _) = dir.succeed("info yard.db");
    assert!(
        ["--cell 0.2 --detail 4 0.5", "\nroad ", "\ngrass ", "\n2 "].iter().all(|part| text.contains(part)),
        "{text}"
    );
}

#[test]
fn verify_passes_a_sound_mesh_and_no_flipped_bit() {
    let dir = TestFolder::baked();
    assert!(dir.succeed("verify yard.db").1.contains("is sound"));
    let whole = dir.read("yard.db");
    for at in (0..whole.len()).step_by(whole.len() / 20) {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x10;
        dir.write("damaged.db", damaged);
        dir.refuse("verify damaged.db", 1, &["damaged.db"]);
    }
}
