//! The option `--state`, with which a command answers as a running server did.

use std::path::{Path, PathBuf};

use a3dnav_diagnosis::Scene;
use a3dnav_diagnosis::state::State;
use anyhow::{Context, Result};
use navbuild::input::files;

use super::files::{open_mesh, open_mesh_within};
use crate::language::{Profiles, parse_profile};

#[derive(clap::Args)]
pub struct StateOption {
    /// A file of A3D_SaveWalkState: the obstacles, volumes, links, objects, removals and profiles of a running server
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
}

impl StateOption {
    /// Opens a mesh with the state laid over it, if there is one.
    pub fn open(&self, mesh_path: &Path) -> Result<(Scene, Profiles)> {
        let Some(path) = &self.state else { return Ok((Scene::new(open_mesh(mesh_path)?), Profiles::new())) };
        let (mut state, profiles) = files::read_text(path, |text| {
            let state = State::parse(text)?;
            let profiles = state.profiles.iter().map(|(&id, (line, options))| {
                parse_profile(options).map(|profile| (id, profile)).with_context(|| format!("line {line}"))
            });
            let profiles = profiles.collect::<Result<_>>()?;
            Ok((state, profiles))
        })?;
        let (mesh, names) = (open_mesh_within(mesh_path, state.area)?, [path, mesh_path].map(Path::display));
        let [state_name, mesh_name] = &names;
        if !state.was_saved_on(&mesh) {
            let loss = if state.has_tiles() {
                ", and what its objects and removals did to the ground is left out"
            } else {
                ""
            };
            log::warn!("{state_name} was saved with another mesh than {mesh_name}, so answers may differ{loss}");
            state.drop_tiles();
        }
        Ok((state.into_scene(mesh).with_context(|| format!("cannot lay {state_name} over {mesh_name}"))?, profiles))
    }
}
