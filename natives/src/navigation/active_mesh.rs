//! The mesh in use and its overlay, from the first load through every rebake.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;
use std::time::Instant;

use a3dnav::{EditError, Mesh, Overlay, Profile, Query, Scratch};

use super::scratch;
use crate::loading::{Loader, load_first_mesh};
use crate::script::NativeError;
use crate::settings::PathSetting;

/// The meshes of all virtual worlds, as a rebake produces them.
pub struct MeshSet {
    /// The mesh as it was read from its file.
    pub base: Arc<Mesh>,
    /// The base mesh with the removals, and with the objects that are in every virtual world.
    pub common: Arc<Mesh>,
    /// The meshes of the virtual worlds that differ from the common mesh.
    pub worlds: BTreeMap<i32, Arc<Mesh>>,
}

#[derive(Clone)]
struct LoadedMesh {
    /// The mesh as it was read from its file.
    base: Arc<Mesh>,
    /// Lies over the base mesh, or over the meshes of the last rebake.
    overlay: Overlay,
}

/// Holds the mesh and overlay that queries run on, and the scratch for the queries on the server's thread.
pub struct ActiveMesh {
    /// Loads the mesh that the settings name, with its baked links. Dropped at the first rebake.
    initial: Option<Loader<LoadedMesh>>,
    /// The copy that scripts edit. It is set when the overlay is first needed, and from then on replaces `initial`.
    edited: Option<LoadedMesh>,
    scratch: Scratch,
    last_tick: Instant,
}

impl ActiveMesh {
    /// Returns at once, with the mesh still loading.
    pub fn start(file: PathSetting, area: Option<[f32; 4]>) -> Self {
        let load = move || {
            let base = Arc::new(load_first_mesh(&file, area)?);
            Some(LoadedMesh { overlay: Overlay::new(Arc::clone(&base)), base })
        };
        Self { initial: Some(Loader::start(load)), edited: None, scratch: Scratch::new(), last_tick: Instant::now() }
    }

    /// Frees the loader's thread once it has ended, and the scratch after a long search.
    pub fn tick(&mut self) {
        self.initial.iter_mut().for_each(Loader::join_if_finished);
        // No search since the last tick took longer than the time since that tick, so natives need not read the clock.
        let now = Instant::now();
        scratch::release_if_long(&mut self.scratch, now - mem::replace(&mut self.last_tick, now));
    }

    /// Whether the first load is still running. Never waits.
    pub fn is_loading(&self) -> bool {
        self.initial.as_ref().is_some_and(|loader| !loader.is_done())
    }

    /// Whether there is a mesh. Waits for loading to end.
    pub fn is_loaded(&self) -> bool {
        self.base().is_some()
    }

    /// Returns the mesh as it was read from its file. Waits for loading to end.
    pub fn base(&self) -> Option<Arc<Mesh>> {
        self.edited.as_ref().or_else(|| self.initial.as_ref()?.wait()).map(|loaded| Arc::clone(&loaded.base))
    }

    /// Replaces the meshes, and keeps the scripts' obstacles, volumes and links.
    ///
    /// Also returns the values that fell out of use. Freeing them is slow, so the caller drops them on another thread.
    pub fn set_meshes(&mut self, meshes: MeshSet) -> (Result<(), EditError>, Box<dyn Send>) {
        let MeshSet { base, common, worlds } = meshes;
        let mut overlay = self.overlay().map_or_else(|_| Overlay::new(Arc::clone(&common)), |overlay| overlay.clone());
        match overlay.set_meshes(common, worlds) {
            Ok(()) => (Ok(()), Box::new((self.edited.replace(LoadedMesh { base, overlay }), self.initial.take()))),
            Err(error) => (Err(error), Box::new(base)),
        }
    }

    pub fn scratch(&mut self) -> &mut Scratch {
        &mut self.scratch
    }

    pub fn reset_scratch(&mut self) {
        self.scratch = Scratch::new();
    }

    /// Returns the overlay for editing. Waits for loading to end.
    pub fn overlay(&mut self) -> Result<&mut Overlay, NativeError> {
        if self.edited.is_none() {
            self.edited = self.initial.as_ref().and_then(Loader::wait).cloned();
        }
        self.edited.as_mut().map(|loaded| &mut loaded.overlay).ok_or(NativeError::NoMesh)
    }

    /// Starts a query, which fails if the profile does not suit the mesh. Waits for loading to end.
    pub fn query(&mut self, profile: &Profile) -> Result<Query<'_>, NativeError> {
        let loaded = self.edited.as_ref().or_else(|| self.initial.as_ref()?.wait()).ok_or(NativeError::NoMesh)?;
        Ok(loaded.overlay.query(profile, &mut self.scratch)?)
    }
}
