//! From a world to a mesh. `docs/architecture.md` follows a tile through the stages.
//!
//! Each tile is first outlined from its own geometry alone. The later stages see only outlines and height triangles,
//! those of the neighbouring tiles included, and never cells.

mod assemble;
mod cells;
mod convert;
mod faces;
mod floors;
mod grid;
mod heights;
mod islands;
mod jobs;
mod joints;
mod obstruct;
mod outline;
mod pinches;
mod plane;
mod polygons;
mod raster;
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
use self::outline::TileOutline;
use self::rules::Rules;
use crate::format::{MAX_FILE_SIZE, file_size};
use crate::mesh::{Flaw, TileCoord};
use crate::{Mesh, Settings, SettingsProblem, World};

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
    report: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Baker<'a> {
    /// A bake on every core, with no progress reports.
    pub fn new(world: &'a World, settings: &'a Settings) -> Self {
        Self { world, settings, threads: 0, report: &|_| () }
    }

    /// How many threads to use, up to 1024; 0 is every core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Has `report` called after each tile, from any thread.
    pub fn on_progress(self, report: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { report, ..self }
    }

    /// Bakes. [`Settings::check`] tells beforehand what the settings cannot express.
    ///
    /// # Errors
    /// A setting is out of range, or a tile or the whole mesh is beyond a limit of the file.
    pub fn run(self) -> Result<Mesh, BakeError> {
        build(self.settings, self.threads, |rules| self.outline(rules))
    }

    fn outline(&self, rules: &Rules) -> Result<Vec<TileOutline>, Flaw> {
        let jobs = jobs::plan(self.world, rules);
        let workspaces: Vec<_> = (0..rayon::current_num_threads()).map(|_| Mutex::new(Workspace::new(rules))).collect();
        let done = AtomicUsize::new(0);
        let outlines = jobs.par_iter().map(|job| {
            let outline = workspaces[rayon::current_thread_index().unwrap_or(0)].lock().outline(job, rules);
            (self.report)(Progress { done: done.fetch_add(1, Ordering::Relaxed) + 1, total: jobs.len() });
            outline.map_err(flaw_in(job.coord))
        });
        let mut outlines = in_order(outlines)?;
        drop(workspaces);
        outlines.retain(|outline| !outline.sheets.is_empty());
        stitch::join_borders(&mut outlines, rules);
        Ok(outlines)
    }
}

/// Makes a mesh of the joined outlines that `outline` finds. No thread outlasts the call.
fn build(
    settings: &Settings,
    threads: usize,
    outline: impl FnOnce(&Rules) -> Result<Vec<TileOutline>, Flaw> + Send,
) -> Result<Mesh, BakeError> {
    settings.check()?;
    if threads > MAX_THREADS {
        return Err(BakeError::Threads(format!("{threads} is more than the limit of {MAX_THREADS}")));
    }
    let (rules, mut workers) = (Rules::new(settings), Vec::new());
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .spawn_handler(|worker| std::thread::Builder::new().spawn(|| worker.run()).map(|handle| workers.push(handle)));
    let built = pool.build().map(|pool| pool.install(|| fill(&outline(&rules)?, settings, &rules)));
    // A dropped pool does not wait for its threads, and a plugin may be unloaded under them.
    workers.into_iter().for_each(|worker| _ = worker.join());
    let mesh = built.map_err(|error| BakeError::Threads(error.to_string()))?.map_err(|Flaw { tile, reason }| {
        let [x, y] = [tile.origin().x, tile.origin().y].map(|units| rules.scale.metres(units.into()));
        BakeError::Tile { column: tile.column, row: tile.row, x, y, reason }
    })?;
    let size = file_size(&mesh);
    if size > MAX_FILE_SIZE { Err(BakeError::TooLarge(size)) } else { Ok(mesh) }
}

/// The stages that see only outlines.
fn fill(outlines: &[TileOutline], settings: &Settings, rules: &Rules) -> Result<Mesh, Flaw> {
    let drafts = in_order(outlines.par_iter().map(|tile| polygons::draft(tile).map_err(flaw_in(tile.coord))))?;
    let cuts = pinches::find(&assemble::flat_surface(&drafts), &drafts, rules);
    let patches = drafts.into_par_iter().zip(cuts).map(|(draft, cuts)| {
        let coord = draft.coord;
        polygons::cut(draft, &cuts).map_err(flaw_in(coord))
    });
    let patches = in_order(patches)?;

    let mut surface = assemble::surface(&patches, outlines)?;
    islands::cull(&mut surface, &patches, rules);
    Mesh::new(settings.clone(), surface)
}

fn flaw_in(tile: TileCoord) -> impl Fn(String) -> Flaw {
    move |reason| Flaw { tile, reason }
}

/// Collects the results, or the failure of the first tile, whichever thread met one first.
fn in_order<T: Send>(results: impl IndexedParallelIterator<Item = Result<T, Flaw>>) -> Result<Vec<T>, Flaw> {
    results.collect::<Vec<_>>().into_iter().collect()
}
