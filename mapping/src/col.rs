//! Parses the game's collision files, COL versions 1 to 4. A file is a sequence of named models.

use a3dnav::Point;
use a3dnav::scenery::{Collision, Position};
use anyhow::{Context, Result, bail, ensure};

use crate::binary::FileSlice;
use crate::text::{decode, quoted};

const SIGNATURES: [&[u8]; 4] = [b"COLL", b"COL2", b"COL3", b"COL4"];
const HEADER_SIZE: u64 = 32;
/// Bytes by which a model's declared size may be wrong. A popular exporter declares this many more than it writes.
const SIZE_TOLERANCE: u64 = 4;
const SECTOR: u64 = 2048;
const VERTEX_STEPS_PER_METRE: f32 = 128.0;

/// A model whose shapes have not been read yet.
pub struct Entry<'a> {
    /// In lower case.
    pub name: String,
    /// The model id in the header. Many files have a wrong one, so the name has to confirm it.
    pub id: u16,
    whole: FileSlice<'a>,
}

/// Lists the models of a `.col` file. Only padding, of any bytes, may follow the last model.
pub fn in_file(mut file: FileSlice<'_>) -> Result<Vec<Entry<'_>>> {
    let start = file.offset;
    let entries = split(&mut file)?;
    // A file that was taken from an archive keeps the rest of its last sector, which may hold scraps of other models.
    let fills_sector = file.size() < SECTOR && (file.offset - start + file.size()).is_multiple_of(SECTOR);
    let is_padding = fills_sector || !file.bytes.windows(4).any(|four| SIGNATURES.contains(&four));
    ensure!(
        !entries.is_empty() && is_padding,
        "at byte {}: a collision model starts with COLL, COL2, COL3 or COL4",
        file.offset
    );
    Ok(entries)
}

/// Lists the models of an entry of an IMG archive, whose last sector may be padded with any bytes.
pub fn in_archive(mut entry: FileSlice<'_>) -> Result<Vec<Entry<'_>>> {
    split(&mut entry)
}

fn split<'a>(rest: &mut FileSlice<'a>) -> Result<Vec<Entry<'a>>> {
    let mut entries = Vec::new();
    while SIGNATURES.iter().any(|signature| rest.bytes.starts_with(signature)) {
        let header = { *rest }.take(HEADER_SIZE, "a model's header")?;
        let (name, id, declared) =
            (decode(&header.name(8, 22)).into_owned(), header.u16(30), 8 + u64::from(header.u32(4)));
        ensure!(declared >= HEADER_SIZE, "at byte {}: a model cannot be {declared} bytes long", rest.offset);
        let size = if declared <= rest.size() + SIZE_TOLERANCE { declared.min(rest.size()) } else { declared };
        let whole = rest.take(size, format_args!("the model {}", quoted(&name)))?;
        entries.push(Entry { name, id, whole });
    }
    Ok(entries)
}

impl Entry<'_> {
    pub fn collision(&self) -> Result<Collision> {
        let read = || {
            let mut body = self.whole.after(HEADER_SIZE, "bounds")?;
            body.take(40, "the bounds")?;
            let collision = if self.whole.bytes.starts_with(b"COLL") {
                parse_version_1(body)
            } else {
                parse_later_version(self.whole, body)
            }?;
            if let Some(far) = collision.extremes().map(Point::from).find(|at| !at.is_within_extent()) {
                bail!("at byte {}: a shape reaches {far}", self.whole.offset);
            }
            Ok(collision)
        };
        read().with_context(|| format!("the model {}", quoted(&self.name)))
    }
}

/// In version 1, each list follows its count.
fn parse_version_1(mut body: FileSlice<'_>) -> Result<Collision> {
    let mut list = |size, items| {
        let count = body.take(4, format_args!("the count of {items}"))?.u32(0);
        body.table(count, size, items)
    };
    let spheres = list(20, "spheres")?.map(|it| (it.floats(4), it.floats::<1>(0)[0].abs(), it.bytes[16])).collect();
    let _lines = list(24, "lines")?;
    let boxes = list(28, "boxes")?.map(block).collect();
    let vertices: Vec<Position> = list(12, "vertices")?.map(|vertex| vertex.floats(0)).collect();
    let faces = list(16, "faces")?.map(|it| face(it, [0, 4, 8].map(|at| it.u32(at)), it.bytes[12], &vertices));
    Ok(Collision { spheres, boxes, faces: faces.collect::<Result<_>>()? })
}

/// In versions 2 to 4, a header gives the count and offset of each list.
fn parse_later_version(whole: FileSlice<'_>, mut body: FileSlice<'_>) -> Result<Collision> {
    let header = body.take(36, "the counts and offsets")?;
    let list = |count: u32, at, size, items| match header.u32(at) {
        offset if offset == 0 || count == 0 => { whole }.table(0, size, items),
        offset => whole.after(4 + u64::from(offset), items)?.table(count, size, items),
    };
    let [spheres, boxes, faces] = [0, 2, 4].map(|at| u32::from(header.u16(at)));
    let spheres =
        list(spheres, 12, 20, "spheres")?.map(|it| (it.floats(0), it.floats::<1>(12)[0].abs(), it.bytes[16])).collect();
    let boxes = list(boxes, 16, 28, "boxes")?.map(block).collect();
    let indices = |face: FileSlice<'_>| [0, 2, 4].map(|at| u32::from(face.u16(at)));
    // The file has no vertex count, so the highest index in a face gives it.
    let used = list(faces, 28, 8, "faces")?.flat_map(indices).max().map_or(0, |highest| highest + 1);
    let vertices: Vec<_> = list(used, 24, 6, "vertices")?.map(|it| it.fixed_point(0, VERTEX_STEPS_PER_METRE)).collect();
    let faces = list(faces, 28, 8, "faces")?.map(|it| face(it, indices(it), it.bytes[6], &vertices));
    Ok(Collision { spheres, boxes, faces: faces.collect::<Result<_>>()? })
}

fn block(record: FileSlice<'_>) -> ([Position; 2], u8) {
    ([record.floats(0), record.floats(12)], record.bytes[24])
}

fn face(record: FileSlice<'_>, indices: [u32; 3], surface: u8, vertices: &[Position]) -> Result<([Position; 3], u8)> {
    let corner = |index: u32| {
        let reason = || format!("at byte {}: a face uses vertex {index} of {}", record.offset, vertices.len());
        vertices.get(index as usize).copied().with_context(reason)
    };
    // The game's faces are clockwise, and the library's are anticlockwise.
    Ok(([corner(indices[0])?, corner(indices[2])?, corner(indices[1])?], surface))
}
