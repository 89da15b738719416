//! Finds the files that the game and SA-MP load, and extracts those that are in IMG archives.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use a3dnav_mapping::binary::FileSlice;
use a3dnav_mapping::names;
use a3dnav_mapping::text::{decode, quoted};
use anyhow::{Context, Result, bail};

use super::img;
use super::lists::{self, FileKind};
use crate::input::files;

const ARCHIVES: [&str; 2] = ["models/gta3.img", "models/gta_int.img"];
const LISTS: [&str; 2] = ["data/default.dat", "data/gta.dat"];
/// The files that SA-MP's client loads by itself. The game's `gta.dat` and `default.dat` do not list them.
const ADDED_BY_SAMP: [(FileKind, &str); 5] = [
    (FileKind::Archive, "SAMP/SAMPCOL.img"),
    (FileKind::Archive, "SAMP/custom.img"),
    (FileKind::Definitions, "SAMP/SAMP.ide"),
    (FileKind::Definitions, "SAMP/CUSTOM.ide"),
    (FileKind::Placements, "SAMP/SAMP.ipl"),
];

/// A file extracted from an IMG archive.
pub struct ArchivedFile {
    archive: PathBuf,
    entry: img::Entry,
}

impl ArchivedFile {
    /// In lower case.
    pub fn name(&self) -> &[u8] {
        &self.entry.name
    }

    /// Passes the content to `parse`. An error names the entry and its archive.
    pub fn read<T>(&self, parse: impl FnOnce(FileSlice<'_>) -> Result<T>) -> Result<T> {
        parse(self.entry.content())
            .with_context(|| format!("cannot read {} in {}", quoted(&decode(self.name())), self.archive.display()))
    }
}

pub struct Folder {
    root: PathBuf,
    /// The loose files and archives in loading order, each once.
    listed: Vec<(FileKind, PathBuf)>,
    /// The collision, placement and path files from the archives, in loading order. If two have one name, the first is
    /// kept, as in the game.
    pub archived: Vec<ArchivedFile>,
}

impl Folder {
    /// Fails with a list of all the missing files: those that the game loads, and those of `required`.
    pub fn open(root: &Path, required: &[&str]) -> Result<Self> {
        require_game(root)?;
        let mut folder = Self { root: root.to_owned(), listed: Vec::new(), archived: Vec::new() };
        let required = ARCHIVES.iter().chain(&LISTS).chain(required);
        let mut missing: Vec<_> =
            required.filter(|name| folder.find(name).is_none()).map(|name| format!("it has no {name}")).collect();
        for path in ARCHIVES.into_iter().filter_map(|name| names::find(root, name)) {
            folder.list(FileKind::Archive, path);
        }
        for path in LISTS.into_iter().filter_map(|name| names::find(root, name)) {
            folder.read_list(&path, &mut missing)?;
        }
        match &missing[..] {
            [] => {}
            [only] => bail!("cannot read {}: {only}", root.display()),
            all => bail!("cannot read {}: {} files are missing:\n  {}", root.display(), all.len(), all.join("\n  ")),
        }
        for (kind, name) in ADDED_BY_SAMP {
            // The files for a player's custom models may exist but be empty.
            match folder.find(name).filter(|path| path.metadata().is_ok_and(|file| file.len() > 0)) {
                Some(path) => folder.list(kind, path),
                None if name == ADDED_BY_SAMP[0].1 => {
                    log::warn!("{} has no {name}, so the models that SA-MP adds have no collision", root.display());
                }
                None => {}
            }
        }
        folder.archived = folder.extract_archives()?;
        Ok(folder)
    }

    pub fn find(&self, name: &str) -> Option<PathBuf> {
        names::find(&self.root, name)
    }

    pub fn require(&self, name: &str) -> Result<PathBuf> {
        self.find(name).with_context(|| format!("cannot read {}: it has no {name}", self.root.display()))
    }

    pub fn listed(&self, kind: FileKind) -> impl Iterator<Item = &Path> {
        self.listed.iter().filter(move |file| file.0 == kind).map(|file| &*file.1)
    }

    fn list(&mut self, kind: FileKind, path: PathBuf) {
        let file = (kind, path);
        if !self.listed.contains(&file) {
            self.listed.push(file);
        }
    }

    fn read_list(&mut self, list: &Path, missing: &mut Vec<String>) -> Result<()> {
        for (kind, line, name) in files::read_text(list, lists::parse)? {
            let message = || format!("{}:{line}: there is no file {name}", list.display());
            match self.find(&name) {
                Some(path) => self.list(kind, path),
                // The game's lists name archives of cutscenes and scripts, which many installations lack.
                None if kind == FileKind::Archive => log::warn!("{}", message()),
                None => missing.push(message()),
            }
        }
        Ok(())
    }

    fn extract_archives(&self) -> Result<Vec<ArchivedFile>> {
        let is_needed = |name: &[u8]| {
            name.ends_with(b".col") || name.ends_with(b".ipl") || name.starts_with(b"nodes") && name.ends_with(b".dat")
        };
        let (mut archived, mut seen) = (Vec::new(), BTreeSet::new());
        for archive in self.listed(FileKind::Archive) {
            let entries = files::open(archive)
                .and_then(|file| img::extract(file, is_needed))
                .with_context(|| format!("cannot read {}", archive.display()))?;
            let new = entries.into_iter().filter(|entry| seen.insert(entry.name.clone()));
            archived.extend(new.map(|entry| ArchivedFile { archive: archive.to_owned(), entry }));
        }
        Ok(archived)
    }
}

/// The text IPLs that the game's lists name, without opening any archive.
pub fn text_placements(root: &Path) -> Result<Vec<PathBuf>> {
    require_game(root)?;
    let mut paths = Vec::new();
    for list in LISTS.into_iter().filter_map(|name| names::find(root, name)) {
        let listed = files::read_text(&list, lists::parse)?;
        for (_, line, name) in listed.into_iter().filter(|entry| entry.0 == FileKind::Placements) {
            let path = names::find(root, &name);
            let path = path.with_context(|| format!("{}:{line}: there is no file {name}", list.display()))?;
            paths.extend((!paths.contains(&path)).then_some(path));
        }
    }
    Ok(paths)
}

fn require_game(root: &Path) -> Result<()> {
    if names::find(root, "data/gta.dat").is_none() {
        bail!(
            "cannot read {}: it is a folder, but not that of GTA San Andreas: it has no data/gta.dat",
            root.display()
        );
    }
    Ok(())
}
