//! What a bake depends on, and what it reports.

use std::sync::Mutex;

use crate::support::random_scenes::{suburb, yard};
use crate::support::{Rng, Scene, Site, Slab, TILE, Walker, at};
use a3dnav::{BakeError, Baker, Mesh, PathStatus, Progress, Setting, Settings};

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let (world, settings) = (suburb(3, 70.0).with(yard(0).slabs).to_world(), Settings::default());
    let bake = |threads| Baker::new(&world, &settings).threads(threads).run().unwrap().to_bytes();
    let alone = bake(1);
    for threads in [0, 2, 5] {
        assert!(bake(threads) == alone, "{threads} threads");
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_order_of_the_input() {
    // Two areas at the same height are the case most likely to depend on the order of the input.
    let mut tied = Scene::terrain(10, |place| libm::sin(place.x / 3.0)).with_water(at(-9, -9, 0.2), at(0, 9, 0.2));
    tied.slabs = (0..8)
        .filter_map(a3dnav::Area::from_number)
        .map(|area| Slab {
            area,
            ..Slab::new([f64::from(area.number()), 0.0].into(), [6.0, 4.0], f64::from(area.number()) * 20.0, [0.0, 1.0])
        })
        .collect();
    let mut rng = Rng::new(4);
    for (index, mut scene) in [tied, yard(8), yard(9)].into_iter().enumerate() {
        let first = scene.to_mesh(&Settings::default()).to_bytes();
        for _ in 0..2 {
            rng.shuffle(&mut scene.slabs);
            rng.shuffle(&mut scene.faces);
            scene.water.reverse();
            assert!(scene.to_mesh(&Settings::default()).to_bytes() == first, "scene {index}");
        }
    }
}

#[test]
fn bounds_keep_whole_tiles_and_only_those_that_they_touch() {
    let bounds = [-1.0, 5.0, 40.0, 6.0];
    let walker = Scene::field(120, 120).bake_with(Site::CENTRE, |settings| settings.bounds = Some(bounds));
    let islands = walker.mesh.islands();
    assert_eq!((walker.mesh.statistics().tiles, islands.len()), (3, 1));
    assert!((islands[0].size - 3.0 * TILE * TILE).abs() < 1.0, "{islands:?}");
    assert_eq!(walker.route(at(-37, 1, 1), at(75, 37, 1)).len(), 2);
    assert_eq!(walker.nearest(at(0, -4, 1)), None);

    // The ground beyond the baked tiles is unknown, so their outer border is a ledge.
    let stop = walker.stop(at(10, 10, 1), at(10, -10, 1)).unwrap();
    assert!((0.345..0.4).contains(&stop.y), "{stop}");
}

#[test]
fn a_small_island_is_kept_when_it_runs_out_of_the_bounds() {
    let scene = Scene::default().with_box(at(-2, 10, -1), at(30, 12.5, 0)).with_box(at(-8, 10, -1), at(-6, 12.5, 0));
    let walker = scene.bake_with(Site::CENTRE, |settings| settings.bounds = Some([-20.0, 5.0, -1.0, 20.0]));
    assert!(walker.with_reach(0.5).nearest(at(-1, 11.2, 0.5)).is_some());
    assert_eq!(walker.with_reach(0.5).nearest(at(-7, 11.2, 0.5)), None);
}

#[test]
fn a_world_with_no_ground_gives_a_mesh_that_loads_and_finds_nothing() {
    let wall = Scene::default().with_quad([at(0, 0, 0), at(9, 0, 0), at(9, 0, 3), at(0, 0, 3)]);
    for scene in [Scene::default(), wall] {
        let mesh = Mesh::from_bytes(&scene.to_mesh(&Settings::default()).to_bytes()).unwrap();
        assert_eq!((mesh.statistics().polygons, mesh.islands().len()), (0, 0));
        assert_eq!(Walker::new(mesh, Site::CENTRE).path(at(1, 1, 1), at(2, 2, 1)).0, PathStatus::StartOffMesh);
    }
}

#[test]
fn ground_at_opposite_corners_of_the_world_is_served_by_one_mesh() {
    let rim = f64::from(a3dnav::WORLD_EXTENT);
    let scene = Scene::default().with_box(at(-rim, -rim, -rim), at(9.0 - rim, 9.0 - rim, 1.0 - rim));
    let walker = scene.with_box(at(rim - 9.0, rim - 9.0, rim - 1.0), at(rim, rim, rim)).bake(Site::CENTRE);
    let (low, high) = (at(1.0 - rim, 1.0 - rim, 2.0 - rim), at(rim - 1.0, rim - 1.0, rim));
    assert!(walker.arrives(low, low + at(6, 5, 0)) && walker.arrives(high, high - at(6, 5, 0)));
    assert!(!walker.arrives(low, high));
    assert!(walker.stop(high, low).is_some_and(|stop| stop.distance(high) < 12.0));
}

#[test]
fn the_counts_agree_with_the_polygons() {
    let mesh = yard(10).to_mesh(&Settings::default());
    let islands = mesh.islands();
    assert_eq!(mesh.statistics().polygons, mesh.polygons().count());
    assert_eq!(islands.iter().map(|island| island.polygons).sum::<usize>(), mesh.polygons().count());
    assert!(islands.is_sorted_by(|a, b| a.size >= b.size));
    let size: f64 = mesh.polygons().map(|polygon| polygon.size()).sum();
    assert!(size > 500.0 && (islands.iter().map(|island| island.size).sum::<f64>() - size).abs() < 0.01);
}

#[test]
fn progress_counts_every_tile_once() {
    let seen = Mutex::new(Vec::new());
    let report = |progress: Progress| seen.lock().unwrap().push((progress.done, progress.total));
    Baker::new(&Scene::field(50, 20).to_world(), &Settings::default()).threads(3).on_progress(&report).run().unwrap();
    let mut seen = seen.into_inner().unwrap();
    seen.sort_unstable();
    assert_eq!(seen, (1..=8).map(|done| (done, 8)).collect::<Vec<_>>());
}

#[test]
fn a_setting_out_of_range_fails_the_bake_by_name() {
    let mut settings = Settings::default();
    settings.cell = -0.2;
    let error = Baker::new(&Scene::field(5, 5).to_world(), &settings).run().unwrap_err();
    assert!(matches!(&error, BakeError::Settings(problem) if problem.setting == Setting::Cell), "{error}");
}
