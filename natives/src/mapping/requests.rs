//! Queues scripts' requests to rebake or load a mesh, from the native's call until its callback is ready to run.
//!
//! Consecutive requests to rebake are merged into one batch, which one rebake serves. Each load is a batch of its own.

use std::collections::VecDeque;
use std::path::PathBuf;

use crate::abi::{Cell, ScriptId};
use crate::script::{Callback, NativeError};

const MAX_REQUESTS: usize = 10_000;

/// The mesh that a rebake applies the scripts' edits to.
#[derive(Clone, Default, PartialEq)]
pub enum BaseMesh {
    /// The base of the meshes in use.
    #[default]
    Current,
    /// A mesh that must first be loaded from this file.
    File(PathBuf),
}

/// One call of `A3D_RebakeWalkMesh` or `A3D_LoadWalkMesh`.
pub struct Request {
    pub script: ScriptId,
    /// The native's name, for the log.
    pub native: &'static str,
    pub callback: Option<Callback>,
}

/// The requests that one rebake serves.
#[derive(Default)]
struct Batch {
    base: BaseMesh,
    requests: Vec<Request>,
}

#[derive(Default)]
pub struct RequestQueue {
    waiting: VecDeque<Batch>,
    running: Option<Batch>,
    /// The requests whose rebakes have ended. Each has a callback, with the result first among its values.
    finished: VecDeque<Request>,
    /// The total of the waiting, running and finished requests.
    count: usize,
}

impl RequestQueue {
    /// Queues a request. A rebake of the current mesh with no callback stores no request, so it is never refused.
    pub fn push(&mut self, base: BaseMesh, request: Request) -> Result<(), NativeError> {
        if base == BaseMesh::Current && request.callback.is_none() {
            self.schedule_rebake();
            return Ok(());
        }
        if self.count >= MAX_REQUESTS {
            return Err(NativeError::TooManyRebakes(MAX_REQUESTS));
        }
        self.count += 1;
        match base {
            BaseMesh::Current => self.last_rebake().requests.push(request),
            BaseMesh::File(_) => self.waiting.push_back(Batch { base, requests: vec![request] }),
        }
        Ok(())
    }

    /// Ensures that the queue ends with a rebake of the current mesh.
    pub(super) fn schedule_rebake(&mut self) {
        self.last_rebake();
    }

    /// Returns the last waiting batch if it rebakes the current mesh, and otherwise appends such a batch.
    fn last_rebake(&mut self) -> &mut Batch {
        let batch = self.waiting.pop_back_if(|batch| batch.base == BaseMesh::Current).unwrap_or_default();
        self.waiting.push_back_mut(batch)
    }

    /// Drops a script's requests, and with them its loads that have not started. Waiting rebakes still run.
    pub(super) fn remove_script(&mut self, script: ScriptId) {
        let is_kept = |request: &Request| request.script != script;
        self.waiting.iter_mut().chain(&mut self.running).for_each(|batch| batch.requests.retain(is_kept));
        self.finished.retain(is_kept);
        self.waiting.retain(|batch| batch.base == BaseMesh::Current || !batch.requests.is_empty());
        self.count = self.waiting.iter().chain(&self.running).map(|batch| batch.requests.len()).sum();
        self.count += self.finished.len();
    }

    pub(super) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Marks the first waiting batch as running, and returns its base. `None` if a batch is running or none waits.
    pub(super) fn start_next(&mut self) -> Option<BaseMesh> {
        if self.is_running() {
            return None;
        }
        Some(self.running.insert(self.waiting.pop_front()?).base.clone())
    }

    /// Ends the running batch, gives `result` to its callbacks, and returns its base. `None` if no batch is running.
    pub(super) fn finish(&mut self, result: &[Cell]) -> Option<BaseMesh> {
        let Batch { base, requests } = self.running.take()?;
        for mut request in requests {
            match &mut request.callback {
                Some(callback) => {
                    callback.prepend_result(result);
                    self.finished.push_back(request);
                }
                None => self.count -= 1,
            }
        }
        Some(base)
    }

    /// Removes a callback that is ready to run, and returns it after the native and the script that requested it.
    pub fn take_ready_callback(&mut self) -> Option<(&'static str, ScriptId, Callback)> {
        let Request { native, script, callback } = self.finished.pop_front()?;
        self.count -= 1;
        Some((native, script, callback?))
    }
}
