//! `navbuild demo`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use a3dnav::{PathStatus, Profile, Scratch, Settings};
use anyhow::{Context, Result, ensure};
use navbuild::input::{Input, Options};
use navbuild::town;

use super::bake;
use super::files::open_mesh;
use super::stdout::print;
use crate::destination::{self, Destination, OutputKind};
use crate::picture::{self, Format, Subject};

const TOWN: OutputKind = OutputKind { name: "the demo's own town", has_signature: town::has_signature };

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to put world.db, navmesh.db and navmesh.png
    #[arg(default_value = "demo")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let [world_path, mesh_path, picture_path] = ["world.db", "navmesh.db", "navmesh.png"].map(|name| folder.join(name));
    let world_file = Destination::claim(&world_path, TOWN, &[])?;
    // A mesh or picture without the demo's town beside it was not made by the demo, and must not be replaced.
    if let Some(path) = [&mesh_path, &picture_path].into_iter().find(|path| path.exists()) {
        ensure!(
            world_path.exists(),
            "will not replace {}, which the demo did not make; choose another folder",
            path.display()
        );
    }
    let mesh_file = Destination::claim(&mesh_path, destination::MESH, &[])?;
    let picture_file = Destination::claim(&picture_path, Format::Png.kind(), &[])?;

    world_file.write(|out| town::write_world_db(out))?;
    log::info!("Wrote {}", world_path.display());
    let Input { world, origin, .. } = Input::open(&world_path, &Options::default())?;
    let (mut baked, _) = bake::bake(&world, &Settings::default(), 0, None)?;
    baked.set_origin(origin);
    mesh_file.write(|out| out.write_all(&baked.to_bytes()))?;
    let mesh = open_mesh(&mesh_path)?;
    log::info!(
        "Wrote {}: {} tiles, {} polygons",
        mesh_path.display(),
        mesh.statistics().tiles,
        mesh.statistics().polygons
    );

    let (from, to) = (town::HILLTOP, town::ROOF);
    let mut scratch = Scratch::new();
    let mut query = mesh.query(&Profile::default(), &mut scratch)?;
    let walk = query.path(from, to)?;
    ensure!(walk.status == PathStatus::Complete, "the walk from {from} to {to} ended as {}", walk.status.name());
    let mut subject = Subject::new(&mesh);
    subject.show_walk([from, to], walk.points);
    picture::write(&subject, Format::Png, &picture_file)?;

    print(format_args!(
        "From the hilltop, over the bridge and up the stairs to the inn's roof is {:.1} m:",
        walk.length()
    ))?;
    walk.points.iter().try_for_each(|point| print(format_args!("  {point}")))?;
    let ends = [from, to].map(|point| format!("{} {} {}", point.x, point.y, point.z)).join(" ");
    print(format_args!("To ask for it yourself: navbuild query {} path {ends}", mesh_path.display()))
}
