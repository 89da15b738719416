//! The polygons of a mesh as text, for `--dump`.

use std::io::{self, Write};

use a3dnav::{Mesh, Point};

use crate::destination::OutputKind;

pub const KIND: OutputKind =
    OutputKind { name: "a dump of polygons", has_signature: |start| start.starts_with(b"poly ") };
/// Programs that read the dumps of 3DAndreas expect no more corners than this on a line.
const MAX_CORNERS: usize = 6;

pub fn write(mesh: &Mesh, out: &mut impl Write) -> io::Result<()> {
    for polygon in mesh.polygons() {
        let corners: Vec<_> = polygon.corners().collect();
        for start in (1..corners.len() - 1).step_by(MAX_CORNERS - 2) {
            write!(out, "poly")?;
            for Point { x, y, z } in corners[..1].iter().chain(corners[start..].iter().take(MAX_CORNERS - 1)) {
                write!(out, " {x:.2} {y:.2} {z:.2}")?;
            }
            out.write_all(if cfg!(windows) { b"\r\n" } else { b"\n" })?;
        }
    }
    Ok(())
}
