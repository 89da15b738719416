//! Reads the files and folders that `--map` names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use a3dnav_mapping::map::Map;
use a3dnav_mapping::{pawn, text};
use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::mta;
use crate::input::files;

const MAX_BYTES: usize = 64 << 20;
const NOT_A_MAP: &str = "it is neither Pawn source nor a map of MTA";

/// Parses Pawn source or a map of MTA. `None` for other XML.
pub fn parse(text: &str) -> Result<Option<Map>> {
    if mta::is_xml(text) { mta::parse(text) } else { pawn::parse(text).map(Some) }
}

/// Parses a file that `--map` names, which has to be a map.
fn parse_named(bytes: &[u8]) -> Result<Map> {
    check_size(bytes)?;
    parse(&text::from_file(bytes).context(NOT_A_MAP)?)?.context(NOT_A_MAP)
}

/// Parses a file found in a `--map` folder. A file that is not a map gives an empty map, since folders hold all kinds.
fn parse_in_folder(bytes: &[u8]) -> Result<Map> {
    // Models, textures and compiled scripts start with small 32-bit numbers. They can add up to gigabytes, so they are
    // skipped unread, as is anything else that is too large for a map and is not text.
    let start = |length: usize| &bytes[..bytes.len().min(length)];
    if start(64).windows(3).any(|it| it == [0; 3]) || bytes.len() > MAX_BYTES && text::from_file(start(4096)).is_err() {
        return Ok(Map::default());
    }
    check_size(bytes)?;
    let text = text::decode(bytes);
    let Err(reason) = text::refuse_nuls(&text) else { return Ok(parse(&text)?.unwrap_or_default()) };

    // Nothing is taken from a file with NULs, but one that has mapping between them was meant as a map, and is reported.
    let mut map = Map::default();
    if let Ok(Some(found)) = parse(&text.replace('\0', ""))
        && found.objects.len() + found.removals.len() + found.models.len() > 0
    {
        let line = text::lines(&text).find(|(_, line)| line.contains('\0')).map_or(1, |(number, _)| number);
        map.unreadable.push((line, format!("the whole file, since {reason}")));
    }
    Ok(map)
}

fn check_size(bytes: &[u8]) -> Result<()> {
    ensure!(bytes.len() <= MAX_BYTES, "it has {} bytes, and the limit for a map is 64 MiB", bytes.len());
    Ok(())
}

/// Reads each file that contains any mapping, once: in the order of `paths`, and by name within a folder.
pub fn read(paths: &[PathBuf]) -> Result<Vec<(PathBuf, Map)>> {
    let (mut maps, mut seen) = (Vec::new(), BTreeSet::new());
    for path in paths {
        let (is_folder, mut has_no_mapping) = (path.is_dir(), true);
        for file in if is_folder { list(path)? } else { vec![path.clone()] } {
            let map = files::read(&file, if is_folder { parse_in_folder } else { parse_named })?;
            if map == Map::default() {
                continue;
            }
            has_no_mapping = false;
            if seen.insert(file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?) {
                maps.push((file, map));
            }
        }
        if has_no_mapping {
            log::warn!("{} holds no objects, removals or models", path.display());
        }
    }
    Ok(maps)
}

/// Lists the files at any depth, except hidden files and folders such as `.git`.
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
