//! Reads the files and folders that `--map` names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::map::Map;
use super::{mta, pawn};
use crate::input::{files, text};

const MAX_BYTES: usize = 64 << 20;

/// `None` for a file that is neither Pawn nor a map of MTA.
pub fn parse(bytes: &[u8]) -> Result<Option<Map>> {
    if !text::is_text(bytes) {
        return Ok(None);
    }
    ensure!(bytes.len() <= MAX_BYTES, "it has {} bytes, and the limit for a map is 64 MiB", bytes.len());
    match text::decode(bytes) {
        Some(text) if mta::is_xml(&text) => mta::parse(&text),
        text => text.map(|text| pawn::parse(&text)).transpose(),
    }
}

/// Each file that holds any mapping, once, in the order given and then by name.
pub fn read(paths: &[PathBuf]) -> Result<Vec<(PathBuf, Map)>> {
    let (mut maps, mut seen) = (Vec::new(), BTreeSet::new());
    for path in paths {
        let (is_folder, mut is_idle) = (path.is_dir(), true);
        for file in if is_folder { list(path)? } else { vec![path.clone()] } {
            let map = files::read(&file, |bytes| {
                let map = parse(bytes)?;
                ensure!(is_folder || map.is_some(), "it is neither Pawn source nor a map of MTA");
                Ok(map.filter(|map| *map != Map::default()))
            })?;
            let Some(map) = map else { continue };
            is_idle = false;
            if seen.insert(file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?) {
                maps.push((file, map));
            }
        }
        if is_idle {
            log::warn!("{} holds no objects, removals or models", path.display());
        }
    }
    Ok(maps)
}

/// Every file at any depth, but for what is hidden, such as the history of a repository.
fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_none() => anyhow::bail!("cannot read {}: {error}", folder.display()),
            _ => {}
        }
    }
    Ok(files)
}
