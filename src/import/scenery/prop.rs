//! The objects of a mapping, and their models.

use std::borrow::Cow;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use crate::geometry::{Point, WORLD_EXTENT};
use crate::import::collision::Collision;
use crate::import::database::{Database, Mobility};
use crate::import::footprint::{self, Footprint};
use crate::import::stage::ModelKey;
use crate::world::{Model, ModelSummary, Pose, World, WorldError, bounds_of};

/// The arguments of `CreateObject`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Object {
    pub model: i32,
    pub position: Point,
    /// Degrees about X, Y and Z.
    pub angles: [f32; 3],
}

impl Object {
    pub fn pose(&self) -> Pose {
        Pose::with_angles(self.position, self.angles)
    }
}

/// Why an object is not baked.
#[derive(Debug, PartialEq)]
pub enum Omission {
    /// The object's model has no collision.
    Hollow,
    /// The object is a swinging door, and the options do not keep doors.
    Door,
    /// The object can be knocked over, and the options omit such objects.
    Loose,
    /// The object is not finite, or reaches beyond the world.
    Refused(WorldError),
}

/// A model that has collision. A clone shares its shapes.
#[derive(Clone)]
pub struct Template {
    pub(crate) key: ModelKey,
    summary: ModelSummary,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Game(Arc<Database>, i32, Mobility),
    Custom(Arc<Collision>),
}

impl Template {
    /// Checks a server's own model.
    pub fn custom(collision: Collision) -> Result<Self, WorldError> {
        let model = collision.to_model();
        model.check()?;
        let key = ModelKey::Custom(xxh3_128(&collision.to_bytes()));
        Ok(Self { key, summary: model.summary(), source: Source::Custom(Arc::new(collision)) })
    }

    pub(super) fn of_game(database: &Arc<Database>, id: i32) -> Option<Self> {
        let (summary, mobility) = database.summary(id)?;
        Some(Self { key: ModelKey::Game(id), summary, source: Source::Game(Arc::clone(database), id, mobility) })
    }

    /// The model's face count, including the faces that its boxes and spheres are baked as.
    pub fn faces(&self) -> u64 {
        self.summary.faces
    }

    /// The least and the greatest corner of the model's shapes, in its own space. The model is decoded to find them.
    pub fn bounds(&self) -> [Point; 2] {
        bounds_of(self.collision().extremes()).map(Point::from)
    }

    /// The shapes of a custom model. `None` for one of the game's.
    pub(super) fn custom_collision(&self) -> Option<&Collision> {
        if let Source::Custom(collision) = &self.source { Some(collision) } else { None }
    }

    pub(super) fn mobility(&self) -> Mobility {
        if let Source::Game(.., mobility) = self.source { mobility } else { Mobility::Fixed }
    }

    pub(crate) fn collision(&self) -> Cow<'_, Collision> {
        match &self.source {
            Source::Game(database, id, _) => Cow::Owned(database.collision(*id)),
            Source::Custom(collision) => Cow::Borrowed(collision),
        }
    }

    pub(super) fn to_model(&self) -> Model {
        self.collision().to_model()
    }
}

/// An object with its model, checked so that placing it in a world cannot fail on its pose or extent.
#[derive(Clone)]
pub struct Prop {
    pub object: Object,
    pub template: Template,
    pub footprint: Footprint,
}

impl Prop {
    pub(super) fn new(object: Object, template: Template) -> Result<Self, WorldError> {
        let pose = object.pose();
        pose.check()?;
        let is_well_inside = |corner: &Point| <[f32; 3]>::from(*corner).iter().all(|at| at.abs() < WORLD_EXTENT);
        let corners = template.summary.corners(&pose);
        // The bounding box may cross the world's extent when no face does, so in that case try placing the faces.
        if !corners.iter().all(is_well_inside) {
            let mut world = World::new();
            let model = world.add_model(template.to_model())?;
            world.place(model, pose)?;
        }
        Ok(Self { object, footprint: footprint::around(corners), template })
    }
}
