//! The contents of one map file, whether it is Pawn source or the XML of MTA.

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
    pub models: Vec<CustomModel>,
    /// The number of objects left out because they are attached to something that moves.
    pub attached: usize,
    /// The number of objects left out because their collision is switched off.
    pub non_colliding: usize,
    /// The line of each call that was left out, and why.
    pub unreadable: Vec<(usize, String)>,
    /// Assumptions made while reading. Each message maps to the first line that it applies to, and its count.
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
