//! The mesh with what scripts have laid over it, and who walks there.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;
use std::time::Instant;

use a3dnav::{EditError, Mesh, Overlay, Profile, Query, Scratch};

use crate::loader::{Loader, load_mesh};
use crate::mistake::Mistake;
use crate::scratch;
use crate::settings::PathSetting;

/// A profile as it was at some call, and the virtual world of that call.
#[derive(Clone, Default)]
pub struct Walker {
    /// Shared with the script's profile until that is changed, so that a route does not pay for a copy.
    pub shared: Arc<Profile>,
    pub world: i32,
}

impl Walker {
    pub fn profile(&self) -> Profile {
        let mut profile = Profile::clone(&self.shared);
        profile.world = self.world;
        profile
    }
}

/// What a rebake gives.
pub struct Meshes {
    /// As it was loaded.
    pub base: Arc<Mesh>,
    /// With the objects of every virtual world.
    pub common: Arc<Mesh>,
    /// Of the virtual worlds that differ from that.
    pub worlds: BTreeMap<i32, Arc<Mesh>>,
}

/// A mesh as it was loaded, and what lies over it.
type Ground = (Arc<Mesh>, Overlay);

/// Answers the queries made on the server's thread.
pub struct Navigator {
    /// The server's first mesh and its own links, until the first rebake.
    first: Option<Loader<Ground>>,
    /// That with the scripts' edits, from when it is first needed.
    edited: Option<Ground>,
    scratch: Scratch,
    last_tick: Instant,
}

impl Navigator {
    /// Returns at once, with the mesh still loading.
    pub fn start(file: PathSetting, area: Option<[f32; 4]>) -> Self {
        let load = move || load_mesh(&file, area).map(Arc::new).map(|mesh| (Arc::clone(&mesh), Overlay::new(mesh)));
        Self { first: Some(Loader::start(load)), edited: None, scratch: Scratch::new(), last_tick: Instant::now() }
    }

    pub fn tick(&mut self) {
        self.first.iter_mut().for_each(Loader::join_if_finished);
        // The time between ticks bounds that of the searches in it, and no native need read the clock.
        let now = Instant::now();
        scratch::release_if_long(&mut self.scratch, now - mem::replace(&mut self.last_tick, now));
    }

    /// Whether loading has ended, well or not.
    pub fn is_ready(&self) -> bool {
        self.first.as_ref().is_none_or(Loader::is_done)
    }

    /// Waits for loading to end.
    pub fn has_mesh(&self) -> bool {
        self.base().is_some()
    }

    /// The mesh as it was loaded. Waits for loading to end.
    pub fn base(&self) -> Option<Arc<Mesh>> {
        self.edited.as_ref().or_else(|| self.first.as_ref()?.wait()).map(|(base, _)| Arc::clone(base))
    }

    /// Puts meshes under the scripts' obstacles, volumes and links. Also gives what is no longer needed, for another
    /// thread to drop.
    pub fn set_meshes(&mut self, meshes: Meshes) -> (Result<(), EditError>, Box<dyn Send>) {
        let Meshes { base, common, worlds } = meshes;
        let mut overlay = self.overlay().map_or_else(|_| Overlay::new(Arc::clone(&common)), |overlay| overlay.clone());
        match overlay.set_meshes(common, worlds) {
            Ok(()) => (Ok(()), Box::new((self.edited.replace((base, overlay)), self.first.take()))),
            Err(error) => (Err(error), Box::new(base)),
        }
    }

    pub fn scratch(&mut self) -> &mut Scratch {
        &mut self.scratch
    }

    /// For after a panic, which may have left a search half done.
    pub fn discard_scratch(&mut self) {
        self.scratch = Scratch::new();
    }

    /// Waits for loading to end.
    pub fn overlay(&mut self) -> Result<&mut Overlay, Mistake> {
        if self.edited.is_none() {
            self.edited = self.first.as_ref().and_then(Loader::wait).cloned();
        }
        self.edited.as_mut().map(|(_, overlay)| overlay).ok_or(Mistake::NoMesh)
    }

    /// Waits for loading to end, and checks the profile against the mesh.
    pub fn query(&mut self, profile: &Profile) -> Result<Query<'_>, Mistake> {
        let (_, overlay) = self.edited.as_ref().or_else(|| self.first.as_ref()?.wait()).ok_or(Mistake::NoMesh)?;
        Ok(overlay.query(profile, &mut self.scratch)?)
    }
}
