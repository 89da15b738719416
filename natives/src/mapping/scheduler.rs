//! The server thread's side of a rebake: starts one job at a time on the rebaker's thread, and installs its meshes.

use std::sync::Arc;
use std::{io, iter};

use super::config::RebakeConfig;
use super::edited_mesh::RebakeOutput;
use super::edits::Edits;
use super::rebaker::{PANIC_REASON, RebakeInput, RebakerJob, RebakerReply};
use super::requests::{BaseMesh, RequestQueue};
use crate::abi::{Cell, IntoCell, ScriptId};
use crate::background::Pool;
use crate::navigation::ActiveMesh;

/// About a second. A search or a chase field may hold an old mesh for any time, so freeing must be retried.
const TICKS_BETWEEN_FREES: u32 = 200;
// The job numbers in the pool. The lower runs first, so memory is freed before a rebake takes more.
const FREE_JOB: Cell = 0;
const REBAKE_JOB: Cell = 1;

/// The scripts' mapping edits and rebake requests, and the thread that serves them.
pub struct Mapping {
    pub edits: Edits,
    pub requests: RequestQueue,
    config: Arc<RebakeConfig>,
    /// The message of the last rebake, if it failed. The same message is not logged twice in a row.
    last_failure: Option<String>,
    /// `None` until the first rebake has produced meshes, since there is nothing to free before that.
    ticks_since_free: Option<u32>,
    pool: Pool<RebakerJob>,
}

impl Mapping {
    pub fn new(config: RebakeConfig) -> Self {
        Self {
            edits: Edits::new(),
            requests: RequestQueue::default(),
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

    /// Installs a finished rebake and starts the next, without waiting. Returns whether new meshes were installed.
    pub fn tick(&mut self, mesh: &mut ActiveMesh) -> bool {
        let mut has_installed = false;
        if self.requests.is_running()
            && let Some(result) = self.take_finished_rebake()
        {
            let result = result.and_then(|output| self.install(output, mesh));
            has_installed = result.is_ok();
            self.finish(result);
        }
        if !mesh.is_loading()
            && let Some(base) = self.requests.start_next()
            && let Err(error) = self.submit_rebake(base, mesh)
        {
            self.finish(Err(format!("cannot start a thread: {error}")));
        }
        self.ticks_since_free = self.ticks_since_free.map(|ticks| ticks.saturating_add(1));
        if self.ticks_since_free >= Some(TICKS_BETWEEN_FREES) {
            self.free_on_rebaker(Box::new(()));
        }
        has_installed
    }

    fn submit_rebake(&mut self, base: BaseMesh, mesh: &ActiveMesh) -> io::Result<()> {
        // The thread is started first, because a failure after the changes have been taken would lose them.
        self.pool.start()?;
        let input = RebakeInput {
            config: Arc::clone(&self.config),
            changes: self.edits.take_changes(),
            base,
            current_base: mesh.base(),
        };
        self.pool.submit(REBAKE_JOB, RebakerJob::Rebake(input))
    }

    fn take_finished_rebake(&self) -> Option<Result<RebakeOutput, String>> {
        iter::from_fn(|| self.pool.take_finished()).find_map(|(job, reply)| match reply {
            Some(RebakerReply::Rebaked(result)) => Some(result),
            Some(RebakerReply::Freed) => None,
            None => (job == REBAKE_JOB).then(|| Err(PANIC_REASON.into())),
        })
    }

    /// Puts a rebake's meshes in use, and returns its count of baked tiles.
    fn install(&mut self, output: RebakeOutput, mesh: &mut ActiveMesh) -> Result<usize, String> {
        let (result, unused) = mesh.set_meshes(output.meshes);
        self.free_on_rebaker(unused);
        result.map(|()| output.baked_tiles).map_err(|error| error.to_string())
    }

    /// Passes the count of baked tiles, or the failure, to the running requests. Logs a failure.
    fn finish(&mut self, result: Result<usize, String>) {
        let baked_tiles = *result.as_ref().unwrap_or(&0);
        let Some(base) = self.requests.finish(&[result.is_ok().into_cell(), baked_tiles.into_cell()]) else { return };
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
