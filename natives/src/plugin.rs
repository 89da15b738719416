//! Everything that lasts from `Load` to `Unload`.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use a3dnav::{Mesh, Profile, Query, Scratch};

use crate::abi::ScriptId;
use crate::handles::Handles;
use crate::installation;
use crate::loader::{Loader, load_mesh};
use crate::mistake::{Mistake, MistakeLog};
use crate::paths::Paths;
use crate::route::Routes;
use crate::settings::Settings;

const MAX_PROFILES: usize = 10_000;

pub struct Plugin {
    pub navigator: Navigator,
    pub paths: Paths,
    pub routes: Routes,
    pub profiles: Handles<Profile>,
    scripts: BTreeMap<ScriptId, Script>,
}

/// The mesh, and the working memory of the queries made on the server's thread.
pub struct Navigator {
    mesh: Loader<Mesh>,
    scratch: Scratch,
}

/// What belongs to one script besides its handles.
pub struct Script {
    pub mistakes: MistakeLog,
    /// The seed of its next random point. Each script has its own, so that one does not disturb another's series.
    pub seed: u64,
}

impl Plugin {
    /// Returns at once, with the mesh still loading.
    pub fn start() -> Self {
        installation::warn_of_3dandreas();
        let settings = Settings::of_this_server();
        let file = settings.path("3dandreas.navmesh", "scriptfiles/3dandreas/navmesh.db");
        Self {
            navigator: Navigator { mesh: Loader::start(move || load_mesh(&file)), scratch: Scratch::new() },
            // The .cadb that 3DAndreas falls back on has no paths.
            paths: Paths::new(settings.path("3dandreas.database", "scriptfiles/3dandreas/world.db")),
            routes: Routes::new(),
            profiles: Handles::new("walk profiles", MAX_PROFILES),
            scripts: BTreeMap::new(),
        }
    }

    pub fn tick(&mut self) {
        self.navigator.mesh.join_if_finished();
    }

    /// Made on first use, because other plugins call natives through machines that never pass `AmxLoad`.
    pub fn script(&mut self, id: ScriptId) -> &mut Script {
        let new = || Script { mistakes: MistakeLog::default(), seed: RandomState::new().hash_one(()) };
        self.scripts.entry(id).or_insert_with(new)
    }

    pub fn forget_script(&mut self, id: ScriptId) {
        self.scripts.remove(&id);
        self.routes.remove_owned_by(id);
        self.profiles.remove_owned_by(id, drop);
    }
}

impl Navigator {
    /// Waits for loading to end.
    pub fn has_mesh(&self) -> bool {
        self.mesh.wait().is_some()
    }

    /// For after a panic, which may have left a search half done.
    pub fn discard_scratch(&mut self) {
        self.scratch = Scratch::new();
    }

    /// Waits for loading to end, and checks the profile against the mesh.
    pub fn query(&mut self, profile: &Profile) -> Result<Query<'_>, Mistake> {
        Ok(self.mesh.wait().ok_or(Mistake::NoMesh)?.query(profile, &mut self.scratch)?)
    }
}
