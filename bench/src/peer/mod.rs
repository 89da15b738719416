//! Recast/Detour, set up as 3DAndreas sets it up, but with 65,535 search nodes.

mod bake;
mod crowd;
pub mod file;
mod owned;
mod query;
mod water;

use a3dnav::Point;

pub use bake::{Partition, Recast, Soup};
pub use crowd::PeerCrowd;
pub use query::Peer;

/// A position in Recast's axes, where Y is up.
type Vector = [f32; 3];

/// A pure rotation, so faces keep their winding.
fn to_recast(point: Point) -> Vector {
    [point.x, point.z, -point.y]
}

fn to_game([x, up, south]: Vector) -> Point {
    Point::new(x, -south, up)
}
