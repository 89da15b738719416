//! Opens a mesh file, in a3dnav's format or Detour's, and logs the outcome.

use std::error::Error;
use std::io::Read;
use std::path::Path;
use std::time::Instant;

use a3dnav::detour::DetourMesh;
use a3dnav::{LoadError, Mesh};

use super::conversion;
use super::file::open_file;
use crate::settings::PathSetting;

const WITHOUT_A_MESH: &str = "The walk natives will fail, and routes keep to the game's paths if there is a world.db";

/// Reads the mesh that the settings name, and logs one line for success or failure.
pub fn load_first_mesh(setting: &PathSetting, area: Option<[f32; 4]>) -> Option<Mesh> {
    let start = Instant::now();
    let (path, origin) = (setting.path.display(), &setting.origin);
    (open_mesh(&setting.path, area).inspect(|mesh| log_loaded(&setting.path, mesh, start)))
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

/// Reads a mesh into memory. If `area` is given, only the tiles that touch that rectangle are read.
pub fn open_mesh(path: &Path, area: Option<[f32; 4]>) -> Result<Mesh, Box<dyn Error>> {
    let mut signature = Vec::new();
    open_file(path)?.take(4).read_to_end(&mut signature)?;
    if DetourMesh::has_signature(&signature) {
        return conversion::open(path, area);
    }
    match area.map_or_else(|| Mesh::open(path), |area| Mesh::open_area(path, area)) {
        Err(error @ LoadError::Area(_)) => Err(format!("3dandreas.navmesh_area: {error}").into()),
        mesh => Ok(mesh.inspect(Mesh::catch_up)?),
    }
}
