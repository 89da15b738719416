//! Collision databases: the game's models, their placements, and the game's water.

mod cadb;
mod contents;
mod options;
mod path_graph;
mod sea;
mod world_db;

use std::borrow::Cow;

use self::contents::Contents;
pub use self::contents::{Mobility, Placement};
pub use self::options::{DatabaseOptions, DatabaseReport};
pub use self::path_graph::PathNode;
use super::collision::Collision;
use super::footprint::{EVERYWHERE, Footprint, meet};
use super::records::{DatabaseError, Records};
use super::stage::{ModelKey, Stage};
use crate::geometry::Point;
use crate::world::{Model, ModelSummary, World, WorldError, check_water};

#[derive(Clone, Copy, Debug)]
enum Format {
    WorldDb,
    Cadb,
}

impl Format {
    /// Reads the four bytes of magic that start a file.
    fn read(file: &mut Records) -> Result<Self, DatabaseError> {
        match file.fields(4)?.bytes(4) {
            world_db::MAGIC => Ok(Self::WorldDb),
            magic if cadb::MAGICS.contains(&magic) => Ok(Self::Cadb),
            _ => Err(file.error("a world.db starts with PHDB, and a .cadb with cadf or Cskp")),
        }
    }
}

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
    format: Format,
    contents: Contents,
}

impl Database {
    /// Whether a file that starts with these bytes (4 suffice) claims to be a database, damaged or not.
    pub fn has_signature(start: &[u8]) -> bool {
        start.starts_with(world_db::MAGIC) || cadb::MAGICS.iter().any(|magic| start.starts_with(magic))
    }

    /// Reads a `world.db` of version 1 or 2, or a `.cadb` of any release, with every interior.
    ///
    /// The database keeps the bytes, so passing a `Vec` avoids a copy. The path graphs of a `world.db` are checked but
    /// not kept: see [`Database::path_graphs`].
    ///
    /// # Errors
    /// A file of another kind, or one that is cut short, contradicts itself or holds numbers that are not finite.
    pub fn from_bytes<'a>(bytes: impl Into<Cow<'a, [u8]>>) -> Result<Self, DatabaseError> {
        let bytes = bytes.into();
        let file = &mut Records::new(&bytes);
        let format = Format::read(file)?;
        let mut contents = match format {
            Format::WorldDb => world_db::read(file)?,
            Format::Cadb => cadb::read(file)?,
        };
        contents.placements.shrink_to_fit();
        Ok(Self { bytes: bytes.into_owned(), format, contents })
    }

    /// Reads only the game's roads, and then its pedestrian paths. Only a `world.db` of version 2 has any.
    ///
    /// # Errors
    /// A file of another kind or cut short, or a graph that contradicts itself or has over a million nodes or links.
    pub fn path_graphs(bytes: &[u8]) -> Result<[Vec<PathNode>; 2], DatabaseError> {
        let file = &mut Records::new(bytes);
        match Format::read(file)? {
            Format::WorldDb => world_db::read_only_graphs(file),
            Format::Cadb => Ok(Default::default()),
        }
    }

    /// The collision and mobility of the game's model with this id. `None` if that model has no collision.
    pub fn model(&self, id: i32) -> Option<(Model, Mobility)> {
        self.summary(id).map(|(_, mobility)| (self.collision(id).to_model(), mobility))
    }

    /// Removes each placement for which `keep` returns false.
    pub fn retain_placements(&mut self, keep: impl FnMut(&Placement) -> bool) {
        self.contents.placements.retain(keep);
    }

    /// Whether the database lists its water. A `.cadb` does not, until [`Database::set_water`] is called.
    pub fn has_water(&self) -> bool {
        self.contents.water.is_some()
    }

    /// Replaces the water with these triangles, each as for [`World::add_water`].
    ///
    /// # Errors
    /// The errors of [`World::add_water`].
    pub fn set_water(&mut self, triangles: Vec<[Point; 3]>) -> Result<(), WorldError> {
        triangles.iter().try_for_each(check_water)?;
        self.contents.water = Some(triangles);
        Ok(())
    }

    /// Places the models in a new world.
    ///
    /// The open sea is added at height 0 beyond 3,000 m from the origin. A database that lists no water also gets sea
    /// within that distance, wherever height 0 is open to the sky.
    ///
    /// # Errors
    /// A placement that a [`World`] refuses.
    pub fn to_world(&self, options: &DatabaseOptions) -> Result<(World, DatabaseReport), DatabaseError> {
        let mut stage = Stage::default();
        let report = self.fill(&mut stage, options, None, |_| false, EVERYWHERE)?;
        Ok((stage.into_world(), report))
    }

    pub(super) fn placements(&self) -> &[Placement] {
        &self.contents.placements
    }

    pub(super) fn see_through_surfaces(&self) -> &[u8] {
        &self.contents.see_through_surfaces
    }

    /// Whether the options put a placement in the world.
    pub(super) fn keeps(&self, placement: &Placement, options: &DatabaseOptions) -> bool {
        self.omission_count(placement.model, options, &mut DatabaseReport::default()).is_none()
    }

    /// If the options leave a model's placements out, the figure of the report that counts them.
    fn omission_count<'a>(
        &self,
        id: i32,
        options: &DatabaseOptions,
        report: &'a mut DatabaseReport,
    ) -> Option<&'a mut usize> {
        match self.contents.models.get(&id).map(|entry| entry.mobility) {
            None => Some(&mut report.without_model),
            Some(Mobility::Door) if !options.keep_doors => Some(&mut report.doors),
            Some(_) if is_road_block(id) && !options.keep_road_blocks => Some(&mut report.road_blocks),
            Some(Mobility::Loose) if options.omit_loose => Some(&mut report.loose),
            Some(_) => None,
        }
    }

    /// The size and mobility of the model with this id, if that model has collision.
    pub(super) fn summary(&self, id: i32) -> Option<(ModelSummary, Mobility)> {
        self.contents
            .models
            .get(&id)
            .filter(|entry| entry.summary.faces > 0)
            .map(|entry| (entry.summary, entry.mobility))
    }

    /// The rectangle within which a placement affects the world. Where the sea is inferred, that includes the sea
    /// that the placement may cover. `water` is as for [`Database::fill`].
    pub(super) fn influence(&self, placement: usize, water: Option<&[[Point; 3]]>) -> Footprint {
        let footprint = self.contents.placements[placement].footprint;
        if water.is_some() || self.has_water() { footprint } else { sea::widened_to_blocks(footprint) }
    }

    /// Adds to a cleared stage the placements and water that reach into `within`. The report counts only those placements.
    ///
    /// `water`, if given, replaces the database's own. `is_removed` is called with the index of a placement.
    pub(super) fn fill(
        &self,
        stage: &mut Stage,
        options: &DatabaseOptions,
        water: Option<&[[Point; 3]]>,
        is_removed: impl Fn(usize) -> bool,
        within: Footprint,
    ) -> Result<DatabaseReport, DatabaseError> {
        let water = water.or(self.contents.water.as_deref());
        let wanted = if water.is_some() { within } else { sea::widened_to_blocks(within) };
        let mut report = DatabaseReport::default();
        for (index, placement) in self.contents.placements.iter().enumerate() {
            if !meet(placement.footprint, wanted) || is_removed(index) {
                continue;
            }
            let id = placement.model;
            if let Some(count) = self.omission_count(id, options, &mut report) {
                *count += 1;
                continue;
            }
            stage
                .place(ModelKey::Game(id), || self.collision(id).to_model(), placement.pose())
                .map_err(|error| placement.record.error(format!("model id {id}: {error}")))?;
            report.placed += 1;
        }
        match water {
            Some(water) => stage.add_water_within(water.iter().copied(), within),
            None => stage.add_water(sea::under_open_sky(stage.world(), within)),
        }
        stage.add_water_within(sea::beyond_the_map(), within);
        Ok(report)
    }

    /// Decodes a model, which the database must have.
    pub(super) fn collision(&self, id: i32) -> Collision {
        let entry = &self.contents.models[&id];
        let read = match self.format {
            Format::WorldDb => world_db::read_model,
            Format::Cadb => cadb::read_model,
        };
        read(&mut Records::new(&self.bytes[entry.offset..])).expect("these bytes were read once before").collision
    }
}

/// Whether a model id is one of the barriers that shut bridges during the story's missions.
fn is_road_block(id: i32) -> bool {
    matches!(id, 1662 | 4504..=4527 | 16436..=16439)
}
