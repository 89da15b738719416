//! Exports the polygons as OBJ for a modelling program, with Y up and a material named after each area.

use std::io::{self, Write};

use a3dnav::Point;

use a3dnav_diagnosis::bounded_polygon::BoundedPolygon;

pub const SIGNATURE: &str = "# A navigation mesh, exported by navbuild";

pub fn write(polygons: &[BoundedPolygon<'_>], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{SIGNATURE}")?;
    let mut polygons: Vec<_> = polygons.iter().map(|bounded| bounded.polygon).collect();
    polygons.sort_by_key(|polygon| polygon.area());
    let mut written = 0;
    for of_one_area in polygons.chunk_by(|a, b| a.area() == b.area()) {
        writeln!(out, "usemtl {}", of_one_area[0].area())?;
        for polygon in of_one_area {
            let mut face = String::from("f");
            for Point { x, y, z } in polygon.corners() {
                writeln!(out, "v {x} {z} {}", 0.0 - y)?;
                written += 1;
                face += &format!(" {written}");
            }
            writeln!(out, "{face}")?;
        }
    }
    Ok(())
}
