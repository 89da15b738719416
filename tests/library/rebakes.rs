//! A mesh that has been edited is the mesh that a fresh bake would give.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use a3dnav::{
    ALL_WORLDS, BakedTile, Baker, EditError, Link, LoadError, Mesh, Overlay, Point, Profile, Scratch, Settings, Shape,
    TileCoord, World,
};
use glam::DVec2;
use xxhash_rust::xxh3::xxh3_64;

use crate::seeded_cases::seeds;
use crate::support::random_scenes::{spot_over, suburb, yard};
use crate::support::{QueryMix, Rng, Scene, Site, Slab, at};

fn tile(column: i32, row: i32) -> TileCoord {
    TileCoord { row, column }
}

fn tiles_under(slab: &Slab, settings: &Settings) -> Vec<TileCoord> {
    let half = DVec2::splat(slab.size.length() / 2.0);
    let [min, max] = [slab.centre - half, slab.centre + half].map(|corner| corner.as_vec2());
    settings.tiles_reading([min.x, min.y, max.x, max.y]).collect()
}

fn with_tiles(mesh: &Mesh, scene: &Scene, load: &[TileCoord], unload: &[TileCoord]) -> Mesh {
    let mut edit = mesh.edit();
    let tiles = Baker::new(&scene.to_world(), mesh.settings()).threads(1).tiles(load).unwrap();
    tiles.iter().for_each(|tile| edit.load(BakedTile::from_bytes(&tile.to_bytes()).unwrap()));
    unload.iter().for_each(|&tile| edit.unload(tile));
    edit.finish().unwrap()
}

/// The updated mesh, and how many tiles were cut into cells for it.
fn update(old: &Mesh, scene: &Scene, settings: &Settings) -> (Mesh, usize) {
    let count = AtomicUsize::new(0);
    let (world, report) = (scene.to_world(), |_| _ = count.fetch_add(1, Ordering::Relaxed));
    let mesh = Baker::new(&world, settings).threads(1).keeping(old).on_progress(&report).run().unwrap();
    (mesh, count.into_inner())
}

#[test]
fn after_any_series_of_edits_tiles_and_answers_are_those_of_a_fresh_bake() {
    for seed in seeds(3) {
        let (mut rng, mut settings) = (Rng::new(seed), Settings::default());
        (settings.cell, settings.region) = (0.1, *rng.pick(&[16, 32, 90]));
        // Near the origin, where four clusters meet.
        let scene = if seed % 3 == 2 { suburb(seed, 45.0) } else { yard(seed) };
        let shift = (rng.in_square(12.0) - scene.slabs[0].centre).extend(0.0);
        let mut scene = scene.moved_to(Site { origin: shift, heading: 0.0 });
        let (first, queries) = (scene.clone(), QueryMix::new(&scene, 30));
        let all: Vec<_> = settings.tiles_reading([-90.0, -90.0, 90.0, 90.0]).collect();

        let mut mesh = Arc::new(scene.to_mesh(&settings));
        let (first_mesh, mut overlay) = (Arc::clone(&mesh), Overlay::new(Arc::clone(&mesh)));
        queries.populate(&first, &mut overlay);
        let mut unloaded = BTreeSet::new();
        for step in 0..8 {
            let (spot, chosen) = (spot_over(&first, &mut rng), 1 + rng.below(scene.slabs.len() as u32 - 1) as usize);
            let here = settings.tiles_reading([spot.x, spot.y, spot.x, spot.y].map(|it| it as f32)).next().unwrap();
            let mut touched = Vec::new();
            match rng.below(6) {
                0 | 1 => {
                    let size = [rng.within(0.3..25.0), rng.within(0.1..3.0)];
                    let heights = [spot.z - 1.2, spot.z - 1.0 + *rng.pick(&[0.0, 0.3, 2.5])];
                    scene.slabs.push(Slab::new(spot.truncate(), size, rng.heading(), heights));
                    touched.extend(scene.slabs.last());
                }
                2 => {
                    touched.push(scene.slabs[chosen]);
                    scene.slabs[chosen].centre += rng.in_square(6.0);
                    touched.push(scene.slabs[chosen]);
                }
                3 => touched.push(scene.slabs.swap_remove(chosen)),
                4 => _ = unloaded.insert(here),
                _ => _ = unloaded.pop_first(),
            }
            let mut load: Vec<_> = touched.iter().flat_map(|slab| tiles_under(slab, &settings)).collect();
            load.extend(all.iter().filter(|&&tile| mesh.tile(tile).is_none()));
            let unload: Vec<_> = unloaded.iter().copied().collect();
            mesh = Arc::new(with_tiles(&mesh, &scene, &load, &unload));

            let fresh = match unload[..] {
                [] => scene.to_mesh(&settings),
                _ => with_tiles(&Baker::new(&World::new(), &settings).run().unwrap(), &scene, &all, &unload),
            };
            assert!(mesh.to_bytes() == fresh.to_bytes(), "seed {seed}, step {step}");
            // This overlay has answered no query, so its caches are empty.
            let mut unused = Overlay::new(Arc::clone(&first_mesh));
            queries.populate(&first, &mut unused);
            unused.set_meshes(Arc::new(Mesh::from_bytes(&fresh.to_bytes()).unwrap()), BTreeMap::new()).unwrap();
            overlay.set_meshes(Arc::clone(&mesh), BTreeMap::new()).unwrap();
            let [edited, fresh] = [&overlay, &unused].map(|overlay| queries.run(overlay, &mut Scratch::new()));
            assert_eq!(edited, fresh, "seed {seed}, step {step}");
        }
        assert!(update(&mesh, &scene, &settings).0.to_bytes() == scene.to_mesh(&settings).to_bytes(), "seed {seed}");
    }
}

#[test]
fn an_update_cuts_only_the_tiles_whose_keys_changed_whatever_the_order() {
    let (mut scene, mut settings) = (suburb(1, 70.0), Settings::default());
    scene.faces = Scene::terrain(9, |place| 0.3 + place.x / 30.0).faces;
    let old = scene.to_mesh(&settings);
    let mut rng = Rng::new(1);
    rng.shuffle(&mut scene.slabs);
    rng.shuffle(&mut scene.faces);
    assert_eq!(update(&old, &scene, &settings).1, 0);

    let scene = scene.with_box(at(20, 20, 0), at(21, 21, 30));
    let (mesh, cut) = update(&old, &scene, &settings);
    assert!(cut == 1 && mesh.to_bytes() == scene.to_mesh(&settings).to_bytes(), "{cut}");

    settings.bounds = Some([-10.0, -60.0, 30.0, 30.0]);
    let (part, cut) = update(&mesh, &scene, &settings);
    assert!(cut == 0 && part.to_bytes() == scene.to_mesh(&settings).to_bytes(), "{cut}");
    settings.bounds = None;
    let (whole, cut) = update(&part, &scene, &settings);
    assert!(cut == 10 && whole.to_bytes() == mesh.to_bytes(), "{cut}");

    settings.step = 0.4;
    assert_eq!(update(&mesh, &scene, &settings).1, 16);
}

#[test]
fn a_mesh_of_another_bake_version_is_baked_anew_by_an_update_and_can_still_be_edited() {
    let (scene, settings) = (suburb(2, 30.0), Settings::default());
    let (fresh, mut bytes) = (scene.to_mesh(&settings), scene.to_mesh(&settings).to_bytes());
    let end = 120 + 16 * 4;
    bytes[88] += 1;
    let checksum = xxh3_64(&bytes[..end]);
    bytes[end..end + 8].copy_from_slice(&checksum.to_le_bytes());
    let other = Mesh::from_bytes(&bytes).unwrap();
    assert_eq!(update(&other, &scene, &settings).1, 4);
    assert!(BakedTile::from_bytes(&other.tile(tile(0, 0)).unwrap().to_bytes()).is_err());

    let edited = with_tiles(&other, &scene, &[tile(0, 0)], &[]);
    assert!(edited.to_bytes()[end + 8..] == fresh.to_bytes()[end + 8..]);
    assert_eq!(update(&edited, &scene, &settings).1, 4);
}

#[test]
fn a_rectangle_of_a_file_is_what_a_bake_of_that_rectangle_gives() {
    let (scene, folder, mut settings) = (suburb(3, 70.0), tempfile::tempdir().unwrap(), Settings::default());
    let (path, mut whole) = (folder.path().join("navmesh.db"), scene.to_mesh(&settings));
    std::fs::write(&path, whole.to_bytes()).unwrap();
    let area = [-20.0, -50.0, 30.0, 10.0];
    settings.bounds = Some(area);
    assert!(Mesh::open_area(&path, area).unwrap().to_bytes() == scene.to_mesh(&settings).to_bytes());
    for (area, complaint) in
        [([900.0, 0.0, 990.0, 1.0], "no tile lies between (900, 0)"), ([1.0, 0.0, 0.0, 1.0], "south-west")]
    {
        let error = Mesh::open_area(&path, area).unwrap_err();
        assert!(matches!(error, LoadError::Area(_)) && error.to_string().contains(complaint), "{error}");
    }

    let ends = [Point::new(0.0, -68.0, 0.0), Point::new(68.0, 68.0, 0.0)];
    whole.add_link(Link::new(ends[0], ends[1])).unwrap();
    std::fs::write(&path, whole.to_bytes()).unwrap();
    let (part, scratch) = (Mesh::open_area(&path, area).unwrap(), &mut Scratch::new());
    assert_eq!(part.links().len(), 1);
    assert!(!part.query(&Profile::default(), scratch).unwrap().reachable(ends[0], ends[1]).unwrap());
}

#[test]
fn an_island_is_kept_while_it_runs_into_a_tile_that_is_not_loaded() {
    // 4 square metres on each side of a tile's border. An island needs 10.24 to be kept.
    let raft = Scene::default().with_box(at(-2, 10, -1), at(2, 12, 0));
    let culled = raft.to_mesh(&Settings::default());
    assert!(culled.islands().is_empty());
    let half = with_tiles(&culled, &raft, &[], &[tile(0, 0)]);
    let [island] = &half.islands()[..] else { panic!("{:?}", half.islands()) };
    assert!(island.runs_on && (3.0..4.0).contains(&island.size), "{island:?}");
    assert!(half.tile(tile(0, 0)).is_none() && half.tile(tile(5, 5)).is_some());
    assert!(Mesh::from_bytes(&half.to_bytes()).unwrap().tile(tile(0, 0)).is_none());
    assert!(with_tiles(&half, &raft, &[tile(0, 0)], &[]).to_bytes() == culled.to_bytes());
}

#[test]
fn an_edit_revives_an_island_in_tiles_far_from_it() {
    let (pier, mut settings) = (Scene::default().with_box(at(1, 10, -1), at(190, 11, 0)), Settings::default());
    settings.region = 80;
    let culled = pier.to_mesh(&settings);
    let quay = pier.clone().with_box(at(170, 11, -1), at(190, 25, 0));
    let revived = with_tiles(&culled, &quay, &[tile(4, 0)], &[]);
    assert!(culled.islands().is_empty() && revived.islands()[0].min.x < 2.0);
    assert!(revived.to_bytes() == quay.to_mesh(&settings).to_bytes());
    assert!(with_tiles(&revived, &pier, &[tile(4, 0)], &[]).to_bytes() == culled.to_bytes());
}

#[test]
fn a_world_with_its_own_mesh_has_the_common_obstacles_and_links_on_its_own_ground() {
    let banks = Scene::default().with_box(at(0, 0, -1), at(10, 10, 0)).with_box(at(20, 0, -1), at(30, 10, 0));
    let common = Arc::new(banks.to_mesh(&Settings::default()));
    let bridged = banks.clone().with_box(at(10, 4, -1), at(20, 6, 0)).with_box(at(0, 20, 4), at(10, 30, 5));
    let own = Arc::new(with_tiles(&common, &bridged, &[tile(0, 0), tile(-1, 0)], &[]));
    let (west, east, deck) = (Point::new(2.0, 5.0, 1.0), Point::new(28.0, 5.0, 1.0), Point::new(5.0, 25.0, 6.0));
    let worlds_joining = |overlay: &Overlay, to| {
        [0, 7].map(|world| {
            let mut profile = Profile::default();
            profile.world = world;
            overlay.query(&profile, &mut Scratch::new()).unwrap().reachable(west, to).unwrap()
        })
    };

    let mut overlay = Overlay::new(Arc::clone(&common));
    let gate = Shape::Box { centre: Point::new(15.0, 5.0, 1.0), size: [1.0, 30.0, 2.0], heading: 0.0 };
    let gate = overlay.add_obstacle(gate, ALL_WORLDS).unwrap();
    assert_eq!(worlds_joining(&overlay, east), [false, false]);
    overlay.set_meshes(Arc::clone(&common), [(7, Arc::clone(&own))].into()).unwrap();
    assert_eq!(worlds_joining(&overlay, east), [false, false]);
    overlay.set_enabled(gate, false).unwrap();
    assert_eq!(worlds_joining(&overlay, east), [false, true]);

    let mut ladder = Link::new(west, deck);
    assert!(matches!(overlay.add_link(ladder), Err(EditError::NoGround { .. })));
    ladder.world = 7;
    let ladder = overlay.add_link(ladder).unwrap();
    for (worlds, is_there) in [(BTreeMap::new(), false), ([(7, Arc::clone(&own))].into(), true)] {
        overlay.set_meshes(Arc::clone(&common), worlds).unwrap();
        assert!(worlds_joining(&overlay, deck) == [false, is_there] && overlay.link(ladder).is_some());
    }

    let mut coarse = Settings::default();
    coarse.cell = 0.3;
    let coarse = Arc::new(bridged.to_mesh(&coarse));
    assert_eq!(overlay.set_meshes(common, [(7, Arc::clone(&coarse))].into()), Err(EditError::OtherSettings(7)));
    overlay.set_meshes(coarse, BTreeMap::new()).unwrap();
    assert_eq!([east, deck].map(|to| worlds_joining(&overlay, to)), [[true, true], [false, true]]);
    overlay.set_enabled(gate, true).unwrap();
    assert_eq!(worlds_joining(&overlay, east), [false, false]);
}

#[test]
fn a_tile_of_other_settings_is_refused_by_its_place() {
    let (scene, mut other) = (Scene::field(5, 5), Settings::default());
    other.slope = 30.0;
    let mesh = scene.to_mesh(&Settings::default());
    let mut edit = mesh.edit();
    edit.load(scene.to_mesh(&other).tile(tile(-1, 0)).unwrap());
    edit.unload(tile(i32::MAX, i32::MIN));
    let error = edit.finish().unwrap_err().to_string();
    assert!(error.contains("tile (-1, 0)") && error.contains("other settings"), "{error}");
}

#[test]
fn a_tile_that_was_changed_under_its_checksum_gives_an_error_or_a_sound_mesh() {
    let scene = Scene::field(6, 6).with([Slab::ramp(at(-4, 1, 0), at(3, 3, 1.5))]).with_box(at(1, 4, 0), at(2, 5, 2));
    let mesh = scene.to_mesh(&Settings::default());
    let (whole, mut outcomes) = (mesh.tile(tile(0, 0)).unwrap().to_bytes(), [0, 0]);
    assert!((0..whole.len()).all(|length| BakedTile::from_bytes(&whole[..length]).is_err()));
    for (place, flip) in (8..whole.len()).flat_map(|place| [(place, 0x01), (place, 0x14), (place, 0xa0)]) {
        let mut bytes = whole.clone();
        bytes[place] ^= flip;
        assert!(BakedTile::from_bytes(&bytes).is_err());
        let checksum = xxh3_64(&bytes[8..]);
        bytes[..8].copy_from_slice(&checksum.to_le_bytes());
        let mut edit = mesh.edit();
        BakedTile::from_bytes(&bytes).into_iter().for_each(|tile| edit.load(tile));
        let edited = edit.finish().map(|edited| Mesh::from_bytes(&edited.to_bytes()).unwrap());
        outcomes[usize::from(edited.is_ok())] += 1;
    }
    assert!(outcomes[0] > 0 && outcomes[1] > 0, "{outcomes:?}");
}
