//! The server thread's side of a rebake: starts one job at a time on the rebaker's thread, and installs its meshes.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;
use std::{io, iter, mem};

use a3dnav::Point;
use a3dnav::scenery::Object;
use a3dnav::sight::Sight;

use super::bounds::BoundsReader;
use super::config::RebakeConfig;
use super::database::SharedDatabase;
use super::edits::{Edits, ModelFile};
use super::gathering::Gathering;
use super::models::Models;
use super::rebaker::{PANIC_REASON, RebakeInput, Rebaked, RebakerJob, RebakerReply};
use super::requests::{BaseMesh, RequestQueue};
use super::snapshot::MappingSnapshot;
use crate::abi::{Cell, IntoCell, ScriptId};
use crate::background::Pool;
use crate::navigation::ActiveMesh;
use crate::script::NativeError;

/// About a second. A search or a chase field may hold an old mesh for any time, so freeing must be retried.
const TICKS_BETWEEN_FREES: u32 = 200;
// The job numbers in the pool. The lower runs first, so memory is freed before a rebake takes more.
const FREE_JOB: Cell = 0;
const REBAKE_JOB: Cell = 1;

enum SightState {
    Unwanted,
    Loading,
    Ready(Sight),
    /// Holds the reason. Every later rebake tries again.
    Failed(String),
}

/// The scripts' mapping edits and rebake requests, and the thread that serves them.
pub struct Mapping {
    pub edits: Edits,
    pub requests: RequestQueue,
    /// The models of the objects, as the last rebake found them.
    pub models: Arc<Models>,
    /// The objects of `navbuild --map` that the mesh in use no longer has.
    withdrawn: Arc<[Object]>,
    /// The generation of the edits that the mesh in use has.
    pub installed_generation: u64,
    sight: SightState,
    gathering: Gathering,
    bounds: BoundsReader,
    database: SharedDatabase,
    config: Arc<RebakeConfig>,
    /// The message of the last rebake, if it failed. The same message is not logged twice in a row.
    last_failure: Option<String>,
    /// `None` until the first rebake has produced meshes, since there is nothing to free before that.
    ticks_since_free: Option<u32>,
    pool: Pool<RebakerJob>,
}

impl Mapping {
    pub fn new(config: RebakeConfig) -> Self {
        let database = SharedDatabase::default();
        Self {
            edits: Edits::new(),
            requests: RequestQueue::default(),
            models: Arc::default(),
            withdrawn: Arc::default(),
            installed_generation: 0,
            sight: SightState::Unwanted,
            gathering: Gathering::default(),
            bounds: BoundsReader::new(database.clone()),
            database,
            config: Arc::new(config),
            last_failure: None,
            ticks_since_free: None,
            pool: Pool::new(1),
        }
    }

    /// Drops a script's requests and edits. If the mesh may contain those edits, schedules a rebake to remove them,
    /// because the script's objects leave the game too.
    pub fn remove_script(&mut self, script: ScriptId) {
        self.requests.remove_script(script);
        if self.edits.remove_script(script) {
            self.requests.schedule_rebake();
        }
    }

    pub fn add_model(&mut self, id: i32, file: ModelFile) {
        self.bounds.add_model(id, file.clone());
        self.edits.add_model(id, file);
    }

    /// A model's least and greatest corner, if it has collision. Waits for the mesh and for the files.
    pub fn model_bounds(&mut self, id: i32, mesh: &ActiveMesh) -> Result<Option<[Point; 2]>, NativeError> {
        self.bounds.read(id, &mesh.base().ok_or(NativeError::NoMesh)?, &self.config)
    }

    pub fn snapshot(&mut self) -> MappingSnapshot {
        MappingSnapshot {
            edits: self.edits.list(),
            models: Arc::clone(&self.models),
            withdrawn: Arc::clone(&self.withdrawn),
        }
    }

    /// The rectangle whose tiles are read from a mesh's file, unless all are.
    pub fn loaded_area(&self) -> Option<[f32; 4]> {
        self.config.loading.area
    }

    /// Has a rebake start once the edits have paused.
    pub fn rebake_soon(&mut self) {
        self.gathering.note_edit();
    }

    /// Returns the sight, or `None` while it is being made. The first call has it made.
    pub fn sight(&mut self) -> Result<Option<&Sight>, NativeError> {
        if matches!(self.sight, SightState::Unwanted) {
            self.sight = SightState::Loading;
            self.requests.schedule_rebake();
        }
        match &self.sight {
            SightState::Unwanted | SightState::Loading => Ok(None),
            SightState::Ready(sight) => Ok(Some(sight)),
            SightState::Failed(reason) => Err(NativeError::NoSight(reason.clone())),
        }
    }

    /// Installs a finished rebake and starts the next, without waiting. Returns whether new meshes were installed.
    ///
    /// `moving_models` gives the models of the objects that are obstacles.
    pub fn tick(&mut self, mesh: &mut ActiveMesh, now: Instant, moving_models: impl FnOnce() -> BTreeSet<i32>) -> bool {
        if self.gathering.has_ended(now) {
            self.requests.schedule_rebake();
        }
        let mut has_installed = false;
        if self.requests.is_running()
            && let Some(result) = self.take_finished_rebake()
        {
            let result = result.and_then(|rebaked| self.install(rebaked, mesh));
            has_installed = result.is_ok();
            self.finish(result);
        }
        if !mesh.is_loading()
            && let Some(base) = self.requests.start_next()
            && let Err(error) = self.submit_rebake(base, mesh, moving_models())
        {
            self.finish(Err(format!("cannot start a thread: {error}")));
        }
        self.ticks_since_free = self.ticks_since_free.map(|ticks| ticks.saturating_add(1));
        if self.ticks_since_free >= Some(TICKS_BETWEEN_FREES) {
            self.free_on_rebaker(Box::new(()));
        }
        has_installed
    }

    fn submit_rebake(&mut self, base: BaseMesh, mesh: &ActiveMesh, moving_models: BTreeSet<i32>) -> io::Result<()> {
        // The thread is started first, because a failure after the changes have been taken would lose them.
        self.pool.start()?;
        // A load that fails bakes nothing, so the gathered edits still need their rebake.
        if base == BaseMesh::Current {
            self.gathering = Gathering::default();
        }
        let input = RebakeInput {
            config: Arc::clone(&self.config),
            changes: self.edits.take_changes(),
            base,
            current_base: mesh.base(),
            database: self.database.clone(),
            moving_models,
            wants_sight: !matches!(self.sight, SightState::Unwanted),
        };
        self.pool.submit(REBAKE_JOB, RebakerJob::Rebake(input))
    }

    fn take_finished_rebake(&self) -> Option<Result<Rebaked, String>> {
        iter::from_fn(|| self.pool.take_finished()).find_map(|(job, reply)| match reply {
            Some(RebakerReply::Rebaked(result)) => Some(result),
            Some(RebakerReply::Freed) => None,
            None => (job == REBAKE_JOB).then(|| Err(PANIC_REASON.into())),
        })
    }

    /// Puts a rebake's meshes, models and sight in use, and returns its count of baked tiles.
    fn install(&mut self, rebaked: Rebaked, mesh: &mut ActiveMesh) -> Result<usize, String> {
        let Rebaked { output, mut models, withdrawn, sight } = rebaked;
        let mut sight = sight.map(|sight| sight.map_or_else(SightState::Failed, SightState::Ready));
        let (result, unused) = mesh.set_meshes(output.meshes);
        if result.is_ok() {
            self.installed_generation = self.edits.generation();
            mem::swap(&mut self.models, &mut models);
            self.withdrawn = withdrawn;
            sight = sight.map(|sight| mem::replace(&mut self.sight, sight));
        }
        self.free_on_rebaker(Box::new((unused, models, sight)));
        result.map(|()| output.baked_tiles).map_err(|error| error.to_string())
    }

    /// Passes the count of baked tiles, or the failure, to the running requests. Logs a failure.
    fn finish(&mut self, result: Result<usize, String>) {
        let baked_tiles = *result.as_ref().unwrap_or(&0);
        let Some(base) = self.requests.finish(&[result.is_ok().into_cell(), baked_tiles.into_cell()]) else { return };
        if let (SightState::Loading, Err(reason), BaseMesh::Current) = (&self.sight, &result, &base) {
            self.sight = SightState::Failed(reason.clone());
        }
        let failure = result.err().map(|reason| match base {
            BaseMesh::File(file) => format!("cannot load {}, so the mesh stays as it was: {reason}", file.display()),
            BaseMesh::Current => format!("cannot rebake, so the mesh stays as it was: {reason}"),
        });
        if let Some(failure) = failure.as_ref().filter(|_| failure != self.last_failure) {
            log::error!("{failure}");
        }
        self.last_failure = failure;
    }

    /// Has the rebaker's thread drop `unused`, and then every old mesh that nothing else holds.
    fn free_on_rebaker(&mut self, unused: Box<dyn Send>) {
        self.ticks_since_free = Some(0);
        // The rebaker's thread is running, so this cannot fail.
        _ = self.pool.submit(FREE_JOB, RebakerJob::Free(unused));
    }
}
