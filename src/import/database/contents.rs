//! What the readers of both formats produce: a table of models, their placements, and water.

use std::collections::BTreeMap;

use crate::geometry::Point;
use crate::import::collision::Collision;
use crate::import::footprint::{self, Footprint};
use crate::import::records::{DatabaseError, Record, Records};
use crate::world::{ModelSummary, Pose};

/// How a model of the game responds to a push. A `.cadb` does not record that, so all of its models are fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mobility {
    /// The model does not yield to a walker, like a wall or a lamp post.
    Fixed,
    /// The model swings open.
    Door,
    /// The model can be knocked over, like a cardboard box.
    Loose,
}

/// Where one of the game's models stands.
#[derive(Clone, Debug)]
pub struct Placement {
    /// The model's id.
    pub model: i32,
    /// Where the model's origin lies.
    pub position: Point,
    /// The game's interior number, which is 0 for outdoors. `None` for a `.cadb`, which does not record it.
    pub interior: Option<u8>,
    quaternion: [f32; 4],
    pub(super) footprint: Footprint,
    /// Where the file lists the placement, for error messages.
    pub(super) record: Record,
}

impl Placement {
    pub(in crate::import) fn pose(&self) -> Pose {
        Pose::with_quaternion(self.position, self.quaternion)
    }
}

/// A model as it is decoded from the file.
pub(super) struct ModelRecord {
    pub id: u16,
    pub collision: Collision,
    pub mobility: Mobility,
}

/// A model that has been checked. Its shapes are left in the file's bytes, where they take a fifth of the memory.
#[derive(Debug)]
pub(super) struct ModelEntry {
    /// Where the model's record starts in the file.
    pub offset: usize,
    pub summary: ModelSummary,
    pub mobility: Mobility,
}

#[derive(Debug, Default)]
pub(super) struct Contents {
    /// By model id.
    pub models: BTreeMap<i32, ModelEntry>,
    pub placements: Vec<Placement>,
    /// `None` if the format has no list of water.
    pub water: Option<Vec<[Point; 3]>>,
    /// The ids of the surfaces that do not stop sight.
    pub see_through_surfaces: Vec<u8>,
}

impl Contents {
    /// Checks and adds the model of the file's current record. It replaces an earlier model with the same id.
    pub fn add_model(&mut self, record: ModelRecord, file: &Records) -> Result<(), DatabaseError> {
        let ModelRecord { id, collision, mobility } = record;
        let model = collision.to_model();
        model.check().map_err(|error| file.error(format!("id {id}: {error}")))?;
        self.models.insert(id.into(), ModelEntry { offset: file.current().offset, summary: model.summary(), mobility });
        Ok(())
    }

    /// Checks and adds the placement of the file's current record. All models must have been added first.
    pub fn add_placement(
        &mut self,
        file: &Records,
        id: u16,
        (position, quaternion): (Point, [f32; 4]),
        interior: Option<u8>,
    ) -> Result<(), DatabaseError> {
        let (model, pose) = (id.into(), Pose::with_quaternion(position, quaternion));
        pose.check().map_err(|error| file.error(format!("model id {id}: {error}")))?;
        let footprint = match self.models.get(&model) {
            Some(entry) => footprint::around(entry.summary.corners(&pose)),
            None => footprint::around([position]),
        };
        self.placements.push(Placement { model, position, interior, quaternion, footprint, record: file.current() });
        Ok(())
    }
}
