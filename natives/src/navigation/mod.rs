//! What the server's thread navigates with: the mesh in use, its overlay, the game's paths, and scripts' routes.

mod active_mesh;
mod game_paths;
mod overlay_edits;
mod profile;
mod route;
mod routes;
pub mod scratch;

pub use active_mesh::{ActiveMesh, MeshSet};
pub use game_paths::GamePaths;
pub use overlay_edits::{ItemKind, OverlayEdits};
pub use profile::ProfileSnapshot;
pub use route::{NO_STATUS, Route, status_code};
pub use routes::Routes;
