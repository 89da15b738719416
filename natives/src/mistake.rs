//! Why a native failed, and how often that is logged.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use a3dnav::{Area, EditError, Point, QueryError};

use crate::abi::{CallFailure, Cell};
use crate::background::FormatProblem;
use crate::fixtures;

/// A call that cannot be answered. Finding nothing, such as no ground or no path, is an answer and is never logged.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Mistake {
    #[error("{0} arguments are too few; is the script compiled with a3dnav.inc?")]
    TooFewArguments(usize),
    #[error("argument {argument} is not a variable of the script (address {address})")]
    BadAddress { argument: usize, address: Cell },
    #[error("argument {argument} is not an array of {size} cells (address {address})")]
    BadArray { argument: usize, address: Cell, size: Cell },
    #[error("argument {argument} is not a string that ends within {limit} cells, and within the script's memory")]
    BadString { argument: usize, limit: usize },
    #[error("the point {0} is not finite")]
    NotFinite(Point),
    #[error("{name} is {value}, but must be finite and above 0")]
    NotPositive { name: &'static str, value: f32 },
    #[error("{name} is {value}, but must be above 0, or A3D_NO_LIMIT")]
    BadLimit { name: &'static str, value: Cell },
    #[error("{0} is not an area: they are 0 to {last}", last = Area::COUNT - 1)]
    NoSuchArea(Cell),
    #[error("the route has no link {nth}: it takes {count}, and they count from 0")]
    NoSuchCrossing { nth: Cell, count: usize },
    #[error("the route has no point {index}: its points are 0 to {last}")]
    NoSuchPoint { index: Cell, last: usize },
    #[error("{0} is not a route, or has been destroyed")]
    NoSuchRoute(Cell),
    #[error("{0} is not a walk profile, or has been destroyed")]
    NoSuchProfile(Cell),
    #[error("A3D_DEFAULT_PROFILE is shared by all scripts and cannot be changed; use A3D_CreateWalkProfile")]
    DefaultProfileIsFixed,
    #[error("{0} is not a {1}, or has been destroyed")]
    NoSuchFixture(Cell, fixtures::Kind),
    #[error("{handle} is not a {wanted}, but a {found}")]
    OtherKind { handle: Cell, wanted: fixtures::Kind, found: fixtures::Kind },
    #[error("A3D_BAKED_LINK({0}) is part of the mesh and cannot be destroyed; use A3D_SetWalkLinkEnabled")]
    BakedLinkIsFixed(u32),
    #[error("{0} is not a walk search, or has been answered or cancelled")]
    NoSuchSearch(Cell),
    #[error("{0} is not a walk field, or has been destroyed")]
    NoSuchField(Cell),
    #[error("the field covers too much ground, and serves only {covered:.0} m of its range of {asked} m")]
    FieldTooWide { asked: f32, covered: f32 },
    #[error("{0} is not a statistic")]
    NoSuchStatistic(Cell),
    #[error("the distance {0} is not finite")]
    BadDistance(f32),
    #[error("the script has no public named {0:?}")]
    NoSuchPublic(String),
    #[error("the format {0:?} {1}")]
    BadFormat(String, FormatProblem),
    #[error("the strings and arrays for a callback may have {limit} cells in all, and these have {cells} or more")]
    TooMuchToPass { cells: usize, limit: usize },
    #[error("{0} searches await their callbacks, which is all that 3dandreas.navmesh_queue allows")]
    QueueFull(usize),
    #[error("cannot start a thread to search on: {0}")]
    NoWorkers(String),
    #[error("the callback {0} {1}")]
    Callback(String, CallFailure),
    #[error("{0} is not a walk object, or has been destroyed")]
    NoSuchObject(Cell),
    #[error("{id} is not a model: the ids are {least} to {most}")]
    NoSuchModel { id: Cell, least: Cell, most: Cell },
    #[error("the rotation {0} is not finite")]
    BadRotation(Point),
    #[error("radius is {0}, but must be finite and at least 0")]
    BadRadius(f32),
    #[error("{0:?} is not a file's name in printable ASCII")]
    BadFileName(String),
    #[error("scripts may make at most {0} different calls that remove or restore buildings")]
    TooManyRemovals(usize),
    #[error("{0} rebakes and loads await their callbacks, which is the limit; one rebake serves any number of edits")]
    TooManyRebakes(usize),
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
    #[error(transparent)]
    Edit(#[from] EditError),
}

/// Passes a distance that 3DAndreas requires to be above 0.
pub fn positive(name: &'static str, value: f32) -> Result<f32, Mistake> {
    if value.is_finite() && value > 0.0 { Ok(value) } else { Err(Mistake::NotPositive { name, value }) }
}

pub fn finite(point: Point) -> Result<Point, Mistake> {
    if point.is_finite() { Ok(point) } else { Err(Mistake::NotFinite(point)) }
}

/// Mistakes that differ only in their values are of one kind.
#[derive(PartialEq, Eq, Hash)]
enum Kind {
    Plain(Discriminant<Mistake>),
    Query(Discriminant<QueryError>),
    Edit(Discriminant<EditError>),
    /// At this end of a link.
    NoGround(&'static str),
    Format(Discriminant<FormatProblem>),
    Callback(Discriminant<CallFailure>),
}

impl Kind {
    fn of(mistake: &Mistake) -> Self {
        match mistake {
            Mistake::Query(error) => Self::Query(discriminant(error)),
            Mistake::Edit(EditError::NoGround { which, .. }) => Self::NoGround(which),
            Mistake::Edit(error) => Self::Edit(discriminant(error)),
            Mistake::BadFormat(_, problem) => Self::Format(discriminant(problem)),
            Mistake::Callback(_, failure) => Self::Callback(discriminant(failure)),
            _ => Self::Plain(discriminant(mistake)),
        }
    }
}

/// Counts one script's mistakes, so that one made in a timer does not flood the log.
#[derive(Default)]
pub struct MistakeLog {
    counts: HashMap<(&'static str, Kind), u64>,
}

impl MistakeLog {
    /// Logs the 1st, 100th, 10,000th and so on of a kind in a native.
    pub fn report(&mut self, native: &'static str, mistake: &Mistake) {
        let count = self.counts.entry((native, Kind::of(mistake))).or_default();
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
