//! The plugin's state, which lasts from `Load` to `Unload`.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

use a3dnav::Profile;
use parking_lot::Mutex;

use crate::abi::ScriptId;
use crate::background::{Fields, Preparer, Searches, WorkerConfig};
use crate::crowd::{SharedCrowd, Surroundings};
use crate::diagnosis::Inquiries;
use crate::installation;
use crate::loading::LoadConfig;
use crate::mapping::{Mapping, RebakeConfig};
use crate::memory::MemoryBudget;
use crate::navigation::{ActiveMesh, GamePaths, OverlayEdits, Routes};
use crate::script::{ErrorLog, Handles, NativeError};
use crate::settings::Settings;
use crate::tracking::{Obstacles, Tracker};

const MAX_PROFILES: usize = 10_000;

/// `Some` from `Load` to `Unload`. The lock must not be held while a script runs, because the script may call a native.
pub static PLUGIN: Mutex<Option<Plugin>> = Mutex::new(None);

pub struct Plugin {
    pub mesh: ActiveMesh,
    pub overlay_edits: OverlayEdits,
    pub mapping: Mapping,
    pub tracker: Tracker,
    pub moving_obstacles: Obstacles,
    /// Whether 3DAndreas is installed, and so answers to the names that both have.
    pub is_beside_3dandreas: bool,
    pub game_paths: GamePaths,
    pub routes: Routes,
    pub profiles: Handles<Arc<Profile>>,
    pub default_profile: Arc<Profile>,
    pub searches: Searches,
    pub fields: Fields,
    pub preparer: Preparer,
    pub crowd: SharedCrowd,
    pub inquiries: Inquiries,
    budget: MemoryBudget,
    /// The plugin's time on the server's thread. `None`, and not measured, until a script first asks for it.
    pub busy_time: Option<Duration>,
    scripts: BTreeMap<ScriptId, ScriptState>,
}

/// What the plugin keeps for one script, besides its handles.
pub struct ScriptState {
    errors: ErrorLog,
    /// The seed of the script's next random point. Each script has its own, so that no other script alters its series.
    pub seed: u64,
}

impl Plugin {
    /// Returns at once, with the mesh still loading.
    pub fn start() -> Self {
        let settings = Settings::of_this_server();
        let database = settings.path("3dandreas.database", "scriptfiles/3dandreas/world.db");
        let budget = MemoryBudget::read(&settings);
        let loading =
            LoadConfig { area: settings.rectangle("3dandreas.navmesh_area"), table_limit: budget.table_limit() };
        // 3DAndreas reads `3dandreas.navmesh` too, so a server that runs both may need a file for each.
        let own_file = Some(settings.path("3dandreas.navmesh_file", "")).filter(|file| !file.is_default);
        let file = own_file.unwrap_or_else(|| settings.path("3dandreas.navmesh", "scriptfiles/3dandreas/navmesh.db"));
        let mesh = ActiveMesh::start(file, loading);
        let mapping = Mapping::new(RebakeConfig::read(&settings, &database, loading));
        let workers = WorkerConfig::read(&settings);
        let default_profile = Arc::default();
        let preparer = Preparer::new(&default_profile, budget.clone());
        Self {
            mesh,
            overlay_edits: OverlayEdits::default(),
            mapping,
            tracker: Tracker::new(),
            moving_obstacles: Obstacles::default(),
            is_beside_3dandreas: installation::is_beside_3dandreas(&settings),
            // Unlike rebakes, the game's paths do not fall back on ColAndreas.cadb, because a .cadb has no path graph.
            game_paths: GamePaths::new(database),
            routes: Routes::new(),
            profiles: Handles::new("walk profiles", MAX_PROFILES),
            default_profile,
            searches: Searches::new(workers),
            fields: Fields::new(workers),
            preparer,
            crowd: SharedCrowd::new(),
            inquiries: Inquiries::new(),
            budget,
            busy_time: None,
            scripts: BTreeMap::new(),
        }
    }

    /// Runs `work`, and adds its duration to [`Self::busy_time`] if that is being measured.
    #[inline]
    pub fn timed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.busy_time.map(|_| Instant::now());
        let result = work(self);
        if let Some((busy_time, start)) = self.busy_time.as_mut().zip(start) {
            *busy_time += start.elapsed();
        }
        result
    }

    /// Does one tick's upkeep of the mesh: frees unused memory, installs a finished rebake, starts the next, moves
    /// the obstacles of objects, and has search tables prepared.
    pub fn update_meshes(&mut self) {
        self.mesh.tick();
        let now = Instant::now();
        self.tracker.tick(now, &mut self.mapping);
        if self.mapping.tick(&mut self.mesh, now, || self.tracker.moving_models()) {
            self.overlay_edits.count += 1;
            self.tracker.review_obstacles();
        }
        if self.mesh.if_ready().is_some() {
            self.moving_obstacles.tick(&mut self.tracker, &self.mapping, &mut self.mesh, &mut self.overlay_edits);
        }
        if let Some(mesh) = self.mesh.if_ready() {
            self.budget.exempt(mesh.overlay.mesh());
            self.preparer.tick(mesh, self.overlay_edits.count.0);
        }
    }

    /// Takes in the crowd's last step, and starts its next.
    pub fn update_crowd(&mut self) {
        if !self.crowd.is_idle()
            && let Some(mesh) = self.mesh.if_ready()
        {
            let Self { fields, profiles, preparer, .. } = self;
            self.crowd.tick(Surroundings { overlay: &mesh.overlay, fields, profiles, preparer });
        }
    }

    /// Returns the budget, brought up to date with the mesh. Waits for loading to end.
    pub fn budget(&self) -> &MemoryBudget {
        if let Ok(overlay) = self.mesh.overlay() {
            self.budget.exempt(overlay.mesh());
        }
        &self.budget
    }

    /// Creates the state on first use, because other plugins call natives through machines that `AmxLoad` never sees.
    pub fn script(&mut self, id: ScriptId) -> &mut ScriptState {
        let new = || ScriptState { errors: ErrorLog::default(), seed: RandomState::new().hash_one(()) };
        self.scripts.entry(id).or_insert_with(new)
    }

    /// Logs an error of a script in a native, unless it has been logged too often.
    pub fn report(&mut self, script: ScriptId, native: &'static str, error: &NativeError) {
        self.script(script).errors.report(native, error);
    }

    /// Frees all that an unloading script owns, and undoes its edits.
    pub fn remove_script(&mut self, id: ScriptId) {
        self.scripts.remove(&id);
        self.crowd.remove_script(id);
        self.searches.remove_script(id);
        self.inquiries.remove_script(id);
        self.fields.remove_script(id);
        self.tracker.remove_script(id, &mut self.mapping);
        self.mapping.remove_script(id);
        self.routes.remove_script(id);
        self.profiles.remove_owned_by(id, |_, _| ());
        self.overlay_edits.remove_script(&mut self.mesh, id);
    }
}
