//! A navigation mesh for game servers.

mod area;
mod bake;
// Shared with navbuild, and no stable interface.
#[doc(hidden)]
pub mod detour;
mod disjoint_sets;
mod format;
mod geometry;
mod mesh;
mod overlay;
mod partition;
mod query;
mod records;
mod settings;
mod world;

pub use area::Area;
pub use bake::{BakeError, Baker, Progress};
pub use format::LoadError;
pub use geometry::{Point, WORLD_EXTENT};
pub use mesh::{Island, Mesh, PolygonView, Statistics};
pub use overlay::{ALL_WORLDS, EditError, Id, Link, Overlay, Shape};
pub use query::{AreaCosts, Crossing, Path, PathStatus, Profile, Query, QueryError, Ray, Scratch};
pub use settings::{Setting, Settings, SettingsProblem};
pub use world::{
    Database, DatabaseError, DatabaseOptions, DatabaseReport, Material, Mobility, Model, ModelId, PathNode, Placement,
    Pose, World, WorldError,
};
