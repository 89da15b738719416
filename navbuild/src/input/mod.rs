//! Reads whatever is to be baked, telling its kind from its content.

mod detour;
pub mod files;
pub mod game;
pub mod mapping;
pub mod obj;
pub mod pnav;
mod polygon;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use a3dnav::detour::DetourMesh;
use a3dnav::scenery::{EVERYWHERE, Scenery, Stage, StageError};
use a3dnav::{Area, Database, DatabaseOptions, DatabaseReport, Link, Mesh, Model, Point, Shape, World};
pub use a3dnav_mapping::{binary, col, text};
use anyhow::{Context, Result, anyhow, ensure};

use mapping::{Mapping, Report};
use pnav::{Layers, Pnav};
pub use polygon::normal;

const KINDS: &str =
    "the input must be a game folder, a world.db, a .cadb, an OBJ file, a .pnav or a mesh of 3DAndreas or Detour";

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
    /// Those of a `.pnav` to read, if not all.
    pub layers: Option<Layers>,
    /// What to keep of the game's objects.
    pub database: DatabaseOptions,
    /// A `water.dat` that takes the place of the input's own water.
    pub water: Option<PathBuf>,
    /// Files and folders of mapping.
    pub maps: Vec<PathBuf>,
    /// The virtual world whose objects are placed.
    pub map_world: i32,
    /// They give the ground in them an area, and the last wins.
    pub volumes: Vec<(Shape, Area)>,
    /// Whether a game folder is to be saved.
    pub wants_world_db: bool,
}

/// A file or folder that has been read.
pub struct Input {
    /// Its geometry, with the mapping.
    pub world: World,
    /// What the mesh must keep so that a server can bake its tiles again from the database. Empty without one.
    pub origin: Vec<u8>,
    /// A finished mesh to convert, in which case the world is empty.
    pub detour: Option<DetourMesh>,
    /// The axis that was taken to point up, if the kind of file leaves that open.
    pub assumed_up: Option<Up>,
    /// Those of a `.pnav`.
    pub links: Vec<Link>,
    /// There is one if any maps were named.
    pub mapping: Option<Report>,
    /// The game folder without the mapping, if that was wanted.
    pub world_db: Option<Vec<u8>>,
}

/// What an input holds before the mapping is applied.
enum Source {
    Database(Database),
    Obj(Model),
    Pnav(Pnav),
    Detour(DetourMesh),
}

/// The world in a file.
pub fn read(path: &Path, options: &Options) -> Result<World> {
    let input = Input::open(path, options)?;
    ensure!(input.detour.is_none(), "{} is a finished mesh, and has no collision", path.display());
    Ok(input.world)
}

impl Input {
    /// Reads a file or the game's folder, and logs what it held. An error names the file.
    pub fn open(path: &Path, options: &Options) -> Result<Self> {
        let mapping = Mapping::read(&options.maps, options.map_world)?;
        let water = options.water.as_deref().map(read_water).transpose()?;
        let blame = || format!("cannot read {}", path.display());
        let (source, world_db) = if path.is_dir() {
            // By way of the file's bytes, so that the folder and what is saved of it cannot bake differently.
            let mut bytes = Vec::new();
            game::read(path, options.wants_world_db)?.write(&mut bytes).with_context(blame)?;
            let database = Database::from_bytes(&bytes).map_err(|error| anyhow!(error.reason)).with_context(blame)?;
            (Source::Database(database), Some(bytes).filter(|_| options.wants_world_db))
        } else {
            (files::read(path, |bytes| Source::parse(bytes, options))?, None)
        };
        source.check(options).with_context(blame)?;

        let up = options.up.unwrap_or(Up::Y);
        let mut input = Self {
            world: World::new(),
            origin: Vec::new(),
            detour: None,
            assumed_up: Some(up),
            links: Vec::new(),
            mapping: None,
            world_db,
        };
        let (mut database, mut ground) = (None, None);
        match source {
            Source::Database(game) => {
                warn_of_what_is_lacking(&game, options, path);
                (input.assumed_up, database) = (None, Some(Arc::new(game)));
            }
            Source::Obj(model) => ground = Some(model),
            Source::Pnav(pnav) => (ground, input.links) = (Some(pnav.ground), pnav.links),
            Source::Detour(mesh) => {
                detour::log_contents(&mesh);
                (input.assumed_up, input.detour) = (None, Some(mesh));
            }
        }
        let mut scenery = Scenery::new(database, options.database.clone());
        water.map(|water| scenery.set_water(water)).transpose().with_context(blame)?;
        options.volumes.iter().try_for_each(|&(shape, area)| scenery.add_volume(shape, area))?;
        input.mapping = Some(mapping.apply_to(&mut scenery)?).filter(|_| !options.maps.is_empty());
        input.world = assemble(&scenery, ground, path).with_context(blame)?;
        input.origin = scenery.origin();
        Ok(input)
    }
}

impl Source {
    fn parse(bytes: &[u8], options: &Options) -> Result<Self> {
        ensure!(!bytes.is_empty(), "the file is empty");
        if Database::has_signature(bytes) {
            return Ok(Self::Database(Database::from_bytes(bytes)?));
        } else if DetourMesh::has_signature(bytes) {
            return Ok(Self::Detour(DetourMesh::from_bytes(bytes)?));
        }
        ensure!(!Mesh::has_signature(bytes), "it is a baked navigation mesh; {KINDS}");
        let text = text::from_file(bytes).map_err(|reason| {
            anyhow!("it is binary data of an unknown kind; {KINDS}. If it is OBJ or .pnav, then {reason}")
        })?;
        let up = options.up.unwrap_or(Up::Y);
        if pnav::is_pnav(&text) {
            return Ok(Self::Pnav(pnav::parse(&text, up, options.layers.unwrap_or(Layers::ALL))?));
        }
        obj::parse(&text, up).map(Self::Obj).map_err(|error| match mapping::sources::parse(&text) {
            Ok(Some(map)) if !map.objects.is_empty() => anyhow!("it is a map, which is named with --map; {KINDS}"),
            _ => error,
        })
    }

    /// Refuses the options that would do nothing.
    fn check(&self, options: &Options) -> Result<()> {
        let is_game = matches!(self, Self::Database(_));
        ensure!(!is_game || options.up != Some(Up::Y), "the game's collision always has Z up, so leave out --up y");
        ensure!(
            matches!(self, Self::Pnav(_)) || options.layers.is_none(),
            "only a .pnav has layers, so leave out --layers"
        );
        if let Self::Detour(_) = self { detour::check(options) } else { Ok(()) }
    }
}

fn read_water(path: &Path) -> Result<Vec<[Point; 3]>> {
    files::read_text(path, |text| {
        let polygons = game::tables::water(text)?;
        ensure!(!polygons.is_empty(), "it has no line of numbers, so it is not a water.dat");
        log::info!("Water polygons read: {}", polygons.len());
        Ok(polygons.into_iter().flat_map(|polygon| polygon.triangles()).collect())
    })
}

/// Only a `.cadb` is without water, and it does not say how objects move either.
fn warn_of_what_is_lacking(database: &Database, options: &Options, path: &Path) {
    if !database.has_water() && options.database.omit_loose {
        log::warn!("{} does not say which objects are loose, so --omit-loose leaves none out", path.display());
    }
    if !database.has_water() && options.water.is_none() {
        log::warn!(
            "{} has no water, so the sea is taken to lie at height 0 wherever that is open to the sky; for lakes, \
             pools and the water under bridges, give the game's data/water.dat with --water",
            path.display()
        );
    }
}

fn assemble(scenery: &Scenery, ground: Option<Model>, path: &Path) -> Result<World> {
    let mut stage = Stage::default();
    let report = scenery.lay(&mut stage, scenery.removed(), EVERYWHERE).map_err(|error| match error {
        // A folder's offsets would be those of a file that nobody has.
        StageError::Database(error) if path.is_dir() => anyhow!(error.reason),
        error => error.into(),
    })?;
    if scenery.has_database() {
        log_placements(&report);
    }
    let mut world = stage.into_world();
    ground.map(|ground| world.add(ground)).transpose()?;
    Ok(world)
}

fn log_placements(report: &DatabaseReport) {
    log::info!("Placements used: {}", report.placed);
    for (count, what, name) in [(report.doors, "Doors", "doors"), (report.road_blocks, "Road blocks", "road-blocks")] {
        if count > 0 {
            log::info!("{what} left out: {count} (--keep {name} keeps them)");
        }
    }
    if report.loose > 0 {
        log::info!("Loose objects left out: {}", report.loose);
    }
    if report.without_model > 0 {
        log::warn!("Placements left out because the file lacks their model: {}", report.without_model);
    }
}
