//! Reads files in the query language: links and volumes to bake in, edits, scenes, and walks to check.

use std::path::{Path, PathBuf};

use a3dnav::{ALL_WORLDS, Area, Link, Mesh, Overlay, Point, Shape, World};
use a3dnav_diagnosis::Walk;
use a3dnav_mapping::text;
use anyhow::{Context, Result, bail, ensure};
use navbuild::input::files;

use super::answer::Interpreter;
use super::edit::Edit;
use super::options::Profiles;
use super::pasted;
use super::request::Request;
use super::walk::parse_walk;
use crate::idle_volumes;

/// A line that is neither blank nor only a comment.
struct Line<'a> {
    number: usize,
    whole: &'a str,
    /// The line without its comment.
    words: &'a str,
}

impl Line<'_> {
    /// Parses the line. `None` if it is a query and not an edit.
    fn edit(&self) -> Result<Option<Edit>> {
        let request = Request::parse(self.words, &Profiles::new())?;
        Ok(if let Request::Edit(edit) = request { Some(edit) } else { None })
    }
}

/// Passes each line of a file to `take`. An error names the file and the line.
fn read(path: &Path, mut take: impl FnMut(Line<'_>) -> Result<()>) -> Result<()> {
    files::read_text(path, |text| {
        let mut is_empty = true;
        for (number, whole) in text::lines(text) {
            let words = whole.split('#').next().and_then(|line| line.split("//").next()).unwrap_or_default();
            if !words.trim().is_empty() {
                is_empty = false;
                take(Line { number, whole: whole.trim(), words }).with_context(|| format!("line {number}"))?;
            }
        }
        if is_empty {
            log::warn!("{} lists nothing", path.display());
        }
        Ok(())
    })
}

pub fn apply_edits(path: &Path, overlay: &mut Overlay) -> Result<()> {
    read(path, |line| {
        let edit = line.edit()?.context("an edit starts with box, cylinder, link, door, move, switch or remove")?;
        Ok(edit.apply(overlay).map(drop)?)
    })
}

/// Runs each line as `navbuild query` would, and drops the answers.
pub fn run_lines(path: &Path, interpreter: &mut Interpreter) -> Result<()> {
    read(path, |line| interpreter.answer(line.words).map(drop))
}

/// A line of the file that `navbuild check` reads.
pub enum CheckLine {
    /// A walk and its whole line, whose comment is likely to name the place.
    Walk(Box<Walk>, String),
    Edit(Edit),
}

/// Returns each walk or edit with its line number.
pub fn read_check_lines(path: &Path, profiles: &Profiles) -> Result<Vec<(usize, CheckLine)>> {
    let mut check_lines = Vec::new();
    read(path, |line| {
        let mut words = pasted::words(line.words).into_iter();
        let check_line = match words.next().unwrap_or_default() {
            verb @ "path" => CheckLine::Walk(parse_walk(verb, words, profiles)?.into(), line.whole.to_owned()),
            verb if Edit::VERBS.contains(&verb) => CheckLine::Edit(line.edit()?.context("it is no edit")?),
            verb => bail!("{} is neither a walk nor an edit; a walk is written: path X Y Z X Y Z", text::quoted(verb)),
        };
        check_lines.push((line.number, check_line));
        Ok(())
    })?;
    Ok(check_lines)
}

/// Volumes to bake in, each with the file and line that it came from.
pub struct VolumeList(Vec<(Shape, Area, String)>);

impl VolumeList {
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut volumes = Vec::new();
        for path in paths {
            read(path, |line| {
                let Some(Edit::Shape { shape, area: Some(area), world }) = line.edit()? else {
                    bail!("a volume is a box or a cylinder with an area, such as: box 0 0 1 10 4 2 90 area=grass");
                };
                ensure!(world == ALL_WORLDS, "a baked volume is in every world, so leave out world={world}");
                // The volume is validated here, so that an error can name its line.
                World::new().add_volume(shape, area)?;
                volumes.push((shape, area, format!("{}, line {}", path.display(), line.number)));
                Ok(())
            })?;
        }
        Ok(Self(volumes))
    }

    pub fn shapes(&self) -> Vec<(Shape, Area)> {
        self.0.iter().map(|&(shape, area, _)| (shape, area)).collect()
    }

    /// Warns of each volume that touches no ground of the baked mesh.
    pub fn warn_of_idle(&self, mesh: &Mesh) {
        for index in idle_volumes::find(mesh, self.0.iter().map(|volume| volume.0)) {
            log::warn!("{}: the volume touches no ground, so it marks none; its X Y Z is its centre", self.0[index].2);
        }
    }
}

/// Off-mesh links, each with the file and line that it came from. They are parsed before the bake, so that a typing
/// mistake does not waste a long bake.
pub struct LinkList(Vec<(Link, String)>);

impl LinkList {
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut links = Vec::new();
        for path in paths {
            read(path, |line| {
                let Some(Edit::Link(link)) = line.edit()? else {
                    bail!("a link is written: link X Y Z X Y Z, and a door: door X Y Z X Y Z")
                };
                links.push((link, format!("{}, line {}", path.display(), line.number)));
                Ok(())
            })?;
        }
        Ok(Self(links))
    }

    /// A link with no ground at an end is an error. One that reaches outside the baked `--area` is only left out.
    pub fn add_to(self, mesh: &mut Mesh) -> Result<()> {
        let bounds = mesh.settings().bounds;
        let is_outside = |Point { x, y, .. }| {
            bounds.is_some_and(|[west, south, east, north]| x < west || y < south || x > east || y > north)
        };
        for (link, place) in self.0 {
            match mesh.add_link(link) {
                Err(_) if is_outside(link.from) || is_outside(link.to) => {
                    log::warn!(
                        "{place}: the link is left out, since it reaches beyond --area; later ones get lower ids"
                    );
                }
                added => drop(added.context(place)?),
            }
        }
        Ok(())
    }
}
