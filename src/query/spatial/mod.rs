//! Queries that need no graph search: snapping, raycasts, slides, the nearest wall and random points.

mod facet;
mod nearest;
mod nearest_wall;
mod random;
mod raycast;
mod slide;
mod snap;

pub(crate) use self::nearest::{NearestRequest, NearestSearch, Scope};
pub use self::nearest_wall::Wall;
pub(crate) use self::nearest_wall::nearest_wall;
pub(crate) use self::random::{Reachable, Sampler};
pub use self::raycast::Ray;
pub(crate) use self::raycast::raycast;
pub(crate) use self::slide::{slide, slide_with_legs};
pub(crate) use self::snap::{Snapper, snapped_point};
