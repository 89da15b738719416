//! Collision databases: the game's models, where they stand, and its water.

mod cadb;
mod path_graph;
mod sea;
mod stage;
mod world_db;

use std::borrow::Cow;
use std::collections::BTreeMap;

pub use self::path_graph::PathNode;
pub(crate) use self::stage::Name;
pub use self::stage::Stage;
use super::records::{DatabaseError, Record, Records};
use crate::geometry::Point;
use crate::world::footprint::{self, Bulk, EVERYWHERE, Footprint};
use crate::world::{Model, Pose, World, WorldError, check_water};

/// What to keep of a database. Start from [`DatabaseOptions::default`] and change fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DatabaseOptions {
    /// Keeps doors that swing open, as walls. Default false.
    pub keep_doors: bool,
    /// Keeps the barriers that shut bridges during the story's missions, which SA-MP does not show. Default false.
    pub keep_road_blocks: bool,
    /// Leaves out the objects that a walker can knock over. Default false.
    pub omit_loose: bool,
}

/// What became of a database's placements.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DatabaseReport {
    /// Placed in the world.
    pub placed: usize,
    /// Left out as doors that swing.
    pub doors: usize,
    /// Left out as the missions' road blocks.
    pub road_blocks: usize,
    /// Left out as loose objects.
    pub loose: usize,
    /// Left out because the database has no model with their id.
    pub without_model: usize,
}

/// How a model of the game answers a push. A `.cadb` does not say, so all of its models are fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mobility {
    /// It stands up to a walker, as a wall or a lamp post does.
    Fixed,
    /// It swings open.
    Door,
    /// It can be knocked over, as a cardboard box can.
    Loose,
}

/// Where one of the game's models stands.
#[derive(Clone, Debug)]
pub struct Placement {
    /// The model's id.
    pub model: i32,
    /// Where the model's origin lies.
    pub position: Point,
    /// 0 for outdoors. A `.cadb` does not say.
    pub interior: Option<u8>,
    quaternion: [f32; 4],
    footprint: Footprint,
    record: Record,
}

impl Placement {
    fn pose(&self) -> Pose {
        Pose::with_quaternion(self.position, self.quaternion)
    }
}

/// A model that has been checked. Its shapes stay in the file's bytes, where they take a fifth of the room.
#[derive(Debug)]
struct Stock {
    offset: usize,
    bulk: Bulk,
    mobility: Mobility,
}

/// A model's record: its id, its shapes and its mobility.
type ModelRecord = (u16, Model, Mobility);

/// The game's collision, as a `world.db` of 3DAndreas or a `.cadb` of ColAndreas holds it.
///
/// ```no_run
/// use a3dnav::{Database, DatabaseOptions};
///
/// let mut database = Database::from_bytes(std::fs::read("ColAndreas.cadb")?)?;
/// database.retain_placements(|placement| placement.model != 1226);
/// let (world, report) = database.to_world(&DatabaseOptions::default())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Database {
    bytes: Vec<u8>,
    models: BTreeMap<i32, Stock>,
    placements: Vec<Placement>,
    water: Option<Vec<[Point; 3]>>,
}

impl Database {
    /// Whether a file that starts with these bytes (4 suffice) claims to be a database, damaged or not.
    pub fn has_signature(start: &[u8]) -> bool {
        start.starts_with(world_db::MAGIC) || cadb::MAGICS.iter().any(|magic| start.starts_with(magic))
    }

    /// Reads a `world.db` of version 1 or 2, or a `.cadb` of any release, with every interior.
    ///
    /// It keeps the bytes, so a `Vec` spares it a copy. The path graphs of a `world.db` are only checked: see
    /// [`Database::path_graphs`].
    ///
    /// # Errors
    /// A file of another kind, or one that is cut short, contradicts itself or holds numbers that are not finite.
    pub fn from_bytes<'a>(bytes: impl Into<Cow<'a, [u8]>>) -> Result<Self, DatabaseError> {
        let bytes = bytes.into();
        let mut database = Self { bytes: Vec::new(), models: BTreeMap::new(), placements: Vec::new(), water: None };
        let file = &mut Records::new(&bytes);
        if is_world_db(file)? {
            world_db::read(file, &mut database)?;
        } else {
            cadb::read(file, &mut database)?;
        }
        database.placements.shrink_to_fit();
        Ok(Self { bytes: bytes.into_owned(), ..database })
    }

    /// Reads only the game's roads, and then its pedestrian paths. Only a `world.db` of version 2 has any.
    ///
    /// # Errors
    /// A file of another kind or cut short, or a graph that contradicts itself or has over a million nodes or links.
    pub fn path_graphs(bytes: &[u8]) -> Result<[Vec<PathNode>; 2], DatabaseError> {
        let file = &mut Records::new(bytes);
        if is_world_db(file)? { world_db::read_only_graphs(file) } else { Ok(Default::default()) }
    }

    /// The collision of the game's model with this id, if it has any.
    pub fn model(&self, id: i32) -> Option<(Model, Mobility)> {
        self.summary(id).map(|(_, mobility)| (self.shapes(&self.models[&id]), mobility))
    }

    /// Removes each placement for which `keep` returns false.
    pub fn retain_placements(&mut self, keep: impl FnMut(&Placement) -> bool) {
        self.placements.retain(keep);
    }

    /// Whether it says where the water is. A `.cadb` does not, until [`Database::set_water`].
    pub fn has_water(&self) -> bool {
        self.water.is_some()
    }

    /// Replaces the water with these triangles, each as for [`World::add_water`].
    ///
    /// # Errors
    /// Those of [`World::add_water`].
    pub fn set_water(&mut self, triangles: Vec<[Point; 3]>) -> Result<(), WorldError> {
        triangles.iter().try_for_each(check_water)?;
        self.water = Some(triangles);
        Ok(())
    }

    /// Places the models in a new world.
    ///
    /// The open sea is added at height 0 beyond 3,000 m from the origin. A database with no water gets it nearer too,
    /// wherever that height is open to the sky.
    ///
    /// # Errors
    /// A placement that a [`World`] refuses.
    pub fn to_world(&self, options: &DatabaseOptions) -> Result<(World, DatabaseReport), DatabaseError> {
        let mut stage = Stage::default();
        let report = stage.lay(self, options, None, |_| false, EVERYWHERE)?;
        Ok((stage.into_world(), report))
    }

    pub(crate) fn placements(&self) -> &[Placement] {
        &self.placements
    }

    pub(crate) fn summary(&self, id: i32) -> Option<(Bulk, Mobility)> {
        self.models.get(&id).filter(|stock| stock.bulk.faces > 0).map(|stock| (stock.bulk, stock.mobility))
    }

    /// Holds all that depends on a placement.
    pub(crate) fn swayed_by(&self, placement: usize, has_other_water: bool) -> Footprint {
        let footprint = self.placements[placement].footprint;
        if has_other_water || self.has_water() { footprint } else { sea::widened(footprint) }
    }

    fn shapes(&self, stock: &Stock) -> Model {
        let read = if self.bytes.starts_with(world_db::MAGIC) { world_db::read_model } else { cadb::read_model };
        read(&mut Records::new(&self.bytes[stock.offset..])).expect("these bytes were read once before").1
    }

    /// A later model replaces an earlier one with the same id.
    fn define(&mut self, (id, shapes, mobility): ModelRecord, file: &Records) -> Result<(), DatabaseError> {
        shapes.check().map_err(|error| file.error(format!("id {id}: {error}")))?;
        self.models.insert(id.into(), Stock { offset: file.current().offset, bulk: Bulk::of(&shapes), mobility });
        Ok(())
    }

    /// The models must all have been defined.
    fn place(
        &mut self,
        file: &Records,
        id: u16,
        (position, quaternion): (Point, [f32; 4]),
        interior: Option<u8>,
    ) -> Result<(), DatabaseError> {
        let (model, pose) = (id.into(), Pose::with_quaternion(position, quaternion));
        pose.check().map_err(|error| file.error(format!("model id {id}: {error}")))?;
        let footprint = match self.models.get(&model) {
            Some(stock) => stock.bulk.footprint(&pose),
            None => footprint::around([position].into_iter()),
        };
        self.placements.push(Placement { model, position, interior, quaternion, footprint, record: file.current() });
        Ok(())
    }
}

/// Reads the magic. The other kind of database is a `.cadb`.
fn is_world_db(file: &mut Records) -> Result<bool, DatabaseError> {
    match file.fields(4)?.bytes(4) {
        world_db::MAGIC => Ok(true),
        magic if cadb::MAGICS.contains(&magic) => Ok(false),
        _ => Err(file.error("a world.db starts with PHDB, and a .cadb with cadf or Cskp")),
    }
}
