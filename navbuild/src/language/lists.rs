//! Files of links and of volumes to bake in, whose lines are those of queries.

use std::path::{Path, PathBuf};

use a3dnav::{ALL_WORLDS, Area, Link, Mesh, Point, Shape, World};
use anyhow::{Context, Result, bail, ensure};
use navbuild::input::{files, text};

use super::request::{Edit, Request};

/// Hands each edit of a file to `take`, with the number of its line. An error names the file and the line.
fn read(path: &Path, mut take: impl FnMut(usize, Option<Edit>) -> Result<()>) -> Result<()> {
    files::read(path, |bytes| {
        let mut is_empty = true;
        for (number, line) in text::lines(&text::decode(bytes).context("it is not text")?) {
            let line = String::from_utf8_lossy(line);
            let line = line.split('#').next().and_then(|line| line.split("//").next()).unwrap_or_default();
            if !line.trim().is_empty() {
                is_empty = false;
                let edit =
                    line.parse().map(|request| if let Request::Edit(edit) = request { Some(edit) } else { None });
                edit.and_then(|edit| take(number, edit)).with_context(|| format!("line {number}"))?;
            }
        }
        if is_empty {
            log::warn!("{} lists nothing", path.display());
        }
        Ok(())
    })
}

pub fn add_volumes(path: &Path, into: &mut Vec<(Shape, Area)>) -> Result<()> {
    read(path, |_, edit| {
        let Some(Edit::Shape { shape, area: Some(area), world }) = edit else {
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
            read(path, |line, edit| {
                let Some(Edit::Link(link)) = edit else { bail!("a link is written: link X Y Z X Y Z") };
                links.push((link, format!("{}, line {line}", path.display())));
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
