//! How the world of a SA-MP player differs from the game's files. The client has its own IDE files and main script.

use a3dnav::scenery::{ANY, Buildings, Scenery};

/// The IPL of the intact crack factory in San Fierro, which is the only one of the missions that SA-MP switches on.
pub const FACTORY_IPL: &[u8] = b"crack.ipl";
/// The factory's ruin, which SA-MP hides.
pub const RUIN: i32 = 11088;

/// The models that SA-MP renames so that players can enter them: the office tower and the beachside block.
const REPLACED_MODELS: [(&str, u16); 4] =
    [("lsoffice1", 4587), ("lsoffice1glass", 4605), ("lsoffice1floors", 3781), ("lsbeachside", 6391)];

/// What a `.cadb` holds and no player sees, as models and the spheres round them.
const MISSION_SCENERY: [(&[i32], [f32; 3], f32); 3] = [
    (&[RUIN], [-2167.0, -236.0, 41.0], 50.0),
    // The Truth's farm. Greenhouses of the same model stand 500 m to the north, and stay.
    (&[3261, 3409], [-1023.0, -1663.0, 75.0], 150.0),
    // The ground floor of Big Smoke's crack palace.
    (&[17933, 17946], [2533.0, -1290.0, 38.0], 50.0),
];

/// The id of the game's model that takes the collision of this name, which is in lower case.
pub fn replaced_model(name: &str) -> Option<u16> {
    REPLACED_MODELS.iter().find(|model| model.0 == name).map(|model| model.1)
}

/// Removes from a `.cadb` what only the story's missions show. The mesh records the removals, so rebakes agree.
pub fn hide_mission_scenery(scenery: &mut Scenery) {
    for (models, centre, radius) in MISSION_SCENERY {
        for &model in models {
            scenery.remove(Buildings { model, centre: centre.into(), radius, interior: ANY });
        }
    }
    let count = scenery.removed().iter().filter(|&&is_removed| is_removed).count();
    if count > 0 {
        log::info!("Placements left out because only the story's missions show them: {count}");
    }
}
