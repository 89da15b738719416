//! Reads meshes and other files from disk. The first mesh is read on a thread of its own while the server starts.

mod conversion;
mod file;
mod loader;
mod mesh;
mod tables;

pub use file::{MAX_DATABASE_SIZE, read_file, replace_file};
pub use loader::Loader;
pub use mesh::{LoadConfig, load_first_mesh, log_loaded, open_mesh};
pub use tables::{prepare_default_profile, profiles_that_fit};
