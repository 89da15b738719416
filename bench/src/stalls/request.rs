//! The calls of a script that search.

use a3dnav::{PathStatus, Point, Query};

use crate::ours::VALID;

/// Metres from its centre within which a random point lies.
const WANDER: f32 = 20.0;

#[derive(Clone, Copy, Debug)]
pub enum Request {
    Path([Point; 2]),
    Reachable([Point; 2]),
    /// The start, and the only target.
    NearestTarget([Point; 2]),
    /// The centre, and the seed.
    Random(Point, u64),
}

/// Shown beside the times, since a search that fails can be quick for that reason.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Success,
    /// The goal is cut off, or an end is off the mesh.
    NoWay,
    GaveUp,
}

impl Request {
    pub fn put_to(self, query: &mut Query) -> Outcome {
        let succeeds = match self {
            Self::Path([from, to]) => match query.path(from, to).expect(VALID).status {
                PathStatus::OverBudget => return Outcome::GaveUp,
                status => status == PathStatus::Complete,
            },
            Self::Reachable([from, to]) => query.reachable(from, to).expect(VALID),
            Self::NearestTarget([from, target]) => query.nearest_target(from, &[target]).expect(VALID).is_some(),
            Self::Random(centre, seed) => query.random(centre, 0.0..=WANDER, seed).expect(VALID).is_some(),
        };
        if succeeds { Outcome::Success } else { Outcome::NoWay }
    }
}
