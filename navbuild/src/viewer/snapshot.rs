//! One version of the mesh and of the saved state, with all that depends on them.

use std::sync::{Arc, OnceLock};

use a3dnav::{ALL_WORLDS, Mesh};
use a3dnav_diagnosis::Scene;
use parking_lot::Mutex;

use super::collision::Collision;
use super::crowds::Crowds;
use super::moves::MoveRibbons;
use super::survey::Survey;
use crate::language::{Interpreter, Profiles};

/// The surveys of this many meshes are kept. A state may have thousands of virtual worlds with meshes of their own.
const MAX_SURVEYS: usize = 4;

/// What is read from the files.
pub struct Contents {
    pub scene: Scene,
    pub profiles: Profiles,
    pub collision: Option<Collision>,
}

pub struct Snapshot {
    /// Counts the successful loads.
    pub version: u32,
    pub contents: Contents,
    /// By [`Snapshot::ground_world`], the most recently used last.
    surveys: Mutex<Vec<(i32, Arc<Surveys>)>>,
    pub crowds: Crowds,
}

/// What is worked out from one mesh, when it is first needed.
#[derive(Default)]
struct Surveys {
    polygons: OnceLock<Survey>,
    moves: OnceLock<MoveRibbons>,
}

/// The mesh of one virtual world.
pub struct WorldGround<'a> {
    pub mesh: &'a Mesh,
    surveys: Arc<Surveys>,
}

impl WorldGround<'_> {
    pub fn survey(&self) -> &Survey {
        self.surveys.polygons.get_or_init(|| Survey::of(self.mesh))
    }

    pub fn moves(&self) -> &MoveRibbons {
        self.surveys.moves.get_or_init(|| MoveRibbons::of(self.mesh))
    }
}

impl Snapshot {
    pub fn new(version: u32, contents: Contents) -> Arc<Self> {
        Arc::new(Self { version, contents, surveys: Mutex::default(), crowds: Crowds::default() })
    }

    /// The virtual world itself if it has a mesh of its own, and otherwise [`ALL_WORLDS`].
    pub fn ground_world(&self, world: i32) -> i32 {
        let overlay = &self.contents.scene.overlay;
        if std::ptr::eq(overlay.mesh_of(world), overlay.mesh()) { ALL_WORLDS } else { world }
    }

    pub fn ground(&self, world: i32) -> WorldGround<'_> {
        let (world, mut kept) = (self.ground_world(world), self.surveys.lock());
        let surveys = kept.extract_if(.., |entry| entry.0 == world).next().map(|entry| entry.1).unwrap_or_default();
        kept.push((world, Arc::clone(&surveys)));
        if kept.len() > MAX_SURVEYS {
            kept.remove(0);
        }
        WorldGround { mesh: self.contents.scene.overlay.mesh_of(world), surveys }
    }

    pub fn interpreter(&self) -> Interpreter {
        Interpreter::new(self.contents.scene.clone(), self.contents.profiles.clone())
    }
}
