//! The rows about the meshes themselves: baking them, their size, and loading them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use a3dnav::{Mesh, Point};
use anyhow::Result;

use crate::baking::{Bake, Cost, Side, kept_cost};
use crate::contender::Contender;
use crate::measure::fastest;
use crate::ours::Ours;
use crate::peer::{self, Peer};
use crate::report::{Table, megabytes};
use crate::scene::Scene;
use crate::{Options, Row, memory, stand_in};

/// The shares of the stand-in at which growth is shown.
const SHARES: [f32; 4] = [0.1, 0.25, 0.5, 1.0];

/// Bakes one scene into a folder, where it may find the meshes of an earlier run.
pub struct Bakery<'a> {
    scene: &'a Scene,
    options: &'a Options,
    stem: PathBuf,
}

impl<'a> Bakery<'a> {
    pub fn new(scene: &'a Scene, options: &'a Options, folder: &Path) -> Self {
        Self { scene, options, stem: folder.join(format!("{:016x}-{}", scene.fingerprint(), std::env::consts::ARCH)) }
    }

    fn bake(&self, side: Side, has_areas: bool) -> Bake {
        let extension = match side {
            Side::Ours { threads: 1 } => "a3dnav",
            Side::Ours { .. } => "threaded",
            Side::Peer => "recast",
        };
        let output =
            self.stem.with_extension(if has_areas { "areas" } else { "plain" }).with_added_extension(extension);
        Bake { side, input: self.scene.file.clone(), output, has_areas, rounds: self.options.rounds.get() }
    }

    /// Our mesh with areas, whether or not the comparison has them.
    pub fn with_areas(&self) -> Result<Arc<Mesh>> {
        let bake = self.bake(Side::Ours { threads: 1 }, true);
        ours(&bake, self.options.wants(Row::Bake) && !self.options.areas)?;
        Ok(Arc::new(Mesh::open(bake.output)?))
    }

    pub fn compare(&self) -> Result<(Arc<Mesh>, Peer)> {
        let options = self.options;
        let [ours_alone, ours_threaded, theirs] = [Side::Ours { threads: 1 }, Side::Ours { threads: 2 }, Side::Peer]
            .map(|side| self.bake(side, options.areas));
        let our_cost = ours(&ours_alone, options.wants(Row::Bake) || options.wants(Row::Threads))?;
        let threaded = options.wants(Row::Threads).then(|| ours_threaded.run()).transpose()?;
        let their_cost = match kept_cost(&theirs.output) {
            Some(cost) => {
                println!("\nRecast's mesh, and what its bake cost, are kept from an earlier run.");
                cost
            }
            None => theirs.run_and_keep()?,
        };

        let mut table = Table::new(&["Measure", "a3dnav", "Recast/Detour", "Ratio"]);
        let costs = [our_cost, their_cost];
        if options.wants(Row::Bake) {
            table.pair("Bake on one thread, processor seconds", costs.map(|cost| cost.processor + cost.preparing));
            table.pair("Peak memory of the bake beyond its input, MB", costs.map(|cost| megabytes(cost.growth)));
            table.pair("Peak memory of the whole process, MB", costs.map(|cost| megabytes(cost.peak)));
        }
        if let Some(two) = threaded {
            table.pair("Speed on two threads, over that on one", [our_cost.elapsed / two.elapsed, f64::NAN]);
            table.pair("Threads kept busy, of two", [two.processor / two.elapsed, f64::NAN]);
        }

        let files = [&ours_alone.output, &theirs.output];
        let (mesh, our_memory) = weigh(|| Ok(Arc::new(Mesh::open(files[0])?)))?;
        let (loaded, their_memory) = weigh(|| peer::file::read(files[1]))?;
        if options.wants(Row::Size) {
            let statistics = mesh.statistics();
            table.pair("Tiles", [statistics.tiles, loaded.tiles].map(|count| count as f64));
            table.pair("Polygons", [statistics.polygons, loaded.polygons].map(|count| count as f64));
            table.pair("File, MB", files.map(|file| megabytes(file.metadata().ok().map(|file| file.len() as f64))));
            table.pair("Memory with all indexes, MB", [our_memory, their_memory].map(megabytes));
        }
        if options.wants(Row::Ready) {
            let rounds = options.rounds.get();
            let seconds = [
                fastest(rounds, || Ok(asked_once(Ours::new(&Arc::new(Mesh::open(files[0])?)))))?,
                fastest(rounds, || Ok(asked_once(Peer::new(peer::file::read(files[1])?.mesh)?)))?,
            ];
            table.pair("From the file to a first answer, processor ms", seconds.map(|seconds| seconds * 1e3));
        }
        Ok((mesh, Peer::new(loaded.mesh)?))
    }
}

/// Bakes, unless a mesh that still opens was kept and will do.
fn ours(bake: &Bake, anew: bool) -> Result<Cost> {
    let kept = kept_cost(&bake.output).filter(|_| !anew && Mesh::open(&bake.output).is_ok());
    kept.map_or_else(|| bake.run_and_keep(), Ok)
}

/// What is made, and the bytes that it holds.
fn weigh<T>(make: impl FnOnce() -> Result<T>) -> Result<(T, Option<f64>)> {
    let before = memory::allocated();
    let made = make()?;
    Ok((made, memory::allocated().zip(before).map(|(after, before)| after - before)))
}

fn asked_once<T: Contender>(mut contender: T) -> T {
    std::hint::black_box(contender.nearest(Point::default()));
    contender
}

/// Our bakes of ever more of the stand-in.
pub fn growth(options: &Options, folder: &Path) -> Result<()> {
    let mut table = Table::new(&[
        "Share of the map",
        "Tiles",
        "Bake, processor seconds",
        "Peak memory, MB",
        "Beyond the input, MB",
        "File, MB",
    ]);
    let (input, output) = (folder.join("part.db"), folder.join("part.a3dnav"));
    let bake = Bake { side: Side::Ours { threads: 1 }, input, output, has_areas: options.areas, rounds: 1 };
    for share in SHARES.map(|share| share * options.share) {
        stand_in::save(share, &bake.input)?;
        let (cost, tiles) = (bake.run()?, Mesh::open(&bake.output)?.statistics().tiles as f64);
        let [peak, growth, file] = [cost.peak, cost.growth, Some(bake.output.metadata()?.len() as f64)].map(megabytes);
        table.row(&format!("{share:.3}"), &[tiles, cost.processor + cost.preparing, peak, growth, file]);
    }
    Ok(())
}
