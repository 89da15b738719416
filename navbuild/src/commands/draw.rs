//! `navbuild draw`.

use std::path::PathBuf;

use a3dnav::{PathStatus, Point, Scratch, WORLD_EXTENT};
use a3dnav_mapping::text;
use anyhow::{Result, ensure};
use clap::ArgAction;

use super::files::claim_picture;
use super::state::StateOption;
use super::usage::UsageError;
use crate::language::{Interpreter, lists, saved_profile};
use crate::picture::{self, Format, Scheme, Subject};

#[derive(clap::Args)]
pub struct Arguments {
    /// A baked mesh
    mesh: PathBuf,
    /// A .png or .svg file for a view from above, or an .obj file for the polygons with Y up
    picture: PathBuf,
    /// Show only this rectangle [default: all the ground]
    #[arg(long, action = ArgAction::Set, value_names = ["MIN_X", "MIN_Y", "MAX_X", "MAX_Y"])]
    #[arg(allow_hyphen_values = true, value_parser = coordinate)]
    area: Option<Vec<f32>>,
    /// Show only the ground between these heights, such as that under a roof
    #[arg(long, action = ArgAction::Set, value_names = ["MIN_Z", "MAX_Z"])]
    #[arg(allow_hyphen_values = true, value_parser = coordinate)]
    heights: Option<Vec<f32>>,
    /// What the ground's colour stands for [default: height]
    #[arg(long, alias = "color", value_name = "BY")]
    colour: Option<Scheme>,
    /// Mark the ground that a walker of this radius cannot use
    #[arg(long, value_name = "METRES", allow_hyphen_values = true)]
    radius: Option<f32>,
    /// Draw the path between two points, for that radius or 0.35
    #[arg(long, action = ArgAction::Set, value_names = ["X", "Y", "Z", "TO_X", "TO_Y", "TO_Z"])]
    #[arg(allow_hyphen_values = true, value_parser = coordinate)]
    path: Option<Vec<f32>>,
    /// First run this file's lines of navbuild query, and draw the obstacles, links, agents and bodies
    #[arg(long, value_name = "FILE")]
    scene: Option<PathBuf>,
    #[command(flatten)]
    state: StateOption,
    /// The virtual world to draw [default: 0]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    world: Option<i32>,
    /// The profile of the state that --path is for
    #[arg(long, value_name = "N", requires = "path")]
    profile: Option<String>,
    /// Pixels along the longer side of the ground, from 200 to 8192 [default: 10 to the metre, from 1200 to 4096]
    #[arg(long, value_name = "PIXELS", allow_hyphen_values = true, value_parser = clap::value_parser!(u32).range(200..=8192))]
    size: Option<u32>,
}

fn coordinate(word: &str) -> Result<f32> {
    let value = text::number(word)?;
    ensure!(value.abs() <= WORLD_EXTENT, "the world ends {WORLD_EXTENT} m from the origin");
    Ok(value)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { mesh: source, picture, colour, radius, path, scene, size, state, world, .. } = arguments;
    let area: Option<[f32; 4]> = arguments.area.as_deref().and_then(|area| area.try_into().ok());
    let heights: Option<[f32; 2]> = arguments.heights.as_deref().and_then(|heights| heights.try_into().ok());
    if let Some([west, south, east, north]) = area {
        let message = format!("--area: ({east}, {north}) must lie at least 1 m east and north of ({west}, {south})");
        ensure!(east - west >= 1.0 && north - south >= 1.0, UsageError(message));
    }
    if let Some([low, high]) = heights {
        ensure!(low < high, UsageError(format!("--heights: {low} must be lower than {high}")));
    }
    let (format, file) = claim_picture(picture, &[Format::Png, Format::Svg, Format::Obj], source)?;
    let is_styled = colour.is_some() || radius.is_some() || path.is_some() || scene.is_some() || size.is_some();
    let message =
        "an .obj file holds polygons alone, so it takes --area, --heights, --state and --world but no other option";
    ensure!(format != Format::Obj || !is_styled, UsageError(message.to_owned()));

    let (opened, profiles) = state.open(source)?;
    let saved = arguments.profile.as_deref().map(|word| saved_profile(word, &profiles)).transpose();
    let mut profile = saved.map_err(|error| UsageError(format!("--profile: {error}")))?.unwrap_or_default();
    profile.world = world.unwrap_or(0);
    let mut interpreter = Interpreter::new(opened, profiles);
    scene.iter().try_for_each(|file| lists::run_lines(file, &mut interpreter))?;
    let Interpreter { scene, agents, .. } = &interpreter;
    let shows_one_world = arguments.scene.is_some() || state.state.is_some() || world.is_some();
    let mut subject = if shows_one_world { Subject::of_world(scene, profile.world) } else { Subject::new(&scene.base) };
    ensure!(subject.mesh.statistics().polygons > 0, "{} has no polygons to draw", source.display());
    (subject.area, subject.heights, subject.radius, subject.size) = (area, heights, *radius, *size);
    subject.scheme = colour.unwrap_or(subject.scheme);
    (subject.agents, subject.bodies) =
        (agents.in_world(profile.world).collect(), agents.bodies(profile.world).collect());
    if radius.is_some() || path.is_some() {
        let mut scratch = Scratch::new();
        profile.radius = radius.unwrap_or(profile.radius);
        let mut query =
            scene.overlay.query(&profile, &mut scratch).map_err(|error| UsageError(format!("--radius: {error}")))?;
        if let Some(&[x, y, z, to_x, to_y, to_z]) = path.as_deref() {
            let (from, to) = (Point::new(x, y, z), Point::new(to_x, to_y, to_z));
            let found = query.path(from, to)?;
            if found.status != PathStatus::Complete {
                log::warn!("The path's status is {}; navbuild why tells the reason", found.status.name());
            }
            subject.show_walk([from, to], found.points);
        }
    }
    picture::write(&subject, format, &file)
}
