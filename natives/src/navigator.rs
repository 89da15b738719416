//! The mesh with what scripts have laid over it, and who walks there.

use std::sync::Arc;

use a3dnav::{Overlay, Profile, Query, Scratch};

use crate::loader::{Loader, load_mesh};
use crate::mistake::Mistake;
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

/// Answers the queries made on the server's thread.
pub struct Navigator {
    /// The mesh and its own links.
    baked: Loader<Overlay>,
    /// That with the scripts' edits, from when it is first needed.
    edited: Option<Overlay>,
    scratch: Scratch,
}

impl Navigator {
    /// Returns at once, with the mesh still loading.
    pub fn start(file: PathSetting) -> Self {
        Self { baked: Loader::start(move || load_mesh(&file).map(Overlay::new)), edited: None, scratch: Scratch::new() }
    }

    pub fn tick(&mut self) {
        self.baked.join_if_finished();
    }

    /// Waits for loading to end.
    pub fn has_mesh(&self) -> bool {
        self.baked.wait().is_some()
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
        let baked = self.baked.wait().ok_or(Mistake::NoMesh)?;
        Ok(self.edited.get_or_insert_with(|| baked.clone()))
    }

    /// Waits for loading to end, and checks the profile against the mesh.
    pub fn query(&mut self, profile: &Profile) -> Result<Query<'_>, Mistake> {
        let overlay = self.edited.as_ref().or_else(|| self.baked.wait()).ok_or(Mistake::NoMesh)?;
        Ok(overlay.query(profile, &mut self.scratch)?)
    }
}
