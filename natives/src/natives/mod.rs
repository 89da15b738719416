//! The natives, by topic. Each reads its arguments in the order of `include/a3dnav.inc`, which documents them.

mod ground;
mod profiles;
mod routes;
mod searches;

use std::ffi::CStr;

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

    A3D_CanWalk => searches::can_walk, else false;
    A3D_FindWalk => searches::find_walk, else INVALID_HANDLE;
    A3D_FindRoute => searches::find_route, else INVALID_HANDLE;
    A3D_MeasureRoute => searches::measure_route, else false;
    A3D_FindNearestByRoute => searches::nearest_target, else searches::NO_TARGET;
    A3D_GetNearestPathPoint => searches::nearest_path_point, else false;

    A3D_DestroyRoute => routes::destroy, else false;
    A3D_IsValidRoute => routes::is_valid, else false;
    A3D_GetRouteLength => routes::length, else 0.0;
    A3D_GetRouteTime => routes::time, else 0.0;
    A3D_GetRoutePointCount => routes::point_count, else 0;
    A3D_GetRoutePoint => routes::point, else false;
    A3D_GetRoutePoints => routes::points, else 0;
    A3D_GetRouteProgress => routes::progress, else false;

    A3D_CreateWalkProfile => profiles::create, else INVALID_HANDLE;
    A3D_DestroyWalkProfile => profiles::destroy, else false;
    A3D_IsValidWalkProfile => profiles::is_valid, else false;
    A3D_SetWalkProfileRadius => profiles::set_radius, else false;
    A3D_GetWalkProfileRadius => profiles::radius, else 0.0;
};
