//! Path searches on worker threads, from a script's request until its callback is ready to run.

use a3dnav::{PathStatus, Point, Scratch};

use super::config::WorkerConfig;
use super::pool::{Job, Pool};
use crate::abi::{Cell, ScriptId};
use crate::cancellation::Cancellation;
use crate::memory::{MemoryBudget, Purpose};
use crate::navigation::{OverlaySnapshot, ProfileSnapshot, Route, scratch};
use crate::script::{Callback, Handles, NativeError};

/// The inputs of one search. They are snapshots, so edits after the request do not affect the result.
pub struct SearchJob {
    pub overlay: OverlaySnapshot,
    pub profile: ProfileSnapshot,
    pub from: Point,
    pub to: Point,
    pub budget: MemoryBudget,
}

/// The route, if the path has any points, and how the search ended.
type SearchResult = Result<(Option<Route>, PathStatus), NativeError>;

impl Job for SearchJob {
    type State = Scratch;
    type Output = SearchResult;
    const IS_STATE_SCRATCH: bool = true;

    fn run(self, scratch: &mut Scratch, cancellation: &Cancellation) -> SearchResult {
        // Routes that await their callbacks take more memory than the requests did.
        self.budget.check(Purpose::Running)?;
        let overlay = self.overlay.overlay(cancellation)?;
        scratch.cancel_on(cancellation.flag());
        scratch::run_search(scratch, |scratch| {
            let mut query = overlay.query(&self.profile.to_profile(), scratch)?;
            let path = query.path(self.from, self.to)?;
            Ok((Route::of_path(path, self.profile), path.status))
        })
    }
}

pub struct FinishedSearch {
    pub script: ScriptId,
    pub callback: Callback,
    /// `None` if the search panicked. The panic has been logged.
    pub result: Option<SearchResult>,
}

/// The searches whose callbacks have yet to run. A search's handle is also its job number in the pool.
pub struct Searches {
    callbacks: Handles<Callback>,
    pool: Pool<SearchJob>,
}

impl Searches {
    pub fn new(config: WorkerConfig) -> Self {
        Self { callbacks: Handles::new("searches", config.queue_size), pool: Pool::new(config.threads) }
    }

    /// Queues a search, and returns its handle.
    pub fn submit(&mut self, owner: ScriptId, job: SearchJob, callback: Callback) -> Result<Cell, NativeError> {
        let handle =
            self.callbacks.insert(owner, callback).map_err(|_| NativeError::QueueFull(self.callbacks.limit()))?;
        if let Err(error) = self.pool.submit(handle, job) {
            self.callbacks.remove(handle);
            return Err(NativeError::NoWorkers(error.to_string()));
        }
        Ok(handle)
    }

    pub fn pending_count(&self) -> usize {
        self.callbacks.len()
    }

    pub fn is_pending(&self, handle: Cell) -> bool {
        self.callbacks.get(handle).is_some()
    }

    pub fn cancel(&mut self, handle: Cell) -> Result<(), NativeError> {
        self.callbacks.remove(handle).ok_or(NativeError::NoSuchSearch(handle))?;
        self.pool.cancel(handle);
        Ok(())
    }

    /// Cancels a script's searches.
    pub fn remove_script(&mut self, script: ScriptId) {
        self.callbacks.remove_owned_by(script, |handle, _| self.pool.cancel(handle));
    }

    /// Removes and returns the finished search with the lowest handle.
    pub fn take_finished(&mut self) -> Option<FinishedSearch> {
        let (handle, result) = self.pool.take_finished()?;
        let (script, callback) = self.callbacks.remove_with_owner(handle)?;
        Some(FinishedSearch { script, callback, result })
    }
}

#[cfg(test)]
mod tests {
    use a3dnav::{Area, Baker, Model, Overlay, World};

    use super::*;
    use crate::navigation::Journal;

    /// The bytes of tables that a search along a lane of 1.2 km has built by its end.
    fn tables_built(cancellation: &Cancellation) -> usize {
        let mut world = World::new();
        for x in (0..1200).step_by(20).map(|x| x as f32) {
            let mut model = Model::new();
            model.add_box([x, 0.0, -1.0].into(), [x + 20.0, 6.0, 0.0].into(), Area::DEFAULT);
            model.add_box([x + 9.0, 2.0, 0.0].into(), [x + 10.0, 4.0, 3.0].into(), Area::DEFAULT);
            world.add(model).unwrap();
        }
        let overlay = Overlay::new(Baker::new(&world, &Default::default()).threads(1).run().unwrap());
        let job = SearchJob {
            overlay: Journal::default().snapshot(overlay.clone()),
            profile: ProfileSnapshot::default(),
            from: [1.0, 3.0, 0.0].into(),
            to: [1199.0, 3.0, 0.0].into(),
            budget: MemoryBudget::new(512),
        };
        assert!(job.run(&mut Scratch::new(), cancellation).is_ok(), "the search must begin");
        overlay.mesh().table_bytes()
    }

    #[test]
    fn a_cancelled_search_stops_building_tables() {
        let cancellation = Cancellation::default();
        let whole = tables_built(&cancellation);
        cancellation.cancel();
        assert!(tables_built(&cancellation) < whole / 2, "of {whole}");
    }
}
