//! Meshes whose tiles have been rebaked or unloaded, and what a mesh reports of itself.

use std::collections::BTreeMap;
use std::sync::Arc;

use a3dnav::{Baker, Link, Overlay, Scratch, Settings};

use crate::support::random_scenes::{spot_over, yard};
use crate::support::{QueryMix, Rng, Site, Slab, to_point};
use crate::transcript::Transcript;

#[test]
fn edited_meshes_and_their_answers_have_their_pinned_hashes() {
    let (rng, settings, mut transcript) = (&mut Rng::new(20), Settings::default(), Transcript::default());
    // At the origin, where four tiles and four clusters meet.
    let scene = yard(14);
    let mut scene = scene.moved_to(Site { origin: -scene.slabs[0].centre.extend(scene.slabs[0].top[0]), heading: 0.0 });
    let mut mesh = scene.to_mesh(&settings);
    while mesh.links().len() < 3 {
        _ = mesh.add_link(Link::new(to_point(spot_over(&scene, rng)), to_point(spot_over(&scene, rng))));
    }
    let (mut mesh, queries) = (Arc::new(mesh), QueryMix::new(&scene, 40));
    let mut overlay = Overlay::new(Arc::clone(&mesh));
    queries.populate(&scene, &mut overlay);
    let mut last_answers = queries.run(&overlay, &mut Scratch::new());
    for step in 0..6 {
        let spot = spot_over(&scene, rng);
        scene.slabs.push(Slab::new(spot.truncate(), [9.0, 1.0], rng.heading(), [spot.z - 1.2, spot.z + 1.5]));
        let around = [spot.x - 5.0, spot.y - 5.0, spot.x + 5.0, spot.y + 5.0].map(|it| it as f32);
        let (touched, mut edit): (Vec<_>, _) = (settings.tiles_reading(around).collect(), mesh.edit());
        for tile in Baker::new(&scene.to_world(), &settings).threads(1).tiles(&touched).unwrap() {
            transcript.record("tile keys", (tile.coord().column, tile.coord().row, tile.key()));
            transcript.record_bytes("tiles", &tile.to_bytes());
            edit.load(tile);
        }
        if step >= 3 {
            edit.unload(touched[0]);
        }
        let edited = Arc::new(edit.finish().unwrap());
        // World 0 keeps the mesh from before this edit.
        overlay.set_meshes(Arc::clone(&edited), BTreeMap::from([(0, mesh)])).unwrap();
        mesh = edited;
        let answers = queries.run(&overlay, &mut Scratch::new());
        transcript.record_bytes("files", &mesh.to_bytes());
        transcript.record("answers", answers);
        transcript.record_views(&mesh);
        transcript.count("other answers", answers != std::mem::replace(&mut last_answers, answers));
        transcript.count("ground that runs into an unloaded tile", mesh.islands().iter().any(|it| it.runs_on));
    }
    transcript.check(&[
        ("answers", 0xb74554b4d7ecdfea),
        ("files", 0xdf9dbab482bd5c81),
        ("islands", 0x55c320bb28450c23),
        ("polygons", 0x9a2c3ef11ab396e2),
        ("statistics", 0xab4109346619b7c3),
        ("territories", 0x0adcaafa0413310d),
        ("tile keys", 0x366e4a394322f2e8),
        ("tiles", 0xf8ed3c4e1476d78e),
    ]);
}
