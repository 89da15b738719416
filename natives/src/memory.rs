//! The one memory budget of all background work.
//!
//! The plugin's allocator counts every byte, so nothing is estimated: a snapshot counts for exactly the obstacles
//! and old meshes that it keeps alive. The mesh in use is exempt. Its search tables and carved tiles have a fixed share
//! of the budget, and are evicted to stay within that share.

use std::alloc::System;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use a3dnav::Mesh;
use cap::Cap;

use crate::settings::Settings;

/// Only counts. An allocation that fails would abort the server, so work asks the budget instead.
#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

const MIB: usize = 1 << 20;
/// In MiB. A 32-bit process on Windows has 2,048 in all, which the server and its other plugins share.
const DEFAULT_BUDGET: usize = 512;
const TABLES_PERCENT: usize = 25;
/// How far beyond the budget scripts may still create obstacles, volumes and links. The most that an overlay can have
/// fit in this room, if they are of ordinary size.
const OVERLAY_ROOM: usize = 256 * MIB;

/// What memory is wanted for. An earlier purpose is refused sooner, which leaves room for the later ones. So a script
/// that makes too many fields stops neither the fields that are in use nor the searches.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// Creating a field, or the first update that gives the field targets.
    NewField,
    FieldUpdate,
    SearchRequest,
    /// Running a search that has been accepted, or preparing tables.
    Running,
    /// Creating an obstacle, a volume or a link.
    OverlayItem,
}

/// A refusal. All figures are in MiB.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error(
    "the plugin holds {used:.1} MiB, and 3dandreas.navmesh_memory of {budget} allows this only below {allowed:.1}; \
     use fewer or smaller fields, fewer searches or fewer obstacles, or raise the setting"
)]
pub struct OverBudget {
    used: f64,
    allowed: f64,
    budget: usize,
}

/// Clones share their state, and any thread may ask.
#[derive(Clone)]
pub struct MemoryBudget {
    bytes: usize,
    exempt: Arc<AtomicUsize>,
}

impl MemoryBudget {
    pub fn read(settings: &Settings) -> Self {
        // With `OVERLAY_ROOM`, the largest budget still fits in 32 bits.
        Self::new(settings.number("3dandreas.navmesh_memory", 1..=3072, DEFAULT_BUDGET))
    }

    pub fn new(mebibytes: usize) -> Self {
        Self { bytes: mebibytes * MIB, exempt: Arc::default() }
    }

    fn percent(&self, percent: usize) -> usize {
        self.bytes / 100 * percent
    }

    /// The most bytes of search tables.
    pub fn table_limit(&self) -> usize {
        self.percent(TABLES_PERCENT)
    }

    /// The most bytes of the search tables that an explanation builds for itself, on each of its two meshes.
    pub fn trial_table_limit(&self) -> usize {
        self.table_limit() / 4
    }

    /// Measures the mesh in use, with its search tables as they are now.
    pub fn exempt(&self, mesh: &Mesh) {
        self.exempt.store(mesh.statistics().memory, Ordering::Relaxed);
    }

    /// The bytes that the plugin holds beside the mesh in use and its search tables.
    pub fn used(&self) -> usize {
        ALLOCATOR.allocated().saturating_sub(self.exempt.load(Ordering::Relaxed))
    }

    /// Fails if there is no room for a purpose. It costs a few nanoseconds, so running work may ask at every step.
    pub fn check(&self, purpose: Purpose) -> Result<(), OverBudget> {
        let allowed = match purpose {
            Purpose::NewField => self.percent(45),
            Purpose::FieldUpdate => self.percent(60),
            Purpose::SearchRequest => self.percent(70),
            Purpose::Running => self.percent(100 - TABLES_PERCENT),
            Purpose::OverlayItem => self.bytes + OVERLAY_ROOM,
        };
        let (used, in_mib) = (self.used(), |bytes: usize| bytes as f64 / MIB as f64);
        if used < allowed {
            return Ok(());
        }
        Err(OverBudget { used: in_mib(used), allowed: in_mib(allowed), budget: self.bytes / MIB })
    }
}
