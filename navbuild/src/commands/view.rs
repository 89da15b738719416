//! `navbuild view`.

use std::path::PathBuf;

use anyhow::Result;
use navbuild::input::Up;

use super::state::StateOption;
use super::stdout::print;
use crate::viewer::{Collision, Contents, MeshFile, Viewer};

#[derive(clap::Args)]
pub struct Arguments {
    /// A baked mesh. The page follows the file when it is baked again
    mesh: PathBuf,
    /// Also show the collision that the mesh was baked from: a world.db, a .cadb, the game's folder or an OBJ file
    #[arg(long, value_name = "INPUT")]
    world: Option<PathBuf>,
    /// The axis of that OBJ file that points up [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true, requires = "world")]
    up: Option<Up>,
    #[command(flatten)]
    state: StateOption,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(Arguments { mesh, world, up, state, port, no_open }: Arguments) -> Result<()> {
    let file = MeshFile::open([&mesh].into_iter().chain(&state.state).cloned().collect(), move || {
        let (scene, profiles) = state.open(&mesh)?;
        let collision = world.as_deref().map(|world| Collision::read(world, up, &scene)).transpose()?;
        Ok(Contents { scene, profiles, collision })
    })?;
    let viewer = Viewer::listen(file, port)?;
    print(viewer.address())?;
    log::info!("The viewer runs at that address until you press Ctrl+C");
    if !no_open && let Err(error) = open::that_detached(viewer.address()) {
        log::warn!("Cannot open a browser ({error}); paste the address into one");
    }
    viewer.serve()
}
