//! Pictures of a mesh.

mod floors;
mod obj;
pub mod png;
mod svg;
mod theme;
mod view;

use std::io::{self, Write};
use std::path::Path;

use a3dnav::Mesh;

use crate::destination::Kind;

#[derive(Clone, Copy)]
pub enum Format {
    Png,
    Svg,
    Obj,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "obj" => Some(Self::Obj),
            _ => None,
        }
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

    /// The mesh must have a polygon.
    pub fn write(self, mesh: &Mesh, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Png => png::write(mesh, &[], out),
            Self::Svg => svg::write(mesh, out),
            Self::Obj => obj::write(mesh, out),
        }
    }
}
