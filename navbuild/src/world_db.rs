//! Writes a version 2 `world.db` of 3DAndreas. The library reads it.

use std::collections::BTreeMap;
use std::io::{Error, Result, Write};

use a3dnav::Point;
use a3dnav::scenery::{Collision, Position};
use a3dnav_mapping::binary::FileSlice;
use byteorder::{LittleEndian as LE, WriteBytesExt};

const MAGIC: &[u8] = b"PHDB";
/// Ends the list of pools, which navbuild appends. The format has no place for them, and its readers ignore what follows
/// the path graphs.
const POOLS_MAGIC: &[u8] = b"POOL";
const VERTEX_STEPS_PER_METRE: f32 = 128.0;

/// A row of the game's `surfinfo.dat`.
#[derive(Clone, Debug, PartialEq)]
pub struct SurfaceInfo {
    pub name: Vec<u8>,
    pub adhesion_group: Vec<u8>,
    /// Tyre grip when dry and when wet.
    pub grip: [f32; 2],
    pub flags: u32,
}

/// A row of the game's `object.dat`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dynamics {
    /// Mass, turning mass, air resistance, elasticity, percent submerged, uproot limit and damage multiplier.
    pub physics: [f32; 7],
    /// Damage effect, response to a push, whether the camera avoids it, and whether it explodes.
    pub behaviour: [u8; 4],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub model: u16,
    pub interior: u8,
    pub position: Position,
    /// The quaternion that undoes the rotation, as the game stores it.
    pub inverse_rotation: [f32; 4],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Water {
    Triangle([Position; 3]),
    /// South-west, south-east, north-west, north-east.
    Quad([Position; 4]),
}

impl Water {
    pub fn triangles(self) -> Vec<[Point; 3]> {
        let triangles = match self {
            Self::Triangle(corners) => vec![corners],
            Self::Quad([a, b, c, d]) => vec![[a, b, c], [b, d, c]],
        };
        triangles.into_iter().map(|corners| corners.map(Point::from)).collect()
    }
}

/// A node of a path graph, with the links that leave it.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub position: Position,
    pub flags: u8,
    pub width: u8,
    pub links: Vec<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub target: u32,
    pub length: f32,
    pub lanes: u8,
    pub flags: u8,
}

#[derive(Default)]
pub struct WorldDb {
    pub surfaces: Vec<SurfaceInfo>,
    pub models: BTreeMap<u16, (Collision, Option<Dynamics>)>,
    pub placements: Vec<Placement>,
    pub water: Vec<Water>,
    /// The triangles of the water that has a limited depth.
    pub pools: Vec<[Point; 3]>,
    /// Roads, then pedestrian paths.
    pub graphs: [Vec<Node>; 2],
}

pub fn has_signature(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// Reads the pools from the end of a `world.db`: triangles of nine floats, their count, and a magic.
pub fn pools(file: &[u8]) -> Vec<[Point; 3]> {
    let read = || {
        let (rest, count) = file.strip_prefix(MAGIC)?.strip_suffix(POOLS_MAGIC)?.split_last_chunk()?;
        let start = rest.len().checked_sub(usize::try_from(u32::from_le_bytes(*count)).ok()?.checked_mul(36)?)?;
        let triangle = |bytes| [0, 12, 24].map(|at| Point::from(FileSlice::of_file(bytes).floats(at)));
        Some(rest[start..].chunks_exact(36).map(triangle).collect())
    };
    read().unwrap_or_default()
}

impl WorldDb {
    /// Fails if a count or a coordinate is too large for the format.
    pub fn write(&self, out: &mut impl Write) -> Result<()> {
        out.write_all(MAGIC)?;
        for value in [2, self.surfaces.len(), self.models.len(), self.placements.len(), self.water.len()] {
            out.write_u32::<LE>(count(value, "records of one kind")?)?;
        }
        for surface in &self.surfaces {
            for text in [&surface.name, &surface.adhesion_group] {
                out.write_u8(count(text.len(), "letters in a surface's name")?)?;
                out.write_all(text)?;
            }
            write_floats(out, &surface.grip)?;
            out.write_u32::<LE>(surface.flags)?;
        }
        for (&id, (collision, dynamics)) in &self.models {
            write_model(out, id, collision, *dynamics)
                .map_err(|error| Error::new(error.kind(), format!("model {id}: {error}")))?;
        }
        for placement in &self.placements {
            out.write_u16::<LE>(placement.model)?;
            out.write_all(&[placement.interior, 0])?;
            write_floats(out, &placement.position)?;
            write_floats(out, &placement.inverse_rotation)?;
        }
        for water in &self.water {
            let (used, corners) = match *water {
                Water::Triangle([a, b, c]) => (3, [a, b, c, [0.0; 3]]),
                Water::Quad(corners) => (4, corners),
            };
            out.write_u8(used)?;
            (0..3).try_for_each(|axis| write_floats(out, &corners.map(|corner| corner[axis])))?;
        }
        self.graphs.iter().try_for_each(|graph| write_graph(out, graph))?;
        if !self.pools.is_empty() {
            self.pools.iter().flatten().try_for_each(|&corner| write_floats(out, &<[f32; 3]>::from(corner)))?;
            out.write_u32::<LE>(count(self.pools.len(), "triangles of pools")?)?;
            out.write_all(POOLS_MAGIC)?;
        }
        Ok(())
    }
}

fn write_model(out: &mut impl Write, id: u16, collision: &Collision, dynamics: Option<Dynamics>) -> Result<()> {
    out.write_u16::<LE>(id)?;
    out.write_all(&[dynamics.is_some().into(), 0])?;
    let [min, max] = [f32::min, f32::max].map(|pick| {
        collision.extremes().reduce(|a, b| [0, 1, 2].map(|axis| pick(a[axis], b[axis]))).unwrap_or_default()
    });
    write_floats(out, [min, max, [0, 1, 2].map(|axis| min[axis].midpoint(max[axis]))].as_flattened())?;
    write_floats(out, &[Point::from(min).distance(max.into()) / 2.0])?;
    if let Some(Dynamics { physics, behaviour }) = dynamics {
        write_floats(out, &physics)?;
        out.write_all(&behaviour)?;
    }

    let corners = collision.faces.iter().flat_map(|face| face.0);
    let mut vertices = corners.map(|corner| Ok((vertex(corner)?, 0))).collect::<Result<BTreeMap<_, u16>>>()?;
    count::<u16>(vertices.len(), "vertices")?;
    vertices.values_mut().zip(0..=u16::MAX).for_each(|(index, next)| *index = next);
    out.write_u16::<LE>(count(collision.spheres.len(), "spheres")?)?;
    out.write_u16::<LE>(count(collision.boxes.len(), "boxes")?)?;
    out.write_u32::<LE>(count(vertices.len(), "vertices")?)?;
    out.write_u32::<LE>(count(collision.faces.len(), "faces")?)?;
    for &([x, y, z], radius, surface) in &collision.spheres {
        write_floats(out, &[x, y, z, radius])?;
        out.write_u8(surface)?;
    }
    for (corners, surface) in &collision.boxes {
        write_floats(out, corners.as_flattened())?;
        out.write_u8(*surface)?;
    }
    vertices.keys().flatten().try_for_each(|&value| out.write_i16::<LE>(value))?;
    for &([a, b, c], surface) in &collision.faces {
        // The game's faces are clockwise, and the library's are anticlockwise.
        [a, c, b].into_iter().try_for_each(|corner| out.write_u16::<LE>(vertices[&vertex(corner)?]))?;
        out.write_u8(surface)?;
    }
    Ok(())
}

/// Converts a corner to the format's fixed point.
fn vertex(corner: Position) -> Result<[i16; 3]> {
    let steps = corner.map(|value| (value * VERTEX_STEPS_PER_METRE).round());
    if !steps.iter().all(|step| (f32::from(i16::MIN)..=f32::from(i16::MAX)).contains(step)) {
        let corner = Point::from(corner);
        return Err(Error::other(format!("a face reaches {corner}, but the game's faces end 256 m from their origin")));
    }
    Ok(steps.map(|step| step as i16))
}

fn write_graph(out: &mut impl Write, nodes: &[Node]) -> Result<()> {
    let links = || nodes.iter().flat_map(|node| &node.links);
    out.write_u32::<LE>(count(nodes.len(), "nodes")?)?;
    out.write_u32::<LE>(count(links().count(), "links")?)?;
    for node in nodes {
        write_floats(out, &node.position)?;
        out.write_all(&[node.flags, node.width])?;
    }
    let mut first = 0;
    for node in nodes {
        out.write_u32::<LE>(first)?;
        first += node.links.len() as u32;
    }
    out.write_u32::<LE>(first)?;
    for link in links() {
        out.write_u32::<LE>(link.target)?;
        out.write_f32::<LE>(link.length)?;
        out.write_all(&[link.lanes, link.flags])?;
    }
    Ok(())
}

/// Converts a count to the integer type of its field, or fails with a message that names `things`.
fn count<T: TryFrom<usize>>(count: usize, things: &str) -> Result<T> {
    let most = u64::MAX >> (64 - 8 * size_of::<T>());
    T::try_from(count).map_err(|_| Error::other(format!("there are {count} {things}, and the limit is {most}")))
}

fn write_floats(out: &mut impl Write, values: &[f32]) -> Result<()> {
    values.iter().try_for_each(|&value| out.write_f32::<LE>(value))
}
