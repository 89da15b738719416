// a3dnav: walk points, rays and paths for SA-MP and open.mp. Include it after <a_samp> or <open.mp>.
//
// Coordinates are the game's. A returned Z is the ground under the feet, so add 1.0 before placing a player, actor or
// NPC there. A Z that you pass may be the ground or a pedestrian's position. A call that fails does not change its
// outputs, and a wrong argument is logged with the native's name.

#if defined _INC_A3DNAV
	#endinput
#endif
#define _INC_A3DNAV

// 3DAndreas has natives of these 16 names too, so ours are bound by names of their own. A script may use either name,
// unless it has included 3DAndreas: then the first is that of 3DAndreas, and our routes have the tag WalkRoute.
#define A3D_IsWalkMeshLoaded A3D_HasWalkMesh
#define A3D_GetNearestWalkPoint A3D_FindNearestWalkPoint
#define A3D_GetRandomWalkPoint A3D_FindRandomWalkPoint
#define A3D_WalkRayCast A3D_CastWalkRay
#define A3D_GetNearestPathPoint A3D_GetNearestWalkPathPoint
#define A3D_FindRoute A3D_FindWalkRoute
#define A3D_MeasureRoute A3D_MeasureWalkRoute
#define A3D_FindNearestByRoute A3D_FindNearestByWalkRoute
#define A3D_DestroyRoute A3D_DestroyWalkRoute
#define A3D_IsValidRoute A3D_IsValidWalkRoute
#define A3D_GetRouteLength A3D_GetWalkRouteLength
#define A3D_GetRouteTime A3D_GetWalkRouteTime
#define A3D_GetRoutePointCount A3D_GetWalkRoutePointCount
#define A3D_GetRoutePoint A3D_GetWalkRoutePoint
#define A3D_GetRoutePoints A3D_GetWalkRoutePoints
#define A3D_GetRouteProgress A3D_GetWalkRouteProgress
#if defined _INC_3DANDREAS
	#define Route: WalkRoute:
#else
	#define WalkRoute: Route:
	// Only the include of 3DAndreas has this word. The compiler's first error then says what to do.
	#define A3D_PART_FRONT_BUMPER A3D_WRONG_ORDER = Include_3DAndreas_before_a3dnav
#endif

// Major * 10000 + minor * 100 + patch. The plugin reads the public variable, and warns if its own version differs.
#define A3D_WALK_VERSION 100
public const A3D_WalkIncludeVersion = A3D_WALK_VERSION;
#pragma unused A3D_WalkIncludeVersion
// Tells the plugin that this script can run beside 3DAndreas.
public const A3D_WalkHasOwnNames = 1;
#pragma unused A3D_WalkHasOwnNames

#if !defined _INC_3DANDREAS
	#define INVALID_ROUTE_ID (Route:-1)
#endif
#define A3D_INVALID_ROUTE (WalkRoute:-1)
#define A3D_INVALID_PROFILE (WalkProfile:-1)
#define A3D_INVALID_OBSTACLE (WalkObstacle:-1)
#define A3D_INVALID_VOLUME (WalkVolume:-1)
#define A3D_INVALID_LINK (WalkLink:-1)
#define A3D_INVALID_OBJECT (WalkObject:-1)
#define A3D_INVALID_SEARCH (WalkSearch:-1)
#define A3D_INVALID_FIELD (WalkField:-1)
#define A3D_INVALID_AGENT (WalkAgent:-1)

// The profile of a walker with a radius of 0.35 m. It cannot be changed or destroyed.
#define A3D_DEFAULT_PROFILE (WalkProfile:0)
// The nth link baked into the mesh, counting from 1.
#define A3D_BAKED_LINK(%0) (WalkLink:(1000000000 + (%0)))
// The worldid of an obstacle, volume, link or object that is in every virtual world.
#define A3D_ALL_WORLDS (-1)
// Lifts the limit of A3D_SetWalkProfileBudget or A3D_SetWalkProfileMaxPoints.
#define A3D_NO_LIMIT (0)

// The ids of bodies, which all scripts share. Number your own from A3D_FIRST_USER_BODY on.
#define A3D_NO_BODY (-1)
#define A3D_PLAYER_BODY(%0) (%0)
#define A3D_VEHICLE_BODY(%0) (10000 + (%0))
#define A3D_ACTOR_BODY(%0) (20000 + (%0))
#define A3D_FIRST_USER_BODY (100000)
// The targetid of an agent whose order has none.
#define A3D_NO_TARGET (cellmin)

// The keys of tracked objects, which all scripts share. Those below 0 are yours.
#define A3D_SERVER_OBJECT(%0) (%0)
#define A3D_PLAYER_OBJECT(%0,%1) (65536 * ((%0) + 1) + (%1))
#define A3D_DYNAMIC_OBJECT(%0) (100000000 + _:(%0))
// The parent of an object that a player or a vehicle carries.
#define A3D_CARRIER (99999999)

// A set of areas is written like A3D_AREA_BIT(A3D_AREA_ROAD) | A3D_AREA_BIT(A3D_AREA_GRASS).
#define A3D_AREA_BIT(%0) (1 << _:(%0))
#define A3D_ANY_AREA (0)

// How the search of A3D_FindWalk or A3D_FindWalkAsync ended.
enum A3D_WALK
{
	A3D_WALK_NONE = 0,           // An error, which is logged. A3D_FindWalk then does not change its status.
	A3D_WALK_COMPLETE = 1,       // The route reaches the goal.
	A3D_WALK_PARTIAL = 2,        // The goal is cut off. The route ends at the reachable point nearest to it.
	A3D_WALK_START_OFF_MESH = 3, // No ground near the start, and no route.
	A3D_WALK_GOAL_OFF_MESH = 4,  // No ground near the goal, and no route.
	A3D_WALK_OVER_BUDGET = 5,    // The profile's budget ran out. The route is the best so far.
	A3D_WALK_TRUNCATED = 6       // The path has more points than the profile allows. The route has the first ones.
}

// What A3D_GetWalkFieldStep tells a walker to do.
enum A3D_STEP
{
	A3D_STEP_NONE = 0,   // Nothing: the walker is off the mesh, no target is in range, or no update has ended yet.
	A3D_STEP_WALK = 1,   // Walk straight to the point, and ask again there or on the way.
	A3D_STEP_ARRIVE = 2, // Walk straight to the point, which is where the target stood.
	A3D_STEP_LINK = 3,   // Walk straight to the point, and take the link from there.
	A3D_STEP_BLOCKED = 4 // Walk straight to the point, which is as near as the walker gets. Only with closeIn.
}

// What an agent is doing.
enum A3D_AGENT
{
	A3D_AGENT_NONE = 0,    // There is no such agent.
	A3D_AGENT_IDLE = 1,    // It has no order.
	A3D_AGENT_WALKING = 2, // It is on its way, about to be, or waiting its turn at a door.
	A3D_AGENT_LINK = 3,    // It stands at a link, or is crossing it.
	A3D_AGENT_RESTING = 4, // It stands at its target or stop, or as near as others allow.
	A3D_AGENT_BLOCKED = 5, // It has come as near as it can, and waits for a way to open.
	A3D_AGENT_PAUSED = 6
}

// How a walker gets from one end of a link to the other. The four moves are found by the bake.
enum A3D_LINK
{
	A3D_LINK_NONE = 0,
	A3D_LINK_PLAIN = 1, // Made with A3D_CreateWalkLink, or baked in with navbuild's --links.
	A3D_LINK_CLIMB = 2, // Up onto a ledge.
	A3D_LINK_VAULT = 3, // Over a fence or a wall.
	A3D_LINK_DROP = 4,  // Down from a ledge.
	A3D_LINK_JUMP = 5,  // Across a gap.
	A3D_LINK_DOOR = 6
}

// What has happened to an agent. From A3D_EVENT_NO_WAY to A3D_EVENT_ERROR, its order has failed.
enum A3D_EVENT
{
	A3D_EVENT_NONE = 0,           // Nothing more, for now.
	A3D_EVENT_STEER = 1,          // Call A3D_SteerWalkAgent. Only for an agent that has been steered before.
	A3D_EVENT_ARRIVE = 2,         // It has reached its goal, a stop or its target, or has fled far enough.
	A3D_EVENT_BLOCKED = 3,        // It has come as near as it can, and begins to wait.
	A3D_EVENT_LINK = 4,           // It stands at a link of any kind, and takes it unless it is now paused or moved.
	A3D_EVENT_NO_WAY = 5,         // It was blocked for longer than its patience.
	A3D_EVENT_START_OFF_MESH = 6,
	A3D_EVENT_GOAL_OFF_MESH = 7,
	A3D_EVENT_TARGET_GONE = 8,    // The order's body has been removed, or its field destroyed.
	A3D_EVENT_TARGET_WORLD = 9,   // The order's body is in another virtual world.
	A3D_EVENT_ERROR = 10,         // Its profile has been destroyed or is too wide for the mesh, or the log says why.
	A3D_EVENT_TAKEOFF = 11,       // It leaves the ground for a move, so the animation should begin.
	A3D_EVENT_ENTERED = 12        // It has passed a door. A3D_GetWalkAgentWorld tells where it is now.
}

// What A3D_SteerWalkAgent tells a script to do with its NPC or object.
enum A3D_STEER
{
	A3D_STEER_NONE = 0,  // An error, which is logged.
	A3D_STEER_KEEP = 1,  // Nothing.
	A3D_STEER_WALK = 2,  // Put it at the first point, and move it straight to the second.
	A3D_STEER_STAND = 3, // Stop it, and put it at the first point.
	A3D_STEER_ASTRAY = 4 // Stop it. Something else has moved it, and the agent starts again from there.
}

// The figures that A3D_GetWalkStatistic returns.
enum A3D_STAT
{
	A3D_STAT_TILES = 0,        // The mesh's tiles.
	A3D_STAT_POLYGONS = 1,     // The mesh's polygons.
	A3D_STAT_KILOBYTES = 2,    // The mesh's memory, without its search tables.
	A3D_STAT_QUEUE = 3,        // Background searches and updates of fields that are still pending.
	A3D_STAT_ROUTES = 4,       // Routes held by all scripts. A count that only grows shows a leak.
	A3D_STAT_MICROSECONDS = 5, // The plugin's time on the server's thread since this figure was first read. It wraps.
	A3D_STAT_MEMORY = 6,       // Kilobytes held beside the mesh and its tables, which 3dandreas.navmesh_memory limits.
	A3D_STAT_TABLES = 7,       // Kilobytes of search tables and carved tiles.
	A3D_STAT_UNPREPARED = 8    // Profiles whose search tables are yet to be prepared. Until then, searches may be slower.
}

// The kinds of ground. Numbers 10 to 31 are yours, and are written like A3D_AREA:12.
enum A3D_AREA
{
	A3D_AREA_DEFAULT = 0,
	A3D_AREA_ROAD = 1,
	A3D_AREA_PAVEMENT = 2,
	A3D_AREA_GRASS = 3,
	A3D_AREA_DIRT = 4,
	A3D_AREA_SAND = 5,
	A3D_AREA_ROCK = 6,
	A3D_AREA_STAIRS = 7,
	A3D_AREA_RAILWAY = 8,
	A3D_AREA_WATER = 9,          // Shallow enough to wade.
	A3D_AREA_FIRST_USER = 10,
	A3D_AREA_LAST_USER = 31
}

#if !defined _INC_3DANDREAS

// The route types of 3DAndreas. Only A3D_ROUTE_WALK is supported.
enum A3D_ROUTE
{
	A3D_ROUTE_FASTEST = 0,
	A3D_ROUTE_SHORTEST = 1,
	A3D_ROUTE_ANY_WAY = 2,
	A3D_ROUTE_TRAFFIC = 3,
	A3D_ROUTE_BOAT = 4,
	A3D_ROUTE_WALK = 5
}

// The turns of 3DAndreas, which are for vehicles. A walking route always has A3D_TURN_NONE.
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

#endif

// The ground

/**
 * <summary>Checks whether there is a mesh to walk on.</summary>
 * <returns>False when the file is missing or damaged; the server's log says which.</returns>
 * <remarks>While the mesh is still being read, this native waits for it, as does every native that needs the
 * mesh.</remarks>
 */
native bool:A3D_IsWalkMeshLoaded();

/**
 * <summary>Finds the nearest place where the walker can stand. The floor underfoot wins over a nearer one.</summary>
 * <param name="reach">Metres to search horizontally, above 0. The search goes twice as far up and down. The profile's
 * own reach is not used.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker's profile.</param>
 * <returns>True with the place in walkX, walkY and walkZ, or false when there is none within reach.</returns>
 */
native bool:A3D_GetNearestWalkPoint(Float:x, Float:y, Float:z, &Float:walkX, &Float:walkY, &Float:walkZ,
	Float:reach = 3.0, worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Picks a place that the walker can reach from a centre, uniformly from the ground within a circle.</summary>
 * <param name="radius">The circle's radius in metres, above 0.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker's profile.</param>
 * <param name="minRadius">The least distance from the centre, from 0 to radius.</param>
 * <returns>True with the place in walkX, walkY and walkZ. False when the centre is off the mesh, or no reachable ground
 * is at least minRadius from it.</returns>
 */
native bool:A3D_GetRandomWalkPoint(Float:x, Float:y, Float:z, Float:radius, &Float:walkX, &Float:walkY, &Float:walkZ,
	worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE, Float:minRadius = 0.0);

/**
 * <summary>Makes this script's random points repeatable. Without a seed they differ on every run.</summary>
 * <param name="seed">Any number. The same seed, mesh and calls give the same points on every server.</param>
 * <returns>True.</returns>
 */
native bool:A3D_SetRandomWalkSeed(seed);

/**
 * <summary>Walks straight over the ground, and checks whether anything stops the walker.</summary>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker's profile.</param>
 * <returns>False when the way is clear. True when it is not, with the place where the walker stops in x, y and z.
 * </returns>
 * <remarks>Arriving above or below the end, on another floor, counts as stopped. A ray that starts off the mesh, or
 * fails with an error, is stopped at its start.</remarks>
 */
native bool:A3D_WalkRayCast(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	&Float:x = 0.0, &Float:y = 0.0, &Float:z = 0.0, worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Moves a walker towards a place, sliding along whatever is in the way. No path search is run.</summary>
 * <param name="toX">With toY, the place to move towards. The height follows the ground.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker's profile.</param>
 * <returns>True with the place where it ends up in x, y and z, or false when the start is off the mesh.</returns>
 */
native bool:A3D_SlideWalk(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, &Float:x, &Float:y, &Float:z,
	worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Finds the nearest wall, ledge, obstacle or avoided area on the floor of x, y, z.</summary>
 * <param name="distance">Receives the horizontal distance to the wall, in metres.</param>
 * <param name="wallX">Receives, with wallY and wallZ, the wall's nearest point.</param>
 * <param name="range">Metres to search, above 0.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker's profile. Its radius is not used, so the distance may be less than the
 * radius.</param>
 * <returns>False when there is no wall within range, or the point is off the mesh.</returns>
 */
native bool:A3D_GetNearestWalkWall(Float:x, Float:y, Float:z, &Float:distance,
	&Float:wallX = 0.0, &Float:wallY = 0.0, &Float:wallZ = 0.0, Float:range = 10.0,
	worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Finds the kind of ground at x, y, z, volumes included.</summary>
 * <param name="area">Receives the kind of ground.</param>
 * <param name="worldid">The virtual world.</param>
 * <returns>False when there is no ground within 3 m.</returns>
 */
native bool:A3D_GetWalkArea(Float:x, Float:y, Float:z, &A3D_AREA:area, worldid = 0);

// Searches

/**
 * <summary>Checks whether the walker can get from one place to another, by any way.</summary>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker's profile.</param>
 * <returns>True when A3D_FindWalk would give A3D_WALK_COMPLETE if the profile limited neither nodes nor
 * points.</returns>
 */
native bool:A3D_CanWalk(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Finds a way on foot to a goal, or as near to it as the walker can get.</summary>
 * <param name="status">Receives how the search ended.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker's profile.</param>
 * <returns>A route whenever there are points to follow, and otherwise INVALID_ROUTE_ID.</returns>
 * <remarks>Free the route with A3D_DestroyRoute. It is also freed when this script unloads.</remarks>
 */
native Route:A3D_FindWalk(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	&A3D_WALK:status = A3D_WALK_COMPLETE, worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Finds a way that reaches the goal, with the parameters of 3DAndreas.</summary>
 * <param name="type">Must be given as A3D_ROUTE_WALK.</param>
 * <param name="heading">Ignored.</param>
 * <param name="reach">Without a mesh, the metres that each end may be from the game's paths. With a mesh, the profile's
 * reach is used.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker's profile.</param>
 * <returns>A route, to be freed with A3D_DestroyRoute, or INVALID_ROUTE_ID.</returns>
 * <remarks>Without a mesh, the route keeps to the game's paths in world.db, and starts and ends on them.</remarks>
 */
native Route:A3D_FindRoute(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	A3D_ROUTE:type = A3D_ROUTE_FASTEST, Float:heading = -1.0, Float:reach = 300.0,
	worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Measures the way that A3D_FindRoute would find, and keeps no route.</summary>
 * <param name="length">Receives the route's length in metres.</param>
 * <param name="time">Receives the seconds that the route takes at 5 m/s.</param>
 * <param name="type">Must be given as A3D_ROUTE_WALK.</param>
 * <param name="heading">Ignored.</param>
 * <param name="reach">Without a mesh, the metres that each end may be from the game's paths. With a mesh, the profile's
 * reach is used.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker's profile.</param>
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
 * <param name="reach">Without a mesh, the metres that the start and each target may be from the game's paths. With a
 * mesh, the profile's reach is used.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker's profile.</param>
 * <returns>The target's index, or -1 when none can be reached.</returns>
 * <remarks>Without a mesh, only the distance along the game's paths counts, and not the distance to and from
 * them.</remarks>
 */
native A3D_FindNearestByRoute(Float:x, Float:y, Float:z, const Float:targetX[], const Float:targetY[],
	const Float:targetZ[], count = sizeof targetX, A3D_ROUTE:type = A3D_ROUTE_FASTEST, Float:heading = -1.0,
	Float:reach = 300.0, worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Finds the nearest point on the game's pedestrian paths and roads. Height counts twice.</summary>
 * <param name="angle">Receives the path's heading, from 0 to 360. On a one-way road it is the traffic's
 * direction.</param>
 * <param name="type">Must be given as A3D_ROUTE_WALK.</param>
 * <param name="reach">Metres to search, above 0.</param>
 * <returns>True with the point in pathX, pathY and pathZ, or false when there is none within reach.</returns>
 * <remarks>This native needs a world.db with path graphs, but does not need a mesh. The first call reads that
 * file.</remarks>
 */
native bool:A3D_GetNearestPathPoint(Float:x, Float:y, Float:z, &Float:pathX, &Float:pathY, &Float:pathZ,
	&Float:angle = 0.0, A3D_ROUTE:type = A3D_ROUTE_FASTEST, Float:reach = 100.0);

// Background searches

/**
 * <summary>Does what A3D_FindWalk would do now, on another thread, and gives the result to a public on a later
 * tick.</summary>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker's profile.</param>
 * <param name="callback">The name of a public of this script: Name(Route:routeid, A3D_WALK:status, further
 * values).</param>
 * <param name="format">A letter for each further value, at most 32: i or d for an integer, f for a float, b for a bool,
 * s for a string, and a for an array, which must be followed by i or d for its size. The values are copied now. Strings
 * and arrays may have 1024 cells in all.</param>
 * <returns>The search, or A3D_INVALID_SEARCH when an argument is wrong, the queue is full or
 * 3dandreas.navmesh_memory is used up. There is then no callback.</returns>
 * <remarks>The callback runs once, unless the search is cancelled or this script unloads first. It must free the route
 * with A3D_DestroyRoute. Edits made after this call do not affect the result.</remarks>
 */
native WalkSearch:A3D_FindWalkAsync(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE, const callback[], const format[] = "", {Float, _}:...);

/**
 * <summary>Cancels a search, whichever script asked for it. Its callback never runs.</summary>
 * <returns>False when there is no such search, which includes one whose callback has started.</returns>
 */
native bool:A3D_CancelWalkSearch(WalkSearch:search);

/**
 * <summary>Checks whether a search's callback is still to come.</summary>
 * <returns>True if so. Any other handle gives false, and is not logged as an error.</returns>
 */
native bool:A3D_IsValidWalkSearch(WalkSearch:search);

// Chase fields

/**
 * <summary>Makes a field, which leads any number of walkers to whichever of its targets is nearest on foot.</summary>
 * <param name="range">The longest walk to a target, above 0 and at most 1000. It is measured in metres, multiplied by
 * the profile's area costs and by the costs of links.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walkers' profile. The field keeps a copy.</param>
 * <returns>A field with no targets, or A3D_INVALID_FIELD when a value is out of range, there are 256 fields already,
 * or there is no mesh.</returns>
 * <remarks>It lasts until A3D_DestroyWalkField, or until this script unloads.</remarks>
 */
native WalkField:A3D_CreateWalkField(Float:range = 100.0, worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Frees a field, whichever script made it. The callbacks of its updates never run.</summary>
 * <returns>False when there is no such field.</returns>
 */
native bool:A3D_DestroyWalkField(WalkField:field);

/**
 * <summary>Checks whether a field exists.</summary>
 * <returns>True if so. Any other handle gives false, and is not logged as an error.</returns>
 */
native bool:A3D_IsValidWalkField(WalkField:field);

/**
 * <summary>Adds a target to a field, or moves one. The change takes effect with the next A3D_UpdateWalkField.</summary>
 * <param name="targetid">Any number of your own, such as a playerid.</param>
 * <returns>False when there is no such field, the place is not finite, or the field has 1024 other targets.</returns>
 */
native bool:A3D_SetWalkFieldTarget(WalkField:field, targetid, Float:x, Float:y, Float:z);

/**
 * <summary>Removes a target from a field. The change takes effect with the next A3D_UpdateWalkField.</summary>
 * <returns>False when there is no such field. False also when the field has no such target, which is not
 * logged.</returns>
 */
native bool:A3D_RemoveWalkFieldTarget(WalkField:field, targetid);

/**
 * <summary>Searches from a field's targets on another thread, with the obstacles, volumes and links as they are now.
 * Steps come from the previous result until the new one is ready.</summary>
 * <param name="callback">Empty, or the name of a public of this script to run once the new result is in use:
 * Name(WalkField:field, further values).</param>
 * <param name="format">As for A3D_FindWalkAsync.</param>
 * <returns>False when an argument is wrong, the queue is full or 3dandreas.navmesh_memory is used up. There is then no
 * callback.</returns>
 * <remarks>Updates do not pile up: all the requests made while an update is running are merged into one further
 * update.</remarks>
 */
native bool:A3D_UpdateWalkField(WalkField:field, const callback[] = "", const format[] = "", {Float, _}:...);

/**
 * <summary>Gives a walker at x, y, z its next step towards the target that is nearest on foot. No path search is
 * run.</summary>
 * <param name="stepX">Receives, with stepY and stepZ, a point that the walker can reach in a straight walk.</param>
 * <param name="targetid">Receives the id of the target.</param>
 * <param name="distance">Receives the approximate length of the whole walk, measured like the field's range.</param>
 * <param name="link">Receives the link of an A3D_STEP_LINK, and otherwise A3D_INVALID_LINK.</param>
 * <param name="exitX">Receives, with exitY and exitZ, the far end of the link of an A3D_STEP_LINK. Any other step does
 * not change them.</param>
 * <param name="stride">The longest step in metres, at least 0.05.</param>
 * <param name="closeIn">Whether a walker that is cut off from every target heads for the one that is nearest in a
 * straight line. Such a step takes a path search.</param>
 * <returns>What to do. A3D_STEP_NONE, which is 0, does not change the outputs.</returns>
 * <remarks>A step ends at the next corner or change of slope, so it may be short. To look further ahead, ask again from
 * its point. A step uses the targets and obstacles as they were at the last update.</remarks>
 */
native A3D_STEP:A3D_GetWalkFieldStep(WalkField:field, Float:x, Float:y, Float:z,
	&Float:stepX, &Float:stepY, &Float:stepZ, &targetid = 0, &Float:distance = 0.0,
	&WalkLink:link = A3D_INVALID_LINK, &Float:exitX = 0.0, &Float:exitY = 0.0, &Float:exitZ = 0.0,
	Float:stride = 10.0, bool:closeIn = false);

// Agents

/**
 * <summary>Adds an idle walker to the crowd, which all scripts share and another thread moves.</summary>
 * <param name="bodyid">What the agent stands for, such as A3D_ACTOR_BODY(actorid). Orders and events name it so, and it
 * takes the place of any body with that id.</param>
 * <returns>The agent, or A3D_INVALID_AGENT. That id must have no agent yet.</returns>
 * <remarks>This script must call A3D_GetNextWalkEvent from a timer.</remarks>
 */
native WalkAgent:A3D_CreateWalkAgent(bodyid, Float:x, Float:y, Float:z, worldid = 0);

/**
 * <summary>Removes an agent, with no event.</summary>
 * <returns>False when there is no such agent.</returns>
 */
native bool:A3D_DestroyWalkAgent(WalkAgent:agent);

/**
 * <summary>Checks whether an agent exists.</summary>
 * <returns>True if so. Any other handle gives false, and is not logged as an error.</returns>
 */
native bool:A3D_IsValidWalkAgent(WalkAgent:agent);

/**
 * <summary>Sets all of an agent's settings. It keeps its order. A new agent has the defaults.</summary>
 * <param name="speed">Metres a second, from 0.1 to 1000.</param>
 * <param name="profile">The agent follows later changes to it. Destroying it fails the order.</param>
 * <param name="patience">Milliseconds to stand blocked before the order fails. Below 0, for ever.</param>
 * <param name="priority">Of two agents that meet, the one with the lower priority yields.</param>
 * <param name="avoids">False keeps the agent on its path, and others treat it as a body.</param>
 * <param name="holdsGround">Whether the agent stays where it stands when others need the room.</param>
 * <returns>False when an argument is wrong.</returns>
 */
native bool:A3D_ConfigureWalkAgent(WalkAgent:agent, Float:speed = 1.55, WalkProfile:profile = A3D_DEFAULT_PROFILE,
	patience = -1, priority = 0, bool:avoids = true, bool:holdsGround = false);

/**
 * <summary>Puts an agent on the ground near a place. It keeps its order, and finds a new way.</summary>
 * <returns>False when an argument is wrong.</returns>
 */
native bool:A3D_SetWalkAgentPos(WalkAgent:agent, Float:x, Float:y, Float:z, worldid = 0);

/**
 * <summary>Gives the ground under an agent at this moment.</summary>
 * <param name="heading">Receives the direction in which it last walked, as a facing angle.</param>
 * <returns>False when there is no such agent.</returns>
 */
native bool:A3D_GetWalkAgentPos(WalkAgent:agent, &Float:x, &Float:y, &Float:z, &Float:heading = 0.0);

/**
 * <summary>Gives the virtual world that an agent is in, which a door may have changed.</summary>
 * <param name="interiorid">Receives the interior that its last door led to, or 0.</param>
 * <returns>False when there is no such agent.</returns>
 */
native bool:A3D_GetWalkAgentWorld(WalkAgent:agent, &worldid, &interiorid = 0);

/**
 * <summary>Tells what an agent is doing.</summary>
 * <param name="targetid">Receives the order's body, the target in its field, or the index of its patrol's stop.
 * Otherwise A3D_NO_TARGET.</param>
 * <param name="obstacle">Receives the obstacle that blocks it, or A3D_INVALID_OBSTACLE.</param>
 * <param name="bodyid">Receives the body that blocks it, or A3D_NO_BODY.</param>
 * <returns>The state. A3D_AGENT_NONE, which is 0, when there is no such agent.</returns>
 */
native A3D_AGENT:A3D_GetWalkAgentState(WalkAgent:agent, &targetid = 0, &WalkObstacle:obstacle = A3D_INVALID_OBSTACLE,
	&bodyid = 0);

/**
 * <summary>Sends an agent to a place. Like every order, it replaces the last one and that order's events.</summary>
 * <returns>False, with any earlier order left alone, when an argument is wrong.</returns>
 */
native bool:A3D_WalkAgentTo(WalkAgent:agent, Float:x, Float:y, Float:z);

/**
 * <summary>Makes an agent chase a body or another agent. The chasers of one target surround it.</summary>
 * <param name="range">How far short of the target it stops, in metres on foot.</param>
 * <returns>As A3D_WalkAgentTo does.</returns>
 */
native bool:A3D_WalkAgentAfterBody(WalkAgent:agent, bodyid, Float:range = 1.5);

/**
 * <summary>Makes an agent chase whichever target of a field is nearest on foot, or close in on one that it cannot
 * reach. It waits for the field's first update.</summary>
 * <param name="range">How far short of the target it stops, in metres on foot.</param>
 * <returns>As A3D_WalkAgentTo does.</returns>
 */
native bool:A3D_WalkAgentByField(WalkAgent:agent, WalkField:field, Float:range = 1.5);

/**
 * <summary>Makes an agent keep a place beside a body or another agent, at its pace.</summary>
 * <param name="right">With ahead, metres from the leader as it last moved: at most 100 either way.</param>
 * <returns>As A3D_WalkAgentTo does.</returns>
 */
native bool:A3D_WalkAgentBesideBody(WalkAgent:agent, bodyid, Float:right, Float:ahead);

/**
 * <summary>Makes an agent stroll between random places within a radius.</summary>
 * <param name="rest">The longest wait at each place, in milliseconds. The shortest is half as long.</param>
 * <param name="areas">The areas that the places may lie on, each as A3D_AREA_BIT.</param>
 * <returns>As A3D_WalkAgentTo does.</returns>
 */
native bool:A3D_WalkAgentAround(WalkAgent:agent, Float:x, Float:y, Float:z, Float:radius, rest = 4000,
	areas = A3D_ANY_AREA);

/**
 * <summary>Makes an agent visit some stops in turn, again and again.</summary>
 * <param name="rest">The wait at each stop, in milliseconds.</param>
 * <param name="stops">How many there are, from 2 to 1024.</param>
 * <returns>As A3D_WalkAgentTo does.</returns>
 */
native bool:A3D_WalkAgentAlong(WalkAgent:agent, const Float:x[], const Float:y[], const Float:z[], rest = 0,
	stops = sizeof x);

/**
 * <summary>Makes an agent keep away from a place.</summary>
 * <param name="distance">The straight distance at which it feels safe, from 1 to 500 metres.</param>
 * <returns>As A3D_WalkAgentTo does.</returns>
 */
native bool:A3D_WalkAgentFrom(WalkAgent:agent, Float:x, Float:y, Float:z, Float:distance = 30.0);

/**
 * <summary>Makes an agent keep away from a body or another agent.</summary>
 * <param name="distance">The straight distance at which it feels safe, from 1 to 500 metres.</param>
 * <returns>As A3D_WalkAgentTo does.</returns>
 */
native bool:A3D_WalkAgentFromBody(WalkAgent:agent, bodyid, Float:distance = 30.0);

/**
 * <summary>Stops an agent and ends its order, with no event. One that is crossing a link is put at the far
 * end.</summary>
 * <returns>False when there is no such agent.</returns>
 */
native bool:A3D_StopWalkAgent(WalkAgent:agent);

/**
 * <summary>Stops an agent and keeps its order, or lets it go on. A paused agent makes way for nobody.</summary>
 * <returns>False when there is no such agent. An agent with no order is left as it is.</returns>
 */
native bool:A3D_PauseWalkAgent(WalkAgent:agent, bool:paused = true);

/**
 * <summary>Fetches the next event of this script's agents. Call it until there is none, about every 20 ms.</summary>
 * <param name="bodyid">Receives the id that the agent was created with.</param>
 * <param name="link">Receives the link of an A3D_EVENT_TAKEOFF, or of an A3D_EVENT_LINK with its far end in exitX,
 * exitY and exitZ.</param>
 * <param name="ofPlayers">True fetches the events of the agents whose ids are an A3D_PLAYER_BODY, as a3dnav_npc.inc
 * does, and false those of all others. So a script can have both.</param>
 * <param name="time">Receives the milliseconds that the move of an A3D_EVENT_TAKEOFF will take.</param>
 * <returns>The event. A3D_EVENT_NONE, which is 0, does not change the outputs.</returns>
 * <remarks>An agent keeps its last 16 events, and waits at a link until that event has been fetched.</remarks>
 */
native A3D_EVENT:A3D_GetNextWalkEvent(&WalkAgent:agent, &bodyid = 0, &WalkLink:link = A3D_INVALID_LINK,
	&Float:exitX = 0.0, &Float:exitY = 0.0, &Float:exitZ = 0.0, bool:ofPlayers = false, &time = 0);

/**
 * <summary>Tells how to keep an NPC or an object, which moves in straight lines, with its agent.</summary>
 * <param name="x">With y and z, the ground under the NPC now. A pedestrian's position will not do.</param>
 * <param name="fromX">Receives, with fromY and fromZ, the first point. It is x, y, z if no placing is needed.</param>
 * <param name="toX">Receives, with toY and toZ, the second point of an A3D_STEER_WALK.</param>
 * <param name="speed">Receives the metres a second of an A3D_STEER_WALK.</param>
 * <param name="hasStopped">Whether the last move has ended. Pass true from the callback that says so, or the next
 * move comes up to 75 ms late.</param>
 * <returns>What to do. The plugin takes it as done.</returns>
 * <remarks>Call it once to begin, then at each A3D_EVENT_STEER, and whenever the NPC may have been
 * disturbed.</remarks>
 */
native A3D_STEER:A3D_SteerWalkAgent(WalkAgent:agent, Float:x, Float:y, Float:z, worldid,
	&Float:fromX, &Float:fromY, &Float:fromZ, &Float:toX, &Float:toY, &Float:toZ, &Float:speed,
	bool:hasStopped = false);

/**
 * <summary>Adds or moves a round body, such as a player. Agents avoid it, and no path sees it.</summary>
 * <param name="z">From the ground to 1.9 m above it.</param>
 * <param name="radius">From 0 to 50 metres.</param>
 * <returns>False when an argument is wrong.</returns>
 * <remarks>Its velocity is measured from call to call, so report a moving body five to ten times a second.</remarks>
 */
native bool:A3D_SetWalkBodyDisc(bodyid, Float:x, Float:y, Float:z, Float:radius = 0.35, worldid = 0);

/**
 * <summary>The same for a vehicle. Agents dodge it while it moves, and plan round it once it stands.</summary>
 * <param name="sizeX">With sizeY, its width and length, from 0.01 to 100 metres.</param>
 * <returns>False when an argument is wrong.</returns>
 */
native bool:A3D_SetWalkBodyBox(bodyid, Float:x, Float:y, Float:z, Float:sizeX, Float:sizeY, Float:heading = 0.0,
	worldid = 0);

/**
 * <summary>Removes a body, once every script that has set it has done so or unloaded.</summary>
 * <returns>False when this script has not set it, which is not logged.</returns>
 */
native bool:A3D_RemoveWalkBody(bodyid);

/**
 * <summary>Makes the crowd follow this script's clock instead of real time, until the script unloads. It is for tests
 * that run faster or slower than life.</summary>
 * <param name="milliseconds">The crowd advances by as much as this has since the last call. It may wrap round.</param>
 * <returns>Whether the crowd has caught up. Repeat the call until it has, and the walks do not depend on the
 * machine.</returns>
 */
native bool:A3D_SetWalkClock(milliseconds);

// Routes

/**
 * <summary>Frees a route, whichever script made it.</summary>
 * <returns>False when there is no such route.</returns>
 */
native bool:A3D_DestroyRoute(Route:routeid);

/**
 * <summary>Checks whether a route exists.</summary>
 * <returns>True if so. Any other handle gives false, and is not logged as an error.</returns>
 */
native bool:A3D_IsValidRoute(Route:routeid);

/**
 * <summary>Returns the length of a route, slopes included.</summary>
 * <returns>Metres, or 0.0 when there is no such route.</returns>
 */
native Float:A3D_GetRouteLength(Route:routeid);

/**
 * <summary>Returns the time that a route takes at 5 m/s.</summary>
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
 * <summary>Finds the place that lies a given distance along a route.</summary>
 * <param name="distance">Metres from the route's start, counted as A3D_GetRouteLength counts them. Less than 0 gives
 * the start, and more than its length the end.</param>
 * <param name="next">Receives the index of the point to head for from there.</param>
 * <returns>True with the place in x, y and z. False when there is no such route, or the distance is not
 * finite.</returns>
 * <remarks>On a link, the place lies on the straight line between its ends.</remarks>
 */
native bool:A3D_GetRoutePointAtDistance(Route:routeid, Float:distance, &Float:x, &Float:y, &Float:z, &next = 0);

/**
 * <summary>Measures how far along a route a walker at x, y, z has come.</summary>
 * <param name="remaining">Receives the metres left, from the nearest place on the route.</param>
 * <param name="away">Receives the metres to the nearest place on the route: about 1 for a player who stands
 * there.</param>
 * <param name="next">Receives the index of the point to head for.</param>
 * <param name="turn">Receives A3D_TURN_NONE.</param>
 * <param name="turnDistance">Receives the same as remaining.</param>
 * <returns>False when there is no such route.</returns>
 * <remarks>The route stores no progress, so any number of walkers can share it.</remarks>
 */
native bool:A3D_GetRouteProgress(Route:routeid, Float:x, Float:y, Float:z, &Float:remaining, &Float:away = 0.0,
	&next = 0, &A3D_TURN:turn = A3D_TURN_NONE, &Float:turnDistance = 0.0);

/**
 * <summary>Counts the links that a route takes.</summary>
 * <returns>How many, or 0 when there is no such route.</returns>
 */
native A3D_GetRouteLinkCount(Route:routeid);

/**
 * <summary>Returns one of the links that a route takes.</summary>
 * <param name="nth">From 0, in the order of the walk.</param>
 * <param name="index">Receives the index of the point where the link starts. The link ends at the next point.</param>
 * <returns>The link, which may have been destroyed since, or A3D_INVALID_LINK when there is no such route or
 * link.</returns>
 */
native WalkLink:A3D_GetRouteLink(Route:routeid, nth, &index = 0);

/**
 * <summary>Checks whether the leg from one point of a route to the next is a link.</summary>
 * <param name="index">The first point of the leg, from 0.</param>
 * <returns>The link. A3D_INVALID_LINK when that leg is walked, and when there is no such route or point.</returns>
 */
native WalkLink:A3D_GetRouteLinkAtPoint(Route:routeid, index);

/**
 * <summary>Checks whether a route can still be followed, in the virtual world and with the profile that its search
 * had.</summary>
 * <param name="start">The index of the point to check from. For a walker on the way, that is the point which it passed
 * last.</param>
 * <returns>False when an obstacle or an avoided area is in the way, or a link is off or gone. Also when there is no
 * such route or point, or no mesh.</returns>
 * <remarks>No path search is run. With a start of 0, an obstacle that contains the route's first point is ignored until
 * the route has left it.</remarks>
 */
native bool:A3D_IsRouteWalkable(Route:routeid, start = 0);

// Profiles

/**
 * <summary>Creates a profile, which describes a walker to queries.</summary>
 * <param name="radius">Metres to keep from walls and ledges, from 0 to the --max-radius of the bake.</param>
 * <returns>A profile, or A3D_INVALID_PROFILE when the radius is out of range or there is no mesh.</returns>
 * <remarks>It lasts until A3D_DestroyWalkProfile, or until this script unloads.</remarks>
 */
native WalkProfile:A3D_CreateWalkProfile(Float:radius = 0.35);

/**
 * <summary>Frees a profile. Routes and searches that were made with it keep a copy.</summary>
 * <returns>False when there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_DestroyWalkProfile(WalkProfile:profile);

/**
 * <summary>Checks whether a profile exists. The default one always does.</summary>
 * <returns>True if so. Any other handle gives false, and is not logged as an error.</returns>
 */
native bool:A3D_IsValidWalkProfile(WalkProfile:profile);

/**
 * <summary>Changes a walker's radius, from the next query on.</summary>
 * <param name="radius">Metres, from 0 to the --max-radius of the bake.</param>
 * <returns>False when the radius is out of range, there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_SetWalkProfileRadius(WalkProfile:profile, Float:radius);

/**
 * <summary>Returns a walker's radius.</summary>
 * <returns>Metres, or 0.0 when there is no such profile.</returns>
 */
native Float:A3D_GetWalkProfileRadius(WalkProfile:profile);

/**
 * <summary>Sets what a metre of an area costs the walker, who takes the cheapest way.</summary>
 * <param name="cost">Finite and above 0. Every area costs 1.0 by default.</param>
 * <returns>False when the area or cost is out of range, there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_SetWalkProfileAreaCost(WalkProfile:profile, A3D_AREA:area, Float:cost);

/**
 * <summary>Returns what a metre of an area costs the walker.</summary>
 * <returns>The cost, or 0.0 when there is no such profile or area.</returns>
 */
native Float:A3D_GetWalkProfileAreaCost(WalkProfile:profile, A3D_AREA:area);

/**
 * <summary>Keeps the walker's centre off an area in every kind of query, or allows the area again.</summary>
 * <returns>False when the area is out of range, there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_SetWalkProfileAreaAvoided(WalkProfile:profile, A3D_AREA:area, bool:avoided);

/**
 * <summary>Checks whether the walker keeps off an area. By default it avoids none.</summary>
 * <returns>False also when there is no such profile or area.</returns>
 */
native bool:A3D_IsWalkProfileAreaAvoided(WalkProfile:profile, A3D_AREA:area);

/**
 * <summary>Sets whether the walker takes links. By default it does.</summary>
 * <returns>False when there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_SetWalkProfileLinks(WalkProfile:profile, bool:enabled);

/**
 * <summary>Checks whether the walker takes links.</summary>
 * <returns>False also when there is no such profile.</returns>
 */
native bool:A3D_GetWalkProfileLinks(WalkProfile:profile);

/**
 * <summary>Sets whether the walker's routes are straightened. By default they are.</summary>
 * <returns>False when there is no such profile, or it is the default one.</returns>
 * <remarks>A route that is not straightened runs through the midpoints of the mesh edges that it crosses. It does not
 * keep the walker's radius from walls, or follow the ground.</remarks>
 */
native bool:A3D_SetWalkProfileSimplify(WalkProfile:profile, bool:enabled);

/**
 * <summary>Checks whether the walker's routes are straightened.</summary>
 * <returns>False also when there is no such profile.</returns>
 */
native bool:A3D_GetWalkProfileSimplify(WalkProfile:profile);

/**
 * <summary>Sets how far a given point may be moved to find a place to stand.</summary>
 * <param name="reach">Metres horizontally, finite and 0 or more; 3.0 by default. Twice that is allowed up and
 * down.</param>
 * <returns>False when the reach is out of range, there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_SetWalkProfileReach(WalkProfile:profile, Float:reach);

/**
 * <summary>Returns how far a query may move a point horizontally to find a place to stand.</summary>
 * <returns>Metres, or 0.0 when there is no such profile.</returns>
 */
native Float:A3D_GetWalkProfileReach(WalkProfile:profile);

/**
 * <summary>Bounds the work of a search, which ends with A3D_WALK_OVER_BUDGET when it needs more.</summary>
 * <param name="nodes">The most nodes to expand, or A3D_NO_LIMIT, which is the default.</param>
 * <returns>False when nodes is negative, there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_SetWalkProfileBudget(WalkProfile:profile, nodes);

/**
 * <summary>Returns the most nodes that a search may expand.</summary>
 * <returns>The number, or A3D_NO_LIMIT when there is no limit or no such profile.</returns>
 */
native A3D_GetWalkProfileBudget(WalkProfile:profile);

/**
 * <summary>Bounds the points of a route. One that has more is cut short, with A3D_WALK_TRUNCATED.</summary>
 * <param name="points">The most points, or A3D_NO_LIMIT, which is the default.</param>
 * <returns>False when points is negative, there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_SetWalkProfileMaxPoints(WalkProfile:profile, points);

/**
 * <summary>Returns the most points that a route may have.</summary>
 * <returns>The number, or A3D_NO_LIMIT when there is no limit or no such profile.</returns>
 */
native A3D_GetWalkProfileMaxPoints(WalkProfile:profile);

// Obstacles

/**
 * <summary>Blocks a box centred on x, y, z, on every floor where it would touch a walker.</summary>
 * <param name="z">The height of its middle.</param>
 * <param name="sizeX">Its whole length along X before it is turned, above 0 and at most 500 m. Likewise sizeY.</param>
 * <param name="sizeZ">Its whole height, above 0.</param>
 * <param name="heading">Degrees, anticlockwise.</param>
 * <param name="worldid">The virtual world that it is in.</param>
 * <returns>The obstacle, or A3D_INVALID_OBSTACLE when a value is out of range, a limit is reached, or there is no
 * mesh.</returns>
 * <remarks>A walker who is caught inside can walk out. The obstacle lasts until A3D_DestroyWalkObstacle, or until this
 * script unloads.</remarks>
 */
native WalkObstacle:A3D_CreateWalkObstacleBox(Float:x, Float:y, Float:z,
	Float:sizeX, Float:sizeY, Float:sizeZ, Float:heading = 0.0, worldid = A3D_ALL_WORLDS);

/**
 * <summary>Blocks an upright cylinder centred on x, y, z, on every floor where it would touch a walker.</summary>
 * <param name="z">The height of its middle.</param>
 * <param name="radius">Above 0 and at most 250 m.</param>
 * <param name="height">Its whole height, above 0.</param>
 * <param name="worldid">The virtual world that it is in.</param>
 * <returns>The obstacle, or A3D_INVALID_OBSTACLE when a value is out of range, a limit is reached, or there is no
 * mesh.</returns>
 * <remarks>A walker who is caught inside can walk out. The obstacle lasts until A3D_DestroyWalkObstacle, or until this
 * script unloads.</remarks>
 */
native WalkObstacle:A3D_CreateWalkObstacleCylinder(Float:x, Float:y, Float:z,
	Float:radius, Float:height, worldid = A3D_ALL_WORLDS);

/**
 * <summary>Moves the middle of an obstacle, which keeps its size and heading.</summary>
 * <returns>False when there is no such obstacle, or the place is out of range or has too many obstacles and volumes.
 * Nothing then moves.</returns>
 */
native bool:A3D_MoveWalkObstacle(WalkObstacle:obstacle, Float:x, Float:y, Float:z);

/**
 * <summary>Sets the heading of a box. A cylinder stays as it is.</summary>
 * <param name="heading">Degrees, anticlockwise.</param>
 * <returns>False when there is no such obstacle, the heading is not finite, or the box would reach a place that has too
 * many obstacles and volumes.</returns>
 */
native bool:A3D_TurnWalkObstacle(WalkObstacle:obstacle, Float:heading);

/**
 * <summary>Switches an obstacle off, as if it were not there, or on again.</summary>
 * <returns>False when there is no such obstacle.</returns>
 */
native bool:A3D_SetWalkObstacleEnabled(WalkObstacle:obstacle, bool:enabled);

/**
 * <summary>Checks whether an obstacle is switched on, as a new one is.</summary>
 * <returns>False also when there is no such obstacle.</returns>
 */
native bool:A3D_IsWalkObstacleEnabled(WalkObstacle:obstacle);

/**
 * <summary>Removes an obstacle, whichever script made it.</summary>
 * <returns>False when there is no such obstacle.</returns>
 */
native bool:A3D_DestroyWalkObstacle(WalkObstacle:obstacle);

/**
 * <summary>Checks whether an obstacle exists, on or off.</summary>
 * <returns>True if so. Any other handle gives false, and is not logged as an error.</returns>
 */
native bool:A3D_IsValidWalkObstacle(WalkObstacle:obstacle);

// Volumes

/**
 * <summary>Sets the area of the ground in a box centred on x, y, z. Where volumes overlap, the newest
 * applies.</summary>
 * <param name="z">The height of its middle.</param>
 * <param name="sizeX">Its whole length along X before it is turned, above 0 and at most 500 m. Likewise sizeY.</param>
 * <param name="sizeZ">Its whole height, above 0.</param>
 * <param name="heading">Degrees, anticlockwise.</param>
 * <param name="worldid">The virtual world that it is in.</param>
 * <returns>The volume, or A3D_INVALID_VOLUME when a value is out of range, a limit is reached, or there is no
 * mesh.</returns>
 * <remarks>The volume marks the floors inside it, and those where it would touch a walker. It lasts until
 * A3D_DestroyWalkVolume, or until this script unloads.</remarks>
 */
native WalkVolume:A3D_CreateWalkVolumeBox(A3D_AREA:area, Float:x, Float:y, Float:z,
	Float:sizeX, Float:sizeY, Float:sizeZ, Float:heading = 0.0, worldid = A3D_ALL_WORLDS);

/**
 * <summary>Sets the area of the ground in an upright cylinder centred on x, y, z. Where volumes overlap, the newest
 * applies.</summary>
 * <param name="z">The height of its middle.</param>
 * <param name="radius">Above 0 and at most 250 m.</param>
 * <param name="height">Its whole height, above 0.</param>
 * <param name="worldid">The virtual world that it is in.</param>
 * <returns>The volume, or A3D_INVALID_VOLUME when a value is out of range, a limit is reached, or there is no
 * mesh.</returns>
 * <remarks>The volume marks the floors inside it, and those where it would touch a walker. It lasts until
 * A3D_DestroyWalkVolume, or until this script unloads.</remarks>
 */
native WalkVolume:A3D_CreateWalkVolumeCylinder(A3D_AREA:area, Float:x, Float:y, Float:z,
	Float:radius, Float:height, worldid = A3D_ALL_WORLDS);

/**
 * <summary>Moves the middle of a volume, which keeps its size and heading.</summary>
 * <returns>False when there is no such volume, or the place is out of range or has too many obstacles and volumes.
 * Nothing then moves.</returns>
 */
native bool:A3D_MoveWalkVolume(WalkVolume:volume, Float:x, Float:y, Float:z);

/**
 * <summary>Sets the heading of a box. A cylinder stays as it is.</summary>
 * <param name="heading">Degrees, anticlockwise.</param>
 * <returns>False when there is no such volume, the heading is not finite, or the box would reach a place that has too
 * many obstacles and volumes.</returns>
 */
native bool:A3D_TurnWalkVolume(WalkVolume:volume, Float:heading);

/**
 * <summary>Switches a volume off, as if it were not there, or on again.</summary>
 * <returns>False when there is no such volume.</returns>
 */
native bool:A3D_SetWalkVolumeEnabled(WalkVolume:volume, bool:enabled);

/**
 * <summary>Checks whether a volume is switched on, as a new one is.</summary>
 * <returns>False also when there is no such volume.</returns>
 */
native bool:A3D_IsWalkVolumeEnabled(WalkVolume:volume);

/**
 * <summary>Removes a volume, whichever script made it.</summary>
 * <returns>False when there is no such volume.</returns>
 */
native bool:A3D_DestroyWalkVolume(WalkVolume:volume);

/**
 * <summary>Checks whether a volume exists, on or off.</summary>
 * <returns>True if so. Any other handle gives false, and is not logged as an error.</returns>
 */
native bool:A3D_IsValidWalkVolume(WalkVolume:volume);

// Links

/**
 * <summary>Joins two places on the ground, however far apart: a ladder, a lift, a ferry.</summary>
 * <param name="oneWay">Whether it leads only from the first place to the second.</param>
 * <param name="cost">What each metre of its straight line costs: finite and above 0.</param>
 * <param name="worldid">The virtual world that it is in.</param>
 * <returns>The link, or A3D_INVALID_LINK. The log then says why, and names an end that has no ground within 3
 * m.</returns>
 * <remarks>The link is disabled while its straight line passes through an obstacle. It lasts until A3D_DestroyWalkLink,
 * or until this script unloads.</remarks>
 */
native WalkLink:A3D_CreateWalkLink(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	bool:oneWay = false, Float:cost = 1.0, worldid = A3D_ALL_WORLDS);

/**
 * <summary>Reads the ends of a link as they were given. A route's points may differ: they are where a walker can stand
 * to take the link.</summary>
 * <returns>False when there is no such link.</returns>
 */
native bool:A3D_GetWalkLinkEnds(WalkLink:link, &Float:fromX, &Float:fromY, &Float:fromZ,
	&Float:toX, &Float:toY, &Float:toZ);

/**
 * <summary>Tells the kind of a link that a route or an event has named.</summary>
 * <returns>A3D_LINK_NONE when there is no such link.</returns>
 * <remarks>All moves of one kind share one id, which no other native of links accepts.</remarks>
 */
native A3D_LINK:A3D_GetWalkLinkKind(WalkLink:link);

// Moves and doors

/**
 * <summary>Sets how high the walker climbs, how deep it drops and how far it jumps. By default all are 0.</summary>
 * <param name="climb">Metres. The highest ledge or fence that it gets onto or over.</param>
 * <param name="drop">Metres. The deepest fall.</param>
 * <param name="jump">Metres. The widest gap, from edge to edge.</param>
 * <returns>False when there is no such profile, it is the default one, or a limit is below 0 or above that of
 * A3D_GetWalkMeshMoves.</returns>
 */
native bool:A3D_SetWalkProfileMoves(WalkProfile:profile, Float:climb, Float:drop, Float:jump);

/**
 * <summary>Reads what A3D_SetWalkProfileMoves has set.</summary>
 * <returns>False when there is no such profile.</returns>
 */
native bool:A3D_GetWalkProfileMoves(WalkProfile:profile, &Float:climb, &Float:drop, &Float:jump);

/**
 * <summary>Reads the limits that the mesh was baked with. All are 0 for a mesh that has no moves.</summary>
 * <returns>False when no mesh is loaded.</returns>
 */
native bool:A3D_GetWalkMeshMoves(&Float:climb, &Float:drop, &Float:jump);

/**
 * <summary>Sets how many metres of walking a kind of move costs beyond its length. By default that is 4 for a climb or
 * a vault, 2 for a jump and 1 for a drop.</summary>
 * <param name="metres">From 0 to 10000.</param>
 * <returns>False when there is no such profile, it is the default one, or the kind or the cost is wrong.</returns>
 */
native bool:A3D_SetWalkProfileMoveCost(WalkProfile:profile, A3D_LINK:kind, Float:metres);

/**
 * <summary>Reads what A3D_SetWalkProfileMoveCost has set.</summary>
 * <returns>The metres, or 0 when there is no such profile or the kind is no move.</returns>
 */
native Float:A3D_GetWalkProfileMoveCost(WalkProfile:profile, A3D_LINK:kind);

/**
 * <summary>Sets whether the walker takes doors, the game's own included. By default it does not.</summary>
 * <returns>False when there is no such profile, or it is the default one.</returns>
 * <remarks>An agent that follows a body takes the doors of A3D_CreateWalkDoor whatever its profile says.</remarks>
 */
native bool:A3D_SetWalkProfileDoors(WalkProfile:profile, bool:enabled);

/**
 * <summary>Checks whether the walker takes doors.</summary>
 * <returns>False also when there is no such profile.</returns>
 */
native bool:A3D_GetWalkProfileDoors(WalkProfile:profile);

/**
 * <summary>Joins a place outside to a place in an interior, which may have a virtual world of its own.</summary>
 * <param name="toWorld">The virtual world inside. With A3D_ALL_WORLDS, a walker stays in its own.</param>
 * <param name="toInterior">The interior inside.</param>
 * <param name="worldid">The virtual world outside.</param>
 * <param name="interiorid">The interior outside.</param>
 * <param name="oneWay">Whether it only leads in.</param>
 * <returns>The door, which the natives of links accept, or A3D_INVALID_LINK. The log then says why.</returns>
 * <remarks>Many doors may share one interior. A door is never a short cut between two streets, and an agent leaves by
 * the door that it came in by. There can be 10000 doors.</remarks>
 */
native WalkLink:A3D_CreateWalkDoor(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	toWorld = A3D_ALL_WORLDS, toInterior = 0, worldid = A3D_ALL_WORLDS, interiorid = 0, bool:oneWay = false);

/**
 * <summary>Switches a link off, as if it were not there, or on again.</summary>
 * <returns>False when there is no such link.</returns>
 * <remarks>A baked link comes on again when the script that last switched it off unloads.</remarks>
 */
native bool:A3D_SetWalkLinkEnabled(WalkLink:link, bool:enabled);

/**
 * <summary>Checks whether a link is switched on, as a new one is. Obstacles across it do not count.</summary>
 * <returns>False also when there is no such link.</returns>
 */
native bool:A3D_IsWalkLinkEnabled(WalkLink:link);

/**
 * <summary>Removes a link, whichever script made it.</summary>
 * <returns>False when there is no such link, or it is baked into the mesh.</returns>
 */
native bool:A3D_DestroyWalkLink(WalkLink:link);

/**
 * <summary>Checks whether a link exists, on or off.</summary>
 * <returns>True if so. Any other handle gives false, and is not logged as an error.</returns>
 */
native bool:A3D_IsValidWalkLink(WalkLink:link);

// Objects and buildings
//
// These natives only record an edit. A3D_RebakeWalkMesh applies the edits to the mesh. A script's edits are undone when
// it unloads.

/**
 * <summary>Adds an object's collision, with the arguments of CreateObject. Players see nothing.</summary>
 * <param name="modelid">A model of 3dandreas.database, of models/artconfig.txt, or of A3D_AddWalkModel. One with no
 * collision blocks nothing, and the rebake logs it once.</param>
 * <param name="worldid">The virtual world that it is in.</param>
 * <returns>The object, or A3D_INVALID_OBJECT.</returns>
 * <remarks>For a thing that only blocks the way and moves often, such as a gate, an obstacle needs no rebake.</remarks>
 */
native WalkObject:A3D_CreateWalkObject(modelid, Float:x, Float:y, Float:z, Float:rX, Float:rY, Float:rZ,
	worldid = A3D_ALL_WORLDS);

/**
 * <summary>Sets an object's position, keeping its rotation.</summary>
 * <returns>False when there is no such object.</returns>
 */
native bool:A3D_MoveWalkObject(WalkObject:object, Float:x, Float:y, Float:z);

/**
 * <summary>Sets an object's rotation, as SetObjectRot does.</summary>
 * <returns>False when there is no such object.</returns>
 */
native bool:A3D_TurnWalkObject(WalkObject:object, Float:rX, Float:rY, Float:rZ);

/**
 * <summary>Removes an object, whichever script made it.</summary>
 * <returns>False when there is no such object.</returns>
 */
native bool:A3D_DestroyWalkObject(WalkObject:object);

/**
 * <summary>Checks whether an object exists, baked in yet or not.</summary>
 * <returns>True if so. Any other handle gives false, and is not logged as an error.</returns>
 */
native bool:A3D_IsValidWalkObject(WalkObject:object);

/**
 * <summary>Removes the game's buildings whose origins lie in a sphere, as RemoveBuildingForPlayer does, in every
 * virtual world. Objects stay.</summary>
 * <param name="modelid">Their model, or -1 for any.</param>
 * <returns>True even when nothing matches, as is normal for a LOD model, which has no collision.</returns>
 */
native bool:A3D_RemoveWalkBuilding(modelid, Float:x, Float:y, Float:z, Float:radius);

/**
 * <summary>Puts back the game's buildings whose origins lie in a sphere, whether a script or navbuild --map removed
 * them.</summary>
 * <param name="modelid">Their model, or -1 for any.</param>
 * <returns>True even when nothing matches.</returns>
 */
native bool:A3D_RestoreWalkBuilding(modelid, Float:x, Float:y, Float:z, Float:radius);

/**
 * <summary>Names the collision file of a model that a script adds with AddSimpleModel. The models of artconfig.txt need
 * no call.</summary>
 * <param name="modelid">The newid of AddSimpleModel, from -30000 to -1000.</param>
 * <param name="file">Its .dff in the models folder. A .col of the same name is used when the .dff has no
 * collision.</param>
 * <param name="worldid">The virtual world that has the model.</param>
 * <returns>False for a bad id or name. The file is read by the first rebake that needs it.</returns>
 * <remarks>The model outlasts this script.</remarks>
 */
native bool:A3D_AddWalkModel(modelid, const file[], worldid = A3D_ALL_WORLDS);

/**
 * <summary>Bakes what all scripts' objects and removals have changed, on other threads. Queries are answered from the
 * old mesh until then. Obstacles, volumes, links and routes stay valid.</summary>
 * <param name="callback">Empty, or the name of a public of this script to run once the new mesh is in use:
 * Name(bool:success, baked, further values). baked counts the tiles that were not in the cache. After a failure the old
 * mesh stays, and the log says why.</param>
 * <param name="format">As for A3D_FindWalkAsync.</param>
 * <returns>False when the call is refused, after which no callback comes.</returns>
 */
native bool:A3D_RebakeWalkMesh(const callback[] = "", const format[] = "", {Float, _}:...);

/**
 * <summary>Loads another mesh on another thread, and bakes all scripts' objects and removals into it.</summary>
 * <param name="file">Its path from the server's folder, such as "scriptfiles/3dandreas/navmesh.db".</param>
 * <param name="callback">As for A3D_RebakeWalkMesh.</param>
 * <param name="format">As for A3D_FindWalkAsync.</param>
 * <returns>False when the call is refused, after which no callback comes.</returns>
 */
native bool:A3D_LoadWalkMesh(const file[], const callback[] = "", const format[] = "", {Float, _}:...);

/**
 * <summary>Has a rebake start by itself, 0.1 s after the last such call and at most 1 s after the first.</summary>
 * <returns>False when no edit awaits a rebake, and so none will start.</returns>
 */
native bool:A3D_RebakeWalkMeshSoon();

/**
 * <summary>Gives the box round a model's collision, in metres from the model's origin.</summary>
 * <param name="modelid">As for A3D_CreateWalkObject.</param>
 * <returns>False when the model has no collision, which is not logged, or the database cannot be read.</returns>
 * <remarks>The first call waits for the database, and the first for a custom model waits for its file. So make those
 * calls while the script starts.</remarks>
 */
native bool:A3D_GetWalkModelBounds(modelid, &Float:minX, &Float:minY, &Float:minZ,
	&Float:maxX, &Float:maxY, &Float:maxZ);

// Tracked objects
//
// a3dnav_objects.inc makes these calls for the objects of the server and the streamer. A key that is not tracked makes
// a call fail, and is not logged. Rebakes start by themselves.

/**
 * <summary>Makes the mesh follow an object of the game. It replaces any object with that key.</summary>
 * <param name="key">Such as A3D_SERVER_OBJECT(objectid).</param>
 * <param name="worldid">The virtual world that it is in.</param>
 * <param name="outlivesScript">Whether it stays when this script unloads.</param>
 * <returns>False when an argument is wrong, or there are 200,000 objects already.</returns>
 * <remarks>An equal object that navbuild --map has baked in stands for it, and goes when it moves or goes.</remarks>
 */
native bool:A3D_TrackWalkObject(key, modelid, Float:x, Float:y, Float:z, Float:rX, Float:rY, Float:rZ,
	worldid = A3D_ALL_WORLDS, bool:outlivesScript = false);

/**
 * <summary>Takes a tracked object away, whichever script made it.</summary>
 * <returns>False when the key is not tracked.</returns>
 */
native bool:A3D_UntrackWalkObject(key);

/**
 * <summary>Takes away the tracked objects with the keys from firstKey to lastKey.</summary>
 * <param name="ofAllScripts">False takes only those that this script made.</param>
 * <returns>How many there were.</returns>
 */
native A3D_UntrackWalkObjects(firstKey, lastKey, bool:ofAllScripts = true);

/**
 * <summary>Puts a tracked object elsewhere, as SetObjectPos does.</summary>
 * <returns>False when the key is not tracked.</returns>
 * <remarks>It is baked in there. One that is put somewhere again and again is an obstacle until it has rested for
 * 3 s.</remarks>
 */
native bool:A3D_SetTrackedWalkPos(key, Float:x, Float:y, Float:z);

/**
 * <summary>The same for its rotation, as SetObjectRot does.</summary>
 * <returns>False when the key is not tracked.</returns>
 */
native bool:A3D_SetTrackedWalkRot(key, Float:rX, Float:rY, Float:rZ);

/**
 * <summary>Gives a tracked object another model.</summary>
 * <returns>False when the key is not tracked.</returns>
 */
native bool:A3D_SetTrackedWalkModel(key, modelid);

/**
 * <summary>Sets the virtual worlds that a tracked object is in.</summary>
 * <param name="worlds">With a negative one among them, it is in every world.</param>
 * <param name="count">From 0, which hides the object, to 2000.</param>
 * <returns>False when the key is not tracked.</returns>
 */
native bool:A3D_SetTrackedWalkWorlds(key, const worlds[], count = sizeof worlds);

/**
 * <summary>Moves a tracked object as MoveObject does. From now on it is an obstacle of its model's size.</summary>
 * <param name="speed">Metres a second, above 0.</param>
 * <param name="rX">With rY and rZ, its rotation on arrival. -1000.0 keeps an angle as it is.</param>
 * <returns>False when the key is not tracked.</returns>
 */
native bool:A3D_MoveTrackedWalkObject(key, Float:x, Float:y, Float:z, Float:speed,
	Float:rX = -1000.0, Float:rY = -1000.0, Float:rZ = -1000.0);

/**
 * <summary>Stops a tracked object where it has got to.</summary>
 * <returns>False when the key is not tracked.</returns>
 */
native bool:A3D_StopTrackedWalkObject(key);

/**
 * <summary>Bakes in an object that has moved, so that it can be walked on and through: a lift, or a drawbridge. One
 * that is still moving is taken to have arrived.</summary>
 * <returns>False when the key is not tracked.</returns>
 * <remarks>Its next move makes it an obstacle again.</remarks>
 */
native bool:A3D_BakeTrackedWalkObject(key);

/**
 * <summary>Makes a tracked object keep its place beside another, as AttachObjectToObject does.</summary>
 * <param name="parentKey">While this is not tracked, as A3D_CARRIER never is, the object blocks nothing.</param>
 * <param name="x">With y and z, its offset from the parent.</param>
 * <returns>False when the key is not tracked.</returns>
 */
native bool:A3D_AttachTrackedWalkObject(key, parentKey, Float:x = 0.0, Float:y = 0.0, Float:z = 0.0,
	Float:rX = 0.0, Float:rY = 0.0, Float:rZ = 0.0, bool:syncRotation = true);

/**
 * <summary>Puts an attached object back at its own position.</summary>
 * <returns>False when the key is not tracked.</returns>
 */
native bool:A3D_DetachTrackedWalkObject(key);

/**
 * <summary>Finds the obstacle of an object that has moved, to tell whether it is what blocks an NPC.</summary>
 * <param name="worldid">The virtual world.</param>
 * <returns>The obstacle, which the plugin moves and destroys, or A3D_INVALID_OBSTACLE when there is none.</returns>
 */
native WalkObstacle:A3D_GetTrackedWalkObstacle(key, worldid = 0);

// Sight

/**
 * <summary>Has the collision for sight read on another thread, as the first call of any native of sight does.</summary>
 * <returns>Whether it is ready. Until then nothing is seen.</returns>
 */
native bool:A3D_LoadWalkSight();

/**
 * <summary>Checks whether one point sees another, past buildings, objects and obstacles. The points are used as they
 * are given, so give the height of the eyes.</summary>
 * <param name="x">Receives, with y and z, the place where the line is stopped.</param>
 * <param name="worldid">The virtual world.</param>
 * <returns>True when nothing is in the way. False when something is. Also false, with x, y and z unchanged, until sight
 * is ready.</returns>
 * <remarks>Glass, wire fences and the game's other see-through surfaces stop nothing.</remarks>
 */
native bool:A3D_IsWalkSightClear(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	&Float:x = 0.0, &Float:y = 0.0, &Float:z = 0.0, worldid = 0);

/**
 * <summary>Checks whether somebody who faces one way sees a point.</summary>
 * <param name="heading">The facing angle, as GetPlayerFacingAngle gives it.</param>
 * <param name="range">The farthest that is seen, in metres, above 0.</param>
 * <param name="angle">The whole width of the view from left to right, in degrees, above 0 and at most 360.</param>
 * <param name="worldid">The virtual world.</param>
 * <returns>True when the point is within the range and the angle, and A3D_IsWalkSightClear is true.</returns>
 */
native bool:A3D_IsInWalkView(Float:fromX, Float:fromY, Float:fromZ, Float:heading, Float:toX, Float:toY, Float:toZ,
	Float:range = 50.0, Float:angle = 120.0, worldid = 0);

// Finding out why

/**
 * <summary>Says in words whether a walk succeeds, and why not, as navbuild why does. It works on another thread, with
 * the obstacles, links and objects as they are now, and names the one that is in the way.</summary>
 * <param name="callback">The name of a public of this script: Name(const text[], further values). The text has at most
 * 1000 characters, and a \n between its lines. Without a callback the text goes to the log.</param>
 * <param name="format">As for A3D_FindWalkAsync.</param>
 * <returns>False when an argument is wrong, there is no mesh, or 64 explanations and saves are under way. There is
 * then no callback.</returns>
 * <remarks>The words are for people, and may change between releases.</remarks>
 */
native bool:A3D_ExplainWalk(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ, worldid = 0,
	WalkProfile:profile = A3D_DEFAULT_PROFILE, const callback[] = "", const format[] = "", {Float, _}:...);

/**
 * <summary>Says what an NPC's or agent's order is and how it is getting on, and explains the walk that the order calls
 * for. After an order has failed, it explains that one.</summary>
 * <param name="bodyid">A3D_PLAYER_BODY(npcid), or the bodyid of an agent. Any script may have given the order.</param>
 * <param name="callback">As for A3D_ExplainWalk.</param>
 * <returns>As A3D_ExplainWalk does. A body with no agent is no mistake, and the text says so.</returns>
 */
native bool:A3D_ExplainWalkOrder(bodyid, const callback[] = "", const format[] = "", {Float, _}:...);

/**
 * <summary>Makes a route of the way that an NPC or agent has still to go. It starts a stride ahead of the agent, and
 * ends at the goal, where the agent is to wait, or behind the next door.</summary>
 * <param name="bodyid">A3D_PLAYER_BODY(npcid), or the bodyid of an agent.</param>
 * <returns>The route, which must be freed with A3D_DestroyRoute. INVALID_ROUTE_ID when the body has no agent, or that
 * stands with no way to go.</returns>
 */
native Route:A3D_CopyWalkOrderRoute(bodyid);

/**
 * <summary>Saves the obstacles, volumes, links, doors, objects, removals and profiles of all scripts as they are now,
 * on another thread. navbuild takes the file with --state, and a bake takes its objects with --map.</summary>
 * <param name="name">A file within scriptfiles, such as "walk_state.jsonl". Its folder must exist. Only an earlier state
 * is replaced.</param>
 * <param name="callback">The name of a public of this script: Name(bool:success, further values). It may be left
 * out.</param>
 * <returns>As A3D_ExplainWalk does.</returns>
 * <remarks>The save goes on if this script unloads, but not if the server stops.</remarks>
 */
native bool:A3D_SaveWalkState(const name[], const callback[] = "", const format[] = "", {Float, _}:...);

// The plugin

/**
 * <summary>Counts the edits of obstacles, volumes and links, in all worlds, and the rebakes and loads.</summary>
 * <returns>A number that wraps round. While the number is unchanged, no result of A3D_IsRouteWalkable
 * changes.</returns>
 */
native A3D_GetWalkEditCount();

/**
 * <summary>Returns a figure about the mesh or the plugin's work.</summary>
 * <returns>The figure. 0 when there is no such statistic, and for the mesh's figures when there is no mesh.</returns>
 */
native A3D_GetWalkStatistic(A3D_STAT:statistic);

#if defined _INC_3DANDREAS
	#undef Route
	#undef A3D_IsWalkMeshLoaded
	#undef A3D_GetNearestWalkPoint
	#undef A3D_GetRandomWalkPoint
	#undef A3D_WalkRayCast
	#undef A3D_GetNearestPathPoint
	#undef A3D_FindRoute
	#undef A3D_MeasureRoute
	#undef A3D_FindNearestByRoute
	#undef A3D_DestroyRoute
	#undef A3D_IsValidRoute
	#undef A3D_GetRouteLength
	#undef A3D_GetRouteTime
	#undef A3D_GetRoutePointCount
	#undef A3D_GetRoutePoint
	#undef A3D_GetRoutePoints
	#undef A3D_GetRouteProgress
#endif
