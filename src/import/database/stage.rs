//! Makes a world of the part of a database that is in hand.

use std::collections::BTreeMap;

use super::sea;
use super::{Database, DatabaseOptions, DatabaseReport, Mobility};
use crate::geometry::Point;
use crate::import::records::DatabaseError;
use crate::world::footprint::{self, Footprint, meet};
use crate::world::{Model, ModelId, World, WorldError};

/// Which model, of the game or of a server.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Name {
    Game(i32),
    /// A hash of its shapes.
    Custom(u128),
}

/// A world that is laid out again and again from one database. It keeps its models, whose solids take long to find.
#[derive(Default)]
pub struct Stage {
    pub(crate) world: World,
    stored: BTreeMap<Name, ModelId>,
}

impl Stage {
    /// Models are kept up to this many faces, which take some 3 MB.
    const KEPT_FACES: u64 = 50_000;

    /// As it was last laid out.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The same, to keep.
    pub fn into_world(self) -> World {
        self.world
    }

    pub(crate) fn clear(&mut self) {
        if self.world.stored_faces > Self::KEPT_FACES {
            *self = Self::default();
        }
        self.world.placements.clear();
        self.world.water.clear();
        self.world.volumes.clear();
    }

    /// Most of a database's models stand nowhere near, so each joins the world when it is first placed.
    pub(crate) fn model(&mut self, name: Name, make: impl FnOnce() -> Model) -> Result<ModelId, WorldError> {
        if let Some(&id) = self.stored.get(&name) {
            return Ok(id);
        }
        let id = self.world.add_model(make())?;
        self.stored.insert(name, id);
        Ok(id)
    }

    /// Adds to a cleared stage all of a database that reaches into `within`. The report counts only that.
    ///
    /// `water` takes the place of the database's own, and `is_removed` is asked with a placement's index.
    pub(crate) fn lay(
        &mut self,
        database: &Database,
        options: &DatabaseOptions,
        water: Option<&[[Point; 3]]>,
        is_removed: impl Fn(usize) -> bool,
        within: Footprint,
    ) -> Result<DatabaseReport, DatabaseError> {
        let water = water.or(database.water.as_deref());
        let wanted = if water.is_some() { within } else { sea::widened(within) };
        let mut report = DatabaseReport::default();
        for (index, placement) in database.placements.iter().enumerate() {
            if !meet(placement.footprint, wanted) || is_removed(index) {
                continue;
            }
            let id = placement.model;
            match database.models.get(&id).map(|stock| (stock, stock.mobility)) {
                None => report.without_model += 1,
                Some((_, Mobility::Door)) if !options.keep_doors => report.doors += 1,
                Some(_) if is_road_block(id) && !options.keep_road_blocks => report.road_blocks += 1,
                Some((_, Mobility::Loose)) if options.omit_loose => report.loose += 1,
                Some((stock, _)) => {
                    (self.model(Name::Game(id), || database.shapes(stock)))
                        .and_then(|model| self.world.place(model, placement.pose()))
                        .map_err(|error| placement.record.error(format!("model id {id}: {error}")))?;
                    report.placed += 1;
                }
            }
        }
        match water {
            Some(water) => self.pour(water.iter().copied(), within),
            None => self.world.water = sea::under_open_sky(&self.world, within),
        }
        self.pour(sea::beyond_the_map(), within);
        Ok(report)
    }

    /// The triangles must have been checked.
    pub(crate) fn pour(&mut self, water: impl Iterator<Item = [Point; 3]>, within: Footprint) {
        self.world.water.extend(water.filter(|&corners| meet(footprint::around(corners.into_iter()), within)));
    }
}

fn is_road_block(id: i32) -> bool {
    matches!(id, 1662 | 4504..=4527 | 16436..=16439)
}
