//! The settings for background searches and chase fields.

use crate::settings::Settings;

/// Searches and chase fields each get this many threads and a queue of this size.
#[derive(Clone, Copy)]
pub struct WorkerConfig {
    pub threads: usize,
    /// The most callbacks that may be pending.
    pub queue_size: usize,
}

impl WorkerConfig {
    pub fn read(settings: &Settings) -> Self {
        Self {
            threads: settings.number("3dandreas.navmesh_workers", 1..=32, 2),
            queue_size: settings.number("3dandreas.navmesh_queue", 1..=100_000, 2000),
        }
    }
}
