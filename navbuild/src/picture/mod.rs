//! Pictures of a mesh.

mod clearance;
mod figure;
mod floors;
mod frame;
mod ground;
mod heights;
mod legend;
mod marks;
mod obj;
mod palette;
mod png;
mod subject;
mod svg;
mod theme;
mod view;

use std::path::Path;

use anyhow::Result;
use figure::Sheet;
use ground::Ground;
pub use palette::Scheme;
pub use subject::Subject;

use crate::destination::{Destination, Kind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Png,
    Svg,
    Obj,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Obj => "obj",
        }
    }

    pub fn is_named_by(self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(self.extension()))
    }

    /// What a picture may replace. An OBJ or SVG file from elsewhere is likely to be somebody's source.
    pub fn kind(self) -> Kind {
        match self {
            Self::Png => Kind { name: "a PNG picture", starts: |start| start.starts_with(b"\x89PNG") },
            Self::Svg => {
                Kind { name: "an SVG picture by navbuild", starts: |start| start.starts_with(svg::MARK.as_bytes()) }
            }
            Self::Obj => {
                Kind { name: "an OBJ export by navbuild", starts: |start| start.starts_with(obj::MARK.as_bytes()) }
            }
        }
    }
}

pub fn write(subject: &Subject<'_>, format: Format, file: &Destination) -> Result<()> {
    if format == Format::Obj {
        let patches = subject.patches()?;
        file.write(|out| obj::write(&patches, out))?;
    } else {
        let ground = Ground::of(subject)?;
        let mut sheet = Sheet::new(&ground.view);
        let mut keys = ground.palette.keys();
        keys.extend(marks::draw(subject, &ground.view, &mut sheet));
        frame::draw(&ground.view, &mut sheet);
        legend::draw(&ground, keys, &mut sheet);
        file.write(|out| {
            if format == Format::Png { png::write(&ground, &sheet, out) } else { svg::write(&ground, &sheet, out) }
        })?;
    }
    log::info!("Wrote {}", file.name().display());
    Ok(())
}
