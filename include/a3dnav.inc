// a3dnav: walk points, rays and paths for SA-MP and open.mp. Include it after <a_samp> or <open.mp>.
//
// Coordinates are the game's. A returned Z is the ground under the feet, so add 1.0 before placing a player, actor or
// NPC there. A given Z may be either. A call that fails leaves its outputs alone, and logs any mistake in it.

#if defined _INC_A3DNAV
	#endinput
#endif
#define _INC_A3DNAV

#if defined _INC_3DANDREAS
	#error a3dnav and 3DAndreas declare natives of the same names. Include only one of them.
#endif

// Major * 10000 + minor * 100 + patch. The plugin reads the variable, and warns when its own version differs.
#define A3D_WALK_VERSION 100
public const A3D_WalkIncludeVersion = A3D_WALK_VERSION;
#pragma unused A3D_WalkIncludeVersion

#define INVALID_ROUTE_ID (Route:-1)
#define A3D_INVALID_PROFILE (WalkProfile:-1)
// A walker of radius 0.35. It cannot be changed or destroyed.
#define A3D_DEFAULT_PROFILE (WalkProfile:0)

// How the search of A3D_FindWalk ended.
enum A3D_WALK
{
	A3D_WALK_NONE = 0,           // Never written: what a new variable still holds after a call that failed.
	A3D_WALK_COMPLETE = 1,       // The route reaches the goal.
	A3D_WALK_PARTIAL = 2,        // The goal is cut off. The route ends at the reachable point nearest to it.
	A3D_WALK_START_OFF_MESH = 3, // No ground near the start, and no route.
	A3D_WALK_GOAL_OFF_MESH = 4,  // No ground near the goal, and no route.
	A3D_WALK_OVER_BUDGET = 5     // The search was cut short. The route is the best so far.
}

// The route types of 3DAndreas. Only A3D_ROUTE_WALK is served.
enum A3D_ROUTE
{
	A3D_ROUTE_FASTEST = 0,
	A3D_ROUTE_SHORTEST = 1,
	A3D_ROUTE_ANY_WAY = 2,
	A3D_ROUTE_TRAFFIC = 3,
	A3D_ROUTE_BOAT = 4,
	A3D_ROUTE_WALK = 5
}

// The turns of 3DAndreas, which are for drivers. A walk has none.
enum A3D_TURN
{
	A3D_TURN_NONE = 0,
	A3D_TURN_SLIGHT_LEFT = 1,
	A3D_TURN_LEFT = 2,
	A3D_TURN_SHARP_LEFT = 3,
	A3D_TURN_SLIGHT_RIGHT = 4,
	A3D_TURN_RIGHT = 5,
	A3D_TURN_SHARP_RIGHT = 6,
	A3D_TURN_BACK = 7
}

// The ground

/**
 * <summary>Tells whether there is a mesh to walk on.</summary>
 * <returns>False when the file is missing or damaged; the server's log says which.</returns>
 * <remarks>While the mesh is still being read, this waits for it, as does every native that needs it.</remarks>
 */
native bool:A3D_IsWalkMeshLoaded();

/**
 * <summary>Finds the nearest place where the walker can stand. The floor underfoot wins over a nearer one.</summary>
 * <param name="reach">Metres to look across, above 0. It looks twice as far up and down.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker.</param>
 * <returns>True with the place in walkX, walkY and walkZ, or false when there is none within reach.</returns>
 */
native bool:A3D_GetNearestWalkPoint(Float:x, Float:y, Float:z, &Float:walkX, &Float:walkY, &Float:walkZ,
	Float:reach = 3.0, worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Picks a place that the walker can reach from a centre, evenly over the ground of a circle.</summary>
 * <param name="radius">The circle's radius in metres, above 0.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker.</param>
 * <param name="minRadius">The least distance from the centre, from 0 to radius.</param>
 * <returns>True with the place in walkX, walkY and walkZ. False when the centre is off the mesh, or no reachable
 * ground is as far as minRadius.</returns>
 */
native bool:A3D_GetRandomWalkPoint(Float:x, Float:y, Float:z, Float:radius, &Float:walkX, &Float:walkY, &Float:walkZ,
	worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE, Float:minRadius = 0.0);

/**
 * <summary>Makes this script's random points repeatable. Without it they differ on every run.</summary>
 * <param name="seed">Any number. The same seed, mesh and calls give the same points on every server.</param>
 * <returns>True.</returns>
 */
native bool:A3D_SetRandomWalkSeed(seed);

/**
 * <summary>Walks straight over the ground, and tells whether anything stops the walker.</summary>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker.</param>
 * <returns>False when the way is clear. True when it is not, with the place where the walker stops in x, y and z.
 * </returns>
 * <remarks>Arriving above or below the end, on another floor, counts as stopped. A ray that starts off the mesh, or
 * cannot be answered at all, is stopped at its start.</remarks>
 */
native bool:A3D_WalkRayCast(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	&Float:x = 0.0, &Float:y = 0.0, &Float:z = 0.0, worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

// Searches

/**
 * <summary>Tells whether the walker can get from one place to another, by any way.</summary>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker.</param>
 * <returns>True when A3D_FindWalk would give A3D_WALK_COMPLETE.</returns>
 */
native bool:A3D_CanWalk(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Finds a way on foot to a goal, or as near to it as the walker can get.</summary>
 * <param name="status">Receives how the search ended.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker.</param>
 * <returns>A route whenever there are points to follow, and otherwise INVALID_ROUTE_ID.</returns>
 * <remarks>Free the route with A3D_DestroyRoute. It is also freed when this script unloads.</remarks>
 */
native Route:A3D_FindWalk(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	&A3D_WALK:status = A3D_WALK_COMPLETE, worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Finds a way that reaches the goal, with the parameters of 3DAndreas.</summary>
 * <param name="type">Must be given as A3D_ROUTE_WALK.</param>
 * <param name="heading">Ignored.</param>
 * <param name="reach">How far each end may be from a path, without a mesh. A mesh looks within 3 m.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker.</param>
 * <returns>A route, to be freed with A3D_DestroyRoute, or INVALID_ROUTE_ID.</returns>
 * <remarks>Without a mesh, the route keeps to the game's paths in world.db, and starts and ends on them.</remarks>
 */
native Route:A3D_FindRoute(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	A3D_ROUTE:type = A3D_ROUTE_FASTEST, Float:heading = -1.0, Float:reach = 300.0,
	worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Measures the way that A3D_FindRoute would find, and keeps no route.</summary>
 * <param name="length">Receives its metres.</param>
 * <param name="time">Receives its seconds at 5 m/s.</param>
 * <param name="type">Must be given as A3D_ROUTE_WALK.</param>
 * <param name="heading">Ignored.</param>
 * <param name="reach">How far each end may be from a path, without a mesh. A mesh looks within 3 m.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker.</param>
 * <returns>True when the goal can be reached.</returns>
 */
native bool:A3D_MeasureRoute(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	&Float:length, &Float:time, A3D_ROUTE:type = A3D_ROUTE_FASTEST, Float:heading = -1.0, Float:reach = 300.0,
	worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Picks the target that is nearest on foot to x, y, z, in one search.</summary>
 * <param name="count">How many targets there are. All three arrays must hold this many.</param>
 * <param name="type">Must be given as A3D_ROUTE_WALK.</param>
 * <param name="heading">Ignored.</param>
 * <param name="reach">Without a mesh, the metres within which each place must find a path. A mesh looks within 3 m.
 * </param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker.</param>
 * <returns>The target's index, or -1 when none can be reached.</returns>
 * <remarks>Without a mesh, only the way along the game's paths counts, not that to them and from them.</remarks>
 */
native A3D_FindNearestByRoute(Float:x, Float:y, Float:z, const Float:targetX[], const Float:targetY[],
	const Float:targetZ[], count = sizeof targetX, A3D_ROUTE:type = A3D_ROUTE_FASTEST, Float:heading = -1.0,
	Float:reach = 300.0, worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Finds the nearest point on the game's pedestrian paths and roads. Height counts twice.</summary>
 * <param name="angle">Receives the path's heading, from 0 to 360: with the traffic on a one-way road.</param>
 * <param name="type">Must be given as A3D_ROUTE_WALK.</param>
 * <param name="reach">Metres to look, above 0.</param>
 * <returns>True with the point in pathX, pathY and pathZ, or false when there is none within reach.</returns>
 * <remarks>This needs a world.db with path graphs, and no mesh. The first call reads that file.</remarks>
 */
native bool:A3D_GetNearestPathPoint(Float:x, Float:y, Float:z, &Float:pathX, &Float:pathY, &Float:pathZ,
	&Float:angle = 0.0, A3D_ROUTE:type = A3D_ROUTE_FASTEST, Float:reach = 100.0);

// Routes

/**
 * <summary>Frees a route, whichever script made it.</summary>
 * <returns>False when there is no such route.</returns>
 */
native bool:A3D_DestroyRoute(Route:routeid);

/**
 * <summary>Tells whether a route exists.</summary>
 * <returns>False for any other number, which is not logged.</returns>
 */
native bool:A3D_IsValidRoute(Route:routeid);

/**
 * <summary>Gives the length of a route, slopes included.</summary>
 * <returns>Metres, or 0.0 when there is no such route.</returns>
 */
native Float:A3D_GetRouteLength(Route:routeid);

/**
 * <summary>Gives the time that a route takes at 5 m/s.</summary>
 * <returns>Seconds, or 0.0 when there is no such route.</returns>
 */
native Float:A3D_GetRouteTime(Route:routeid);

/**
 * <summary>Counts a route's points: its start, each corner and change of slope, and its end.</summary>
 * <returns>At least 1, or 0 when there is no such route.</returns>
 */
native A3D_GetRoutePointCount(Route:routeid);

/**
 * <summary>Reads one point of a route into x, y and z.</summary>
 * <param name="index">From 0.</param>
 * <returns>False when there is no such route or point.</returns>
 */
native bool:A3D_GetRoutePoint(Route:routeid, index, &Float:x, &Float:y, &Float:z);

/**
 * <summary>Copies a route's points into three arrays.</summary>
 * <param name="start">The index of the first point to copy.</param>
 * <param name="size">The most points to copy. All three arrays must hold this many.</param>
 * <returns>How many were copied: 0 when none are left, or there is no such route.</returns>
 */
native A3D_GetRoutePoints(Route:routeid, Float:x[], Float:y[], Float:z[], start = 0, size = sizeof x);

/**
 * <summary>Tells how far along a route a walker at x, y, z has come.</summary>
 * <param name="remaining">Receives the metres left, from the nearest place on the route.</param>
 * <param name="away">Receives the metres to that place: about 1 for a player who stands on it.</param>
 * <param name="next">Receives the index of the point to head for.</param>
 * <param name="turn">Receives A3D_TURN_NONE.</param>
 * <param name="turnDistance">Receives the same as remaining.</param>
 * <returns>False when there is no such route.</returns>
 * <remarks>The route remembers nothing, so any number of walkers can share it.</remarks>
 */
native bool:A3D_GetRouteProgress(Route:routeid, Float:x, Float:y, Float:z, &Float:remaining, &Float:away = 0.0,
	&next = 0, &A3D_TURN:turn = A3D_TURN_NONE, &Float:turnDistance = 0.0);

// Profiles

/**
 * <summary>Describes a walker, for passing to queries.</summary>
 * <param name="radius">Metres to keep from walls and ledges, from 0 to the --max-radius of the bake.</param>
 * <returns>A profile, or A3D_INVALID_PROFILE when the radius is out of range or there is no mesh.</returns>
 * <remarks>It lasts until A3D_DestroyWalkProfile, or until this script unloads.</remarks>
 */
native WalkProfile:A3D_CreateWalkProfile(Float:radius = 0.35);

/**
 * <summary>Frees a profile. Routes found with it stay as they are.</summary>
 * <returns>False when there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_DestroyWalkProfile(WalkProfile:profile);

/**
 * <summary>Tells whether a profile exists. The default one always does.</summary>
 * <returns>False for any other number, which is not logged.</returns>
 */
native bool:A3D_IsValidWalkProfile(WalkProfile:profile);

/**
 * <summary>Changes a walker's radius, from the next query on.</summary>
 * <param name="radius">Metres, from 0 to the --max-radius of the bake.</param>
 * <returns>False when the radius is out of range, there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_SetWalkProfileRadius(WalkProfile:profile, Float:radius);

/**
 * <summary>Gives a walker's radius.</summary>
 * <returns>Metres, or 0.0 when there is no such profile.</returns>
 */
native Float:A3D_GetWalkProfileRadius(WalkProfile:profile);
