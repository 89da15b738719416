//! Reads whatever is to be baked, telling its kind from its content.

mod obj;
mod polygon;
mod text;

use std::fs::{self, File};
use std::path::Path;

use a3dnav::{DatabaseOptions, DatabaseReport, Mesh, Point, World};
use anyhow::{Context, Result, bail, ensure};
use memmap2::Mmap;

pub use polygon::normal;
pub use text::number;

/// Which axis of a file points up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Up {
    /// The file's (x, y, z) is the game's (x, -z, y)
    Y,
    /// As in the game
    Z,
}

impl Up {
    fn to_game(self, [x, y, z]: [f32; 3]) -> Point {
        match self {
            Self::Y => Point::new(x, -z, y),
            Self::Z => Point::new(x, y, z),
        }
    }
}

/// How to read an input.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `None` is the usual axis for the kind of file.
    pub up: Option<Up>,
    /// What to keep of a `world.db`.
    pub database: DatabaseOptions,
}

/// A file that has been read.
pub struct Input {
    /// Its geometry.
    pub world: World,
    /// The axis that was taken to point up, if the kind of file leaves that open.
    pub assumed_up: Option<Up>,
}

/// The world in a file.
pub fn read(path: &Path, options: &Options) -> Result<World> {
    Ok(Input::open(path, options)?.world)
}

impl Input {
    /// Reads a file, and logs what it held. An error names the file.
    pub fn open(path: &Path, options: &Options) -> Result<Self> {
        map(path)
            .and_then(|bytes| Self::parse(&bytes, options))
            .with_context(|| format!("cannot read {}", path.display()))
    }

    fn parse(bytes: &[u8], options: &Options) -> Result<Self> {
        if World::has_world_db_signature(bytes) {
            ensure!(options.up != Some(Up::Y), "a world.db always has Z up, so leave out --up y");
            let (world, report) = World::from_world_db(bytes, &options.database)?;
            log_placements(&report);
            return Ok(Self { world, assumed_up: None });
        }
        if let Some(text) = text::decode(bytes) {
            let up = options.up.unwrap_or(Up::Y);
            let mut world = World::new();
            world.add(obj::parse(&text, up)?)?;
            return Ok(Self { world, assumed_up: Some(up) });
        }
        let kind = match bytes.get(..4) {
            _ if Mesh::has_signature(bytes) => "a baked navigation mesh",
            Some(b"cadf" | b"Cskp") => "a ColAndreas database",
            Some(b"A3NV") => "a navigation mesh of 3DAndreas",
            Some(b"TESM") => "a navigation mesh of Detour",
            _ => "binary data of an unknown kind",
        };
        bail!("it is {kind}; the input must be a world.db or an OBJ file")
    }
}

#[allow(unsafe_code)]
fn map(path: &Path) -> Result<Mmap> {
    // Asked before opening, since opening a pipe waits for a writer.
    let metadata = fs::metadata(path)?;
    ensure!(!metadata.is_dir(), "it is a folder; the input must be a world.db or an OBJ file");
    ensure!(metadata.is_file(), "it is a pipe or a device; save its content to a file first");
    ensure!(metadata.len() > 0, "the file is empty");
    // SAFETY: the map is only read, and is dropped before the bake starts. No mapping can be guarded against another
    // process that rewrites the file meanwhile; that ends this run before it has written anything.
    Ok(unsafe { Mmap::map(&File::open(path)?) }?)
}

fn log_placements(report: &DatabaseReport) {
    log::info!("Placements used: {}", report.placed);
    for (count, what, name) in [(report.doors, "Doors", "doors"), (report.road_blocks, "Road blocks", "road-blocks")] {
        if count > 0 {
            log::info!("{what} left out: {count} (--keep {name} keeps them)");
        }
    }
    if report.without_model > 0 {
        log::warn!("Placements left out because the file lacks their model: {}", report.without_model);
    }
}
