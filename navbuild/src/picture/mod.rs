//! Draws a mesh from above as PNG or SVG, or exports its polygons as OBJ.

mod band;
mod clearance;
mod drawing;
mod floors;
mod font;
mod frame;
mod ground;
mod heights;
mod legend;
mod legend_entry;
mod marks;
mod obj;
mod palette;
mod png;
mod subject;
mod svg;
pub mod theme;
mod view;

use std::path::Path;

use anyhow::Result;

use crate::destination::{Destination, OutputKind};
use drawing::Drawing;
use ground::Ground;
pub use subject::{Scheme, Subject};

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

    /// The existing files that may be replaced. An OBJ or SVG file from another program is likely to be a user's work.
    pub fn kind(self) -> OutputKind {
        match self {
            Self::Png => OutputKind { name: "a PNG picture", has_signature: |start| start.starts_with(b"\x89PNG") },
            Self::Svg => OutputKind {
                name: "an SVG picture by navbuild",
                has_signature: |start| start.starts_with(svg::SIGNATURE.as_bytes()),
            },
            Self::Obj => OutputKind {
                name: "an OBJ export by navbuild",
                has_signature: |start| start.starts_with(obj::SIGNATURE.as_bytes()),
            },
        }
    }
}

pub fn write(subject: &Subject<'_>, format: Format, file: &Destination) -> Result<()> {
    if format == Format::Obj {
        let polygons = subject.polygons()?;
        file.write(|out| obj::write(&polygons, out))?;
    } else {
        let ground = Ground::of(subject)?;
        let mut drawing = Drawing::new(&ground.view);
        let mut entries = ground.palette.entries();
        entries.extend(marks::draw(subject, &ground.view, &mut drawing));
        frame::draw(&ground.view, &mut drawing);
        legend::draw(&ground, entries, &mut drawing);
        file.write(|out| {
            if format == Format::Png { png::write(&ground, &drawing, out) } else { svg::write(&ground, &drawing, out) }
        })?;
    }
    log::info!("Wrote {}", file.name().display());
    Ok(())
}
