//! What the scripts of a running server have added to the map, and taken from it.

use std::collections::BTreeMap;
use std::fmt;

use a3dnav::scenery::{Buildings, Object};
use a3dnav::{Id, Point};
use serde::{Deserialize, Serialize};

#[derive(Default)]
pub struct Mapping {
    pub objects: Vec<ScriptObject>,
    /// The least and the greatest corner of each model that a rebake has read.
    pub model_bounds: BTreeMap<i32, [Point; 2]>,
    /// The custom models of `A3D_AddWalkModel`: the name of each one's file, and the virtual worlds that have it.
    pub model_files: BTreeMap<i32, (String, Vec<i32>)>,
    /// The oldest first. If several match a building, the latest applies.
    pub removals: Vec<Removal>,
    /// The objects of `navbuild --map` that scripts have moved or destroyed.
    pub withdrawn: Vec<Object>,
}

#[derive(Clone, Copy)]
pub struct ScriptObject {
    pub name: ObjectName,
    pub object: Object,
    pub world: i32,
    /// The obstacle that stands for an object that moves. Any other object is baked in.
    pub obstacle: Option<Id>,
}

#[derive(Clone, Copy)]
pub struct Removal {
    pub buildings: Buildings,
    /// Whether the call brings the buildings back.
    pub restores: bool,
}

/// The number by which a script knows an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ObjectName {
    /// A handle from `A3D_CreateWalkObject`.
    Handle(i32),
    /// A key of `A3D_TrackWalkObject`.
    Key(i32),
}

// The macros of `a3dnav.inc` make the keys with these.
const KEYS_PER_PLAYER: i32 = 65_536;
const FIRST_DYNAMIC_KEY: i32 = 100_000_000;

impl fmt::Display for ObjectName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Handle(handle) => write!(out, "walk object {handle}"),
            Self::Key(key @ ..0) => write!(out, "tracked object {key}"),
            Self::Key(key @ 0..KEYS_PER_PLAYER) => write!(out, "object {key}"),
            Self::Key(key @ FIRST_DYNAMIC_KEY..) => write!(out, "dynamic object {}", key - FIRST_DYNAMIC_KEY),
            Self::Key(key) => write!(out, "object {} of player {}", key % KEYS_PER_PLAYER, key / KEYS_PER_PLAYER - 1),
        }
    }
}

impl fmt::Display for ScriptObject {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}, of model {} at {}", self.name, self.object.model, self.object.position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_told_as_the_id_that_the_script_knows() {
        let names = [-3, 7, 65_536 * 3 + 9, 100_000_012].map(|key| ObjectName::Key(key).to_string());
        assert_eq!(names, ["tracked object -3", "object 7", "object 9 of player 2", "dynamic object 12"]);
    }
}
