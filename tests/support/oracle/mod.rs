//! What is true of a scene, worked out in plain floating point and by brute force.
//!
//! `tests/library/oracles.rs` shows that each of these rejects a wrong answer.

mod baked;
mod buckets;
pub mod checks;
pub mod flights;
mod obstructed;
pub mod plane;
mod raster;
mod shortest;
mod truth;
mod walls;

use glam::{DVec2, DVec3};

pub use baked::Baked;
pub use obstructed::{Obstacle, Obstructed};
pub use raster::{Node, Raster};
pub use shortest::VisibilityGraph;
pub use truth::{Ambiguity, Truth};
pub use walls::Walls;

/// Heights within this of each other, a radius apart or less, are on one floor.
///
/// Random scenes keep storeys 2.6 m apart and slopes under 30 degrees, so this is more than a slope rises and less than
/// is left between storeys. A wall that is wrongly included, such as one at the foot of a ledge, lies behind a wall of
/// the floor.
pub const SAME_FLOOR: f64 = 1.25;

/// Floors and the walls round them: those of the true scene, or those of a mesh.
pub trait Ground {
    /// Replaces `heights` with the height of each floor at a place.
    fn floors(&self, place: DVec2, heights: &mut Vec<f64>);

    fn walls(&self) -> &Walls;

    /// The height of the floor straight above or below a position that is nearest to it.
    fn floor_near(&self, position: DVec3) -> Option<f64> {
        let mut heights = Vec::new();
        self.floors(position.truncate(), &mut heights);
        heights.into_iter().min_by(|a, b| (a - position.z).abs().total_cmp(&(b - position.z).abs()))
    }
}
