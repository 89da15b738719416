//! The contents of one map file, whether it is Pawn source, the XML of MTA, an IPL or a saved state.

use a3dnav::Point;
pub use a3dnav::scenery::ANY;
use a3dnav::scenery::Buildings;

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub line: usize,
    pub model: i32,
    pub position: Point,
    /// Degrees about X, Y and Z.
    pub angles: [f32; 3],
    pub worlds: Vec<i32>,
    /// If a script moves the object, as it does a gate: the variable or function by which the source knows it.
    pub moved_as: Option<String>,
}

/// Removes the game's placements whose origins lie in a sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Removal {
    pub model: i32,
    /// The model's low-detail version, which is removed too.
    pub lod_model: Option<i32>,
    pub centre: Point,
    pub radius: f32,
    pub interior: i32,
}

impl Removal {
    pub fn buildings(self) -> impl Iterator<Item = Buildings> {
        let Self { model, lod_model, centre, radius, interior } = self;
        lod_model.into_iter().chain([model]).map(move |model| Buildings { model, centre, radius, interior })
    }
}

/// A model that the server adds.
#[derive(Clone, Debug, PartialEq)]
pub struct CustomModel {
    pub line: usize,
    pub id: i32,
    pub file: String,
    pub worlds: Vec<i32>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Map {
    pub objects: Vec<Object>,
    pub removals: Vec<Removal>,
    /// The buildings that are brought back, each after the number of the removals that come before.
    pub restorals: Vec<(usize, Buildings)>,
    pub models: Vec<CustomModel>,
    /// The number of objects left out because they are attached to something that moves.
    pub attached: usize,
    /// The number of objects left out because a saved state has them as obstacles.
    pub moving: usize,
    /// The number of objects left out because their collision is switched off.
    pub non_colliding: usize,
    /// The number of objects left out because they are the low-detail versions of others.
    pub lods: usize,
    /// The line of each call that was left out, and why.
    pub unreadable: Vec<(usize, String)>,
    /// Assumptions made while reading. Each has its line.
    pub notices: Vec<(usize, String)>,
}

impl Map {
    pub fn notice(&mut self, line: usize, text: impl Into<String>) {
        self.notices.push((line, text.into()));
    }
}

pub fn is_in_world(worlds: &[i32], world: i32) -> bool {
    worlds.contains(&ANY) || worlds.contains(&world)
}
