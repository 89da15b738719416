//! The collision that a mesh was baked from, sorted into chunks.

use std::path::Path;
use std::sync::Arc;

use a3dnav::scenery::{EVERYWHERE, Scenery, Stage};
use a3dnav::{Database, Point, World};
use a3dnav_diagnosis::Scene;
use anyhow::{Context, Result, ensure};
use navbuild::input::{self, Input, Options, Up, files};

use super::bounds::Bounds;
use super::chunk::ChunkedFaces;
use crate::live_scenery::LiveScenery;

/// The most triangles, at 40 bytes each. A small file can place its models often enough to fill any memory.
const MAX_TRIANGLES: usize = 20_000_000;

/// A vertex's tag.
#[derive(Clone, Copy)]
pub enum Surface {
    Steep = 0,
    /// Faces upwards, so that the mesh may lie on it.
    Floor = 1,
    Water = 2,
}

pub struct Collision(pub ChunkedFaces<([Point; 3], Surface)>);

impl Collision {
    pub fn read(path: &Path, up: Option<Up>, scene: &Scene) -> Result<Self> {
        let world = world_as_baked(path, up, scene)?;
        let solid = world.triangles().map(|(corners, _)| (corners, surface_of(corners)));
        let all = solid.chain(world.water().iter().map(|&corners| (corners, Surface::Water)));
        let mut chunked = ChunkedFaces::default();
        for (count, triangle) in all.enumerate() {
            ensure!(count < MAX_TRIANGLES, "{} has more than {MAX_TRIANGLES} triangles to show", path.display());
            chunked.add(Bounds::around(triangle.0), triangle);
        }
        Ok(Self(chunked))
    }

    pub fn encode(&self, wanted: &[usize]) -> Result<Vec<u8>> {
        self.0.encode(wanted, |&(corners, surface), geometry| {
            let vertices = corners.map(|corner| geometry.add_vertex(corner, surface as u32));
            geometry.triangles.extend(vertices);
        })
    }
}

/// Reads an input. A mesh of the game's collision knows the maps, removals and options of its bake, and they are applied.
/// So are a saved state's removals, and its objects of every virtual world.
fn world_as_baked(path: &Path, up: Option<Up>, scene: &Scene) -> Result<World> {
    let mesh = &scene.base;
    let options = Options { up, wants_world_db: true, ..Options::default() };
    let database = if mesh.origin().is_empty() {
        None
    } else if path.is_dir() {
        Input::open(path, &options)?.world_db.map(Database::from_bytes).transpose()?
    } else {
        files::read(path, |bytes| {
            Ok(Database::has_signature(bytes).then(|| Database::from_bytes(bytes)).transpose()?)
        })?
    };
    let Some(database) = database else { return input::read(path, &options) };
    let lay = || {
        let (scenery, mut stage) = (Scenery::from_origin(Arc::new(database), mesh.origin())?, Stage::default());
        let live = LiveScenery::new(&scenery, &scene.mapping);
        scenery.lay(&mut stage, &live.removed, EVERYWHERE)?;
        live.still.values().flatten().try_for_each(|prop| stage.add(prop))?;
        anyhow::Ok(stage.into_world())
    };
    lay().with_context(|| format!("cannot lay the mesh's mapping over {}", path.display()))
}

fn surface_of([a, b, c]: [Point; 3]) -> Surface {
    let ([ux, uy, uz], [vx, vy, vz]) = ([b.x - a.x, b.y - a.y, b.z - a.z], [c.x - a.x, c.y - a.y, c.z - a.z]);
    let [x, y, z] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
    // Up to 60 degrees from level, whichever way the face is wound.
    if 3.0 * z * z >= x * x + y * y { Surface::Floor } else { Surface::Steep }
}
