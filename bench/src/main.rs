//! Measures a3dnav beside Recast/Detour, in one run, on the same triangles and the same queries.
//!
//! ```text
//! cd bench && cargo run --release -- [FILE...]
//! ```
//!
//! Building the peer needs cmake, clang and a C++ compiler.

mod contender;
mod measure;
mod obstacles;
mod ours;
mod peer;
mod report;
mod scene;
mod town;
mod workload;

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::scene::Scene;

/// Measures a3dnav beside Recast/Detour and prints Markdown tables.
#[derive(Parser)]
struct Options {
    /// Any input that navbuild takes. With none, a generated town is measured.
    files: Vec<PathBuf>,
    /// Measure a generated town too, this many blocks of 64 m on a side.
    #[arg(long, value_name = "BLOCKS")]
    town: Option<NonZero<u16>>,
    /// Measure what obstacles cost, in place of the comparison. A scene must be some 400 m wide.
    #[arg(long)]
    obstacles: bool,
    /// Queries of each kind.
    #[arg(long, default_value = "2000")]
    queries: NonZero<usize>,
    /// How often each bake and each query is repeated. The fastest counts.
    #[arg(long, default_value = "5")]
    rounds: NonZero<usize>,
    /// Chooses the queries.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

const DEFAULT_TOWN_BLOCKS: u16 = 8;

fn main() -> Result<()> {
    let options = Options::parse();
    ensure!(!cfg!(debug_assertions), "an unoptimised build says nothing about speed: add --release");
    ensure!(
        option_env!("CXXFLAGS").is_some_and(|flags| flags.contains("-DRC_DISABLE_ASSERTS")),
        "Recast was built with its assertions, which slow it: run cargo inside bench/, and if you set CXXFLAGS, \
         include -DRC_DISABLE_ASSERTS"
    );

    let town = options.town.map(NonZero::get).or(options.files.is_empty().then_some(DEFAULT_TOWN_BLOCKS));
    let scenes = options.files.iter().map(|file| Scene::read(file)).chain(town.into_iter().map(Scene::town));
    let mut comparisons = Vec::new();
    for scene in scenes {
        let scene = scene?;
        eprintln!("measuring {}", scene.name);
        if options.obstacles {
            let costs = obstacles::measure(&scene, options.queries.get(), options.rounds.get(), options.seed);
            report::print_obstacles(&scene.name, &costs.with_context(|| scene.name.clone())?);
            continue;
        }
        let comparison = measure::compare(&scene, options.queries.get(), options.rounds.get(), options.seed);
        comparisons.push(comparison.with_context(|| scene.name.clone())?);
    }

    if options.obstacles {
        return Ok(());
    }
    println!(
        "{} queries of each kind, seed {}, the fastest of {} rounds, on {}. A ratio is a3dnav over Recast/Detour, \
         so lower is better.",
        options.queries,
        options.seed,
        options.rounds,
        std::env::consts::ARCH
    );
    report::print(&comparisons);
    Ok(())
}
