//! A mesh's origin: everything that its bake added to the database, stored so that tiles can be baked again.
//!
//! `docs/file-format.md` gives the layout.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::prop::{Object, Omission, Template};
use super::removal::Buildings;
use super::scene::Scenery;
use crate::area::Area;
use crate::geometry::Point;
use crate::import::collision::Collision;
use crate::import::database::{Database, DatabaseOptions};
use crate::import::records::{DatabaseError, Fields, Records};
use crate::member::Shape;

const VERSION: u32 = 1;
const KEEPS_DOORS: u32 = 1;
const KEEPS_ROAD_BLOCKS: u32 = 2;
const OMITS_LOOSE: u32 = 4;
const HAS_WATER: u32 = 8;
const HAS_POOLS: u32 = 16;
const BOX: u32 = 0;
const CYLINDER: u32 = 1;

impl Scenery {
    /// Serialises everything but the database. The bytes do not depend on the order in which things were added, except
    /// for the volumes, where the last one wins.
    ///
    /// The result is empty when there is no database, since the ground then cannot be rebuilt.
    pub fn origin(&self) -> Vec<u8> {
        if self.database.is_none() {
            return Vec::new();
        }
        let DatabaseOptions { keep_doors, keep_road_blocks, omit_loose } = self.options;
        let pools = self.pools.triangles();
        let flags = (u32::from(keep_doors) * KEEPS_DOORS)
            | (u32::from(keep_road_blocks) * KEEPS_ROAD_BLOCKS)
            | (u32::from(omit_loose) * OMITS_LOOSE)
            | (u32::from(self.water.is_some()) * HAS_WATER)
            | (u32::from(pools.len() > 0) * HAS_POOLS);
        let water =
            self.water.iter().flatten().map(|corners| record(&[], corners.map(<[f32; 3]>::from).as_flattened()));
        let mut removals = sorted(self.removals.iter().map(|&Buildings { model, centre, radius, interior }| {
            record(&[model, interior].map(i32::cast_unsigned), &[centre.x, centre.y, centre.z, radius])
        }));
        removals.dedup();
        let placed = self.props.iter().filter_map(|prop| Some((prop.object.model, prop.template.custom_collision()?)));
        let models = BTreeMap::from_iter(placed)
            .into_iter()
            .map(|(id, collision)| [record(&[id.cast_unsigned()], &[]), collision.to_bytes()].concat());
        let objects = self.props.iter().map(|prop| {
            let Object { model, position, angles } = prop.object;
            record(&[model.cast_unsigned()], [position.into(), angles].as_flattened())
        });
        let volumes = self.volumes.iter().map(|&(shape, area)| {
            let (kind, Point { x, y, z }, [a, b, c, d]) = match shape {
                Shape::Box { centre, size: [x, y, z], heading } => (BOX, centre, [x, y, z, heading]),
                Shape::Cylinder { centre, radius, height } => (CYLINDER, centre, [radius, 0.0, height, 0.0]),
            };
            record(&[kind, area.number().into()], &[x, y, z, a, b, c, d])
        });

        let lists = [sorted(water), removals, models.collect(), sorted(objects), volumes.collect()];
        let mut bytes = record(&[VERSION, flags], &[]);
        bytes.extend(record(&lists.each_ref().map(|list| list.len() as u32), &[]));
        bytes.extend(lists.iter().flatten().flatten());
        if flags & HAS_POOLS != 0 {
            bytes.extend(record(&[pools.len() as u32], &[]));
            bytes.extend(pools.flat_map(|corners| record(&[], corners.as_flattened())));
        }
        bytes
    }

    /// The scenery that a mesh with this origin was baked from. A mesh with no origin gets the database alone.
    pub fn of_mesh(database: Arc<Database>, origin: &[u8]) -> Result<Self, DatabaseError> {
        match origin {
            [] => Ok(Self::new(Some(database), DatabaseOptions::default())),
            _ => Self::from_origin(database, origin),
        }
    }

    /// Rebuilds the scenery from its origin. The origin does not identify the database: only the tiles' keys can show
    /// that it is the wrong one.
    pub fn from_origin(database: Arc<Database>, origin: &[u8]) -> Result<Self, DatabaseError> {
        let file = &mut Records::new(origin);
        let version = file.fields(4)?.u32();
        if version != VERSION {
            return Err(file.error(format!("it has version {version}, and this release reads version {VERSION}")));
        }
        let mut header = file.fields(24)?;
        let [flags, waters, removals, models, objects, volumes] = std::array::from_fn(|_| header.u32());
        let has = |flag| flags & flag != 0;
        if flags >= 2 * HAS_POOLS || (waters > 0 && !has(HAS_WATER)) {
            return Err(file.error(format!("its flags cannot be {flags}")));
        }
        let options = DatabaseOptions {
            keep_doors: has(KEEPS_DOORS),
            keep_road_blocks: has(KEEPS_ROAD_BLOCKS),
            omit_loose: has(OMITS_LOOSE),
        };
        let mut scenery = Self::new(Some(database), options);

        let water = file.list(waters.into(), 36, "water triangles")?.map(|mut it| [(); 3].map(|()| it.point()));
        if has(HAS_WATER) {
            scenery.set_water(water.collect()).map_err(|error| file.error(error))?;
        }
        file.each("removal", removals, |file| {
            let mut fields = file.fields(24)?;
            let [model, interior] = [(); 2].map(|()| fields.u32().cast_signed());
            let (centre, [radius]) = (fields.point(), fields.floats());
            if !(centre.is_finite() && radius.is_finite()) {
                return Err(file.error("its sphere is not finite"));
            }
            scenery.remove(Buildings { model, centre, radius, interior });
            Ok(())
        })?;
        file.each("model", models, |file| {
            let id = file.fields(4)?.u32().cast_signed();
            scenery.define(id, Template::custom(Collision::read(file)?).map_err(|error| file.error(error))?);
            Ok(())
        })?;
        file.each("object", objects, |file| {
            let mut fields = file.fields(28)?;
            let object =
                Object { model: fields.u32().cast_signed(), position: fields.point(), angles: fields.floats() };
            // Any other omission means that this is a different database, which affects only the tiles under the
            // object.
            if let Err(Omission::Refused(error)) = scenery.place(object) { Err(file.error(error)) } else { Ok(()) }
        })?;
        file.each("volume", volumes, |file| {
            let (shape, area) = read_volume(file.fields(36)?).ok_or_else(|| file.error("no such shape or area"))?;
            scenery.add_volume(shape, area).map_err(|error| file.error(error))
        })?;
        if has(HAS_POOLS) {
            file.begin("the pools", None);
            let count = file.fields(4)?.u32();
            let pools = file.list(count.into(), 36, "triangles")?.map(|mut it| [(); 3].map(|()| it.point()));
            scenery.set_pools(&Vec::from_iter(pools));
        }
        file.begin("the end", None);
        if file.left() == 0 { Ok(scenery) } else { Err(file.error(format!("{} more bytes follow", file.left()))) }
    }
}

/// Little-endian words, followed by little-endian floats.
fn record(words: &[u32], floats: &[f32]) -> Vec<u8> {
    words.iter().copied().chain(floats.iter().map(|value| value.to_bits())).flat_map(u32::to_le_bytes).collect()
}

fn sorted(records: impl Iterator<Item = Vec<u8>>) -> Vec<Vec<u8>> {
    let mut records: Vec<_> = records.collect();
    records.sort_unstable();
    records
}

fn read_volume(mut fields: Fields<'_>) -> Option<(Shape, Area)> {
    let (kind, area, centre, [x, y, z, heading]) = (fields.u32(), fields.u32(), fields.point(), fields.floats());
    let shape = match kind {
        BOX => Shape::Box { centre, size: [x, y, z], heading },
        CYLINDER => Shape::Cylinder { centre, radius: x, height: z },
        _ => return None,
    };
    Some((shape, Area::from_number(area.try_into().ok()?)?))
}
