//! The size of a model, for callers that keep many models and decode few.

use super::pose::Pose;
use super::shapes;
use crate::geometry::Point;

/// A model's bounding box and face count, without its shapes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ModelSummary {
    /// The minimum and maximum corners in model space. They enclose every part of the model.
    pub bounds: [Point; 2],
    /// Includes the faces that boxes and spheres are baked as.
    pub faces: u64,
}

impl ModelSummary {
    /// The corners of the bounding box in world space, when the model has this pose.
    pub fn corners(&self, pose: &Pose) -> [Point; 8] {
        shapes::box_corners(self.bounds).map(|corner| pose.apply_rounded(corner))
    }
}
