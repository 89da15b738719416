//! The reasons why a native can fail, with their log messages.

use std::path::PathBuf;

use a3dnav::{Area, CrowdError, EditError, Point, QueryError};

use crate::abi::{ArgumentError, CallError, Cell};
use crate::memory::OverBudget;

/// Why a native failed. Finding nothing, such as no ground or no path, is not an error and is never logged.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NativeError {
    #[error(transparent)]
    Argument(#[from] ArgumentError),
    #[error("the point {0} is not finite")]
    NotFinite(Point),
    #[error("{name} is {value}, but must be finite and above 0")]
    NotPositive { name: &'static str, value: f32 },
    #[error("{name} is {value}, but must be above 0, or A3D_NO_LIMIT")]
    BadLimit { name: &'static str, value: Cell },
    #[error("{0} is not an area: they are 0 to {last}", last = Area::COUNT - 1)]
    NoSuchArea(Cell),
    #[error("the route has no link {nth}: it takes {count}, and they count from 0")]
    NoSuchRouteLink { nth: Cell, count: usize },
    #[error("the route has no point {index}: its points are 0 to {last}")]
    NoSuchPoint { index: Cell, last: usize },
    #[error("{0} is not a route, or has been destroyed")]
    NoSuchRoute(Cell),
    #[error("{0} is not a walk profile, or has been destroyed")]
    NoSuchProfile(Cell),
    #[error("A3D_DEFAULT_PROFILE is shared by all scripts and cannot be changed; use A3D_CreateWalkProfile")]
    DefaultProfileIsFixed,
    #[error("{0} is not a {1}, or has been destroyed")]
    NoSuchOverlayItem(Cell, &'static str),
    #[error("{handle} is not a {wanted}, but a {found}")]
    WrongKind { handle: Cell, wanted: &'static str, found: &'static str },
    #[error("A3D_BAKED_LINK({0}) is part of the mesh and cannot be destroyed; use A3D_SetWalkLinkEnabled")]
    BakedLinkIsFixed(u32),
    #[error("{0} is not a walk search, or has been answered or cancelled")]
    NoSuchSearch(Cell),
    #[error("{0} is not a walk field, or has been destroyed")]
    NoSuchField(Cell),
    #[error("the field covers too much ground, and serves only {covered:.0} m of its range of {asked} m")]
    FieldRangeReduced { asked: f32, covered: f32 },
    #[error("the kind is {0}, but must be A3D_LINK_CLIMB, A3D_LINK_VAULT, A3D_LINK_DROP or A3D_LINK_JUMP")]
    NoSuchMove(Cell),
    #[error("{0} is not a walk agent, or has been destroyed")]
    NoSuchAgent(Cell),
    #[error("the bodyid is {0}, but must be 0 or more")]
    BadBodyId(Cell),
    #[error("there is no body {0}, or it is the agent's own")]
    NoSuchBody(u32),
    #[error("the body {0} already has an agent")]
    BodyHasAgent(u32),
    #[error("{0} is not a statistic")]
    NoSuchStatistic(Cell),
    #[error("the distance {0} is not finite")]
    BadDistance(f32),
    #[error("the script has no public named {0:?}")]
    NoSuchPublic(String),
    #[error("the format {0:?} {1}")]
    BadFormat(String, FormatError),
    #[error("the strings and arrays for a callback may have {limit} cells in all, and these have {cells} or more")]
    CallbackValuesTooLarge { cells: usize, limit: usize },
    #[error("{0} searches await their callbacks, which is all that 3dandreas.navmesh_queue allows")]
    QueueFull(usize),
    #[error(transparent)]
    Memory(#[from] OverBudget),
    /// Never logged, because nobody takes the output of a cancelled job.
    #[error("the work was cancelled")]
    Cancelled,
    #[error("cannot start a thread to search on: {0}")]
    NoWorkers(String),
    #[error("the callback {0} {1}")]
    Callback(String, CallError),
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
    #[error("{0:?} must name a file within scriptfiles, in letters, digits, spaces and . _ - /, and no device")]
    BadStateName(String),
    #[error("cannot save the state as {path}: {1}", path = .0.display())]
    NotSaved(PathBuf, String),
    #[error("the walk cannot be explained: {0}")]
    NoExplanation(String),
    #[error("{0} explanations and saves are under way, which is the limit")]
    TooManyInquiries(usize),
    #[error("the work has ended with the fault that is logged above")]
    Fault,
    #[error("scripts may make at most {0} different calls that remove or restore buildings")]
    TooManyRemovals(usize),
    #[error("{0} rebakes and loads await their callbacks, which is the limit; one rebake serves any number of edits")]
    TooManyRebakes(usize),
    #[error("an object can be in at most {limit} virtual worlds of its own, not {count}; use A3D_ALL_WORLDS")]
    TooManyWorlds { count: usize, limit: usize },
    #[error("the collision cannot be read: {0}")]
    NoCollision(String),
    #[error("there is no sight: {0}")]
    NoSight(String),
    #[error("angle is {0}, but must be above 0 and at most 360")]
    BadAngle(f32),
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
    #[error(transparent)]
    Crowd(#[from] CrowdError),
}

/// What is wrong with the format of a callback's values.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum FormatError {
    #[error("has the letter {0:?}; the letters are i, d, f, b, s and a")]
    Letter(char),
    #[error("has {letters} letters, and may have at most {limit}")]
    TooLong { letters: usize, limit: usize },
    #[error("has an a that is not followed by i or d, for the array's size")]
    NoSize,
    #[error("is for {letters} values, but {values} follow it")]
    Count { letters: usize, values: usize },
}

/// Checks that a distance is finite and above 0, as 3DAndreas requires. `name` is the parameter's name, for the log.
pub fn positive(name: &'static str, value: f32) -> Result<f32, NativeError> {
    if value.is_finite() && value > 0.0 { Ok(value) } else { Err(NativeError::NotPositive { name, value }) }
}

pub fn finite(point: Point) -> Result<Point, NativeError> {
    if point.is_finite() { Ok(point) } else { Err(NativeError::NotFinite(point)) }
}
