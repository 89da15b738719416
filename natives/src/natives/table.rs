//! The table of natives that is registered with every script.

use std::ffi::CStr;

use super::call::call_native;
use super::overlay::{WalkLink, WalkObstacle, WalkVolume};
use super::{
    agents, background, bodies, diagnosis, fields, ground, mapping, moves, orders, overlay, profiles, routes, searches,
    sight, statistics, tracking,
};
use crate::abi::{Amx, Cell, Native, Params};
use crate::script::INVALID_HANDLE;

/// A native that is registered as `$registered`, and whose errors are logged under `$name`.
macro_rules! native {
    ($name:ident, $registered:ident, $native:path, $failure:expr) => {{
        extern "C" fn entry(amx: Amx, params: Params) -> Cell {
            call_native(stringify!($name), $native, $failure, amx, params)
        }
        let Ok(name) = CStr::from_bytes_with_nul(concat!(stringify!($registered), "\0").as_bytes()) else {
            unreachable!()
        };
        Native::new(name, entry)
    }};
}

macro_rules! natives {
    (
        shared { $($shared:ident as $own:ident => $shared_native:path, else $shared_failure:expr;)* }
        $($name:ident => $native:path, else $failure:expr;)*
    ) => {
        /// The natives under the names that 3DAndreas has too.
        pub const SHARED: &[Native] = &[$(native!($shared, $shared, $shared_native, $shared_failure)),*];
        /// Every native, under a name that only this plugin has.
        pub const OWN: &[Native] = &[
            $(native!($shared, $own, $shared_native, $shared_failure),)*
            $(native!($name, $name, $native, $failure),)*
        ];
    };
}

// Each native's name, its function, and the value that it returns when it fails.
natives! {
    shared {
        A3D_IsWalkMeshLoaded as A3D_HasWalkMesh => ground::is_loaded, else false;
        A3D_GetNearestWalkPoint as A3D_FindNearestWalkPoint => ground::nearest_point, else false;
        A3D_GetRandomWalkPoint as A3D_FindRandomWalkPoint => ground::random_point, else false;
        A3D_WalkRayCast as A3D_CastWalkRay => ground::ray_cast, else true;
        A3D_FindRoute as A3D_FindWalkRoute => searches::find_route, else INVALID_HANDLE;
        A3D_MeasureRoute as A3D_MeasureWalkRoute => searches::measure_route, else false;
        A3D_FindNearestByRoute as A3D_FindNearestByWalkRoute => searches::nearest_target, else searches::NO_TARGET;
        A3D_GetNearestPathPoint as A3D_GetNearestWalkPathPoint => searches::nearest_path_point, else false;
        A3D_DestroyRoute as A3D_DestroyWalkRoute => routes::destroy, else false;
        A3D_IsValidRoute as A3D_IsValidWalkRoute => routes::is_valid, else false;
        A3D_GetRouteLength as A3D_GetWalkRouteLength => routes::length, else 0.0;
        A3D_GetRouteTime as A3D_GetWalkRouteTime => routes::time, else 0.0;
        A3D_GetRoutePointCount as A3D_GetWalkRoutePointCount => routes::point_count, else 0;
        A3D_GetRoutePoint as A3D_GetWalkRoutePoint => routes::point, else false;
        A3D_GetRoutePoints as A3D_GetWalkRoutePoints => routes::points, else 0;
        A3D_GetRouteProgress as A3D_GetWalkRouteProgress => routes::progress, else false;
    }

    A3D_SetRandomWalkSeed => ground::set_seed, else false;
    A3D_SlideWalk => ground::slide, else false;
    A3D_GetNearestWalkWall => ground::nearest_wall, else false;
    A3D_GetWalkArea => ground::area, else false;

    A3D_CanWalk => searches::can_walk, else false;
    A3D_FindWalk => searches::find_walk, else INVALID_HANDLE;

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

    A3D_CreateWalkAgent => agents::create, else INVALID_HANDLE;
    A3D_DestroyWalkAgent => agents::destroy, else false;
    A3D_IsValidWalkAgent => agents::is_valid, else false;
    A3D_ConfigureWalkAgent => agents::configure, else false;
    A3D_SetWalkAgentPos => agents::set_position, else false;
    A3D_GetWalkAgentPos => agents::position, else false;
    A3D_GetWalkAgentWorld => agents::world, else false;
    A3D_GetWalkAgentState => agents::state, else agents::NONE;
    A3D_GetNextWalkEvent => agents::next_event, else agents::NONE;
    A3D_SteerWalkAgent => agents::steer, else agents::NONE;
    A3D_SetWalkClock => agents::set_clock, else false;

    A3D_WalkAgentTo => orders::go, else false;
    A3D_WalkAgentAfterBody => orders::chase, else false;
    A3D_WalkAgentByField => orders::chase_by_field, else false;
    A3D_WalkAgentBesideBody => orders::escort, else false;
    A3D_WalkAgentAround => orders::wander, else false;
    A3D_WalkAgentAlong => orders::patrol, else false;
    A3D_WalkAgentFrom => orders::flee_place, else false;
    A3D_WalkAgentFromBody => orders::flee_body, else false;
    A3D_StopWalkAgent => orders::stop, else false;
    A3D_PauseWalkAgent => orders::pause, else false;

    A3D_SetWalkBodyDisc => bodies::set_disc, else false;
    A3D_SetWalkBodyBox => bodies::set_box, else false;
    A3D_RemoveWalkBody => bodies::remove, else false;

    A3D_GetWalkEditCount => statistics::edit_count, else 0;
    A3D_GetWalkStatistic => statistics::statistic, else 0;

    A3D_GetRoutePointAtDistance => routes::point_at_distance, else false;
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

    A3D_CreateWalkObstacleBox => overlay::create_obstacle_box, else INVALID_HANDLE;
    A3D_CreateWalkObstacleCylinder => overlay::create_obstacle_cylinder, else INVALID_HANDLE;
    A3D_DestroyWalkObstacle => overlay::destroy::<WalkObstacle>, else false;
    A3D_IsValidWalkObstacle => overlay::is_valid::<WalkObstacle>, else false;
    A3D_SetWalkObstacleEnabled => overlay::set_enabled::<WalkObstacle>, else false;
    A3D_IsWalkObstacleEnabled => overlay::is_enabled::<WalkObstacle>, else false;
    A3D_MoveWalkObstacle => overlay::move_to::<WalkObstacle>, else false;
    A3D_TurnWalkObstacle => overlay::turn::<WalkObstacle>, else false;

    A3D_CreateWalkVolumeBox => overlay::create_volume_box, else INVALID_HANDLE;
    A3D_CreateWalkVolumeCylinder => overlay::create_volume_cylinder, else INVALID_HANDLE;
    A3D_DestroyWalkVolume => overlay::destroy::<WalkVolume>, else false;
    A3D_IsValidWalkVolume => overlay::is_valid::<WalkVolume>, else false;
    A3D_SetWalkVolumeEnabled => overlay::set_enabled::<WalkVolume>, else false;
    A3D_IsWalkVolumeEnabled => overlay::is_enabled::<WalkVolume>, else false;
    A3D_MoveWalkVolume => overlay::move_to::<WalkVolume>, else false;
    A3D_TurnWalkVolume => overlay::turn::<WalkVolume>, else false;

    A3D_CreateWalkLink => overlay::create_link, else INVALID_HANDLE;
    A3D_DestroyWalkLink => overlay::destroy::<WalkLink>, else false;
    A3D_IsValidWalkLink => overlay::is_valid::<WalkLink>, else false;
    A3D_SetWalkLinkEnabled => overlay::set_enabled::<WalkLink>, else false;
    A3D_IsWalkLinkEnabled => overlay::is_enabled::<WalkLink>, else false;
    A3D_GetWalkLinkEnds => overlay::link_ends, else false;

    A3D_SetWalkProfileMoves => moves::set_limits, else false;
    A3D_GetWalkProfileMoves => moves::limits, else false;
    A3D_GetWalkMeshMoves => moves::mesh_limits, else false;
    A3D_SetWalkProfileMoveCost => moves::set_cost, else false;
    A3D_GetWalkProfileMoveCost => moves::cost, else 0.0;
    A3D_SetWalkProfileDoors => moves::set_doors, else false;
    A3D_GetWalkProfileDoors => moves::doors, else false;
    A3D_CreateWalkDoor => moves::create_door, else INVALID_HANDLE;
    A3D_GetWalkLinkKind => moves::link_kind, else 0;

    A3D_CreateWalkObject => mapping::create_object, else INVALID_HANDLE;
    A3D_DestroyWalkObject => mapping::destroy_object, else false;
    A3D_IsValidWalkObject => mapping::is_object, else false;
    A3D_MoveWalkObject => mapping::move_object, else false;
    A3D_TurnWalkObject => mapping::turn_object, else false;
    A3D_RemoveWalkBuilding => mapping::remove_building, else false;
    A3D_RestoreWalkBuilding => mapping::restore_building, else false;
    A3D_AddWalkModel => mapping::add_model, else false;
    A3D_RebakeWalkMesh => mapping::rebake, else false;
    A3D_LoadWalkMesh => mapping::load_mesh, else false;
    A3D_RebakeWalkMeshSoon => mapping::rebake_soon, else false;
    A3D_GetWalkModelBounds => mapping::model_bounds, else false;

    A3D_TrackWalkObject => tracking::track, else false;
    A3D_UntrackWalkObject => tracking::untrack, else false;
    A3D_UntrackWalkObjects => tracking::untrack_range, else 0;
    A3D_SetTrackedWalkPos => tracking::set_position, else false;
    A3D_SetTrackedWalkRot => tracking::set_angles, else false;
    A3D_SetTrackedWalkModel => tracking::set_model, else false;
    A3D_SetTrackedWalkWorlds => tracking::set_worlds, else false;
    A3D_MoveTrackedWalkObject => tracking::start_move, else false;
    A3D_StopTrackedWalkObject => tracking::stop, else false;
    A3D_BakeTrackedWalkObject => tracking::bake, else false;
    A3D_AttachTrackedWalkObject => tracking::attach, else false;
    A3D_DetachTrackedWalkObject => tracking::detach, else false;
    A3D_GetTrackedWalkObstacle => tracking::obstacle, else INVALID_HANDLE;

    A3D_ExplainWalk => diagnosis::explain_walk, else false;
    A3D_ExplainWalkOrder => diagnosis::explain_order, else false;
    A3D_CopyWalkOrderRoute => diagnosis::order_route, else INVALID_HANDLE;
    A3D_SaveWalkState => diagnosis::save_state, else false;

    A3D_LoadWalkSight => sight::load, else false;
    A3D_IsWalkSightClear => sight::is_clear, else false;
    A3D_IsInWalkView => sight::is_in_view, else false;
}
