//! The mesh in use and its overlay, from the first load through every rebake.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;
use std::time::Instant;

use a3dnav::{EditError, Id, Mesh, Overlay, Profile, Query, Scratch};

use super::edit::Edit;
use super::journal::{Journal, OverlaySnapshot};
use super::scratch;
use crate::cancellation::Cancellation;
use crate::loading::{LoadConfig, Loader, load_first_mesh};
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
pub struct LoadedMesh {
    /// The mesh as it was read from its file.
    pub base: Arc<Mesh>,
    /// Lies over the base mesh, or over the meshes of the last rebake.
    pub overlay: Overlay,
    /// The size of the default profile's search tables, measured before any script searched the base mesh.
    pub profile_bytes: usize,
}

/// Holds the mesh and overlay that queries run on, and the scratch for the queries on the server's thread.
pub struct ActiveMesh {
    /// Loads the mesh that the settings name, with its baked links. Dropped at the first rebake.
    initial: Option<Loader<LoadedMesh>>,
    /// The copy that scripts edit. It is set when the overlay is first needed, and from then on replaces `initial`.
    edited: Option<LoadedMesh>,
    /// Sees every change to the overlay.
    journal: Journal,
    scratch: Scratch,
    last_tick: Instant,
}

impl ActiveMesh {
    /// Returns at once, with the mesh still loading.
    pub fn start(file: PathSetting, config: LoadConfig) -> Self {
        let load = move |cancellation: &Cancellation| {
            let base = Arc::new(load_first_mesh(&file, config, cancellation)?);
            Some(LoadedMesh { overlay: Overlay::new(Arc::clone(&base)), profile_bytes: base.table_bytes(), base })
        };
        Self {
            initial: Some(Loader::start(load)),
            edited: None,
            journal: Journal::default(),
            scratch: Scratch::new(),
            last_tick: Instant::now(),
        }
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

    /// Returns the mesh, if there is one by now. Never waits.
    pub fn if_ready(&self) -> Option<&LoadedMesh> {
        if self.is_loading() { None } else { self.loaded() }
    }

    /// Returns the overlay, or `None` while the mesh is loading. Never waits.
    pub fn overlay_if_ready(&self) -> Result<Option<&Overlay>, NativeError> {
        if self.is_loading() { Ok(None) } else { self.overlay().map(Some) }
    }

    fn loaded(&self) -> Option<&LoadedMesh> {
        self.edited.as_ref().or_else(|| self.initial.as_ref()?.wait())
    }

    /// Whether there is a mesh. Waits for loading to end.
    pub fn is_loaded(&self) -> bool {
        self.base().is_some()
    }

    /// Returns the mesh as it was read from its file. Waits for loading to end.
    pub fn base(&self) -> Option<Arc<Mesh>> {
        self.loaded().map(|loaded| Arc::clone(&loaded.base))
    }

    /// Replaces the meshes, and keeps the scripts' obstacles, volumes and links.
    ///
    /// Also returns the values that fell out of use. Freeing them is slow, so the caller drops them on another thread.
    pub fn set_meshes(&mut self, meshes: MeshSet) -> (Result<(), EditError>, Box<dyn Send>) {
        let MeshSet { base, common, worlds } = meshes;
        let mut overlay = self.overlay().map_or_else(|_| Overlay::new(Arc::clone(&common)), |overlay| overlay.clone());
        let same_base = self.loaded().filter(|loaded| Arc::ptr_eq(&loaded.base, &base));
        let profile_bytes = same_base.map_or_else(|| base.table_bytes(), |loaded| loaded.profile_bytes);
        self.journal.interrupt();
        match overlay.set_meshes(common, worlds) {
            Ok(()) => {
                let previous = self.edited.replace(LoadedMesh { base, overlay, profile_bytes });
                (Ok(()), Box::new((previous, self.initial.take())))
            }
            Err(error) => (Err(error), Box::new(base)),
        }
    }

    pub fn scratch(&mut self) -> &mut Scratch {
        &mut self.scratch
    }

    pub fn reset_scratch(&mut self) {
        self.scratch = Scratch::new();
    }

    /// Waits for loading to end.
    pub fn overlay(&self) -> Result<&Overlay, NativeError> {
        self.loaded().map(|loaded| &loaded.overlay).ok_or(NativeError::NoMesh)
    }

    /// Returns the overlay as it is now, for a search that will wait in a queue. Waits for loading to end.
    pub fn snapshot(&mut self) -> Result<OverlaySnapshot, NativeError> {
        let overlay = self.overlay()?.clone();
        Ok(self.journal.snapshot(overlay))
    }

    /// Applies an edit, and returns the id of its item. Waits for loading to end.
    pub fn edit(&mut self, edit: Edit) -> Result<Id, NativeError> {
        let id = edit.apply(self.overlay_mut()?)?;
        self.journal.record(edit);
        Ok(id)
    }

    /// Chooses the layer of the next obstacles and volumes. No answer depends on layers, so the journal is not told.
    pub fn set_layer(&mut self, layer: u8) -> Result<(), NativeError> {
        self.overlay_mut().map(|overlay| overlay.set_layer(layer))
    }

    /// Removes the obstacles and volumes of a layer. Returns the old overlay, which may be slow to free.
    pub fn remove_layer(&mut self, layer: u8) -> Result<Overlay, NativeError> {
        self.journal.interrupt();
        let overlay = self.overlay_mut()?;
        let old = overlay.clone();
        overlay.remove_layer(layer);
        Ok(old)
    }

    /// Removes every item but these and the baked links. Returns the old overlay, which may be slow to free.
    pub fn keep_only(&mut self, ids: impl IntoIterator<Item = Id>) -> Result<Overlay, NativeError> {
        self.journal.interrupt();
        let overlay = self.overlay_mut()?;
        Ok(mem::replace(overlay, overlay.with_only(ids)))
    }

    fn overlay_mut(&mut self) -> Result<&mut Overlay, NativeError> {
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
