//! `navbuild why`.

use std::path::PathBuf;

use a3dnav::{Point, QueryError};
use a3dnav_diagnosis::why::{Diagnoser, Report, Topic};
use a3dnav_diagnosis::{Scene, Walk};
use anyhow::Result;

use super::files::claim_picture;
use super::state::StateOption;
use super::stdout::print;
use super::usage::UsageError;
use crate::language::{lists, parse_walk};
use crate::picture::{self, Format, Scheme, Subject};
use a3dnav_diagnosis::geometry::bounds_2d;

/// The least margin of ground, in metres, that a picture shows round the places of a finding.
const SURROUNDINGS: f32 = 12.0;

// The coordinates are six separate arguments so that options may follow them. They are strings so that a bad number
// gets the same message as in a query.
#[derive(clap::Args)]
pub struct Arguments {
    /// A baked mesh
    mesh: PathBuf,
    /// The start
    #[arg(allow_hyphen_values = true)]
    x: String,
    #[arg(allow_hyphen_values = true)]
    y: String,
    #[arg(allow_hyphen_values = true)]
    z: String,
    /// The goal
    #[arg(allow_hyphen_values = true)]
    to_x: String,
    #[arg(allow_hyphen_values = true)]
    to_y: String,
    #[arg(allow_hyphen_values = true)]
    to_z: String,
    /// The options of a path query, such as radius=0.5 or avoid=road, and max_length=METRES
    #[arg(value_name = "KEY=VALUE")]
    options: Vec<String>,
    /// First make the edits that this file lists, as a script would: obstacles, volumes and links
    #[arg(long, value_name = "FILE")]
    edits: Option<PathBuf>,
    /// Draw the place, as a .png or .svg file
    #[arg(long, value_name = "PICTURE")]
    draw: Option<PathBuf>,
    #[command(flatten)]
    state: StateOption,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { mesh: source, x, y, z, to_x, to_y, to_z, options, edits, draw, state } = arguments;
    let picture = draw.as_ref().map(|path| claim_picture(path, &[Format::Png, Format::Svg], source)).transpose()?;
    let (mut scene, profiles) = state.open(source)?;
    let words = [x, y, z, to_x, to_y, to_z].into_iter().chain(options).map(String::as_str);
    let walk = parse_walk("why", words, &profiles).map_err(|error| UsageError(format!("{error:#}")))?;
    if let Some(path) = edits {
        lists::apply_edits(path, &mut scene.overlay)?;
    }
    let report = Diagnoser::new(&scene.overlay).diagnose(&scene, &walk).map_err(|error| {
        match error.downcast::<QueryError>() {
            Ok(query_error) => UsageError(query_error.to_string()).into(),
            Err(error) => error,
        }
    })?;
    // The report is printed even if drawing fails.
    let drawn = picture.map(|(format, file)| picture::write(&subject(&scene, &walk, &report), format, &file));
    let printed = print(&report);
    drawn.transpose().and(printed)
}

/// Frames the places of the first finding, or the whole walk if the finding has no places.
fn subject<'a>(scene: &'a Scene, walk: &Walk, report: &Report) -> Subject<'a> {
    let mut subject = Subject::of_world(scene, walk.profile.world);
    subject.path = report.points.clone();
    subject.size = Some(900);
    if let Some(finding) = report.findings.first() {
        subject.pins = finding.pins.clone();
        subject.blocked_path = finding.blocked_path.clone();
        match finding.topic {
            Topic::Path => {}
            Topic::Width => subject.radius = Some(walk.profile.radius),
            Topic::Areas => subject.scheme = Scheme::Area,
            Topic::Islands => subject.scheme = Scheme::Island,
        }
    }
    let mut places: Vec<Point> = subject.pins.iter().map(|pin| pin.0).collect();
    if places.is_empty() {
        places = [walk.from, walk.to].into_iter().chain(report.points.iter().copied()).collect();
    }
    let [west, south, east, north] = bounds_2d(places.iter().map(|place| [place.x, place.y]));
    let (x, y, half) = (west.midpoint(east), south.midpoint(north), (east - west).max(north - south) / 2.0);
    let half = half + SURROUNDINGS.max(half / 4.0);
    subject.area = Some([x - half, y - half, x + half, y + half]);
    subject.ceiling = places.iter().fold(f32::MIN, |top, place| top.max(place.z)) + subject.mesh.settings().height;
    for (end, name) in [(walk.from, "start"), (walk.to, "goal")] {
        if subject.pins.iter().all(|pin| pin.1 != name) {
            subject.pins.push((end, name.to_owned()));
        }
    }
    subject
}
