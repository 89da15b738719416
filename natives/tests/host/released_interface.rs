//! Everything that release 0.1.0 offered to scripts is still offered. Add to these lists, and never change an entry.

use std::fs;

use crate::background::AsyncSearcher;
use crate::include::{INCLUDE, declarations, declarations_in};
use crate::mock::{MESH_PATH, Server};
use crate::released_mesh::{self, DATABASE, MESH};

const RELEASED_INCLUDE: &str = include_str!("../pawn/release-0.1.0/a3dnav.inc");
const RELEASED_NPC_INCLUDE: &str = include_str!("../pawn/release-0.1.0/a3dnav_npc.inc");
const RELEASED_SCRIPT: &str = include_str!("../pawn/release-0.1.0/every_native.pwn");
const NPC_INCLUDE: &str = include_str!("../../../include/a3dnav_npc.inc");

/// Each with the number of its parameters, not counting a variable list.
const NATIVES: [(&str, usize); 90] = [
    ("A3D_IsWalkMeshLoaded", 0),
    ("A3D_GetNearestWalkPoint", 9),
    ("A3D_GetRandomWalkPoint", 10),
    ("A3D_SetRandomWalkSeed", 1),
    ("A3D_WalkRayCast", 11),
    ("A3D_SlideWalk", 10),
    ("A3D_GetNearestWalkWall", 10),
    ("A3D_GetWalkArea", 5),
    ("A3D_CanWalk", 8),
    ("A3D_FindWalk", 9),
    ("A3D_FindRoute", 11),
    ("A3D_MeasureRoute", 13),
    ("A3D_FindNearestByRoute", 12),
    ("A3D_GetNearestPathPoint", 9),
    ("A3D_FindWalkAsync", 10),
    ("A3D_CancelWalkSearch", 1),
    ("A3D_IsValidWalkSearch", 1),
    ("A3D_CreateWalkField", 3),
    ("A3D_DestroyWalkField", 1),
    ("A3D_IsValidWalkField", 1),
    ("A3D_SetWalkFieldTarget", 5),
    ("A3D_RemoveWalkFieldTarget", 2),
    ("A3D_UpdateWalkField", 3),
    ("A3D_GetWalkFieldStep", 14),
    ("A3D_DestroyRoute", 1),
    ("A3D_IsValidRoute", 1),
    ("A3D_GetRouteLength", 1),
    ("A3D_GetRouteTime", 1),
    ("A3D_GetRoutePointCount", 1),
    ("A3D_GetRoutePoint", 5),
    ("A3D_GetRoutePoints", 6),
    ("A3D_GetRoutePointAtDistance", 6),
    ("A3D_GetRouteProgress", 9),
    ("A3D_GetRouteLinkCount", 1),
    ("A3D_GetRouteLink", 3),
    ("A3D_GetRouteLinkAtPoint", 2),
    ("A3D_IsRouteWalkable", 2),
    ("A3D_CreateWalkProfile", 1),
    ("A3D_DestroyWalkProfile", 1),
    ("A3D_IsValidWalkProfile", 1),
    ("A3D_SetWalkProfileRadius", 2),
    ("A3D_GetWalkProfileRadius", 1),
    ("A3D_SetWalkProfileAreaCost", 3),
    ("A3D_GetWalkProfileAreaCost", 2),
    ("A3D_SetWalkProfileAreaAvoided", 3),
    ("A3D_IsWalkProfileAreaAvoided", 2),
    ("A3D_SetWalkProfileLinks", 2),
    ("A3D_GetWalkProfileLinks", 1),
    ("A3D_SetWalkProfileSimplify", 2),
    ("A3D_GetWalkProfileSimplify", 1),
    ("A3D_SetWalkProfileReach", 2),
    ("A3D_GetWalkProfileReach", 1),
    ("A3D_SetWalkProfileBudget", 2),
    ("A3D_GetWalkProfileBudget", 1),
    ("A3D_SetWalkProfileMaxPoints", 2),
    ("A3D_GetWalkProfileMaxPoints", 1),
    ("A3D_CreateWalkObstacleBox", 8),
    ("A3D_CreateWalkObstacleCylinder", 6),
    ("A3D_MoveWalkObstacle", 4),
    ("A3D_TurnWalkObstacle", 2),
    ("A3D_SetWalkObstacleEnabled", 2),
    ("A3D_IsWalkObstacleEnabled", 1),
    ("A3D_DestroyWalkObstacle", 1),
    ("A3D_IsValidWalkObstacle", 1),
    ("A3D_CreateWalkVolumeBox", 9),
    ("A3D_CreateWalkVolumeCylinder", 7),
    ("A3D_MoveWalkVolume", 4),
    ("A3D_TurnWalkVolume", 2),
    ("A3D_SetWalkVolumeEnabled", 2),
    ("A3D_IsWalkVolumeEnabled", 1),
    ("A3D_DestroyWalkVolume", 1),
    ("A3D_IsValidWalkVolume", 1),
    ("A3D_CreateWalkLink", 9),
    ("A3D_GetWalkLinkEnds", 7),
    ("A3D_SetWalkLinkEnabled", 2),
    ("A3D_IsWalkLinkEnabled", 1),
    ("A3D_DestroyWalkLink", 1),
    ("A3D_IsValidWalkLink", 1),
    ("A3D_CreateWalkObject", 8),
    ("A3D_MoveWalkObject", 4),
    ("A3D_TurnWalkObject", 4),
    ("A3D_DestroyWalkObject", 1),
    ("A3D_IsValidWalkObject", 1),
    ("A3D_RemoveWalkBuilding", 5),
    ("A3D_RestoreWalkBuilding", 5),
    ("A3D_AddWalkModel", 3),
    ("A3D_RebakeWalkMesh", 2),
    ("A3D_LoadWalkMesh", 3),
    ("A3D_GetWalkEditCount", 0),
    ("A3D_GetWalkStatistic", 1),
];

/// The functions and callbacks of the NPC include, each with the number of its parameters.
const NPC_FUNCTIONS: [(&str, usize); 13] = [
    ("forward A3D_OnNPCWalkArrive", 1),
    ("forward A3D_OnNPCWalkFail", 2),
    ("forward A3D_OnNPCWalkBlocked", 1),
    ("forward A3D_OnNPCWalkLink", 5),
    ("stock bool:A3D_WalkNPCTo", 7),
    ("stock bool:A3D_WalkNPCAfterPlayer", 6),
    ("stock bool:A3D_WalkNPCAround", 8),
    ("stock bool:A3D_WalkNPCByField", 6),
    ("stock bool:A3D_StopNPCWalk", 1),
    ("stock bool:A3D_PauseNPCWalk", 1),
    ("stock bool:A3D_ResumeNPCWalk", 1),
    ("stock A3D_NPC_STATE:A3D_GetNPCWalkState", 1),
    ("stock A3D_GetNPCWalkTarget", 1),
];

/// A later release may add parameters only at the end, and only with defaults.
#[track_caller]
fn assert_extends(name: &str, today: &[&str], released: &[&str]) {
    let added = today.strip_prefix(released).unwrap_or_else(|| panic!("{name} had {released:?}, and has {today:?}"));
    assert!(added.iter().all(|parameter| parameter.contains('=')), "{name} lacks a default in {added:?}");
}

/// The parameters of the function whose declaration starts with `head`, each as written.
fn parameters_of<'a>(include: &'a str, head: &str) -> Vec<&'a str> {
    let (_, rest) = include.split_once(&format!("\n{head}(")).unwrap_or_else(|| panic!("there is no {head}"));
    rest.split_once(')').unwrap().0.split(',').map(str::trim).collect()
}

/// The public macros, enums and members of enums, each as written without its comment.
fn constants_of(include: &str) -> Vec<&str> {
    let lines = include.lines().map(|line| line.split("//").next().unwrap().trim().trim_end_matches(','));
    let is_member = |line: &str| line.starts_with("A3D_") && !line.contains(':') && line.split(' ').nth(1) == Some("=");
    let is_declared =
        |line: &str| ["#define A3D_", "#define INVALID_", "enum A3D_"].iter().any(|it| line.starts_with(it));
    lines.filter(|line| (is_member(line) || is_declared(line)) && !line.contains("A3D_WALK_VERSION")).collect()
}

#[test]
fn the_list_of_natives_is_that_of_the_released_include_and_the_released_script_calls_them_all() {
    let declared = declarations_in(RELEASED_INCLUDE).into_iter().map(|native| (native.name, native.parameters.len()));
    assert_eq!(declared.collect::<Vec<_>>(), NATIVES);
    for (name, _) in NATIVES {
        assert!(RELEASED_SCRIPT.contains(&format!("{name}(")), "{name}");
    }
}

#[test]
fn the_plugin_accepts_each_released_native_with_its_released_parameters() {
    let server = Server::on_the_yard();
    for native in declarations_in(RELEASED_INCLUDE) {
        let script = server.script();
        script.call(native.name, &[&native.good_arguments(&script)]);
        // The plugin logs a call that has too few arguments, or a bad one.
        assert_eq!(server.log(), [""; 0], "{}", native.name);
    }
}

#[test]
fn the_include_declares_each_released_native_with_its_tag_parameters_and_defaults() {
    let today = declarations();
    for released in declarations_in(RELEASED_INCLUDE) {
        let native = today.iter().find(|native| native.name == released.name).expect(released.name);
        assert_eq!(native.tag, released.tag, "{}", released.name);
        assert_extends(released.name, &native.parameters, &released.parameters);
    }
}

#[test]
fn the_npc_include_declares_each_released_function_and_callback() {
    for (head, count) in NPC_FUNCTIONS {
        let [today, released] = [NPC_INCLUDE, RELEASED_NPC_INCLUDE].map(|include| parameters_of(include, head));
        assert_eq!(released.len(), count, "{head}");
        assert_extends(head, &today, &released);
        // A script's public must match its forward declaration exactly.
        assert!(!head.starts_with("forward") || today == released, "{head} has gained a parameter");
    }
}

#[test]
fn the_includes_define_each_released_constant_with_its_value() {
    for (today, released, count) in [(INCLUDE, RELEASED_INCLUDE, 61), (NPC_INCLUDE, RELEASED_NPC_INCLUDE, 22)] {
        let [today, released] = [today, released].map(constants_of);
        assert_eq!(released.len(), count, "{released:#?}");
        for constant in released {
            assert!(today.contains(&constant), "{constant}");
        }
    }
}

#[test]
fn each_released_setting_takes_effect() {
    let start = |settings: &str| {
        let files = [(MESH_PATH, &b"no mesh"[..]), ("maps/mesh.db", MESH), ("maps/world.db", DATABASE)];
        let text = format!("3dandreas.navmesh maps/mesh.db\n3dandreas.database maps/world.db\n{settings}");
        Server::start(&[&files[..], &[("server.cfg", text.as_bytes())]].concat())
    };
    // A rebake needs both the mesh and the database.
    for (size, is_cached) in [(1, true), (0, false)] {
        let server = start(&format!("3dandreas.navmesh_cache tiles\n3dandreas.navmesh_cache_size {size}"));
        released_mesh::remove_the_east_wall(&server, &server.script());
        assert_eq!(fs::exists("tiles").unwrap(), is_cached);
    }

    let server = start("3dandreas.navmesh_area 1 1 30 9\n3dandreas.navmesh_queue 2\n3dandreas.navmesh_workers 33");
    let script = server.script();
    assert_eq!(script.call("A3D_GetWalkStatistic", &[&0]), 1, "the area touches one tile");
    let searcher = AsyncSearcher::new(&script);
    assert_eq!([0, 1, 2].map(|tag| searcher.ask(tag) != -1), [true, true, false], "the queue holds two searches");
    let log = server.log();
    assert!(log.iter().any(|line| line.contains("3dandreas.navmesh_workers") && line.contains("1 to 32")), "{log:?}");
}
