//! Measures a3dnav beside Recast/Detour, in one run, on the same triangles and the same queries.
//!
//! ```text
//! cd bench && cargo run --release -- [FILE...]
//! ```
//!
//! Building the peer needs cmake, clang and a C++ compiler.

mod baking;
mod contender;
mod costs;
mod crowds;
mod edits;
mod horde;
mod measure;
mod memory;
mod meshes;
mod obstacles;
mod ours;
mod peer;
mod places;
mod queries;
mod rebake;
mod report;
mod scene;
mod stalls;
mod stand_in;
mod targets;
mod workload;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};

use crate::baking::Bake;
use crate::meshes::Bakery;
use crate::ours::Ours;
use crate::places::Places;
use crate::queries::LongWalks;
use crate::scene::Scene;
use crate::workload::Workload;

/// Measures a3dnav beside Recast/Detour and prints Markdown tables.
#[derive(Parser)]
struct Options {
    /// Any input that navbuild takes. With none, a generated stand-in for a city is measured.
    files: Vec<PathBuf>,
    /// How much of the stand-in's map to generate. A quarter has the size of Vice City, and 1 that of San Andreas.
    #[arg(long, default_value_t = stand_in::CITY_SHARE, conflicts_with = "files")]
    share: f32,
    /// Write the stand-in as a world.db, and measure nothing.
    #[arg(long, value_name = "FILE", conflicts_with = "files")]
    save_stand_in: Option<PathBuf>,
    /// Bake without areas. Recast has none anyway, as in 3DAndreas, but for the row `watershed`.
    #[arg(long)]
    no_areas: bool,
    /// Measure only these. Those that a scene is too small for are left out.
    #[arg(long, value_delimiter = ',')]
    rows: Vec<Row>,
    /// Of the situations of the rows `stalls` and `prepare`, measure only those whose name has this text.
    #[arg(long, value_name = "TEXT")]
    situation: Option<String>,
    /// Keep the meshes here, and use those kept before. Ours is baked anew for the rows that measure its bake.
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    /// Put the queries only in this rectangle.
    #[arg(long, num_args = 4, value_names = ["MIN_X", "MIN_Y", "MAX_X", "MAX_Y"], allow_negative_numbers = true, action = clap::ArgAction::Set)]
    within: Vec<f32>,
    /// Queries of each kind. Of long paths and cut-off goals there are a tenth as many.
    #[arg(long, default_value = "2000")]
    queries: NonZero<usize>,
    /// How often each query and each short bake is repeated. The fastest counts.
    #[arg(long, default_value = "5")]
    rounds: NonZero<usize>,
    /// Chooses the queries.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How this program has a copy of itself run one bake.
    #[arg(long, hide = true)]
    bake: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Row {
    /// Time and peak memory of the bake
    Bake,
    /// Our bake on two threads against one
    Threads,
    /// Polygons, file and memory
    Size,
    /// Polygons, file and memory beside a bake by Recast that keeps areas apart, as ours does
    Watershed,
    /// Time from the file to a first answer
    Ready,
    /// Nearest point
    Nearest,
    /// Random point within 30 m
    Random,
    /// Ray under 50 m
    Ray,
    /// Path under 50 m
    Short,
    /// Path of 50-150 m
    Middling,
    /// Path of 1-3 km
    Long,
    /// Beside each of those paths, one to a roof or a sealed yard
    CutOff,
    /// A long path with area costs, beside one without
    Costs,
    /// What a long path costs over that of the plain search
    Excess,
    /// The worst query in each situation that scripts bring about
    Stalls,
    /// Time and memory of preparing a whole map, in each of those situations
    Prepare,
    /// The first path after one obstacle is made, moved or switched
    Edits,
    /// Editing obstacles, and short queries with many elsewhere
    Obstacles,
    /// A chase field for 300 walkers and 50 targets
    Horde,
    /// Crowds of 100, 500 and 1,000 agents, or as many as --queries if that is less, beside DetourCrowd
    Crowds,
    /// The tile of one moved crate
    Rebake,
    /// A bake with one change that keeps the other tiles, beside a full one
    Update,
    /// Our bake of a tenth of --share, up to all of it
    Growth,
}

impl Options {
    fn wants(&self, row: Row) -> bool {
        self.rows.is_empty() || self.rows.contains(&row)
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    if let Some(bake) = &options.bake {
        println!("{}", serde_json::to_string(&serde_json::from_str::<Bake>(bake)?.run_here()?)?);
        return Ok(());
    }
    ensure!(options.share > 0.0 && options.share <= 1.0, "--share must be over 0 and at most 1, not {}", options.share);
    if let Some(file) = &options.save_stand_in {
        return stand_in::save(options.share, file);
    }
    ensure!(
        option_env!("CXXFLAGS").is_some_and(|flags| flags.contains("-DRC_DISABLE_ASSERTS")),
        "Recast was built with its assertions, which slow it: run cargo inside bench/, and if you set CXXFLAGS, \
         include -DRC_DISABLE_ASSERTS"
    );
    if cfg!(debug_assertions) {
        println!("THIS BUILD IS NOT OPTIMISED, AND ITS TIMES MEAN NOTHING: add --release.\n");
    }

    let temporary = tempfile::tempdir()?;
    let folder = options.keep.as_deref().unwrap_or(temporary.path());
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    println!(
        "On {}, a3dnav {} areas; {} queries of each kind, seed {}, the fastest of {} rounds. Times are medians, each with its \
         99th percentile and its worst. A ratio is the first side over the second. In brackets is the most that a figure \
         may be.",
        std::env::consts::ARCH,
        if options.no_areas { "without" } else { "with" },
        options.queries,
        options.seed,
        options.rounds,
    );
    if options.files.is_empty() {
        let file = temporary.path().join("stand-in.db");
        stand_in::save(options.share, &file)?;
        compare(&file, &options, folder)?;
        if options.wants(Row::Growth) {
            meshes::growth(&options, temporary.path())?;
        }
    }
    options
        .files
        .iter()
        .try_for_each(|file| compare(file, &options, folder).with_context(|| file.display().to_string()))
}

fn compare(file: &Path, options: &Options, folder: &Path) -> Result<()> {
    if options.rows == [Row::Growth] {
        return Ok(());
    }
    let scene = Scene::read(file)?;
    println!("\n### {}, {} triangles", scene.name, scene.world.triangles().count());
    let bakery = Bakery::new(&scene, options, folder);
    let (mesh, mut peer) = bakery.compare()?;
    if options.wants(Row::Watershed) {
        bakery.compare_with_watershed()?;
    }
    let workload = Workload::new(&scene.world, options.within.as_array().copied(), options.seed)?;
    let long_walks = queries::compare(&workload, &mut Ours::new(&mesh), &mut peer, options);
    if let Some(LongWalks { pairs, unit }) = &long_walks {
        println!("\nD, Detour's median for a path {}, is {:.0} µs.", workload::LONG.name, unit * 1e6);
        if options.wants(Row::Costs) {
            costs::measure_time(&mesh, pairs, options.rounds.get());
        }
        if options.wants(Row::Excess) {
            costs::measure_excess(&mesh, pairs);
        }
    }
    if [Row::Stalls, Row::Prepare, Row::Edits].into_iter().any(|row| options.wants(row)) {
        let unit = long_walks.map_or(f64::NAN, |walks| walks.unit);
        let places = Places::draw(&mesh, &workload, options);
        if options.wants(Row::Stalls) || options.wants(Row::Prepare) {
            stalls::measure(&bakery, &places, unit, options)?;
        }
        if options.wants(Row::Edits) {
            edits::measure(&mesh, &places, unit, options)?;
        }
    }
    if options.wants(Row::Horde) {
        horde::measure(&scene, &mesh, &workload, &mut peer, options.rounds.get())?;
    }
    if options.wants(Row::Crowds) {
        crowds::measure(&scene, &mesh, &workload, &mut peer, options.queries.get())?;
    }
    let spots = workload.spots(options.queries.get(), &mut Ours::new(&mesh), &mut peer);
    if options.wants(Row::Rebake) {
        rebake::measure_tiles(&scene, &mesh, &spots, options.rounds.get())?;
    }
    if let Some(&spot) = spots.first().filter(|_| options.wants(Row::Update)) {
        rebake::measure_update(&scene, &mesh, spot)?;
    }
    if options.wants(Row::Obstacles) {
        obstacles::measure(&mesh, &workload, options.queries.get(), options.rounds.get())?;
    }
    Ok(())
}
