//! Converts a mesh of 3DAndreas, and keeps the result beside it for the next start.

use std::error::Error;
use std::path::Path;
use std::{fs, io};

use a3dnav::detour::DetourMesh;
use a3dnav::{Mesh, Settings};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::loader::read_file;

/// The largest file to convert. That takes about five times its size in memory, of a 32-bit server.
const MAX_FILE_SIZE: u64 = 128 << 20;
/// A kept mesh starts with this, and then a hash of its original, the plugin's version and the area.
const MARK: &[u8] = b"A3DCONV\n";

pub fn open(path: &Path, area: Option<[f32; 4]>) -> Result<Mesh, Box<dyn Error>> {
    let original = read_file(path, MAX_FILE_SIZE)?;
    let hash = xxh3_64_with_seed(&original, xxh3_64(format!("{} {area:?}", env!("CARGO_PKG_VERSION")).as_bytes()));
    let (stamp, kept_path) = ([MARK, &hash.to_le_bytes()].concat(), path.with_added_extension("converted"));
    let is_ours = match read_file(&kept_path, 4 * MAX_FILE_SIZE) {
        Ok(kept) => match kept.strip_prefix(&stamp[..]).map(Mesh::from_bytes) {
            Some(Ok(mesh)) => return Ok(mesh),
            // A write that was cut short may not have got as far as the whole mark.
            _ => MARK.starts_with(&kept[..kept.len().min(MARK.len())]),
        },
        Err(error) => error.kind() == io::ErrorKind::NotFound,
    };

    let detour = DetourMesh::from_bytes(&original)?;
    drop(original);
    log::info!("converting {}, a mesh of 3DAndreas or Detour; natives that need it wait", path.display());
    let mut settings = Settings::default();
    settings.bounds = area;
    // One thread, so that the server has the other cores to start on.
    let mesh = detour.convert(&settings, 1)?;
    drop(detour);
    if mesh.statistics().polygons == 0 {
        let within = if area.is_some() { " within 3dandreas.navmesh_area" } else { "" };
        return Err(format!("it has no polygon to walk on{within}").into());
    }
    let written = if is_ours {
        fs::write(&kept_path, [stamp, mesh.to_bytes()].concat())
    } else {
        Err(io::Error::other("something else has that name"))
    };
    if let Err(error) = written {
        log::warn!("cannot keep the converted mesh as {}, so each start converts it: {error}", kept_path.display());
    }
    Ok(mesh)
}
