//! The rows about the meshes themselves: baking them, their size, and loading them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use a3dnav::{Mesh, Point};
use anyhow::Result;

use crate::baking::{Bake, Cost, Side, kept_cost};
use crate::contender::Contender;
use crate::measure::fastest;
use crate::ours::Ours;
use crate::peer::{self, Partition, Peer};
use crate::report::{Table, megabytes};
use crate::scene::Scene;
use crate::{Options, Row, memory, stand_in, targets};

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

    fn bake(&self, side: Side) -> Bake {
        // The peer of the targets is Recast as 3DAndreas sets it up, which is without areas.
        let has_areas = !self.options.no_areas && !matches!(side, Side::Peer(Partition::Layers));
        let extension = match side {
            Side::Ours { threads: 1 } => "a3dnav",
            Side::Ours { .. } => "threaded",
            Side::Peer(Partition::Layers) => "recast",
            Side::Peer(Partition::Watershed) => "watershed",
        };
        let output =
            self.stem.with_extension(if has_areas { "areas" } else { "plain" }).with_added_extension(extension);
        Bake { side, input: self.scene.file.clone(), output, has_areas, rounds: self.options.rounds.get() }
    }

    /// Our mesh from its file again, with no tables, once [`Bakery::compare`] has baked it.
    pub fn reopen(&self) -> Result<Arc<Mesh>> {
        Ok(Arc::new(Mesh::open(self.bake(Side::Ours { threads: 1 }).output)?))
    }

    /// Prints the table. Our mesh comes back prepared for the default walker.
    pub fn compare(&self) -> Result<(Arc<Mesh>, Peer)> {
        let options = self.options;
        let [ours_alone, ours_threaded, theirs] =
            [Side::Ours { threads: 1 }, Side::Ours { threads: 2 }, Side::Peer(Partition::Layers)]
                .map(|side| self.bake(side));
        let our_cost = ours(&ours_alone, options.wants(Row::Bake) || options.wants(Row::Threads))?;
        let threaded = options.wants(Row::Threads).then(|| ours_threaded.run()).transpose()?;
        let their_cost = recast(&theirs)?;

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

        if options.wants(Row::Size) {
            self.compare_sizes(&mut table, &theirs.output, true)?;
        }
        let files = [&ours_alone.output, &theirs.output];
        if options.wants(Row::Ready) {
            let rounds = options.rounds.get();
            let seconds = [
                fastest(rounds, || Ok(asked_once(Ours::new(&Arc::new(Mesh::open(files[0])?)))))?,
                fastest(rounds, || Ok(asked_once(Peer::new(peer::file::read(files[1])?.mesh)?)))?,
            ];
            table.pair("From the file to a first answer, processor ms", seconds.map(|seconds| seconds * 1e3));
        }
        let mesh = self.reopen()?;
        Ours::new(&mesh).prepare();
        Ok((mesh, Peer::new(peer::file::read(files[1])?.mesh)?))
    }

    pub fn compare_with_watershed(&self) -> Result<()> {
        let theirs = self.bake(Side::Peer(Partition::Watershed));
        recast(&theirs)?;
        self.compare_sizes(
            &mut Table::new(&["Measure", "a3dnav", "Recast by watershed", "Ratio"]),
            &theirs.output,
            false,
        )
    }

    fn compare_sizes(&self, table: &mut Table, their_file: &Path, has_targets: bool) -> Result<()> {
        let (mesh, our_memory) = memory::weigh(|| self.reopen());
        let (loaded, their_memory) = memory::weigh(|| peer::file::read(their_file));
        let (mesh, loaded) = (mesh?, loaded?);
        let ((), tables) = memory::weigh(|| Ours::new(&mesh).prepare());
        let prepared = our_memory.zip(tables).map(|(mesh, tables)| mesh + tables);
        let statistics = mesh.statistics();
        let [tiles, polygons] = [[statistics.tiles, loaded.tiles], [statistics.polygons, loaded.polygons]]
            .map(|pair| pair.map(|count| count as f64));
        let files = [&self.bake(Side::Ours { threads: 1 }).output, their_file];
        let lengths = files.map(|file| file.metadata().ok().map(|file| file.len() as f64));

        table.pair("Tiles", tiles);
        table.pair("Polygons in a tile, mean", [0, 1].map(|side| polygons[side] / tiles[side]));
        for (name, figures, target) in [
            ("Polygons", polygons, targets::POLYGONS),
            ("File, MB", lengths.map(megabytes), targets::FILE),
            ("Memory as loaded, MB", [our_memory, their_memory].map(megabytes), targets::MEMORY),
            ("Memory with the default walker's tables, MB", [prepared, their_memory].map(megabytes), targets::MEMORY),
        ] {
            match has_targets {
                true => table.judged_row(name, &figures, figures[0] / figures[1], target),
                false => table.pair(name, figures),
            }
        }
        Ok(())
    }
}

/// Bakes, unless the mesh was kept.
fn recast(bake: &Bake) -> Result<Cost> {
    let kept = kept_cost(&bake.output);
    if kept.is_some() {
        println!("\nRecast's mesh, and what its bake cost, are kept from an earlier run.");
    }
    kept.map_or_else(|| bake.run_and_keep(), Ok)
}

/// Bakes, unless a mesh that still opens was kept and will do.
fn ours(bake: &Bake, anew: bool) -> Result<Cost> {
    let kept = kept_cost(&bake.output).filter(|_| !anew && Mesh::open(&bake.output).is_ok());
    if kept.is_some() {
        println!("\nOur mesh is kept from an earlier run. If the baker has changed since, measure the row `bake`.");
    }
    kept.map_or_else(|| bake.run_and_keep(), Ok)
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
    let bake = Bake { side: Side::Ours { threads: 1 }, input, output, has_areas: !options.no_areas, rounds: 1 };
    for share in SHARES.map(|share| share * options.share) {
        stand_in::save(share, &bake.input)?;
        let (cost, tiles) = (bake.run()?, Mesh::open(&bake.output)?.statistics().tiles as f64);
        let [peak, growth, file] = [cost.peak, cost.growth, Some(bake.output.metadata()?.len() as f64)].map(megabytes);
        table.row(&format!("{share:.3}"), &[tiles, cost.processor + cost.preparing, peak, growth, file]);
    }
    Ok(())
}
