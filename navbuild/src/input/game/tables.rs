//! Parses `water.dat`, `surfinfo.dat` and `object.dat`.

use std::collections::BTreeMap;

use a3dnav::scenery::Position;
use a3dnav::{Point, WORLD_EXTENT};
use anyhow::{Result, ensure};

use super::rows::{self, Row};
use crate::world_db::{Dynamics, SurfaceInfo, Water};

/// A corner of a water polygon has a position, a current and wave heights.
const FIELDS_PER_CORNER: usize = 7;
/// The flag of a water polygon whose depth is limited.
const POOL: u32 = 2;
const SURFACE_FLAGS: usize = 29;

/// Returns all the polygons, and the triangles of those that are pools.
pub fn water(text: &str) -> Result<(Vec<Water>, Vec<[Point; 3]>)> {
    let (mut polygons, mut pools) = (Vec::new(), Vec::new());
    rows::for_each(text, |row| {
        if row.fields[0].parse::<f32>().is_err() {
            return Ok(());
        }
        let count = row.fields.len();
        ensure!(
            matches!(count, 21 | 22 | 28 | 29),
            "a polygon has 22 or 29 numbers, or one fewer, but this has {count}; a comma parts two numbers"
        );
        let [a, b, c] = [water_corner(row, 0)?, water_corner(row, 1)?, water_corner(row, 2)?];
        let polygon = if count / FIELDS_PER_CORNER == 3 {
            Water::Triangle([a, b, c])
        } else {
            let mut corners = [a, b, c, water_corner(row, 3)?];
            corners.sort_by(|a, b| a[1].total_cmp(&b[1]).then(a[0].total_cmp(&b[0])));
            Water::Quad(corners)
        };
        if count % FIELDS_PER_CORNER == 1 && row.floats::<1>(count - 1)?[0] as u32 & POOL != 0 {
            pools.extend(polygon.triangles());
        }
        polygons.push(polygon);
        Ok(())
    })?;
    Ok((polygons, pools))
}

fn water_corner(row: &Row<'_>, corner: usize) -> Result<Position> {
    let [x, y, z] = row.floats(FIELDS_PER_CORNER * corner)?;
    ensure!(
        Point::new(x, y, z).is_within_extent(),
        "a corner lies at {}, but the world ends {WORLD_EXTENT} m from the origin along each axis",
        Point::new(x, y, z)
    );
    // The game truncates X and Y to whole metres. Adding zero turns -0 into 0, so that the two sort as equal.
    Ok([x.trunc() + 0.0, y.trunc() + 0.0, z])
}

pub fn surfaces(text: &str) -> Result<Vec<SurfaceInfo>> {
    let mut surfaces = Vec::new();
    rows::for_each(text, |row| {
        let columns: [f32; SURFACE_FLAGS] = row.floats(6)?;
        surfaces.push(SurfaceInfo {
            name: row.text(0)?.into(),
            adhesion_group: row.text(1)?.into(),
            grip: row.floats(2)?,
            flags: columns.iter().rfold(0, |flags, &column| flags << 1 | u32::from(column != 0.0)),
        });
        Ok(())
    })?;
    Ok(surfaces)
}

/// The rows of `object.dat`, by model name in lower case.
pub fn dynamics(text: &str) -> Result<BTreeMap<String, Dynamics>> {
    let (mut objects, mut ended) = (BTreeMap::new(), false);
    rows::for_each(text, |row| {
        // The game stops reading at a row that starts with *, although its own file has more rows after that.
        ended |= row.fields[0].starts_with('*');
        if !ended {
            let (physics, [effect, response, camera, explodes]) = (row.floats(1)?, row.floats(8)?);
            let behaviour = [effect, response, camera, explodes].map(|value| value as u8);
            objects.insert(row.fields[0].to_ascii_lowercase(), Dynamics { physics, behaviour });
        }
        Ok(())
    })?;
    Ok(objects)
}
