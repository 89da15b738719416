//! Collision databases: the game's models, where they stand, and its water.

mod cadb;
mod path_graph;
mod sea;
mod world_db;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

pub use self::path_graph::PathNode;
use super::{Model, Pose, World, WorldError};
use crate::Point;
use crate::records::{Record, Records};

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

/// Why a database was refused. The message gives the record, its offset and the reason, not the path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{record}, at byte {offset}: {reason}")]
#[non_exhaustive]
pub struct DatabaseError {
    /// The record at fault, such as "placement 12". They count from 0.
    pub record: String,
    /// Where that record starts in the file.
    pub offset: usize,
    /// What is wrong with it.
    pub reason: String,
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
    pose: Pose,
    record: Record,
}

/// The game's collision, as a `world.db` of 3DAndreas or a `.cadb` of ColAndreas holds it.
///
/// ```no_run
/// use a3dnav::{Database, DatabaseOptions};
///
/// let mut database = Database::from_bytes(&std::fs::read("ColAndreas.cadb")?)?;
/// database.retain_placements(|placement| placement.model != 1226);
/// let (world, report) = database.to_world(&DatabaseOptions::default())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Database {
    models: BTreeMap<i32, (Model, Mobility)>,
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
    /// The path graphs of a `world.db` are checked but not kept: see [`Database::path_graphs`].
    ///
    /// # Errors
    /// A file of another kind, or one that is cut short, contradicts itself or holds numbers that are not finite.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DatabaseError> {
        let mut database = Self { models: BTreeMap::new(), placements: Vec::new(), water: None };
        let file = &mut Records::new(bytes);
        if is_world_db(file)? {
            world_db::read(file, &mut database)?;
        } else {
            cadb::read(file, &mut database)?;
        }
        Ok(database)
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
    pub fn model(&self, id: i32) -> Option<(&Model, Mobility)> {
        let (model, mobility) = self.models.get(&id)?;
        (model.face_count() > 0).then_some((model, *mobility))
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
        triangles.iter().try_for_each(super::check_water)?;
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
        let (mut world, mut report) = (World::new(), DatabaseReport::default());
        // Most of a database's models stand nowhere, so each joins the world when it is first placed.
        let mut stored = BTreeMap::new();
        for &Placement { model: id, pose, record, .. } in &self.placements {
            match self.models.get(&id) {
                None => report.without_model += 1,
                Some((_, Mobility::Door)) if !options.keep_doors => report.doors += 1,
                Some(_) if is_road_block(id) && !options.keep_road_blocks => report.road_blocks += 1,
                Some((_, Mobility::Loose)) if options.omit_loose => report.loose += 1,
                Some((shapes, _)) => {
                    let refuse = |error| record.error(format!("model id {id}: {error}"));
                    let model = match stored.entry(id) {
                        Entry::Occupied(entry) => *entry.get(),
                        Entry::Vacant(entry) => *entry.insert(world.add_model(shapes.clone()).map_err(refuse)?),
                    };
                    world.place(model, pose).map_err(refuse)?;
                    report.placed += 1;
                }
            }
        }
        world.water = self.water.clone().unwrap_or_else(|| sea::under_open_sky(&world));
        world.water.extend(sea::beyond_the_map());
        Ok((world, report))
    }

    /// A later model replaces an earlier one with the same id.
    fn define(&mut self, file: &Records, id: u16, shapes: Model, mobility: Mobility) -> Result<(), DatabaseError> {
        shapes.check().map_err(|error| file.error(format!("id {id}: {error}")))?;
        self.models.insert(id.into(), (shapes, mobility));
        Ok(())
    }

    fn place(&mut self, file: &Records, id: u16, pose: Pose, interior: Option<u8>) -> Result<(), DatabaseError> {
        pose.check().map_err(|error| file.error(format!("model id {id}: {error}")))?;
        let (position, record) = (pose.position(), file.current());
        self.placements.push(Placement { model: id.into(), position, interior, pose, record });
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

fn is_road_block(id: i32) -> bool {
    matches!(id, 1662 | 4504..=4527 | 16436..=16439)
}
