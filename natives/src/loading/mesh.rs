//! Opens a mesh file, in a3dnav's format or Detour's, and logs the outcome.

use std::error::Error;
use std::io::Read;
use std::path::Path;
use std::time::Instant;

use a3dnav::detour::DetourMesh;
use a3dnav::{LoadError, Mesh};

use super::conversion;
use super::file::open_file;
use super::tables::{prepare_default_profile, profiles_that_fit};
use crate::cancellation::Cancellation;
use crate::settings::PathSetting;

const WITHOUT_A_MESH: &str = "The walk natives will fail, and routes keep to the game's paths if there is a world.db";

/// The settings that apply to every mesh that is loaded.
#[derive(Clone, Copy)]
pub struct LoadConfig {
    /// If this is given, only the tiles that touch the rectangle are read.
    pub area: Option<[f32; 4]>,
    /// The most bytes of the mesh's search tables.
    pub table_limit: usize,
}

/// Reads the mesh that the settings name, and logs one line for success or failure.
pub fn load_first_mesh(setting: &PathSetting, config: LoadConfig, cancellation: &Cancellation) -> Option<Mesh> {
    let start = Instant::now();
    let (path, origin) = (setting.path.display(), &setting.origin);
    (open_mesh(&setting.path, config, cancellation).inspect(|mesh| log_loaded(&setting.path, mesh, start)))
        .inspect_err(|reason| log::error!("cannot load {path} ({origin}): {reason}. {WITHOUT_A_MESH}"))
        .ok()
}

pub fn log_loaded(path: &Path, mesh: &Mesh, start: Instant) {
    let size = mesh.statistics();
    log::info!(
        "loaded {}: {} tiles, {} polygons, {:.2} MB, {} ms",
        path.display(),
        size.tiles,
        size.polygons,
        size.memory as f64 / 1e6,
        start.elapsed().as_millis()
    );
}

/// Reads a mesh into memory, and prepares it for the default profile.
pub fn open_mesh(path: &Path, config: LoadConfig, cancellation: &Cancellation) -> Result<Mesh, Box<dyn Error>> {
    let mesh = read_mesh(path, config.area)?;
    mesh.limit_tables(config.table_limit);
    prepare_default_profile(&mesh, config.table_limit, cancellation);
    if profiles_that_fit(mesh.table_bytes(), config.table_limit) == 0 {
        log::warn!(
            "3dandreas.navmesh_memory is too small for the search tables of {}, so long searches will be slow",
            path.display()
        );
    }
    Ok(mesh)
}

fn read_mesh(path: &Path, area: Option<[f32; 4]>) -> Result<Mesh, Box<dyn Error>> {
    let mut signature = Vec::new();
    open_file(path)?.take(4).read_to_end(&mut signature)?;
    if DetourMesh::has_signature(&signature) {
        return conversion::open(path, area);
    }
    match area.map_or_else(|| Mesh::open(path), |area| Mesh::open_area(path, area)) {
        Err(error @ LoadError::Area(_)) => Err(format!("3dandreas.navmesh_area: {error}").into()),
        mesh => Ok(mesh?),
    }
}
