//! The memory that queries reuse.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::corridor::Corridor;
use super::planner::Planner;
use super::searches::Searches;
use super::smooth::{Smoother, Waypoints};
use super::spatial::{Sampler, Snapper};
use crate::mesh::{Flood, Location};
use crate::overlay::CarvedTiles;

/// Working memory for queries, which any mesh may use. Keep one for each thread.
///
/// The scratch grows to what the largest query so far has needed. A query that needs no more allocates nothing, unless
/// it starts inside an obstacle or is the first to need a carved tile or a table of the hierarchical search. Data left
/// by earlier queries never changes an answer.
#[derive(Debug, Default)]
pub struct Scratch {
    pub(crate) flood: Flood,
    pub(crate) carved_tiles: CarvedTiles,
    pub(crate) tools: Tools,
}

/// The memory of each stage, and the data that passes between the stages.
#[derive(Debug, Default)]
pub(crate) struct Tools {
    pub snapper: Snapper,
    pub searches: Searches,
    pub corridor: Corridor,
    pub smoother: Smoother,
    pub waypoints: Waypoints,
    pub sampler: Sampler,
    /// The snapped targets of a search for the nearest target, and their indices in the caller's list.
    pub targets: (Vec<Location>, Vec<usize>),
}

impl Scratch {
    /// Scratch that holds almost no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// For the plugin: once `flag` is set, queries with this scratch build few more tables and soon return, with
    /// answers that mean nothing. This is not a stable interface.
    #[doc(hidden)]
    pub fn cancel_on(&mut self, flag: Arc<AtomicBool>) {
        self.tools.searches.hierarchy.tables.cancellation = Some(flag);
    }

    /// For tests: scratch with which even long paths are searched polygon by polygon. This is not a stable interface.
    #[doc(hidden)]
    pub fn for_plain_searches() -> Self {
        let mut scratch = Self::new();
        scratch.tools.searches.is_plain = true;
        scratch
    }
}

impl Tools {
    pub fn planner(&mut self) -> Planner<'_> {
        let Self { snapper, searches, corridor, smoother, waypoints, .. } = self;
        Planner { snapper, searches, corridor, smoother, waypoints }
    }
}
