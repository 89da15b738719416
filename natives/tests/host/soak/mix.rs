//! How often each native is called, and how many handles are kept.

use crate::include::Declaration;

/// A native's share of the calls, from the first row that matches its name. Expensive natives are rarer, as in a game.
pub fn weight(native: &Declaration) -> usize {
    const WEIGHTS: [(&[&str], usize); 14] = [
        (&["LoadWalkMesh"], 0),
        (&["Rebake", "Building", "AddWalkModel", "SaveWalkState"], 1),
        (&["Explain"], 4),
        (&["Untrack", "AttachTracked", "BakeTracked"], 2),
        (&["SetTracked", "ModelBounds"], 8),
        (&["WalkObject", "Statistic", "CreateWalkField", "DestroyWalkField", "UpdateWalkField"], 8),
        (&["Destroy", "CreateWalkProfile"], 15),
        (&["CreateWalkLink", "Cancel"], 100),
        (&["Create", "Move", "Turn", "FindNearestByRoute", "SetWalkVolume", "SetWalkLink"], 25),
        (&["SetWalkProfile"], 60),
        (&["WalkAgent", "WalkBody", "WalkClock", "OrderRoute"], 100),
        (&["SetWalkObstacleEnabled", "Find", "Measure", "CanWalk", "GetRandom"], 250),
        (&["NearestWalk", "RayCast", "Slide", "FieldStep", "GetWalkArea"], 1500),
        (&[""], 600),
    ];
    WEIGHTS.iter().find(|(words, _)| words.iter().any(|word| native.name.contains(word))).unwrap().1
}

/// How many handles with this tag are held before the oldest is destroyed.
pub fn most_held(tag: &str) -> usize {
    match tag {
        "WalkField" => 4,
        "WalkProfile" | "WalkVolume" | "WalkObject" => 16,
        _ => 64,
    }
}
