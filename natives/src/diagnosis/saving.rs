//! Writes a saved state, under `scriptfiles` and nowhere else.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use a3dnav::Profile;
use a3dnav_diagnosis::{Scene, state};
use a3dnav_mapping::text;
use anyhow::{Context, Result, ensure};

use crate::abi::Cell;
use crate::loading::replace_file;
use crate::script::NativeError;

const FOLDER: &str = "scriptfiles";
/// Windows takes these for devices in every folder, and with any extension.
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];

pub struct StateFile {
    /// Starts with [`FOLDER`].
    pub path: PathBuf,
    pub profiles: Vec<(Cell, Arc<Profile>)>,
    /// The part of the mesh that has been loaded, unless all has.
    pub area: Option<[f32; 4]>,
}

impl StateFile {
    /// The path of a name that is relative to `scriptfiles`, as that of `fopen` is.
    pub fn path_of(name: &str) -> Result<PathBuf, NativeError> {
        let is_plain = |part: &str| {
            let stem = part.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
            let stem = stem.strip_suffix(|letter: char| letter.is_ascii_digit()).unwrap_or(&stem);
            part.chars().all(|letter| letter.is_ascii_alphanumeric() || " ._-".contains(letter))
                && !(part.is_empty() || part.ends_with(['.', ' ']) || DEVICES.contains(&stem))
        };
        let parts = name.split(['/', '\\']);
        let is_allowed = parts.clone().all(is_plain);
        is_allowed
            .then(|| [FOLDER].into_iter().chain(parts).collect())
            .ok_or_else(|| NativeError::BadStateName(name.into()))
    }

    /// The file appears whole or not at all.
    pub fn write(&self, scene: &Scene) -> Result<()> {
        check_place(&self.path)?;
        let profiles = self.profiles.iter().map(|(handle, profile)| (*handle, &**profile));
        replace_file(&self.path, |file| state::write(scene, profiles, self.area, &mut BufWriter::new(file)))
    }
}

/// Refuses a path that leads out of `scriptfiles` by a link, or that names a file other than an earlier state.
fn check_place(path: &Path) -> Result<()> {
    for folder in path.ancestors().skip(1).take_while(|&folder| folder != Path::new(FOLDER)) {
        let kind = fs::symlink_metadata(folder).with_context(|| format!("there is no folder {}", folder.display()))?;
        ensure!(kind.is_dir(), "{} is a link or a file, and not a folder", folder.display());
    }
    let kind = match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        kind => kind?,
    };
    let mut start = Vec::new();
    if kind.is_file() {
        File::open(path)?.take(256).read_to_end(&mut start)?;
    }
    ensure!(state::has_signature(&text::decode(&start)), "something other than a saved state has that name");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_name_under_scriptfiles_is_taken() {
        assert_eq!(StateFile::path_of("logs\\night 2.jsonl"), Ok(Path::new(FOLDER).join("logs").join("night 2.jsonl")));
        assert!(StateFile::path_of("console.jsonl").is_ok());
        for name in ["", "..", "../a", "a/../../b", ".. /a", "/a", "\\\\host\\a", "C:a", "a:b", "a/", "nul", "Com1.txt"]
        {
            assert_eq!(StateFile::path_of(name), Err(NativeError::BadStateName(name.into())));
        }
    }
}
