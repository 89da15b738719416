//! Reading and writing a mesh's file, `navmesh.db`. `docs/file-format.md` gives the layout.

mod error;
mod file;
mod layout;
mod read;
mod tile;
mod write;

pub use self::error::LoadError;
pub(crate) use self::file::open_part;
pub(crate) use self::layout::{BAKE_VERSION, MAX_FILE_SIZE};
pub(crate) use self::tile::{read_lone_tile, write_lone_tile};
pub(crate) use self::write::file_size;
