//! What the server's thread navigates with: the mesh in use, its overlay, the game's paths, and scripts' routes.

mod active_mesh;
mod edit;
mod game_paths;
mod journal;
mod overlay_edits;
mod profile;
mod route;
mod routes;
pub mod scratch;

pub use active_mesh::{ActiveMesh, LoadedMesh, MeshSet};
pub use edit::Edit;
pub use game_paths::GamePaths;
#[cfg(test)]
pub use journal::Journal;
pub use journal::OverlaySnapshot;
pub use overlay_edits::{ItemKind, OverlayEdits};
pub use profile::ProfileSnapshot;
pub use route::{NO_STATUS, Route, status_code};
pub use routes::Routes;
