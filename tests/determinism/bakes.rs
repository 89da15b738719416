//! Whole bakes, a mix of the basic queries on each, and the steps of flow fields.

use a3dnav::{Area, Field, Overlay, Profile, Scratch, Settings};
use xxhash_rust::xxh3::xxh3_64;

use crate::support::random_scenes::{causeways, spot_over, suburb, yard};
use crate::support::{QueryMix, Rng, Scene, Site, Slab, at, to_point};

/// A scene's name, then hashes of its triangles, of its baked file, and of the answers to its queries.
/// If the first hash moves, the fault is in how the scene is built or placed, and not in the bake.
const PINS: [(&str, u64, u64, u64); 6] = [
    ("yard", 0xcd241fdac983f82b, 0xa75a77c16afcc50a, 0xae2f21fa44267a18),
    ("another yard", 0x3d705c2730d31066, 0xc6d38b94f07d91ba, 0x0600d3724caefa69),
    ("coarse yard", 0x9d777b8d117e579a, 0xe81329df4a9cb174, 0x26d7325221a22005),
    ("far suburb", 0xbac13eb4bd6db636, 0xd2750062ccbc0345, 0x1d7780eee09e48de),
    ("shore", 0x88af38ed268544cc, 0x656e3cf6711baa1a, 0x3f6d48096b3db5a2),
    ("causeways", 0xa5bf8cb94cdae16a, 0x67b3e6647e02b8e4, 0x862641dc96aaa329),
];

fn cases() -> [(&'static str, Scene, Settings); 6] {
    let mut coarse = Settings::default();
    (coarse.cell, coarse.slope, coarse.max_radius, coarse.detail_error) = (0.3, 38.0, 2.0, 0.25);
    let far = Site { origin: at(-19_700.3, 18_222.7, 1011.4), heading: 17.0 };
    let hills = Scene::terrain(22, |place| 1.7 * libm::sin(place.x / 5.0) * libm::cos(place.y / 4.0) + place.x / 9.0);
    // Query points are drawn over slabs, so a ramp under the hills puts those points near the surface.
    let mut shore =
        hills.with_water(at(-30, -30, 0), at(30, 30, 0)).with([Slab::ramp(at(-22, -22, -4.5), at(22, 22, 0.5))]);
    shore.spheres.push((at(8, 3, 1), 3.2));
    [
        ("yard", yard(11), Settings::default()),
        ("another yard", yard(12), Settings::default()),
        ("coarse yard", yard(13), coarse),
        ("far suburb", suburb(4, 70.0).moved_to(far), Settings::default()),
        ("shore", shore, Settings::default()),
        ("causeways", causeways(3), Settings::default()),
    ]
}

#[test]
fn bakes_and_answers_have_their_pinned_hashes() {
    let found = cases().map(|(name, scene, settings)| {
        let (world, mesh) = (scene.to_world(), scene.to_mesh(&settings));
        let values = world.triangles().flat_map(|(corners, _)| corners).flat_map(<[f32; 3]>::from);
        let triangles: Vec<_> = values.flat_map(f32::to_le_bytes).collect();
        let (file, mut overlay, queries) = (mesh.to_bytes(), Overlay::new(mesh), QueryMix::new(&scene, 200));
        queries.populate(&scene, &mut overlay);
        (name, xxh3_64(&triangles), xxh3_64(&file), queries.run(&overlay, &mut Scratch::new()))
    });
    let rows = found
        .map(|(name, scene, file, answers)| format!("    ({name:?}, {scene:#018x}, {file:#018x}, {answers:#018x}),"));
    assert!(found == PINS, "the hashes are now:\n{}", rows.join("\n"));
}

/// The hash of the steps of three kinds of walker, in a yard with obstacles, volumes and links.
const STEPS: u64 = 0xe84418af217065a1;

#[test]
fn the_steps_of_fields_have_their_pinned_hash() {
    let (scene, mut rng, scratch, mut steps) = (yard(11), Rng::new(97), &mut Scratch::new(), String::new());
    let mut overlay = Overlay::new(scene.to_mesh(&Settings::default()));
    QueryMix::new(&scene, 0).populate(&scene, &mut overlay);
    for (radius, cost, is_avoided) in [(0.35, 1.0, false), (0.2, 2.5, false), (0.7, 1.0, true)] {
        let mut profile = Profile::default();
        (profile.radius, profile.world) = (radius, 1);
        profile.areas.set_cost(Area::GRASS, cost).unwrap();
        profile.areas.set_avoided(Area::SAND, is_avoided);
        let spots = [(); 200].map(|()| to_point(spot_over(&scene, &mut rng)));
        let field = Field::new(&overlay, &profile, &spots[..5], 60.0, scratch).unwrap();
        // The `Debug` text of a float determines all of its bits.
        steps.extend(spots.map(|spot| format!("{:?}", field.step(spot, 4.0, scratch))));
    }
    let found = xxh3_64(steps.as_bytes());
    assert!(found == STEPS, "the hash is now {found:#018x}");
}
