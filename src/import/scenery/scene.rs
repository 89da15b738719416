//! A database together with the objects, removals, water and volumes that a server adds to it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::prop::{Object, Omission, Prop, Template};
use super::removal::{ANY, Buildings};
use crate::area::Area;
use crate::geometry::Point;
use crate::import::database::{Database, DatabaseOptions, DatabaseReport, Mobility};
use crate::import::footprint::{Footprint, meet};
use crate::import::records::DatabaseError;
use crate::import::stage::Stage;
use crate::member::{EditError, Shape};
use crate::world::{Pools, Pose, WorldError, check_water};

/// Why a part of the world cannot be put on a [`Stage`].
#[derive(Debug, thiserror::Error)]
pub enum StageError {
    #[error(transparent)]
    Database(#[from] DatabaseError),
    #[error("model {0}: {1}")]
    Object(i32, WorldError),
}

/// Everything that a server's world is made from: an optional database, and the mapping on top of it.
pub struct Scenery {
    pub(super) database: Option<Arc<Database>>,
    /// The indices of the database's placements, sorted from west to east.
    sorted_by_x: Vec<u32>,
    pub(super) options: DatabaseOptions,
    /// Water that replaces the database's own.
    pub(super) water: Option<Vec<[Point; 3]>>,
    pub(super) pools: Pools,
    /// The removals that matched at least one placement.
    pub(super) removals: Vec<Buildings>,
    /// One flag for each of the database's placements, and then one for each prop.
    removed: Vec<bool>,
    custom_models: BTreeMap<i32, Template>,
    pub(super) props: Vec<Prop>,
    pub(super) volumes: Vec<(Shape, Area)>,
}

impl Scenery {
    pub fn new(database: Option<Arc<Database>>, options: DatabaseOptions) -> Self {
        let placements = database.as_deref().map_or(&[][..], Database::placements);
        let mut sorted_by_x: Vec<u32> = (0..placements.len() as u32).collect();
        sorted_by_x
            .sort_unstable_by(|&a, &b| placements[a as usize].position.x.total_cmp(&placements[b as usize].position.x));
        Self {
            removed: vec![false; placements.len()],
            database,
            sorted_by_x,
            options,
            water: None,
            pools: Pools::default(),
            removals: Vec::new(),
            custom_models: BTreeMap::new(),
            props: Vec::new(),
            volumes: Vec::new(),
        }
    }

    pub fn has_database(&self) -> bool {
        self.database.is_some()
    }

    pub fn set_water(&mut self, triangles: Vec<[Point; 3]>) -> Result<(), WorldError> {
        triangles.iter().try_for_each(check_water)?;
        self.water = Some(triangles);
        Ok(())
    }

    /// Limits the depth of the water under these triangles, each of which must equal one of the water's own.
    pub fn set_pools(&mut self, triangles: &[[Point; 3]]) {
        self.pools = Pools::new(triangles);
    }

    pub fn add_volume(&mut self, shape: Shape, area: Area) -> Result<(), EditError> {
        shape.check().map(|()| self.volumes.push((shape, area)))
    }

    /// The indices of the database's placements that a removal selects, whether or not they are already removed.
    pub fn find(&self, buildings: Buildings) -> impl Iterator<Item = usize> {
        let Buildings { model, centre, radius, interior } = buildings;
        let placements = self.database.as_deref().map_or(&[][..], Database::placements);
        // The range of X is a metre wider than the sphere, so that rounding here never overrules the test of distance.
        let [first, end] = [centre.x - radius - 1.0, centre.x + radius + 1.0]
            .map(|x| self.sorted_by_x.partition_point(|&index| placements[index as usize].position.x < x));
        self.sorted_by_x[first.min(end)..end].iter().map(|&index| index as usize).filter(move |&index| {
            let placement = &placements[index];
            (model == ANY || model == placement.model)
                && (interior == ANY || placement.interior.is_none_or(|it| i32::from(it) == interior))
                && centre.distance(placement.position) <= radius
        })
    }

    /// Removes the selected placements, and returns whether there were any. As in the game, objects are never removed.
    pub fn remove(&mut self, buildings: Buildings) -> bool {
        let found: Vec<_> = self.find(buildings).collect();
        found.iter().for_each(|&index| self.removed[index] = true);
        self.removals.extend((!found.is_empty()).then_some(buildings));
        !found.is_empty()
    }

    /// [`Scenery::remove`] that spares the placements which one of `spared` selects.
    pub fn remove_except(&mut self, buildings: Buildings, spared: impl Iterator<Item = Buildings>) -> bool {
        let found: BTreeSet<_> = self.find(buildings).collect();
        let mut doomed = found.clone();
        spared.flat_map(|spared| self.find(spared)).for_each(|index| _ = doomed.remove(&index));
        let Some(database) = self.database.clone().filter(|_| doomed != found) else { return self.remove(buildings) };
        // The origin records only spheres, so each placement gets its own.
        for placement in doomed.into_iter().map(|index| &database.placements()[index]) {
            self.remove(Buildings { model: placement.model, centre: placement.position, radius: 0.0, ..buildings });
        }
        true
    }

    /// For each of the database's placements, whether [`Scenery::remove`] has removed it. A flag for each of the
    /// [objects](Scenery::objects) follows, and none of those is set.
    pub fn removed(&self) -> &[bool] {
        &self.removed
    }

    /// The objects that have been placed, each after its index in [`Scenery::removed`].
    pub fn objects(&self) -> impl Iterator<Item = (usize, Object)> {
        (self.placement_count()..).zip(self.props.iter().map(|prop| prop.object))
    }

    /// The rectangle that can change with one flag of [`Scenery::removed`]. For a placement of a `.cadb` it includes
    /// the sea round the placement.
    pub fn swayed_by(&self, index: usize) -> Footprint {
        match self.database.as_ref().filter(|_| index < self.placement_count()) {
            Some(database) => database.influence(index, self.water.as_deref()),
            None => self.props[index - self.placement_count()].footprint,
        }
    }

    /// Gives an id a custom model. Objects that are already placed keep the model that they had.
    pub fn define(&mut self, id: i32, template: Template) {
        self.custom_models.insert(id, template);
    }

    /// The model with this id, if it has collision.
    pub fn template(&self, id: i32) -> Option<Template> {
        self.custom_models.get(&id).cloned().or_else(|| Template::of_game(self.database.as_ref()?, id))
    }

    /// Pairs an object with its model. Fails if the options leave that model out, or the object reaches beyond the
    /// world.
    pub fn prop(&self, object: Object, template: Template) -> Result<Prop, Omission> {
        self.omission(&template).map_or_else(|| Prop::new(object, template).map_err(Omission::Refused), Err)
    }

    /// Why the options leave a model's objects out, if they do.
    pub fn omission(&self, template: &Template) -> Option<Omission> {
        match template.mobility() {
            Mobility::Door if !self.options.keep_doors => Some(Omission::Door),
            Mobility::Loose if self.options.omit_loose => Some(Omission::Loose),
            _ => None,
        }
    }

    /// Adds an object, with the model that its id has at this time.
    pub fn place(&mut self, object: Object) -> Result<(), Omission> {
        let prop = self.prop(object, self.template(object.model).ok_or(Omission::Hollow)?)?;
        self.props.push(prop);
        self.removed.push(false);
        Ok(())
    }

    /// Clears the stage and fills it with everything that reaches into `within`. `removed` is used in place of
    /// [`Scenery::removed`].
    pub fn lay(&self, stage: &mut Stage, removed: &[bool], within: Footprint) -> Result<DatabaseReport, StageError> {
        stage.clear();
        stage.world.pools = self.pools.clone();
        let mut report = DatabaseReport::default();
        match &self.database {
            Some(database) => {
                report = database.fill(stage, &self.options, self.water.as_deref(), |index| removed[index], within)?;
            }
            None => stage.add_water_within(self.water.iter().flatten().copied(), within),
        }
        self.kept_props(removed).filter(|prop| meet(prop.footprint, within)).try_for_each(|prop| stage.add(prop))?;
        stage.add_volumes_within(&self.volumes, within);
        Ok(report)
    }

    /// The model and pose of everything that [`Scenery::lay`] would place, anywhere.
    pub fn placed<'a>(&'a self, removed: &'a [bool]) -> impl Iterator<Item = (Template, Pose)> {
        let buildings = self.database.iter().flat_map(move |database| {
            let placements = database.placements().iter().zip(removed);
            placements
                .filter(|&(placement, &is_removed)| !is_removed && database.keeps(placement, &self.options))
                .filter_map(|(placement, _)| Some((Template::of_game(database, placement.model)?, placement.pose())))
        });
        buildings.chain(self.kept_props(removed).map(|prop| (prop.template.clone(), prop.object.pose())))
    }

    /// The ids of the surfaces that the database calls see-through. A `.cadb` has none.
    pub(crate) fn see_through_surfaces(&self) -> &[u8] {
        self.database.as_deref().map_or(&[], Database::see_through_surfaces)
    }

    fn kept_props<'a>(&'a self, removed: &'a [bool]) -> impl Iterator<Item = &'a Prop> {
        let flags = &removed[self.placement_count()..];
        self.props.iter().zip(flags).filter(|&(_, &is_removed)| !is_removed).map(|(prop, _)| prop)
    }

    fn placement_count(&self) -> usize {
        self.sorted_by_x.len()
    }
}

impl Stage {
    /// Adds an object to a filled stage. The sea has been inferred by then, so the object does not count as a roof over
    /// it.
    pub fn add(&mut self, prop: &Prop) -> Result<(), StageError> {
        self.place(prop.template.key, || prop.template.to_model(), prop.object.pose())
            .map_err(|error| StageError::Object(prop.object.model, error))
    }
}
