//! Finds the files that the game and SA-MP load, and takes those that are in archives out of them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::img;
use super::lists::{self, Kind};
use crate::input::binary::Span;
use crate::input::files;
use crate::input::text::{decode, quoted};

/// SA-MP's client has lists of its own, so those in the folder do not name these.
const ADDED_BY_SAMP: [(Kind, &str); 5] = [
    (Kind::Archive, "SAMP/SAMPCOL.img"),
    (Kind::Archive, "SAMP/custom.img"),
    (Kind::Definitions, "SAMP/SAMP.ide"),
    (Kind::Definitions, "SAMP/CUSTOM.ide"),
    (Kind::Placements, "SAMP/SAMP.ipl"),
];

/// An entry of an archive.
pub struct Packed {
    archive: PathBuf,
    entry: img::Entry,
}

impl Packed {
    /// In lower case.
    pub fn name(&self) -> &[u8] {
        &self.entry.name
    }

    /// Hands the content to `parse`. An error names the entry and its archive.
    pub fn read<T>(&self, parse: impl FnOnce(Span<'_>) -> Result<T>) -> Result<T> {
        parse(self.entry.content())
            .with_context(|| format!("cannot read {} in {}", quoted(&decode(self.name())), self.archive.display()))
    }
}

pub struct Folder {
    root: PathBuf,
    /// In the order of loading, each once.
    listed: Vec<(Kind, PathBuf)>,
    /// Collision, placements and paths, in the order of loading. Of two with one name, the game keeps the first.
    pub packed: Vec<Packed>,
}

impl Folder {
    pub fn open(root: &Path) -> Result<Self> {
        if files::find(root, "data/gta.dat").is_none() {
            bail!(
                "cannot read {}: it is a folder, but not that of GTA San Andreas: it has no data/gta.dat",
                root.display()
            );
        }
        let mut folder = Self { root: root.to_owned(), listed: Vec::new(), packed: Vec::new() };
        for name in ["models/gta3.img", "models/gta_int.img"] {
            folder.list(Kind::Archive, folder.require(name)?);
        }
        for name in ["data/default.dat", "data/gta.dat"] {
            folder.follow(&folder.require(name)?)?;
        }
        for (kind, name) in ADDED_BY_SAMP {
            // The files for a player's own models may be there but empty.
            match folder.find(name).filter(|path| path.metadata().is_ok_and(|file| file.len() > 0)) {
                Some(path) => folder.list(kind, path),
                None if name == ADDED_BY_SAMP[0].1 => {
                    log::warn!("{} has no {name}, so the models that SA-MP adds have no collision", root.display());
                }
                None => {}
            }
        }
        folder.packed = folder.unpack()?;
        Ok(folder)
    }

    pub fn find(&self, name: &str) -> Option<PathBuf> {
        files::find(&self.root, name)
    }

    pub fn require(&self, name: &str) -> Result<PathBuf> {
        self.find(name).with_context(|| format!("cannot read {}: it has no {name}", self.root.display()))
    }

    pub fn listed(&self, kind: Kind) -> impl Iterator<Item = &Path> {
        self.listed.iter().filter(move |file| file.0 == kind).map(|file| &*file.1)
    }

    fn list(&mut self, kind: Kind, path: PathBuf) {
        let file = (kind, path);
        if !self.listed.contains(&file) {
            self.listed.push(file);
        }
    }

    fn follow(&mut self, list: &Path) -> Result<()> {
        for (kind, line, name) in files::read_text(list, lists::parse)? {
            let missing = || format!("{}:{line}: there is no file {name}", list.display());
            match self.find(&name) {
                Some(path) => self.list(kind, path),
                // The game's own lists name archives of cutscenes and scripts, which many copies go without.
                None if kind == Kind::Archive => log::warn!("{}", missing()),
                None => bail!(missing()),
            }
        }
        Ok(())
    }

    fn unpack(&self) -> Result<Vec<Packed>> {
        let is_needed = |name: &[u8]| {
            name.ends_with(b".col") || name.ends_with(b".ipl") || name.starts_with(b"nodes") && name.ends_with(b".dat")
        };
        let (mut packed, mut names) = (Vec::new(), BTreeSet::new());
        for archive in self.listed(Kind::Archive) {
            let entries = files::open(archive)
                .and_then(|file| img::extract(file, is_needed))
                .with_context(|| format!("cannot read {}", archive.display()))?;
            let new = entries.into_iter().filter(|entry| names.insert(entry.name.clone()));
            packed.extend(new.map(|entry| Packed { archive: archive.to_owned(), entry }));
        }
        Ok(packed)
    }
}
