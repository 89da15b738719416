//! Levels made by other people, read from `$A3DNAV_TEST_DATA/scenes`.

#[path = "../../tests/support/samples.rs"]
mod samples;

use std::path::Path;

use a3dnav::{Baker, Mesh, PathStatus, Point, Profile, Scratch, Settings};
use navbuild::input;

/// Loading what was baked checks every checksum and invariant.
fn bake_and_verify(file: &Path) -> anyhow::Result<Mesh> {
    let world = input::read(file, &input::Options::default())?;
    Ok(Mesh::from_bytes(&Baker::new(&world, &Settings::default()).run()?.to_bytes())?)
}

#[test]
fn every_scene_bakes_and_verifies() {
    let Some(folder) = samples::folder("scenes") else { return };
    let files = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let scenes: Vec<_> = files.filter(|file| file.extension().is_some_and(|kind| kind == "obj")).collect();
    assert!(!scenes.is_empty(), "{} holds no OBJ file", folder.display());
    for scene in scenes {
        let mesh = bake_and_verify(&scene).unwrap_or_else(|error| panic!("{}: {error:#}", scene.display()));
        assert!(mesh.statistics().polygons > 0, "{} has no ground", scene.display());
    }
}

#[test]
fn the_paths_of_recasts_own_test_are_found() {
    let Some(folder) = samples::folder("scenes") else { return };
    let cases = std::fs::read_to_string(folder.join("nav_mesh_test.txt")).unwrap();
    let rows = |kind: &'static str| cases.lines().filter_map(move |line| line.strip_prefix(kind));
    let mesh = bake_and_verify(&folder.join(rows("f ").next().unwrap().trim())).unwrap();
    let mut scratch = Scratch::new();
    let mut query = mesh.query(&Profile::default(), &mut scratch).unwrap();

    assert!(rows("pf ").count() > 0);
    for row in rows("pf ") {
        let numbers: Vec<f32> = row.split_whitespace().take(6).map(|word| word.parse().unwrap()).collect();
        // The file has Y up.
        let [from, to] = [0, 3].map(|first| Point::new(numbers[first], -numbers[first + 2], numbers[first + 1]));
        let path = query.path(from, to).unwrap();
        assert_eq!(path.status, PathStatus::Complete, "from {from} to {to}");
        let ends = [path.points[0], path.points[path.points.len() - 1]];
        assert!(ends[0].distance(from) < 1.0 && ends[1].distance(to) < 1.0, "from {from} to {to} joins {ends:?}");
    }
}
