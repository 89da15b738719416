//! Converts a mesh in Detour's format, which 3DAndreas uses. The result is cached beside the original, in a file with
//! the added extension `.converted`.

use std::error::Error;
use std::path::Path;
use std::{fs, io};

use a3dnav::detour::DetourMesh;
use a3dnav::{Mesh, Settings};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::file::read_file;

/// The size limit of a file to convert. Converting takes about five times the file's size, in a 32-bit process.
const MAX_FILE_SIZE: u64 = 128 << 20;
/// The first bytes of a cached mesh. A hash of the original file, the plugin's version and the area follows them.
const SIGNATURE: &[u8] = b"A3DCONV\n";

/// Returns the cached conversion if it is up to date. Otherwise converts the file, and tries to cache the result.
pub fn open(path: &Path, area: Option<[f32; 4]>) -> Result<Mesh, Box<dyn Error>> {
    let original = read_file(path, MAX_FILE_SIZE)?;
    let hash = xxh3_64_with_seed(&original, xxh3_64(format!("{} {area:?}", env!("CARGO_PKG_VERSION")).as_bytes()));
    let (header, cache_path) = ([SIGNATURE, &hash.to_le_bytes()].concat(), path.with_added_extension("converted"));
    let may_write = match read_file(&cache_path, 4 * MAX_FILE_SIZE) {
        Ok(cached) => match cached.strip_prefix(&header[..]).map(Mesh::from_bytes) {
            Some(Ok(mesh)) => return Ok(mesh),
            // Only the plugin's own file may be replaced. An interrupted write may have left part of the signature.
            _ => SIGNATURE.starts_with(&cached[..cached.len().min(SIGNATURE.len())]),
        },
        Err(error) => error.kind() == io::ErrorKind::NotFound,
    };

    let detour = DetourMesh::from_bytes(&original)?;
    drop(original);
    log::info!("converting {}, a mesh of 3DAndreas or Detour; natives that need it wait", path.display());
    let mut settings = Settings::default();
    settings.bounds = area;
    // One thread is used, which leaves the other cores to the starting server.
    let mesh = detour.convert(&settings, 1)?;
    drop(detour);
    if mesh.statistics().polygons == 0 {
        let within = if area.is_some() { " within 3dandreas.navmesh_area" } else { "" };
        return Err(format!("it has no polygon to walk on{within}").into());
    }
    let written = if may_write {
        fs::write(&cache_path, [header, mesh.to_bytes()].concat())
    } else {
        Err(io::Error::other("something else has that name"))
    };
    if let Err(error) = written {
        log::warn!("cannot keep the converted mesh as {}, so each start converts it: {error}", cache_path.display());
    }
    Ok(mesh)
}
