//! What one map file asks for, whichever language it is in.

use std::collections::BTreeMap;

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
}

/// Takes away the game's placements whose origins lie in a sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Removal {
    pub model: i32,
    /// The model's distant version, which goes too.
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
    pub models: Vec<CustomModel>,
    /// Objects left out because they move with something else.
    pub attached: usize,
    /// Objects left out because their collision is switched off.
    pub intangible: usize,
    /// The line of each call that was left out, and why.
    pub unreadable: Vec<(usize, String)>,
    /// What was assumed, with the first line that it bears on and how often it does.
    pub notices: BTreeMap<String, (usize, usize)>,
}

impl Map {
    pub fn notice(&mut self, line: usize, text: impl Into<String>) {
        self.notices.entry(text.into()).or_insert((line, 0)).1 += 1;
    }
}

pub fn is_in_world(worlds: &[i32], world: i32) -> bool {
    worlds.contains(&ANY) || worlds.contains(&world)
}
