//! Collision databases: the game's models, where they stand, and its water.

mod records;
mod surfaces;
mod world_db;

use std::collections::BTreeMap;

use super::{Model, ModelId, Pose, World, WorldError};
use crate::{Point, WORLD_EXTENT};

/// The game lists its water up to this many metres from the origin. Beyond lies open sea at height 0.
const MAP_EXTENT: f32 = 3000.0;

/// What to keep of a database. Start from [`DatabaseOptions::default`] and change fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DatabaseOptions {
    /// Keeps doors that swing open, as walls. Default false.
    pub keep_doors: bool,
    /// Keeps the barriers that shut bridges during the story's missions, which SA-MP does not show. Default false.
    pub keep_road_blocks: bool,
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

/// A model of the game. Most of a database's models stand nowhere, so each joins the world when it is first placed.
struct Definition {
    shapes: Model,
    stored: Option<ModelId>,
    is_door: bool,
}

/// Turns a database's records into a world.
struct Assembly<'a> {
    options: &'a DatabaseOptions,
    definitions: BTreeMap<u16, Definition>,
    world: World,
    report: DatabaseReport,
}

impl<'a> Assembly<'a> {
    fn new(options: &'a DatabaseOptions) -> Self {
        Self { options, definitions: BTreeMap::new(), world: World::new(), report: DatabaseReport::default() }
    }

    /// A later model replaces an earlier one with the same id.
    fn define(&mut self, id: u16, shapes: Model, is_door: bool) -> Result<(), WorldError> {
        shapes.check()?;
        self.definitions.insert(id, Definition { shapes, stored: None, is_door });
        Ok(())
    }

    fn place(&mut self, id: u16, pose: Pose) -> Result<(), WorldError> {
        pose.check()?;
        match self.definitions.get_mut(&id) {
            None => self.report.without_model += 1,
            Some(definition) if definition.is_door && !self.options.keep_doors => self.report.doors += 1,
            Some(_) if is_road_block(id) && !self.options.keep_road_blocks => self.report.road_blocks += 1,
            Some(definition) => {
                let model = match definition.stored {
                    Some(model) => model,
                    None => *definition.stored.insert(self.world.add_model(std::mem::take(&mut definition.shapes))?),
                };
                self.world.place(model, pose)?;
                self.report.placed += 1;
            }
        }
        Ok(())
    }

    fn finish(mut self) -> (World, DatabaseReport) {
        let (map, edge) = (MAP_EXTENT, WORLD_EXTENT);
        let sea =
            [[-edge, -edge, edge, -map], [-edge, map, edge, edge], [-edge, -map, -map, map], [map, -map, edge, map]];
        for [west, south, east, north] in sea {
            let [a, b, c, d] =
                [(west, south), (east, south), (east, north), (west, north)].map(|(x, y)| Point::new(x, y, 0.0));
            self.world.water.extend([[a, b, c], [a, c, d]]);
        }
        (self.world, self.report)
    }
}

fn is_road_block(id: u16) -> bool {
    matches!(id, 1662 | 4504..=4527 | 16436..=16439)
}
