//! From a world to a mesh.
#![allow(unused)]
use crate::{Mesh, Settings, SettingsProblem, World};

/// Why a bake failed. The message names the setting or the tile.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// A setting is out of range.
    #[error(transparent)]
    Settings(#[from] SettingsProblem),
}

/// How far a bake has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Tiles cut into cells so far.
    pub done: usize,
    /// Tiles to cut in all.
    pub total: usize,
}

/// One bake, ready to run. A world with no ground gives a mesh with no polygons.
pub struct Baker<'a>(&'a World);
impl<'a> Baker<'a> {
    /// A bake on every core, with no progress reports.
    pub fn new(world: &'a World, settings: &'a Settings) -> Self {
        todo!()
    }
    /// How many threads to use; 0 is every core.
    pub fn threads(self, threads: usize) -> Self {
        todo!()
    }
    /// Called from any thread after each tile.
    pub fn on_progress(self, report: &'a (dyn Fn(Progress) + Sync)) -> Self {
        todo!()
    }
    /// Bakes.
    pub fn run(self) -> Result<Mesh, BakeError> {
        todo!()
    }
}
