//! A navigation mesh for game servers: one bake serves any walker's radius, with the same bytes and answers on every
//! machine.
//!
//! Fill a [`World`] with [`Model`]s and run a [`Baker`] on it, or [open](Mesh::open) a file that `navbuild` wrote. Then
//! make a [`Query`] on the [`Mesh`]. An [`Overlay`] adds obstacles, volumes and off-mesh links to a mesh, with no new
//! bake. A [`Crowd`] walks many agents on an overlay, and keeps them apart.
//!
//! Coordinates are metres, with X east, Y north and Z up. Headings are degrees, anticlockwise.
//!
//! ```
//! use a3dnav::{Area, Baker, Model, PathStatus, Point, Profile, Scratch, Settings, World};
//!
//! let mut yard = Model::new();
//! yard.add_box(Point::new(0.0, 0.0, -1.0), Point::new(20.0, 20.0, 0.0), Area::PAVEMENT);
//! yard.add_box(Point::new(9.0, 0.0, 0.0), Point::new(10.0, 15.0, 3.0), Area::DEFAULT);
//! let mut world = World::new();
//! world.add(yard)?;
//! let mesh = Baker::new(&world, &Settings::default()).run()?;
//!
//! let mut scratch = Scratch::new();
//! let mut query = mesh.query(&Profile::default(), &mut scratch)?;
//! let path = query.path(Point::new(2.0, 2.0, 1.0), Point::new(18.0, 2.0, 1.0))?;
//! assert_eq!(path.status, PathStatus::Complete);
//! assert!(path.length() > 30.0, "it goes round the wall");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod bake;
mod crowd;
mod disjoint_sets;
mod format;
mod geometry;
mod import;
mod member;
mod mesh;
mod overlay;
mod query;
mod settings;
// Shared with navbuild and the plugin; not a stable interface.
#[doc(hidden)]
pub mod sight;
mod world;

pub use area::Area;
pub use bake::{BakeError, BakedTile, Baker, MeshEdit, Progress};
pub use crowd::{AgentReport, AgentSettings, AgentState, Blocker, Body, Crowd, CrowdError, CrowdEvent};
pub use crowd::{Failure, Order, Outline, Threat};
pub use format::LoadError;
pub use geometry::{Point, WORLD_EXTENT};
pub use import::{Database, DatabaseError, DatabaseOptions, DatabaseReport, Mobility, PathNode, Placement};
// Shared with navbuild and the plugin; not a stable interface.
#[doc(hidden)]
pub use import::{detour, scenery};
pub use member::{ALL_WORLDS, Door, EditError, Id, Link, LinkKind, Shape};
pub use mesh::{Island, Mesh, MoveView, PolygonView, Statistics, TileCoord};
pub use overlay::Overlay;
#[doc(hidden)]
pub use overlay::PlainMember;
pub use query::{AreaCosts, Crossing, Moves, Path, PathStatus, Profile, Query, QueryError, Ray, Scratch};
pub use query::{Field, Step, StepEnd, Wall};
pub use settings::{Setting, Settings, SettingsProblem};
pub use world::{Material, Model, ModelId, Pose, World, WorldError};
