//! Chunks: the cubes of space by which the page fetches triangles, and culls them.
//!
//! A chunk travels as little-endian 32-bit words: four counts, and then the four lists of [`Geometry`] that they count.
//! `navbuild/page/scene/geometry.js` reads them.

use a3dnav::Point;
use anyhow::{Result, ensure};
use byteorder::{ByteOrder, LittleEndian};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::bounds::Bounds;

/// Metres along a chunk's side.
const SIDE: f32 = 256.0;

#[derive(Clone, Copy, Serialize)]
pub struct Chunk {
    /// The bounds of the faces whose centres lie in the cube.
    #[serde(flatten)]
    pub bounds: Bounds,
    pub faces: u32,
}

/// The chunks that hold anything, numbered in the order in which they were first met.
#[derive(Default)]
pub struct Chunks {
    pub list: Vec<Chunk>,
    numbers: FxHashMap<[i32; 3], usize>,
}

impl Chunks {
    /// Adds a face with these bounds, and returns the number of its chunk.
    pub fn add(&mut self, bounds: Bounds) -> usize {
        // The origin is the middle of a cube, so that sea level divides none.
        let cube = <[f32; 3]>::from(bounds.centre()).map(|metres| (metres / SIDE).round() as i32);
        let number = *self.numbers.entry(cube).or_insert_with(|| {
            self.list.push(Chunk { bounds, faces: 0 });
            self.list.len() - 1
        });
        let chunk = &mut self.list[number];
        *chunk = Chunk { bounds: chunk.bounds.join(bounds), faces: chunk.faces + 1 };
        number
    }

    /// For each chunk, its place among the `wanted`. Those must be distinct, which bounds the size of an answer.
    pub fn places_among(&self, wanted: &[usize]) -> Result<Vec<Option<usize>>> {
        let mut places = vec![None; self.list.len()];
        for (place, &number) in wanted.iter().enumerate() {
            ensure!(number < places.len(), "there is no chunk {number}");
            ensure!(places[number].replace(place).is_none(), "chunk {number} is asked for twice");
        }
        Ok(places)
    }
}

/// Faces that are kept by chunk.
pub struct ChunkedFaces<Face> {
    pub chunks: Chunks,
    faces: Vec<Vec<Face>>,
}

impl<Face> Default for ChunkedFaces<Face> {
    fn default() -> Self {
        Self { chunks: Chunks::default(), faces: Vec::new() }
    }
}

impl<Face> ChunkedFaces<Face> {
    pub fn add(&mut self, bounds: Bounds, face: Face) {
        let number = self.chunks.add(bounds);
        self.faces.resize_with(self.chunks.list.len(), Vec::new);
        self.faces[number].push(face);
    }

    /// The bytes of the `wanted` chunks. `draw` adds one face to its chunk's geometry.
    pub fn encode(&self, wanted: &[usize], draw: impl Fn(&Face, &mut Geometry)) -> Result<Vec<u8>> {
        self.chunks.places_among(wanted)?;
        let mut bytes = Vec::new();
        for &number in wanted {
            let mut geometry = Geometry::default();
            self.faces[number].iter().for_each(|face| draw(face, &mut geometry));
            geometry.write(&mut bytes);
        }
        Ok(bytes)
    }
}

#[derive(Default)]
pub struct Geometry {
    /// X, Y and Z as floats, and a word that says what the vertex belongs to.
    vertices: Vec<u32>,
    /// Three vertices each.
    pub triangles: Vec<u32>,
    /// Two vertices for each segment of a wall or ledge, or of the outline of a move.
    pub walls: Vec<u32>,
    /// Two vertices for each segment of another edge of a polygon.
    pub edges: Vec<u32>,
}

impl Geometry {
    pub fn add_vertex(&mut self, Point { x, y, z }: Point, tag: u32) -> u32 {
        self.vertices.extend([x.to_bits(), y.to_bits(), z.to_bits(), tag]);
        (self.vertices.len() / 4 - 1) as u32
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        let lists = [&self.vertices, &self.triangles, &self.walls, &self.edges];
        out.extend(lists.iter().flat_map(|list| (list.len() as u32).to_le_bytes()));
        for list in lists {
            let start = out.len();
            out.resize(start + 4 * list.len(), 0);
            LittleEndian::write_u32_into(list, &mut out[start..]);
        }
    }
}
