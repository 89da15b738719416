//! The kinds of input that a bake accepts, and the options for reading them.

use std::path::PathBuf;

use a3dnav::scenery::Footprint;
use a3dnav::{Area, DatabaseOptions, Shape};

use super::axis::Up;
use super::pnav::Layers;

/// Ends the message that refuses a file of another kind.
pub const KINDS: &str =
    "the input must be a game folder, a world.db, a .cadb, an OBJ file, a .pnav or a mesh of 3DAndreas or Detour";

/// How to read an input.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `None` selects the usual axis for the kind of file.
    pub up: Option<Up>,
    /// The layers of a `.pnav` to read. `None` reads all.
    pub layers: Option<Layers>,
    /// What to keep of the game's objects.
    pub database: DatabaseOptions,
    /// A `water.dat` that takes the place of the input's own water.
    pub water: Option<PathBuf>,
    /// Files and folders of mapping.
    pub maps: Vec<PathBuf>,
    /// Patterns for the files and folders of mapping that are not read.
    pub excluded: Vec<String>,
    /// Whether to leave out the maps' objects that a script moves.
    pub omit_moved: bool,
    /// Whether to keep the models of a game folder that the game takes for distant scenery.
    pub keep_distant: bool,
    /// If only a part of the world is baked, the rectangle that its tiles read. Maps' objects outside it are dropped.
    pub within: Option<Footprint>,
    /// The virtual world whose objects are placed.
    pub map_world: i32,
    /// Volumes that set the area of the ground inside them. Where they overlap, the last wins.
    pub volumes: Vec<(Shape, Area)>,
    /// Whether to also return a game folder as a complete `world.db`.
    pub wants_world_db: bool,
}
