//! Saving and loading.

use crate::support::random_scenes::yard;
use crate::support::{QueryMix, Scene, Slab, at};
use a3dnav::{LoadError, Mesh, Overlay, Scratch, Settings};
use xxhash_rust::xxh3::xxh3_64;

/// Four tiles with a slope, a pinch and a culled island, in few enough bytes to damage each in turn.
fn small_file() -> Vec<u8> {
    let scene = Scene::field(6, 6).with([Slab::ramp(at(-4, -2, 0), at(1, 1, 1.5))]).with_box(at(-1, 2, 0), at(1, 4, 2));
    let bytes = scene.to_mesh(&Settings::default()).to_bytes();
    Mesh::from_bytes(&bytes).unwrap();
    bytes
}

#[test]
fn a_loaded_mesh_has_the_same_bytes_settings_and_answers() {
    let mut settings = Settings::default();
    (settings.cell, settings.step, settings.max_radius) = (0.25, 0.5, 1.3);
    for scene in [yard(6), yard(7)] {
        let (baked, queries) = (scene.to_mesh(&settings), QueryMix::new(&scene, 100));
        let loaded = Mesh::from_bytes(&baked.to_bytes()).unwrap();
        assert!(loaded.to_bytes() == baked.to_bytes());
        assert_eq!(loaded.settings(), &settings);
        let [loaded, baked] = [loaded, baked].map(|mesh| queries.run(&Overlay::new(mesh), &mut Scratch::new()));
        assert_eq!(loaded, baked);
    }
}

#[test]
fn bytes_load_from_any_alignment() {
    let bytes = small_file();
    for padding in 1..8 {
        let shifted = [&vec![0; padding], &bytes[..]].concat();
        assert!(Mesh::from_bytes(&shifted[padding..]).unwrap().to_bytes() == bytes);
    }
}

#[test]
fn a_file_cut_anywhere_or_with_more_at_its_end_is_refused() {
    let bytes = small_file();
    for length in 0..bytes.len() {
        assert!(Mesh::from_bytes(&bytes[..length]).is_err(), "{length} of {} bytes", bytes.len());
    }
    assert!(Mesh::from_bytes(&[&bytes[..], &[0]].concat()).is_err());
}

#[test]
fn a_file_with_any_byte_changed_is_refused_with_a_reason() {
    let mut bytes = small_file();
    for place in 0..bytes.len() {
        for flip in [0x01, 0x80, 0xff] {
            bytes[place] ^= flip;
            let Err(error) = Mesh::from_bytes(&bytes) else {
                panic!("byte {place} was accepted with {flip:#x} flipped")
            };
            assert!(!error.to_string().is_empty());
            bytes[place] ^= flip;
        }
    }
}

#[test]
fn a_tile_that_was_changed_under_its_checksums_is_refused_or_can_be_queried() {
    let (whole, queries, mut outcomes) = (small_file(), QueryMix::new(&Scene::field(6, 6), 3), [0, 0]);
    let number = |at: usize| u32::from_le_bytes(whole[at..at + 4].try_into().unwrap()) as usize;
    let head = 120 + 16 * number(12);
    let mut start = head + 8;
    for entry in (120..head).step_by(16) {
        let tile = start..start + number(entry + 4);
        for (place, bit) in tile.clone().flat_map(|place| (0..8).map(move |bit| (place, bit))) {
            let mut bytes = whole.clone();
            bytes[place] ^= 1 << bit;
            for (at, covered) in [(entry + 8, tile.clone()), (head, 0..head)] {
                let checksum = xxh3_64(&bytes[covered]);
                bytes[at..at + 8].copy_from_slice(&checksum.to_le_bytes());
            }
            let answers = Mesh::from_bytes(&bytes).map(|mesh| queries.run(&Overlay::new(mesh), &mut Scratch::new()));
            outcomes[usize::from(answers.is_ok())] += 1;
        }
        start = tile.end;
    }
    assert!(start == whole.len() && outcomes[0] > 0 && outcomes[1] > 0, "{outcomes:?}");
}

#[test]
fn a_damaged_mesh_is_still_told_from_other_files() {
    assert!(Mesh::has_signature(&small_file()[..8]));
    for other in [&b""[..], b"PHDB\x02\0\0\0", b"A3NV\x01\0\0\0", b"v 0 0 0\n"] {
        assert!(!Mesh::has_signature(other), "{other:?}");
    }
}

#[test]
fn an_open_mesh_outlives_its_file() {
    let (folder, bytes) = (tempfile::tempdir().unwrap(), small_file());
    let path = folder.path().join("navmesh.db");
    std::fs::write(&path, &bytes).unwrap();
    let mesh = Mesh::open(&path).unwrap();

    std::fs::write(&path, b"").unwrap();
    assert!(Mesh::open(&path).is_err());
    std::fs::remove_file(&path).unwrap();
    assert!(matches!(Mesh::open(&path), Err(LoadError::Io(_))));
    assert!(mesh.to_bytes() == bytes);
}
