//! Files whose lines are those of queries: links and volumes to bake in, edits, and walks to check.

use std::path::{Path, PathBuf};

use a3dnav::{ALL_WORLDS, Area, Link, Mesh, Point, Shape, World};
use anyhow::{Context, Result, bail, ensure};
use navbuild::input::{files, text};

use super::request::{Edit, Request};
use super::{Scene, Walk};

/// One that holds more than a comment.
struct Line<'a> {
    number: usize,
    whole: &'a str,
    /// What comes before the comment.
    words: &'a str,
}

impl Line<'_> {
    /// None for a question.
    fn edit(&self) -> Result<Option<Edit>> {
        self.words.parse().map(|request| if let Request::Edit(edit) = request { Some(edit) } else { None })
    }
}

/// Hands each line of a file to `take`. An error names the file and the line.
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

pub fn apply_edits(path: &Path, scene: &mut Scene) -> Result<()> {
    read(path, |line| {
        let edit = line.edit()?.context("an edit starts with box, cylinder, link, move, switch or remove")?;
        Ok(scene.apply(edit).map(drop)?)
    })
}

/// A line of a file of walks.
pub enum Errand {
    /// With the line as it was written, since its comment is likely to name the place.
    Walk(Box<Walk>, String),
    Edit(Edit),
}

/// Each comes with the number of its line.
pub fn read_errands(path: &Path) -> Result<Vec<(usize, Errand)>> {
    let mut errands = Vec::new();
    read(path, |line| {
        let mut words = line.words.split_whitespace();
        let errand = match words.next().unwrap_or_default() {
            verb @ "path" => Errand::Walk(Walk::parse(verb, words)?.into(), line.whole.to_owned()),
            verb if Edit::VERBS.contains(&verb) => Errand::Edit(line.edit()?.context("it is no edit")?),
            verb => bail!("{} is neither a walk nor an edit; a walk is written: path X Y Z X Y Z", text::quoted(verb)),
        };
        errands.push((line.number, errand));
        Ok(())
    })?;
    Ok(errands)
}

pub fn add_volumes(path: &Path, into: &mut Vec<(Shape, Area)>) -> Result<()> {
    read(path, |line| {
        let Some(Edit::Shape { shape, area: Some(area), world }) = line.edit()? else {
            bail!("a volume is a box or a cylinder with an area, such as: box 0 0 1 10 4 2 90 area=grass");
        };
        ensure!(world == ALL_WORLDS, "a baked volume is in every world, so leave out world={world}");
        // Tried here, where a refusal can name its line.
        World::new().add_volume(shape, area)?;
        into.push((shape, area));
        Ok(())
    })
}

/// Links, each with the file and line that it came from. They are read before a bake, so that a slip does not waste it.
pub struct LinkList(Vec<(Link, String)>);

impl LinkList {
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut links = Vec::new();
        for path in paths {
            read(path, |line| {
                let Some(Edit::Link(link)) = line.edit()? else { bail!("a link is written: link X Y Z X Y Z") };
                links.push((link, format!("{}, line {}", path.display(), line.number)));
                Ok(())
            })?;
        }
        Ok(Self(links))
    }

    /// A link with no ground is an error, unless only a part of the map is baked and it reaches out of that.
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
