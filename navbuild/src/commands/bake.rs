//! `navbuild INPUT OUTPUT`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use a3dnav::detour::DetourMesh;
use a3dnav::{Baker, Link, LoadError, Mesh, Progress, Setting, Settings, SettingsProblem, World, scenery};
use anyhow::{Context, Result, bail, ensure};
use clap::ArgAction;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use navbuild::input::{Input, game};
use navbuild::world_db;

use super::input_options;
use super::stdout::print_json;
use super::usage::UsageError;
use crate::destination::{self, Destination, OutputKind};
use crate::language::lists::{LinkList, VolumeList};
use crate::{advice, dump};

const WORLD_DB: OutputKind = OutputKind { name: "a world.db", has_signature: world_db::has_signature };

// Numbers allow hyphens because clap's own test for a negative number misses forms such as -1e-05 and -.5.
#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder, a world.db, a ColAndreas .cadb, an OBJ file, a .pnav, or a mesh of 3DAndreas or Detour, told apart by content
    #[arg(required = true)]
    input: Option<PathBuf>,
    /// The mesh to write. An existing file is replaced only if it is a mesh
    #[arg(required = true)]
    output: Option<PathBuf>,

    /// Threads to bake on, which never changes the output [default: every core]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Bake only the tiles that touch this rectangle
    #[arg(long, action = ArgAction::Set, value_names = ["MIN_X", "MIN_Y", "MAX_X", "MAX_Y"], allow_hyphen_values = true)]
    area: Option<Vec<f32>>,
    /// The side of a cell in metres. A tile is 192 cells wide
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true, default_value_t = Settings::default().cell)]
    cell: f32,
    /// Metres between height samples, and the most that the mesh strays from the ground
    #[arg(long, action = ArgAction::Set, value_names = ["DISTANCE", "ERROR"], allow_hyphen_values = true)]
    #[arg(default_values_t = [Settings::default().detail_distance, Settings::default().detail_error])]
    detail: Vec<f32>,
    /// Cells that an outline may stand back from a wall, and the longest wall edge in metres (0: no limit)
    #[arg(long, action = ArgAction::Set, value_names = ["ERROR", "LENGTH"], allow_hyphen_values = true)]
    #[arg(default_values_t = [Settings::default().simplify_error, Settings::default().simplify_length])]
    simplify: Vec<f32>,
    /// Keep islands smaller than this many cells squared only for walkers who climb
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true, default_value_t = Settings::default().region)]
    region: u32,
    /// The walker's height
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, default_value_t = Settings::default().height)]
    height: f32,
    /// The highest step that the walker climbs
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, default_value_t = Settings::default().step)]
    step: f32,
    /// The steepest slope that the walker climbs
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, default_value_t = Settings::default().slope)]
    slope: f32,
    /// The radius of the widest walker that the mesh serves
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, default_value_t = Settings::default().max_radius)]
    max_radius: f32,
    /// The highest ledge or fence to find climbs and vaults for; 0 finds none
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, default_value_t = Settings::default().climb)]
    climb: f32,
    /// The deepest fall to find drops for; 0 finds none
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, default_value_t = Settings::default().drop)]
    drop: f32,
    /// The widest gap to find jumps for; 0 finds none
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, default_value_t = Settings::default().jump)]
    jump: f32,
    /// Give all ground the default area, but for that in volumes. The mesh is then smaller
    #[arg(long)]
    no_areas: bool,
    /// Mark the ground in the volumes that this file lists, one to a line: box X Y Z SIZE_X SIZE_Y SIZE_Z HEADING area=AREA
    #[arg(long, value_name = "FILE")]
    volumes: Vec<PathBuf>,
    /// Bake in the links and doors that this file lists, one to a line: link X Y Z X Y Z
    #[arg(long, value_name = "FILE")]
    links: Vec<PathBuf>,
    /// Bake in the doors of this folder of the game. A bake of the game's folder has them already
    #[arg(long, value_name = "FOLDER")]
    doors: Option<PathBuf>,
    /// Keep each tile of the existing OUTPUT whose inputs have not changed. The result is the same, but sooner
    #[arg(long)]
    update: bool,
    /// Also write the polygons as text
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,
    /// Print a summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input_options: input_options::Arguments,
}

impl Arguments {
    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.bounds = self.area.as_deref().and_then(|area| area.try_into().ok());
        settings.cell = self.cell;
        (settings.detail_distance, settings.detail_error) = (self.detail[0], self.detail[1]);
        (settings.simplify_error, settings.simplify_length) = (self.simplify[0], self.simplify[1]);
        (settings.region, settings.areas) = (self.region, !self.no_areas);
        (settings.height, settings.step, settings.slope) = (self.height, self.step, self.slope);
        settings.max_radius = self.max_radius;
        (settings.climb, settings.drop, settings.jump) = (self.climb, self.drop, self.jump);
        settings
    }
}

#[derive(serde::Serialize)]
struct Summary {
    tiles: usize,
    rebuilt: usize,
    polygons: usize,
    bytes: usize,
    seconds: f64,
    #[serde(flatten)]
    mapping: Option<MappingSummary>,
}

#[derive(serde::Serialize)]
struct MappingSummary {
    objects: usize,
    removals: usize,
    unreadable: usize,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let started = Instant::now();
    let (source, output) = arguments.input.as_ref().zip(arguments.output.as_ref()).context("two files are needed")?;
    let settings = arguments.settings();
    for warning in settings.check().map_err(|problem| UsageError(with_option(&problem)))? {
        log::warn!("{}", with_option(&warning));
    }
    let mesh_file = Destination::claim(output, destination::MESH, &[source])?;
    let dump_file =
        arguments.dump.as_ref().map(|path| Destination::claim(path, dump::KIND, &[source, output])).transpose()?;
    let world_path = arguments.input_options.save_world.as_deref();
    if world_path.is_some() && source.is_file() {
        bail!(UsageError(format!(
            "--save-world: {} is a file, and only the game's folder can be saved",
            source.display()
        )));
    }
    let others: Vec<&Path> = [source, output].into_iter().chain(&arguments.dump).map(PathBuf::as_path).collect();
    let world_file = world_path.map(|path| Destination::claim(path, WORLD_DB, &others)).transpose()?;

    let links = LinkList::read(&arguments.links)?;
    let door_folder = arguments.doors.as_ref().or(source.is_dir().then_some(source));
    let mut options = arguments.input_options.options();
    let volumes = VolumeList::read(&arguments.volumes)?;
    options.volumes = volumes.shapes();
    options.within = settings.bounds.and_then(|bounds| {
        settings.tiles_reading(bounds).map(|tile| settings.read_by(tile)).reduce(scenery::around_both)
    });
    let mut input = Input::open(source, &options)?;
    let doors = door_folder.map(|folder| game::doors::read(folder)).transpose()?;
    ensure!(
        input.detour.is_none() || arguments.volumes.is_empty(),
        "a finished mesh keeps its own areas, so leave out --volumes"
    );
    if let (Some(file), Some(path), Some(bytes)) = (world_file, world_path, input.world_db.take()) {
        file.write(|out| out.write_all(&bytes))?;
        log::info!("Wrote {}: {} bytes", path.display(), bytes.len());
    }
    let threads = arguments.threads.map_or(0, usize::from);
    let (mut mesh, rebuilt) = match &input.detour {
        Some(detour) => {
            (convert(detour, &settings, threads).with_context(|| format!("cannot convert {}", source.display()))?, 0)
        }
        None => {
            let old = arguments.update.then(|| open_old(output)).flatten();
            let baked = bake(&input.world, &settings, threads, old.as_ref());
            baked.with_context(|| format!("cannot bake {}", source.display()))?
        }
    };
    input.mapping.iter().for_each(|report| report.log(arguments.input_options.verbose));
    let (tiles, polygons) = (mesh.statistics().tiles, mesh.statistics().polygons);
    if polygons == 0 {
        let reason = advice::why_no_ground(&input, &settings);
        bail!("{} has no ground to walk on, so nothing was written: {reason}", source.display());
    }
    if let Some(hint) = advice::wrong_orientation(&input) {
        log::warn!("{}: {hint}", source.display());
    }

    volumes.warn_of_idle(&mesh);
    for error in input.links.iter().filter_map(|&link| mesh.add_link(link).err()) {
        log::warn!("A link of {} is left out: {error}", source.display());
    }
    links.add_to(&mut mesh)?;
    doors.into_iter().for_each(|doors| add_doors(&mut mesh, &doors));
    mesh.set_origin(std::mem::take(&mut input.origin));

    // The dump goes first, so that any failure leaves the old mesh in place.
    if let Some(file) = dump_file {
        file.write(|out| dump::write(&mesh, out))?;
    }
    let bytes = mesh.to_bytes();
    mesh_file.write(|out| out.write_all(&bytes))?;
    let (bytes, seconds) = (bytes.len(), started.elapsed().as_millis() as f64 / 1000.0);
    log::info!("Wrote {}: {tiles} tiles, {polygons} polygons, {bytes} bytes, in {seconds:.2} s", output.display());
    if arguments.json {
        let mapping = input.mapping.map(|report| MappingSummary {
            objects: report.objects(),
            removals: report.removals(),
            unreadable: report.unreadable.len(),
        });
        print_json(&Summary { tiles, rebuilt, polygons, bytes, seconds, mapping })?;
    }
    Ok(())
}

/// Adds the game's doors. They come after the links, so that those keep their ids.
fn add_doors(mesh: &mut Mesh, doors: &[Link]) {
    let added = doors.iter().filter(|&&door| mesh.add_link(door).is_ok()).count();
    log::info!("Doors into interiors: {added}");
    if added < doors.len() {
        log::info!("Doors left out because an end has no ground: {}", doors.len() - added);
    }
}

/// Opens the mesh that `--update` reuses. A missing or unusable one is no error: the result is the same without it.
fn open_old(path: &Path) -> Option<Mesh> {
    let explain = |error: &LoadError| match error {
        LoadError::Io(error) if error.kind() == io::ErrorKind::NotFound => {}
        error => log::warn!("--update: every tile is baked, since {} is of no use: {error}", path.display()),
    };
    Mesh::open(path).inspect_err(explain).ok()
}

/// Bakes with a progress bar, which shows only on a terminal. Also returns the number of tiles baked and not reused.
pub fn bake(world: &World, settings: &Settings, threads: usize, old: Option<&Mesh>) -> Result<(Mesh, usize)> {
    let style = ProgressStyle::with_template("Baking {wide_bar} {pos}/{len} tiles, {eta} left")?;
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    // The bar counts the calls itself, since reports from different threads can arrive out of order.
    let report = |progress: Progress| {
        if bar.length().is_none() {
            bar.set_length(progress.total as u64);
        }
        bar.inc(1);
    };
    let baker = Baker::new(world, settings).threads(threads).on_progress(&report);
    let mesh = old.into_iter().fold(baker, Baker::keeping).run()?;
    Ok((mesh, bar.position() as usize))
}

/// Converts a mesh of Detour. Refuses the settings that apply only to a bake from collision.
fn convert(detour: &DetourMesh, settings: &Settings, threads: usize) -> Result<Mesh> {
    let mut supported = Settings::default();
    (supported.cell, supported.max_radius, supported.bounds) = (settings.cell, settings.max_radius, settings.bounds);
    ensure!(
        *settings == supported,
        "a finished mesh keeps its own walker and outlines, so leave out --height, --step, --slope, --detail, \
         --simplify, --region and --no-areas"
    );
    Ok(detour.convert(settings, threads)?)
}

/// Prefixes a problem with the command-line option that sets the value.
fn with_option(problem: &SettingsProblem) -> String {
    let option = match problem.setting {
        Setting::Cell => "--cell",
        Setting::Height => "--height",
        Setting::Step => "--step",
        Setting::Slope => "--slope",
        Setting::MaxRadius => "--max-radius",
        Setting::Detail => "--detail",
        Setting::Simplify => "--simplify",
        Setting::Region => "--region",
        Setting::Bounds => "--area",
        Setting::Climb => "--climb",
        Setting::Drop => "--drop",
        Setting::Jump => "--jump",
        _ => return problem.to_string(),
    };
    format!("{option}: {problem}")
}
