//! Why a native failed, and how often that is logged.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use a3dnav::{Point, QueryError};

use crate::abi::Cell;

/// A call that cannot be answered. Finding nothing, such as no ground or no path, is an answer and is never logged.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Mistake {
    #[error("{0} arguments are too few; is the script compiled with a3dnav.inc?")]
    TooFewArguments(usize),
    #[error("argument {argument} is not a variable of the script (address {address})")]
    BadAddress { argument: usize, address: Cell },
    #[error("argument {argument} is not an array of {size} cells (address {address})")]
    BadArray { argument: usize, address: Cell, size: Cell },
    #[error("the point {0} is not finite")]
    NotFinite(Point),
    #[error("{name} is {value}, but must be finite and above 0")]
    NotPositive { name: &'static str, value: f32 },
    #[error("the route has no point {index}: its points are 0 to {last}")]
    NoSuchPoint { index: Cell, last: usize },
    #[error("{0} is not a route, or has been destroyed")]
    NoSuchRoute(Cell),
    #[error("{0} is not a walk profile, or has been destroyed")]
    NoSuchProfile(Cell),
    #[error("A3D_DEFAULT_PROFILE is shared by all scripts and cannot be changed; use A3D_CreateWalkProfile")]
    DefaultProfileIsFixed,
    #[error("{0} is not a route type")]
    NoSuchRouteType(Cell),
    #[error("route type {0} is for vehicles or boats, and this plugin only walks; pass A3D_ROUTE_WALK")]
    NotAWalk(Cell),
    #[error("scripts may hold at most {limit} {things}; destroy those that are no longer needed")]
    TooMany { things: &'static str, limit: usize },
    #[error("no mesh is loaded; the reason is logged at the start")]
    NoMesh,
    #[error("the game's paths cannot be read from {0}")]
    NoPaths(String),
    #[error("no mesh is loaded, and the game's paths cannot be read from {0}")]
    NoMeshOrPaths(String),
    #[error(transparent)]
    Query(#[from] QueryError),
}

/// Passes a distance that 3DAndreas requires to be above 0.
pub fn positive(name: &'static str, value: f32) -> Result<f32, Mistake> {
    if value.is_finite() && value > 0.0 { Ok(value) } else { Err(Mistake::NotPositive { name, value }) }
}

pub fn finite(point: Point) -> Result<Point, Mistake> {
    if point.is_finite() { Ok(point) } else { Err(Mistake::NotFinite(point)) }
}

/// Mistakes that differ only in their values are of one kind.
type Kind = (Discriminant<Mistake>, Option<Discriminant<QueryError>>);

/// Counts one script's mistakes, so that one made in a timer does not flood the log.
#[derive(Default)]
pub struct MistakeLog {
    counts: HashMap<(&'static str, Kind), u64>,
}

impl MistakeLog {
    /// Logs the 1st, 100th, 10,000th and so on of a kind in a native.
    pub fn report(&mut self, native: &'static str, mistake: &Mistake) {
        let in_query = if let Mistake::Query(error) = mistake { Some(discriminant(error)) } else { None };
        let count = self.counts.entry((native, (discriminant(mistake), in_query))).or_default();
        *count += 1;
        // These state what the plugin cannot do, which a count does not help to mend.
        let said_once =
            matches!(mistake, Mistake::NoMesh | Mistake::NoPaths(_) | Mistake::NoMeshOrPaths(_) | Mistake::NotAWalk(_));
        if *count == 1 {
            log::error!("{native}: {mistake}");
        } else if !said_once && *count == 100_u64.pow(count.ilog(100)) {
            log::error!("{native}: {mistake} ({count} such calls so far)");
        }
    }
}
