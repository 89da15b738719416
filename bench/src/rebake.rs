//! What one moved crate costs: in a running server, beside Recast's rebuild of that tile, and with `--update`.

use std::collections::BTreeSet;
use std::sync::Arc;

use a3dnav::scenery::{Collision, Object, Prop, Scenery, Stage, Template, around_both};
use a3dnav::{Baker, Database, DatabaseOptions, Mesh, Point, Pose};
use anyhow::{Result, ensure};

use crate::measure::{Timing, fastest};
use crate::peer::{Partition, Recast, Soup};
use crate::report::Table;
use crate::scene::Scene;

const CRATE: Object = Object { model: -1000, position: Point::new(0.0, 0.0, 0.0), angles: [0.0, 0.0, 30.0] };
/// About a place that is a metre above the ground.
const CORNERS: [[f32; 3]; 2] = [[-0.6, -0.6, -1.0], [0.6, 0.6, 0.2]];
const PLACES: usize = 100;

fn collision() -> Collision {
    Collision { boxes: vec![(CORNERS, 0)], ..Collision::default() }
}

/// As the plugin does it: lays out the collision near the tiles that the crate leaves and enters, bakes them, and
/// finishes the edit.
fn rebake(mesh: &Mesh, scenery: &Scenery, stage: &mut Stage, [before, after]: [&Prop; 2]) -> Result<Mesh> {
    let settings = mesh.settings();
    let tiles: BTreeSet<_> = [before, after].iter().flat_map(|prop| settings.tiles_reading(prop.footprint)).collect();
    let read = tiles.iter().map(|&tile| settings.read_by(tile)).fold(after.footprint, around_both);
    scenery.lay(stage, scenery.removed(), read)?;
    stage.add(after)?;
    let mut edit = mesh.edit();
    for tile in Baker::new(stage.world(), settings).threads(1).tiles(&Vec::from_iter(tiles))? {
        edit.load(tile);
    }
    Ok(edit.finish()?)
}

/// Only a database can be rebaked in a server, so any other scene is passed over.
pub fn measure_tiles(scene: &Scene, mesh: &Mesh, spots: &[Point], rounds: usize) -> Result<()> {
    let bytes = std::fs::read(&scene.file).unwrap_or_default();
    if !Database::has_signature(&bytes) {
        return Ok(());
    }
    let scenery = Scenery::new(Some(Arc::new(Database::from_bytes(bytes)?)), DatabaseOptions::default());
    let (template, soup) = (Template::custom(collision())?, Soup::new(&scene.world, false));
    let (recast, stage) = (Recast::new(&soup, Partition::Layers)?, &mut Stage::default());
    let settings = mesh.settings();
    let is_on_one_tile =
        |spot: &&Point| settings.tiles_reading([spot.x - 2.0, spot.y - 2.0, spot.x + 2.0, spot.y + 2.0]).count() == 1;

    let mut times: [Vec<f64>; 3] = Default::default();
    for &spot in spots.iter().filter(is_on_one_tile).take(PLACES) {
        let at =
            |east| scenery.prop(Object { position: Point { x: spot.x + east, ..spot }, ..CRATE }, template.clone());
        let [Ok(before), Ok(after)] = [-0.5, 0.5].map(at) else { continue };
        let mesh = rebake(mesh, &scenery, stage, [&before; 2])?;
        times[0].push(fastest(rounds, || rebake(&mesh, &scenery, stage, [&before, &after]))?);
        times[1].push(fastest(rounds, || recast.tile(Recast::coord(spot)))?);
        times[2].push(fastest(1, || {
            mesh.catch_up();
            Ok(())
        })?);
    }
    ensure!(!times[0].is_empty(), "no place was found for a crate");
    let [ours, theirs, catching_up] = times.map(Timing::of);
    let mut table = Table::of_timings("One moved crate", ["a3dnav", "Recast's tile"]);
    table.timings("Rebake, restitch, islands and reachability", [ours, theirs]);
    table.timings("Catching up on long paths afterwards", [catching_up, theirs]);
    Ok(())
}

/// From the input file and the old mesh's bytes to the new mesh's, on one thread.
pub fn measure_update(scene: &Scene, mesh: &Mesh, spot: Point) -> Result<()> {
    let (old, mut files) = (mesh.to_bytes(), Vec::new());
    let mut bake = |is_update: bool| {
        fastest(1, || {
            let mut world = Scene::read(&scene.file)?.world;
            let model = world.add_model(collision().to_model())?;
            world.place(model, Pose::with_angles(spot, CRATE.angles))?;
            let old = is_update.then(|| Mesh::from_bytes(&old)).transpose()?;
            files.push(
                old.iter().fold(Baker::new(&world, mesh.settings()).threads(1), Baker::keeping).run()?.to_bytes(),
            );
            Ok(())
        })
    };
    let seconds = [bake(true)?, bake(false)?];
    ensure!(files[0] == files[1], "the update differs from a fresh bake");
    Table::new(&["One added crate", "Update", "Full bake", "Ratio"])
        .pair("Processor seconds, reading included", seconds);
    Ok(())
}
