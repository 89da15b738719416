//! Reads the input of a bake, with its maps and water, into a world.

mod axis;
mod detour;
pub mod files;
pub mod game;
pub mod mapping;
pub mod obj;
mod options;
pub mod pnav;
mod polygon;
mod source;

use std::path::Path;
use std::sync::Arc;

use a3dnav::detour::DetourMesh;
use a3dnav::scenery::{EVERYWHERE, Scenery, Stage, StageError};
use a3dnav::{Database, DatabaseReport, Link, Model, Point, World};
pub use a3dnav_mapping::{binary, col, text};
use anyhow::{Context, Result, anyhow, ensure};

use crate::world_db;
pub use axis::Up;
use mapping::{Mapping, Report};
pub use options::Options;
pub use polygon::normal;
use source::Source;

/// A file or folder that has been read.
pub struct Input {
    /// The geometry, with the mapping applied.
    pub world: World,
    /// The data that the mesh stores so that a server can rebake tiles from the database. Empty without a database.
    pub origin: Vec<u8>,
    /// A finished mesh to convert, in which case the world is empty.
    pub detour: Option<DetourMesh>,
    /// The axis taken to point up. `None` if the kind of file fixes the axis.
    pub assumed_up: Option<Up>,
    /// The off-mesh links of a `.pnav`.
    pub links: Vec<Link>,
    /// What was done with the maps. `None` if no map was named.
    pub mapping: Option<Report>,
    /// The bytes of a `world.db` of the game folder without the mapping, if [`Options::wants_world_db`] is set.
    pub world_db: Option<Vec<u8>>,
}

/// Reads only the world of an input. A finished mesh has none, and is an error.
pub fn read(path: &Path, options: &Options) -> Result<World> {
    let input = Input::open(path, options)?;
    ensure!(input.detour.is_none(), "{} is a finished mesh, and has no collision", path.display());
    Ok(input.world)
}

impl Input {
    /// Reads a file or the game's folder, and logs what it held. An error names the file.
    pub fn open(path: &Path, options: &Options) -> Result<Self> {
        let mapping = Mapping::read(options)?;
        let water = options.water.as_deref().map(read_water).transpose()?;
        let context = || format!("cannot read {}", path.display());
        let (source, world_db) = if path.is_dir() {
            // The folder is converted to a world.db in memory, so that it bakes exactly as a saved world.db does.
            let mut bytes = Vec::new();
            let scope = if options.wants_world_db { game::Scope::Everything } else { game::Scope::Geometry };
            game::read(path, scope, options.keep_distant)?.write(&mut bytes).with_context(context)?;
            let database = Database::from_bytes(&bytes).map_err(|error| anyhow!(error.reason)).with_context(context)?;
            (Source::Database(database, world_db::pools(&bytes)), Some(bytes).filter(|_| options.wants_world_db))
        } else {
            ensure!(!options.keep_distant, "only the game's folder has draw distances, so leave out --keep distant");
            (files::read(path, |bytes| Source::parse(bytes, options))?, None)
        };
        source.check(options).with_context(context)?;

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
        let (mut database, mut ground, mut pools) = (None, None, Vec::new());
        match source {
            Source::Database(game, own_pools) => {
                warn_of_missing_data(&game, options, path);
                (input.assumed_up, database, pools) = (None, Some(Arc::new(game)), own_pools);
            }
            Source::Obj(model) => ground = Some(model),
            Source::Pnav(pnav) => (ground, input.links) = (Some(pnav.ground), pnav.links),
            Source::Detour(mesh) => {
                detour::log_contents(&mesh);
                (input.assumed_up, input.detour) = (None, Some(mesh));
            }
        }
        let is_cadb = database.as_ref().is_some_and(|database| !database.has_water());
        let mut scenery = Scenery::new(database, options.database.clone());
        if is_cadb {
            game::samp::hide_mission_scenery(&mut scenery);
        }
        if let Some([water, own_pools]) = water {
            scenery.set_water(water).with_context(context)?;
            pools = own_pools;
        }
        scenery.set_pools(&pools);
        options.volumes.iter().try_for_each(|&(shape, area)| scenery.add_volume(shape, area))?;
        input.mapping = Some(mapping.apply_to(&mut scenery)?).filter(|_| !options.maps.is_empty());
        input.world = assemble(&scenery, ground, path).with_context(context)?;
        input.origin = scenery.origin();
        Ok(input)
    }
}

/// Returns the triangles of all the water, and those of the pools among them.
fn read_water(path: &Path) -> Result<[Vec<[Point; 3]>; 2]> {
    files::read_text(path, |text| {
        let (polygons, pools) = game::tables::water(text)?;
        ensure!(!polygons.is_empty(), "it has no line of numbers, so it is not a water.dat");
        log::info!("Water polygons read: {}", polygons.len());
        Ok([polygons.into_iter().flat_map(|polygon| polygon.triangles()).collect(), pools])
    })
}

/// Warns of what a `.cadb` lacks: water, and which objects are loose. A database with no water is taken to be one.
fn warn_of_missing_data(database: &Database, options: &Options, path: &Path) {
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
        // For a folder, the byte offset would point into the world.db in memory, so only the reason is kept.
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
