//! The natives, by topic. Each reads its arguments in the order of `include/a3dnav.inc`, which documents them.

mod background;
mod fields;
mod fixtures;
mod ground;
mod mapping;
mod profiles;
mod routes;
mod searches;
mod statistics;

use std::ffi::CStr;

use self::fixtures::{WalkLink, WalkObstacle, WalkVolume};
use crate::abi::{self, Amx, Cell, Native, Params};
use crate::handles::INVALID_HANDLE;

macro_rules! natives {
    ($($name:ident => $native:path, else $failure:expr;)*) => {
        &[$({
            extern "C" fn entry(amx: Amx, params: Params) -> Cell {
                abi::answer(stringify!($name), $native, $failure, amx, params)
            }
            let Ok(name) = CStr::from_bytes_with_nul(concat!(stringify!($name), "\0").as_bytes()) else { unreachable!() };
            Native::new(name, entry)
        }),*]
    };
}

/// Each native's name, its function, and what a script gets when it fails.
pub const ALL: &[Native] = natives! {
    A3D_IsWalkMeshLoaded => ground::is_loaded, else false;
    A3D_GetNearestWalkPoint => ground::nearest_point, else false;
    A3D_GetRandomWalkPoint => ground::random_point, else false;
    A3D_SetRandomWalkSeed => ground::set_seed, else false;
    A3D_WalkRayCast => ground::ray_cast, else true;
    A3D_SlideWalk => ground::slide, else false;
    A3D_GetNearestWalkWall => ground::nearest_wall, else false;
    A3D_GetWalkArea => ground::area, else false;

    A3D_CanWalk => searches::can_walk, else false;
    A3D_FindWalk => searches::find_walk, else INVALID_HANDLE;
    A3D_FindRoute => searches::find_route, else INVALID_HANDLE;
    A3D_MeasureRoute => searches::measure_route, else false;
    A3D_FindNearestByRoute => searches::nearest_target, else searches::NO_TARGET;
    A3D_GetNearestPathPoint => searches::nearest_path_point, else false;

    A3D_FindWalkAsync => background::find_walk, else INVALID_HANDLE;
    A3D_CancelWalkSearch => background::cancel, else false;
    A3D_IsValidWalkSearch => background::is_pending, else false;

    A3D_CreateWalkField => fields::create, else INVALID_HANDLE;
    A3D_DestroyWalkField => fields::destroy, else false;
    A3D_IsValidWalkField => fields::is_valid, else false;
    A3D_SetWalkFieldTarget => fields::set_target, else false;
    A3D_RemoveWalkFieldTarget => fields::remove_target, else false;
    A3D_UpdateWalkField => fields::update, else false;
    A3D_GetWalkFieldStep => fields::step, else fields::STEP_NONE;

    A3D_GetWalkEditCount => statistics::edit_count, else 0;
    A3D_GetWalkStatistic => statistics::statistic, else 0;

    A3D_DestroyRoute => routes::destroy, else false;
    A3D_IsValidRoute => routes::is_valid, else false;
    A3D_GetRouteLength => routes::length, else 0.0;
    A3D_GetRouteTime => routes::time, else 0.0;
    A3D_GetRoutePointCount => routes::point_count, else 0;
    A3D_GetRoutePoint => routes::point, else false;
    A3D_GetRoutePoints => routes::points, else 0;
    A3D_GetRoutePointAtDistance => routes::point_at_distance, else false;
    A3D_GetRouteProgress => routes::progress, else false;
    A3D_GetRouteLinkCount => routes::link_count, else 0;
    A3D_GetRouteLink => routes::link, else INVALID_HANDLE;
    A3D_GetRouteLinkAtPoint => routes::link_at_point, else INVALID_HANDLE;
    A3D_IsRouteWalkable => routes::is_walkable, else false;

    A3D_CreateWalkProfile => profiles::create, else INVALID_HANDLE;
    A3D_DestroyWalkProfile => profiles::destroy, else false;
    A3D_IsValidWalkProfile => profiles::is_valid, else false;
    A3D_SetWalkProfileRadius => profiles::set_radius, else false;
    A3D_GetWalkProfileRadius => profiles::radius, else 0.0;
    A3D_SetWalkProfileAreaCost => profiles::set_area_cost, else false;
    A3D_GetWalkProfileAreaCost => profiles::area_cost, else 0.0;
    A3D_SetWalkProfileAreaAvoided => profiles::set_area_avoided, else false;
    A3D_IsWalkProfileAreaAvoided => profiles::is_area_avoided, else false;
    A3D_SetWalkProfileLinks => profiles::set_links, else false;
    A3D_GetWalkProfileLinks => profiles::links, else false;
    A3D_SetWalkProfileSimplify => profiles::set_simplify, else false;
    A3D_GetWalkProfileSimplify => profiles::simplify, else false;
    A3D_SetWalkProfileReach => profiles::set_reach, else false;
    A3D_GetWalkProfileReach => profiles::reach, else 0.0;
    A3D_SetWalkProfileBudget => profiles::set_budget, else false;
    A3D_GetWalkProfileBudget => profiles::budget, else 0;
    A3D_SetWalkProfileMaxPoints => profiles::set_max_points, else false;
    A3D_GetWalkProfileMaxPoints => profiles::max_points, else 0;

    A3D_CreateWalkObstacleBox => fixtures::create_obstacle_box, else INVALID_HANDLE;
    A3D_CreateWalkObstacleCylinder => fixtures::create_obstacle_cylinder, else INVALID_HANDLE;
    A3D_DestroyWalkObstacle => fixtures::destroy::<WalkObstacle>, else false;
    A3D_IsValidWalkObstacle => fixtures::is_valid::<WalkObstacle>, else false;
    A3D_SetWalkObstacleEnabled => fixtures::set_enabled::<WalkObstacle>, else false;
    A3D_IsWalkObstacleEnabled => fixtures::is_enabled::<WalkObstacle>, else false;
    A3D_MoveWalkObstacle => fixtures::move_to::<WalkObstacle>, else false;
    A3D_TurnWalkObstacle => fixtures::turn::<WalkObstacle>, else false;

    A3D_CreateWalkVolumeBox => fixtures::create_volume_box, else INVALID_HANDLE;
    A3D_CreateWalkVolumeCylinder => fixtures::create_volume_cylinder, else INVALID_HANDLE;
    A3D_DestroyWalkVolume => fixtures::destroy::<WalkVolume>, else false;
    A3D_IsValidWalkVolume => fixtures::is_valid::<WalkVolume>, else false;
    A3D_SetWalkVolumeEnabled => fixtures::set_enabled::<WalkVolume>, else false;
    A3D_IsWalkVolumeEnabled => fixtures::is_enabled::<WalkVolume>, else false;
    A3D_MoveWalkVolume => fixtures::move_to::<WalkVolume>, else false;
    A3D_TurnWalkVolume => fixtures::turn::<WalkVolume>, else false;

    A3D_CreateWalkLink => fixtures::create_link, else INVALID_HANDLE;
    A3D_DestroyWalkLink => fixtures::destroy::<WalkLink>, else false;
    A3D_IsValidWalkLink => fixtures::is_valid::<WalkLink>, else false;
    A3D_SetWalkLinkEnabled => fixtures::set_enabled::<WalkLink>, else false;
    A3D_IsWalkLinkEnabled => fixtures::is_enabled::<WalkLink>, else false;
    A3D_GetWalkLinkEnds => fixtures::link_ends, else false;

    A3D_CreateWalkObject => mapping::create_object, else INVALID_HANDLE;
    A3D_DestroyWalkObject => mapping::destroy_object, else false;
    A3D_IsValidWalkObject => mapping::is_object, else false;
    A3D_MoveWalkObject => mapping::move_object, else false;
    A3D_TurnWalkObject => mapping::turn_object, else false;
    A3D_RemoveWalkBuilding => mapping::set_removed::<true>, else false;
    A3D_RestoreWalkBuilding => mapping::set_removed::<false>, else false;
    A3D_AddWalkModel => mapping::add_model, else false;
    A3D_RebakeWalkMesh => mapping::rebake, else false;
    A3D_LoadWalkMesh => mapping::load_mesh, else false;
};
