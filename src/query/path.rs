//! The public result of a path query.

use crate::geometry::{HEIGHT_UNITS, Point};
use crate::member::{Id, LinkKind};
use crate::mesh::Traversal;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStatus {
    /// The path reaches the goal.
    Complete,
    /// The goal is on the mesh but cut off. The path ends at the reachable point nearest to it.
    Partial,
    /// There is no ground within reach of the start, and there are no points.
    StartOffMesh,
    /// There is no ground within reach of the goal, and there are no points.
    GoalOffMesh,
    /// The profile's budget ran out. The path leads as near to the goal as the search had come.
    OverBudget,
    /// The path has more points than the profile allows, and these are the first of them.
    Truncated,
}

impl PathStatus {
    /// `complete`, `partial`, `start_off_mesh`, `goal_off_mesh`, `over_budget` or `truncated`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Partial => "partial",
            Self::StartOffMesh => "start_off_mesh",
            Self::GoalOffMesh => "goal_off_mesh",
            Self::OverBudget => "over_budget",
            Self::Truncated => "truncated",
        }
    }
}

/// A leg of a path that is a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crossing {
    /// The link's id. All the moves of one kind have the same.
    pub link: Id,
    /// How the leg is passed.
    pub kind: LinkKind,
    /// The index of the point where the link is entered. The link ends at the next point.
    pub from: usize,
    /// In height units.
    pub(crate) apex: Option<i32>,
}

impl Crossing {
    pub(crate) fn new(traversal: Traversal, from: usize) -> Self {
        let apex = if let Traversal::Move { apex, .. } = traversal { Some(apex) } else { None };
        Self { link: traversal.id(), kind: traversal.kind(), from, apex }
    }

    /// For a move, the height at which the feet cross. The walker's body meets nothing if it rises to that height at
    /// one end, crosses, and comes down at the other.
    pub fn apex(&self) -> Option<f32> {
        self.apex.map(|apex| (f64::from(apex) / HEIGHT_UNITS) as f32)
    }
}

/// A path. The points are borrowed from the scratch until the next query.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Path<'a> {
    /// How the search ended.
    pub status: PathStatus,
    /// The snapped start, the corners and changes of slope, and the end. One point when the ends are the same.
    pub points: &'a [Point],
    /// The legs that are links, in order.
    pub links: &'a [Crossing],
}

impl Path<'_> {
    /// Metres along the legs, links included, in 3D.
    pub fn length(&self) -> f32 {
        Point::length_along(self.points)
    }
}
