//! Keeps the search tables of scripts' profiles prepared, on a thread of its own, so that no search queues behind it.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use a3dnav::{Mesh, Overlay, Profile, Scratch};

use super::pool::{Job, Pool};
use super::warm_set::{Pass, WarmSet};
use crate::abi::Cell;
use crate::cancellation::Cancellation;
use crate::loading::profiles_that_fit;
use crate::memory::{MemoryBudget, Purpose};
use crate::navigation::LoadedMesh;

struct PrepareJob {
    overlay: Overlay,
    pass: Pass,
    budget: MemoryBudget,
}

#[derive(Default)]
struct PassReport {
    time: Duration,
    was_interrupted: bool,
}

impl Job for PrepareJob {
    type State = ();
    type Output = PassReport;

    fn run(self, (): &mut (), cancellation: &Cancellation) -> PassReport {
        let Self { overlay, pass: Pass { mut profile, worlds }, budget } = self;
        let (start, mut scratch) = (Instant::now(), Scratch::new());
        let proceed = || !cancellation.is_cancelled() && budget.check(Purpose::Running).is_ok();
        let has_finished = worlds.into_iter().all(|world| {
            profile.world = world;
            // A profile may be too wide for a mesh that was loaded later. It then has no tables.
            overlay.query(&profile, &mut scratch).map_or(true, |mut query| query.prepare_while(proceed))
        });
        PassReport { time: start.elapsed(), was_interrupted: !has_finished }
    }
}

pub struct Preparer {
    warm: WarmSet,
    start: Instant,
    /// The base mesh and the count of edits, as they were at the last tick.
    base: Weak<Mesh>,
    edit_count: Cell,
    budget: MemoryBudget,
    pool: Pool<PrepareJob>,
}

impl Preparer {
    pub fn new(default_profile: &Arc<Profile>, budget: MemoryBudget) -> Self {
        let mut warm = WarmSet::new();
        warm.expect(default_profile, 0);
        Self { warm, start: Instant::now(), base: Weak::new(), edit_count: 0, budget, pool: Pool::new(1) }
    }

    /// Notes that a script has searched with a profile in a world.
    pub fn record_use(&mut self, profile: &Arc<Profile>, world: i32) {
        self.warm.record_use(profile, world);
    }

    /// Notes that a script has made a profile, or given a world something of its own.
    pub fn expect(&mut self, profile: &Arc<Profile>, world: i32) {
        self.warm.expect(profile, world);
    }

    /// The count of profiles whose tables are yet to be prepared.
    pub fn unprepared_count(&self, edit_count: Cell) -> usize {
        self.warm.unprepared_count(edit_count != self.edit_count)
    }

    /// Notes edits and a finished pass, and starts the next pass if one is due. Never waits.
    pub fn tick(&mut self, mesh: &LoadedMesh, edit_count: Cell) {
        self.warm.advance_to(self.start.elapsed());
        let table_limit = self.budget.table_limit();
        if self.base.as_ptr() != Arc::as_ptr(&mesh.base) {
            self.base = Arc::downgrade(&mesh.base);
            self.warm.reset(profiles_that_fit(mesh.profile_bytes, table_limit));
        }
        if self.edit_count != edit_count {
            self.edit_count = edit_count;
            self.warm.record_edit();
        }
        if let Some((_, report)) = self.pool.take_finished() {
            let PassReport { time, was_interrupted } = report.unwrap_or_default();
            // In a full cache, a new profile's tables may have evicted those of a profile that is kept.
            let may_have_evicted = self.warm.end_pass(time) && mesh.base.table_bytes() > table_limit / 8 * 7;
            if was_interrupted || may_have_evicted {
                self.warm.outdate_all();
            }
        }
        if self.budget.check(Purpose::Running).is_ok()
            && let Some(pass) = self.warm.start_pass()
        {
            let job = PrepareJob { overlay: mesh.overlay.clone(), pass, budget: self.budget.clone() };
            if let Err(error) = self.pool.submit(0, job) {
                log::error!("cannot start a thread to prepare search tables, so long searches will be slow: {error}");
                self.warm.end_pass(Duration::ZERO);
                self.warm.reset(0);
            }
        }
    }
}
