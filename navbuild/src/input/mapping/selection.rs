//! Lists the files that `--map` names and `--exclude` leaves.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use glob::{MatchOptions, Pattern};
use walkdir::WalkDir;

pub struct MapFile {
    pub path: PathBuf,
    /// The indices of the `--map` paths that lead to the file.
    pub roots: Vec<usize>,
    /// Whether `--map` names the file itself, and not only a folder that holds it.
    pub is_named: bool,
    /// Whether the name of the file, or of a folder between it and the `--map` folder, is that of a backup.
    pub has_backup_name: bool,
}

/// Lists each file once: in the order of `paths`, and by name within a folder, without hidden entries such as `.git`.
pub fn list(paths: &[PathBuf], excluded: &[String]) -> Result<Vec<MapFile>> {
    let mut exclusions: Vec<_> = excluded.iter().map(|text| Exclusion::new(text)).collect();
    let (mut files, mut indices) = (Vec::<MapFile>::new(), BTreeMap::new());
    for (number, root) in paths.iter().enumerate() {
        root.metadata().with_context(|| format!("cannot read {}", root.display()))?;
        let is_named = !root.is_dir();
        let is_wanted = |entry: &walkdir::DirEntry| {
            let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
            let matches = exclusions.iter_mut().filter(|_| entry.depth() > 0 || is_named);
            !is_hidden && !matches.fold(false, |any, exclusion| exclusion.try_on(entry.path()) | any)
        };
        for entry in WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            let path = match entry {
                Ok(entry) if entry.file_type().is_file() || is_named => entry.into_path(),
                Err(error) if error.depth() == 0 => anyhow::bail!("cannot read {}: {error}", root.display()),
                Err(error) if error.loop_ancestor().is_none() => {
                    let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
                    log::warn!("{}: not read: {cause}", error.path().unwrap_or(root).display());
                    continue;
                }
                _ => continue,
            };
            let has_backup_name = path.strip_prefix(root).is_ok_and(is_backup_name);
            let index = match indices.entry(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                Entry::Occupied(seen) => *seen.get(),
                Entry::Vacant(unseen) => {
                    files.push(MapFile { path, roots: Vec::new(), is_named, has_backup_name });
                    *unseen.insert(files.len() - 1)
                }
            };
            files[index].roots.push(number);
            files[index].is_named |= is_named;
        }
    }
    for (text, _) in excluded.iter().zip(exclusions).filter(|(_, exclusion)| !exclusion.has_matched) {
        log::warn!("--exclude {text} matches nothing");
    }
    Ok(files)
}

/// A pattern of `--exclude`. It matches the last parts of a path, in any case and with either slash.
struct Exclusion {
    /// The text as a glob, and as a plain name: the folders of MTA have square brackets in theirs.
    patterns: Vec<Pattern>,
    has_matched: bool,
}

impl Exclusion {
    fn new(text: &str) -> Self {
        let text = text.replace('\\', "/");
        let tail = Vec::from_iter(text.split('/').filter(|part| !matches!(*part, "" | "." | ".."))).join("/");
        let patterns = [Pattern::escape(&tail), tail].map(|tail| Pattern::new(&format!("**/{tail}")));
        Self { patterns: patterns.into_iter().flatten().collect(), has_matched: false }
    }

    /// Returns whether the path matches, and remembers if one has.
    fn try_on(&mut self, path: &Path) -> bool {
        let options = MatchOptions { case_sensitive: false, require_literal_separator: true, ..MatchOptions::new() };
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let matches = self.patterns.iter().any(|pattern| pattern.matches_with(&path.to_string_lossy(), options));
        self.has_matched |= matches;
        matches
    }
}

/// Whether a part of the path is named as people and editors name what is no longer in use.
fn is_backup_name(path: &Path) -> bool {
    const ANYWHERE: [&str; 12] = [
        "bak",
        "backup",
        "backups",
        "copy",
        "orig",
        "unused",
        "notused",
        "deprecated",
        "obsolete",
        "retired",
        "disabled",
        "archived",
    ];
    path.iter().any(|part| {
        let name = part.to_string_lossy().to_lowercase();
        let words = |text| str::split(text, |it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
        let stem = name.rsplit_once('.').map_or(&*name, |split| split.0);
        // At the start of a file's name, "old" is more often a place: old_town.pwn.
        [&*name, stem].into_iter().any(|text| words(text).next_back() == Some("old"))
            || stem == name && words(&name).next() == Some("old")
            || name.ends_with('~')
            || words(&name).any(|word| ANYWHERE.contains(&word))
            || words(&name).eq(["not", "used"])
    })
}
