//! The options of a bake that say what to read, and how.

use std::path::PathBuf;

use navbuild::input::pnav::Layers;
use navbuild::input::{Options, Up};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Inputs")]
pub struct Arguments {
    /// A Pawn source, an MTA map, an IPL, an artconfig.txt, or a folder of them. May be repeated
    #[arg(long, value_name = "PATH")]
    map: Vec<PathBuf>,
    /// Do not read the maps' files and folders that match, such as *.old or filterscripts/events. May be repeated
    #[arg(long, value_name = "PATTERN", requires = "map")]
    exclude: Vec<String>,
    /// Leave out the maps' objects that a script moves, such as gates
    #[arg(long, requires = "map")]
    omit_moved: bool,
    /// List every warning about the maps, instead of grouping repeats
    #[arg(long)]
    pub verbose: bool,
    /// Of the maps' objects, bake those of every virtual world and those of this one
    #[arg(long, value_name = "N", allow_hyphen_values = true, default_value_t = 0, requires = "map")]
    map_world: i32,
    /// Take the water from this water.dat of the game. A .cadb has none of its own
    #[arg(long, value_name = "FILE")]
    water: Option<PathBuf>,
    /// Let these things of the game block the way; part several with commas
    #[arg(long, value_name = "THINGS", value_delimiter = ',')]
    keep: Vec<Keep>,
    /// Leave out the objects that a walker can knock over
    #[arg(long)]
    omit_loose: bool,
    /// Also save the game's folder, without the maps, as a world.db
    #[arg(long, value_name = "FILE")]
    pub save_world: Option<PathBuf>,
    /// The axis of an OBJ file or a .pnav that points up [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true)]
    up: Option<Up>,
    /// The layers of a .pnav to bake, such as 1,3 [default: all]
    #[arg(long, value_name = "LIST")]
    layers: Option<Layers>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Keep {
    /// Doors that swing
    Doors,
    /// The barriers that shut bridges during the story's missions
    RoadBlocks,
    /// The models of a game folder that are drawn from beyond 300 m, and are no LODs
    Distant,
}

impl Arguments {
    pub fn options(&self) -> Options {
        let mut database = a3dnav::DatabaseOptions::default();
        database.keep_doors = self.keep.contains(&Keep::Doors);
        database.keep_road_blocks = self.keep.contains(&Keep::RoadBlocks);
        database.omit_loose = self.omit_loose;
        Options {
            up: self.up,
            layers: self.layers,
            database,
            water: self.water.clone(),
            maps: self.map.clone(),
            excluded: self.exclude.clone(),
            omit_moved: self.omit_moved,
            keep_distant: self.keep.contains(&Keep::Distant),
            within: None,
            map_world: self.map_world,
            volumes: Vec::new(),
            wants_world_db: self.save_world.is_some(),
        }
    }
}
