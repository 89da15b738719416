//! Worlds that are small to write down and large to bake.

use a3dnav::{BakeError, Baker, Settings};

use crate::support::{Scene, Site, at};

fn with_square(scene: Scene, half: f64, z: f64) -> Scene {
    scene.with_quad([at(-half, -half, z), at(half, -half, z), at(half, half, z), at(-half, half, z)])
}

fn refusal(scene: &Scene, settings: &Settings) -> BakeError {
    Baker::new(&scene.to_world(), settings).threads(1).run().expect_err("the bake is refused")
}

#[test]
fn a_face_over_too_many_tiles_is_refused_but_a_part_of_it_is_baked() {
    let (scene, mut settings) = (with_square(Scene::default(), 19_500.0, 0.0), Settings::default());
    settings.cell = 0.05;
    let error = refusal(&scene, &settings);
    assert!(matches!(error, BakeError::TooManyTiles(count) if count == 4064 * 4064), "{error}");
    assert!(error.to_string().contains("the limit is 1100000"), "{error}");
    settings.bounds = Some([1.0, 1.0, 12.0, 2.0]);
    assert_eq!(scene.to_mesh(&settings).statistics().tiles, 2);
}

#[test]
fn too_many_huge_shapes_are_refused() {
    let mut scene = with_square(Scene::default(), 19_500.0, 0.0);
    for level in 0..30 {
        scene = scene.with_water(at(-19_500, -19_500, level), at(19_500, 19_500, level));
    }
    let error = refusal(&scene, &Settings::default());
    assert!(matches!(error, BakeError::TooManyLargeShapes), "{error}");
}

#[test]
fn a_stray_sliver_costs_only_the_tiles_along_it() {
    let mut scene = Scene::field(5, 5);
    scene.faces.push([at(6, 6, 0), at(19_000, 18_000, 0), at(6, 6.01, 0)]);
    let walker = scene.bake(Site::CENTRE);
    // The sliver crosses about a thousand tiles, and its bounds hold 232,000.
    let bytes = walker.mesh.to_bytes().len();
    assert!(bytes < 60_000, "{bytes} bytes");
    assert!(walker.arrives(at(-4, -4, 1), at(4, 4, 1)));
}

#[test]
fn a_long_slanting_face_keeps_all_its_ground_and_gives_the_keys_of_its_tiles() {
    let scene = Scene::default().with_quad([at(-150, -102, 0), at(150, 98, 0), at(150, 102, 0), at(-150, -98, 0)]);
    let (walker, world, settings) = (scene.bake(Site::CENTRE), scene.to_world(), Settings::default());
    assert_eq!(walker.with_radius(1.0).stop(at(-147, -98, 1), at(147, 98, 1)), None);
    let tiles: Vec<_> = settings.tiles_reading([-200.0, -200.0, 200.0, 200.0]).collect();
    let stored: Vec<u64> = tiles.iter().map(|&tile| walker.mesh.tile(tile).unwrap().key()).collect();
    assert_eq!(Baker::new(&world, &settings).threads(1).keys(&tiles).unwrap(), stored);
    assert!(stored.iter().filter(|&&key| key != 0).count() < 20);
}

/// Floors 3 m apart within the first tile.
fn tower(floors: u32, half: f64) -> Scene {
    let tower = (0..floors).fold(Scene::default(), |tower, floor| with_square(tower, half, 3.0 * f64::from(floor)));
    tower.moved_to(Site { origin: at(19.2, 19.2, 0), heading: 0.0 })
}

#[test]
fn every_floor_of_a_tower_is_baked_up_to_the_limit() {
    assert_eq!(tower(1000, 1.8).to_mesh(&Settings::default()).islands().len(), 1000);
    for (scene, limit) in [(tower(1001, 1.8), "more than 1000 floors"), (tower(400, 30.0), "more than 250 times")] {
        let error = refusal(&scene, &Settings::default());
        assert!(matches!(error, BakeError::Tile { .. }) && error.to_string().contains(limit), "{error}");
    }
}
