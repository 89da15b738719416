//! The lines of a saved state, each of which is one value of JSON.

use a3dnav::scenery::Object;
use a3dnav::{Door, Link, Shape};
use serde::{Deserialize, Serialize};

use crate::mapping::ObjectName;

type Xyz = [f32; 3];

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Record {
    /// The first line. `area` is the part of the mesh that the server has loaded, unless it has all.
    #[serde(rename = "a3dnav_state")]
    Header {
        version: u32,
        mesh: String,
        area: Option<[f32; 4]>,
    },
    Profile {
        id: i32,
        options: String,
    },
    Obstacle {
        id: u32,
        enabled: bool,
        world: i32,
        shape: ShapeRecord,
    },
    Volume {
        id: u32,
        enabled: bool,
        world: i32,
        area: u8,
        shape: ShapeRecord,
    },
    Link {
        id: u32,
        enabled: bool,
        link: LinkRecord,
    },
    /// A link or door of the mesh that a script has switched off.
    DisabledLink {
        id: u32,
    },
    ModelBounds {
        model: i32,
        least: Xyz,
        greatest: Xyz,
    },
    ModelFile {
        model: i32,
        file: String,
        worlds: Vec<i32>,
    },
    Object {
        name: ObjectName,
        world: i32,
        obstacle: Option<u32>,
        pose: ObjectRecord,
    },
    Withdrawn(ObjectRecord),
    Removal {
        model: i32,
        centre: Xyz,
        radius: f32,
        restores: bool,
    },
    /// The bytes of a rebaked tile in Base64. The tiles of a virtual world lie over those of all worlds.
    Tile {
        world: i32,
        bytes: String,
    },
    /// The last line, without which the file has been cut short.
    End,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ShapeRecord {
    Box { centre: Xyz, size: Xyz, heading: f32 },
    Cylinder { centre: Xyz, radius: f32, height: f32 },
}

impl From<Shape> for ShapeRecord {
    fn from(shape: Shape) -> Self {
        match shape {
            Shape::Box { centre, size, heading } => Self::Box { centre: centre.into(), size, heading },
            Shape::Cylinder { centre, radius, height } => Self::Cylinder { centre: centre.into(), radius, height },
            _ => unreachable!("an overlay has only boxes and cylinders"),
        }
    }
}

impl From<ShapeRecord> for Shape {
    fn from(record: ShapeRecord) -> Self {
        match record {
            ShapeRecord::Box { centre, size, heading } => Self::Box { centre: centre.into(), size, heading },
            ShapeRecord::Cylinder { centre, radius, height } => {
                Self::Cylinder { centre: centre.into(), radius, height }
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LinkRecord {
    from: Xyz,
    to: Xyz,
    one_way: bool,
    cost: f32,
    world: i32,
    door: Option<DoorRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DoorRecord {
    world: i32,
    interiors: [i32; 2],
}

impl From<Link> for LinkRecord {
    fn from(Link { from, to, one_way, cost, world, door, .. }: Link) -> Self {
        let door = door.map(|Door { world, interiors, .. }| DoorRecord { world, interiors });
        Self { from: from.into(), to: to.into(), one_way, cost, world, door }
    }
}

impl From<LinkRecord> for Link {
    fn from(record: LinkRecord) -> Self {
        let mut link = Self::new(record.from.into(), record.to.into());
        (link.one_way, link.cost, link.world) = (record.one_way, record.cost, record.world);
        link.door = record.door.map(|record| {
            let mut door = Door::default();
            (door.world, door.interiors) = (record.world, record.interiors);
            door
        });
        link
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectRecord {
    model: i32,
    position: Xyz,
    angles: Xyz,
}

impl From<Object> for ObjectRecord {
    fn from(Object { model, position, angles }: Object) -> Self {
        Self { model, position: position.into(), angles }
    }
}

impl From<ObjectRecord> for Object {
    fn from(ObjectRecord { model, position, angles }: ObjectRecord) -> Self {
        Self { model, position: position.into(), angles }
    }
}
