//! Everything that lasts from `Load` to `Unload`.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

use a3dnav::Profile;

use crate::abi::ScriptId;
use crate::background::Searches;
use crate::fixtures::Fixtures;
use crate::handles::Handles;
use crate::installation;
use crate::mapping::Mapping;
use crate::mistake::MistakeLog;
use crate::navigator::Navigator;
use crate::paths::Paths;
use crate::route::Routes;
use crate::settings::Settings;

const MAX_PROFILES: usize = 10_000;

pub struct Plugin {
    pub navigator: Navigator,
    pub fixtures: Fixtures,
    pub mapping: Mapping,
    pub paths: Paths,
    pub routes: Routes,
    pub profiles: Handles<Arc<Profile>>,
    pub default_profile: Arc<Profile>,
    pub searches: Searches,
    /// Its time on the server's thread. The clock is not read until a script has asked for this.
    pub busy: Option<Duration>,
    scripts: BTreeMap<ScriptId, Script>,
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
        let database = settings.path("3dandreas.database", "scriptfiles/3dandreas/world.db");
        let area = settings.rectangle("3dandreas.navmesh_area");
        Self {
            navigator: Navigator::start(settings.path("3dandreas.navmesh", "scriptfiles/3dandreas/navmesh.db"), area),
            mapping: Mapping::new(&settings, &database, area),
            fixtures: Fixtures::default(),
            // The .cadb that 3DAndreas falls back on has no paths.
            paths: Paths::new(database),
            routes: Routes::new(),
            profiles: Handles::new("walk profiles", MAX_PROFILES),
            default_profile: Arc::default(),
            searches: Searches::new(&settings),
            busy: None,
            scripts: BTreeMap::new(),
        }
    }

    /// Counts the time of `work` as its own.
    #[inline]
    pub fn timed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.busy.map(|_| Instant::now());
        let result = work(self);
        if let Some((busy, start)) = self.busy.as_mut().zip(start) {
            *busy += start.elapsed();
        }
        result
    }

    pub fn tick(&mut self) {
        self.navigator.tick();
        self.fixtures.edits += i32::from(self.mapping.tick(&mut self.navigator));
    }

    /// Made on first use, because other plugins call natives through machines that never pass `AmxLoad`.
    pub fn script(&mut self, id: ScriptId) -> &mut Script {
        let new = || Script { mistakes: MistakeLog::default(), seed: RandomState::new().hash_one(()) };
        self.scripts.entry(id).or_insert_with(new)
    }

    pub fn forget_script(&mut self, id: ScriptId) {
        self.scripts.remove(&id);
        self.searches.cancel_owned_by(id);
        self.mapping.forget_script(id);
        self.routes.remove_owned_by(id);
        self.profiles.remove_owned_by(id, |_, _| ());
        // With nothing to undo, this must not wait for the mesh.
        if !self.fixtures.is_empty()
            && let Ok(overlay) = self.navigator.overlay()
        {
            self.fixtures.undo(overlay, id);
        }
    }
}
