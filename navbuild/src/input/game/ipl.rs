//! Parses IPL files, text or binary, which place models.

use a3dnav::scenery::Position;
use a3dnav::{Point, WORLD_EXTENT};
use a3dnav_mapping::binary::FileSlice;
use a3dnav_mapping::text::decode;
use anyhow::{Context, Result, ensure};

use super::rows;

/// The game discards a placement's tilt if neither x nor y of its quaternion exceeds this.
const SMALL_TILT: f32 = 0.05;
/// The placement flag that keeps a small tilt, provided that both x and y are non-zero.
const KEEPS_TILT: u32 = 1 << 9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    pub model: i32,
    pub interior: u8,
    pub position: Position,
    pub inverse_rotation: [f32; 4],
    /// The row of the text IPL that is this placement's low-detail version (LOD).
    pub lod_row: Option<u32>,
}

impl Instance {
    fn new(model: i32, flags: u32, position: Position, mut inverse_rotation: [f32; 4], lod: i32) -> Result<Self> {
        ensure!(
            Point::from(position).is_within_extent(),
            "model {model} stands at {}, but the world ends {WORLD_EXTENT} m from the origin along each axis",
            Point::from(position)
        );
        ensure!(
            inverse_rotation.iter().all(|value| value.is_finite()),
            "the rotation of model {model} is {inverse_rotation:?}"
        );
        let [x, y, z, w] = inverse_rotation;
        let keeps_tilt = flags & KEEPS_TILT != 0 && x != 0.0 && y != 0.0;
        // Recomputing z from w loses precision, so a rotation that has no tilt is left as it is.
        let is_heading = x == 0.0 && y == 0.0 && (z * z + w * w - 1.0).abs() < 1e-4;
        if x.abs() <= SMALL_TILT && y.abs() <= SMALL_TILT && !keeps_tilt && !is_heading {
            let w = w.clamp(-1.0, 1.0);
            inverse_rotation = [0.0, 0.0, (1.0 - w * w).sqrt() * if z < 0.0 { -1.0 } else { 1.0 }, w];
        }
        Ok(Self { model, interior: flags as u8, position, inverse_rotation, lod_row: lod.try_into().ok() })
    }
}

/// Parses an entry of an archive, which may be a binary or a text IPL.
pub fn in_archive(entry: FileSlice<'_>) -> Result<Vec<Instance>> {
    if entry.bytes.starts_with(b"bnry") {
        return binary(entry);
    }
    // NULs pad the entry to a whole sector.
    text(&decode(entry.bytes.split(|&byte| byte == 0).next().unwrap_or_default()))
}

pub fn text(text: &str) -> Result<Vec<Instance>> {
    let mut instances = Vec::new();
    rows::in_sections(text, &["inst"], |_, row| {
        let count = row.fields.len();
        ensure!(count == 11, "a placement has 11 fields, but this has {count}; a comma parts two numbers");
        let flags = row.integer::<i32>(2)?.cast_unsigned();
        instances.push(Instance::new(row.integer(0)?, flags, row.floats(3)?, row.floats(6)?, row.integer(10)?)?);
        Ok(())
    })?;
    Ok(instances)
}

fn binary(file: FileSlice<'_>) -> Result<Vec<Instance>> {
    let header = { file }.take(32, "the header")?;
    let records = file.after(header.u32(28).into(), "placements")?.table(header.u32(4), 40, "placements")?;
    let instance = |record: FileSlice<'_>| {
        let [model, lod] = [28, 36].map(|at| record.u32(at).cast_signed());
        Instance::new(model, record.u32(32), record.floats(0), record.floats(12), lod)
            .with_context(|| format!("at byte {}", record.offset))
    };
    records.map(instance).collect()
}
