//! Parses IPL files, text or binary, which place models.

use a3dnav::scenery::Position;
use a3dnav::{Point, WORLD_EXTENT};
use a3dnav_mapping::binary::FileSlice;
use a3dnav_mapping::text::{self, decode};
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

/// A row of an `inst` section. A row that cannot be read keeps its place, since LODs are named by their index.
pub struct Row {
    /// In a binary IPL, the number of the record from 1.
    pub line: usize,
    pub instance: Result<Instance>,
}

pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(b"bnry")
}

/// Whether a text has a line that opens an `inst` section.
pub fn is_text(text: &str) -> bool {
    let mut lines = text::lines(text).map(|(_, line)| line.split(['#', ';']).next().unwrap_or(line));
    lines.any(|line| line.trim_matches(|it: char| it <= ' ' || it == ',').eq_ignore_ascii_case("inst"))
}

/// Parses an entry of an archive, which may be a binary or a text IPL.
pub fn in_archive(entry: FileSlice<'_>) -> Result<Vec<Row>> {
    if is_binary(entry.bytes) {
        return binary(entry);
    }
    // NULs pad the entry to a whole sector.
    text(&decode(entry.bytes.split(|&byte| byte == 0).next().unwrap_or_default()))
}

pub fn text(text: &str) -> Result<Vec<Row>> {
    let mut read = Vec::new();
    rows::in_sections(text, &["inst"], |_, row| {
        read.push(Row { line: row.line, instance: parse_row(row) });
        Ok(())
    })?;
    Ok(read)
}

fn parse_row(row: &rows::Row<'_>) -> Result<Instance> {
    let count = row.fields.len();
    ensure!(count == 11, "a placement has 11 fields, but this has {count}; a comma parts two numbers");
    let flags = row.integer::<i32>(2)?.cast_unsigned();
    Instance::new(row.integer(0)?, flags, row.floats(3)?, row.floats(6)?, row.integer(10)?)
}

fn binary(file: FileSlice<'_>) -> Result<Vec<Row>> {
    let header = { file }.take(32, "the header")?;
    let records = file.after(header.u32(28).into(), "placements")?.table(header.u32(4), 40, "placements")?;
    let instance = |record: FileSlice<'_>| {
        let [model, lod] = [28, 36].map(|at| record.u32(at).cast_signed());
        Instance::new(model, record.u32(32), record.floats(0), record.floats(12), lod)
            .with_context(|| format!("at byte {}", record.offset))
    };
    records.zip(1..).map(|(record, line)| Ok(Row { line, instance: Ok(instance(record)?) })).collect()
}
