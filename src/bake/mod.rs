//! From a world to a mesh. `docs/architecture.md` follows a tile through the stages.
//!
//! Each tile is first outlined from its own geometry alone. The later stages see only outlines and height triangles,
//! those of the neighbouring tiles included, and never cells.

mod assemble;
mod borders;
mod calm;
mod cells;
mod convert;
mod edit;
mod excerpt;
mod faces;
mod finish;
mod floors;
mod grid;
mod heights;
mod islands;
mod jobs;
mod joints;
mod key;
mod obstruct;
mod outline;
mod pack;
mod pinches;
mod plane;
mod polygons;
mod raster;
mod risers;
mod rules;
mod scan;
mod sheets;
mod simplify;
mod squares;
mod stitch;
mod trace;
mod trim;
mod undersides;
mod volumes;
mod water;

use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use rayon::prelude::*;

use self::cells::Workspace;
pub use self::edit::{BakedTile, MeshEdit};
use self::finish::{Changes, Ground};
use self::jobs::Job;
use self::rules::Rules;
use crate::format::{BAKE_VERSION, MAX_FILE_SIZE, file_size};
use crate::mesh::{Mesh, Tile, TileCoord, TileError};
use crate::settings::{Settings, SettingsProblem};
use crate::world::World;

/// More threads than this only cost memory: each holds the cells of a tile.
const MAX_THREADS: usize = 1024;

/// Why a bake failed. The message names the setting or the tile.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// A setting is out of range.
    #[error(transparent)]
    Settings(#[from] SettingsProblem),
    /// A tile cannot be built. A mesh is never made with a hole in its place.
    #[error("tile ({column}, {row}), whose south-west corner is at ({x:.1}, {y:.1}), cannot be built: {reason}")]
    #[non_exhaustive]
    Tile {
        /// Its column in the grid of tiles.
        column: i32,
        /// Its row.
        row: i32,
        /// Its least X, in metres.
        x: f64,
        /// Its least Y, in metres.
        y: f64,
        /// What is wrong with it.
        reason: String,
    },
    /// The mesh would make a file larger than any that can be opened.
    #[error("the mesh would take {0} bytes, and the limit is {MAX_FILE_SIZE}; bake a part, or with larger cells")]
    TooLarge(u64),
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
}

/// How far a bake has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Tiles cut into cells so far.
    pub done: usize,
    /// Tiles to cut in all.
    pub total: usize,
}

/// One bake, ready to run. A world with no ground gives a mesh with no polygons.
///
/// The result depends on the world and the settings alone: not on the order of the world's shapes, the number of
/// threads or the machine.
#[must_use = "nothing is baked until `run` is called"]
pub struct Baker<'a> {
    world: &'a World,
    settings: &'a Settings,
    threads: usize,
    old: Option<&'a Mesh>,
    report: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Baker<'a> {
    /// A bake on every core, with no progress reports.
    pub fn new(world: &'a World, settings: &'a Settings) -> Self {
        Self { world, settings, threads: 0, old: None, report: &|_| () }
    }

    /// How many threads to use, up to 1024; 0 is every core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Has `report` called after each tile, from any thread.
    pub fn on_progress(self, report: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { report, ..self }
    }

    /// Keeps each tile of an earlier mesh whose [key](Baker::keys) is unchanged. The result is the same, but sooner.
    pub fn keeping(self, old: &'a Mesh) -> Self {
        Self { old: Some(old), ..self }
    }

    /// Bakes. [`Settings::check`] tells beforehand what the settings cannot express.
    ///
    /// # Errors
    /// A setting is out of range, or a tile or the whole mesh is beyond a limit of the file.
    pub fn run(self) -> Result<Mesh, BakeError> {
        let is_alike = |old: &&Mesh| {
            old.bake_version == BAKE_VERSION && key::of_settings(old.settings()) == key::of_settings(self.settings)
        };
        let old = self.old.filter(is_alike);
        build(self.settings, self.threads, old, |rules| {
            let gone = old.iter().flat_map(|old| old.surface.tiles()).map(|tile| (tile.coord, None));
            let (mut changes, mut jobs): (Changes, _) = (gone.collect(), self.keyed(None, rules));
            jobs.retain(|(job, key)| {
                let is_kept = old.and_then(|old| old.surface.get(job.coord)).is_some_and(|tile| tile.key == *key);
                if is_kept {
                    changes.remove(&job.coord);
                }
                !is_kept && *key != key::EMPTY
            });
            changes.extend(self.cut(jobs, rules)?.into_iter().map(|tile| (tile.coord, Some(tile))));
            Ok(changes)
        })
    }

    /// For each of some tiles, the hash of the settings and of the faces, water and volumes near it, whatever their
    /// order. Tiles with the same place and key are the same. It costs about a hundredth of baking them.
    ///
    /// # Errors
    /// A setting is out of range.
    pub fn keys(&self, tiles: &[TileCoord]) -> Result<Vec<u64>, BakeError> {
        self.settings.check()?;
        let rules = Rules::new(self.settings);
        let jobs = on_threads(self.threads, &rules, || Ok(self.keyed(Some(tiles), &rules)))?;
        let find = |tile| jobs.binary_search_by_key(tile, |(job, _)| job.coord);
        Ok(tiles.iter().map(|tile| find(tile).map_or(key::EMPTY, |found| jobs[found].1)).collect())
    }

    /// Bakes some tiles by themselves, for a [`MeshEdit`]. The world need hold only what they [read](Settings::read_by),
    /// and the bounds are ignored.
    ///
    /// # Errors
    /// A setting is out of range, or a tile is beyond a limit of the file.
    pub fn tiles(&self, tiles: &[TileCoord]) -> Result<Vec<BakedTile>, BakeError> {
        self.settings.check()?;
        let rules = Rules::new(self.settings);
        let cut = on_threads(self.threads, &rules, || {
            self.cut(self.keyed(Some(tiles), &rules).into_iter().filter(|job| job.1 != key::EMPTY).collect(), &rules)
        })?;
        let cut: Vec<_> = cut.into_iter().map(|tile| BakedTile::new(tile, &rules)).collect();
        let find = |&coord: &TileCoord| match cut.binary_search_by_key(&coord, BakedTile::coord) {
            Ok(found) => cut[found].clone(),
            Err(_) => BakedTile::new(Tile::empty(coord), &rules),
        };
        Ok(tiles.iter().map(find).collect())
    }

    fn keyed(&self, chosen: Option<&[TileCoord]>, rules: &Rules) -> Vec<(Job<'a>, u64)> {
        let with_key = |job| {
            let key = key::of_job(&job, rules);
            (job, key)
        };
        jobs::plan(self.world, chosen, rules).into_par_iter().map(with_key).collect()
    }

    /// Takes tiles through the stages that see cells.
    fn cut(&self, jobs: Vec<(Job<'_>, u64)>, rules: &Rules) -> Result<Vec<Tile>, TileError> {
        let workspaces: Vec<_> = (0..rayon::current_num_threads()).map(|_| Mutex::new(Workspace::new(rules))).collect();
        let (done, total) = (AtomicUsize::new(0), jobs.len());
        in_order(jobs.into_par_iter().map(|(job, key)| {
            let outline = workspaces[rayon::current_thread_index().unwrap_or(0)].lock().outline(&job, rules);
            (self.report)(Progress { done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
            outline.and_then(|outline| pack::pack(&outline, key)).map_err(flaw_in(job.coord))
        }))
    }
}

/// Makes a mesh of the tiles of `old`, if there is one, with the changes that `outline` finds.
fn build(
    settings: &Settings,
    threads: usize,
    old: Option<&Mesh>,
    outline: impl FnOnce(&Rules) -> Result<Changes, TileError> + Send,
) -> Result<Mesh, BakeError> {
    settings.check()?;
    let (rules, empty) = (Rules::new(settings), Mesh::empty(settings.clone(), BAKE_VERSION));
    let old = old.unwrap_or(&empty);
    let ground = Ground { surface: &old.surface, coverage: &old.coverage };
    let Mesh { surface, connectivity, hierarchy, .. } = on_threads(threads, &rules, || {
        old.with_surface(finish::surface(ground, outline(&rules)?, &rules.coverage, &rules)?)
            .inspect(Mesh::catch_up_in_parallel)
    })?;
    let mesh = Mesh { surface, connectivity, hierarchy, ..empty };
    let size = file_size(&mesh);
    if size > MAX_FILE_SIZE { Err(BakeError::TooLarge(size)) } else { Ok(mesh) }
}

/// Runs some stages of a bake. No thread outlasts the call.
fn on_threads<T: Send>(
    threads: usize,
    rules: &Rules,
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
    // A dropped pool does not wait for its threads, and a plugin may be unloaded under them.
    workers.into_iter().for_each(|worker| _ = worker.join());
    done.map_err(|error| BakeError::Threads(error.to_string()))?.map_err(|flaw| rules.blame(flaw))
}

fn flaw_in(tile: TileCoord) -> impl Fn(String) -> TileError {
    move |reason| TileError { tile, reason }
}

/// Collects the results, or the failure of the first tile, whichever thread met one first.
fn in_order<T: Send>(results: impl IndexedParallelIterator<Item = Result<T, TileError>>) -> Result<Vec<T>, TileError> {
    results.collect::<Vec<_>>().into_iter().collect()
}
