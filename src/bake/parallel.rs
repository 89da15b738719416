//! Runs stages on a thread pool, with results that do not depend on the scheduling.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::config::Config;
use super::error::BakeError;
use crate::mesh::TileError;

/// More threads than this only cost memory: each holds the heightfield of a tile.
const MAX_THREADS: usize = 1024;

/// Runs `work` on a new pool of `threads` threads. No thread outlasts the call.
pub(super) fn on_threads<T: Send>(
    threads: usize,
    config: &Config,
    work: impl FnOnce() -> Result<T, TileError> + Send,
) -> Result<T, BakeError> {
    if threads > MAX_THREADS {
        return Err(BakeError::Threads(format!("{threads} is more than the limit of {MAX_THREADS}")));
    }
    let mut workers = Vec::new();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .spawn_handler(|worker| std::thread::Builder::new().spawn(|| worker.run()).map(|handle| workers.push(handle)));
    let done = pool.build().map(|pool| pool.install(work));
    // A dropped pool does not wait for its threads, and a plugin may be unloaded while they still run.
    workers.into_iter().for_each(|worker| _ = worker.join());
    done.map_err(|error| BakeError::Threads(error.to_string()))?.map_err(|error| BakeError::from_tile(error, config))
}

/// Collects the results in order. On failure, returns the error that is first in that order, not the first to occur.
pub(super) fn collect_in_order<T: Send>(
    results: impl IndexedParallelIterator<Item = Result<T, TileError>>,
) -> Result<Vec<T>, TileError> {
    results.collect::<Vec<_>>().into_iter().collect()
}

/// Like [`collect_in_order`] on the results of `work`, but skips the items after one that has failed.
pub(super) fn map_until_failure<I: Send, T: Send>(
    items: Vec<I>,
    work: impl Fn(I) -> Result<T, TileError> + Sync,
) -> Result<Vec<T>, TileError> {
    let first_failure = AtomicUsize::new(usize::MAX);
    let results = items.into_par_iter().enumerate().map(|(index, item)| {
        (index < first_failure.load(Ordering::Relaxed))
            .then(|| work(item).inspect_err(|_| _ = first_failure.fetch_min(index, Ordering::Relaxed)))
    });
    results.collect::<Vec<_>>().into_iter().flatten().collect()
}
