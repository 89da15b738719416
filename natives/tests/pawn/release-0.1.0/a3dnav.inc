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
#define A3D_INVALID_OBSTACLE (WalkObstacle:-1)
#define A3D_INVALID_VOLUME (WalkVolume:-1)
#define A3D_INVALID_LINK (WalkLink:-1)
#define A3D_INVALID_OBJECT (WalkObject:-1)
#define A3D_INVALID_SEARCH (WalkSearch:-1)
#define A3D_INVALID_FIELD (WalkField:-1)

// A walker of radius 0.35. It cannot be changed or destroyed.
#define A3D_DEFAULT_PROFILE (WalkProfile:0)
// The nth link baked into the mesh, counting from 1.
#define A3D_BAKED_LINK(%0) (WalkLink:(1000000000 + (%0)))
// The worldid of an obstacle, volume, link or object that is in every virtual world.
#define A3D_ALL_WORLDS (-1)
// For a profile's budget and most points.
#define A3D_NO_LIMIT (0)

// How the search of A3D_FindWalk or A3D_FindWalkAsync ended.
enum A3D_WALK
{
	A3D_WALK_NONE = 0,           // It failed, and the log says why. A3D_FindWalk then leaves its status alone.
	A3D_WALK_COMPLETE = 1,       // The route reaches the goal.
	A3D_WALK_PARTIAL = 2,        // The goal is cut off. The route ends at the reachable point nearest to it.
	A3D_WALK_START_OFF_MESH = 3, // No ground near the start, and no route.
	A3D_WALK_GOAL_OFF_MESH = 4,  // No ground near the goal, and no route.
	A3D_WALK_OVER_BUDGET = 5,    // The profile's budget ran out. The route is the best so far.
	A3D_WALK_TRUNCATED = 6       // The way has more points than the profile allows. The route is the first of them.
}

// What A3D_GetWalkFieldStep tells a walker to do.
enum A3D_STEP
{
	A3D_STEP_NONE = 0,   // Nothing: it is off the mesh, no target is in range, or the first update has not ended.
	A3D_STEP_WALK = 1,   // Walk straight to the point, and ask again there or on the way.
	A3D_STEP_ARRIVE = 2, // Walk straight to the point, which is where the target stood.
	A3D_STEP_LINK = 3    // Walk straight to the point, and take the link from there.
}

// What A3D_GetWalkStatistic can give.
enum A3D_STAT
{
	A3D_STAT_TILES = 0,       // The mesh's tiles,
	A3D_STAT_POLYGONS = 1,    // its polygons,
	A3D_STAT_KILOBYTES = 2,   // and its memory.
	A3D_STAT_QUEUE = 3,       // Background searches and updates of fields that have not been answered.
	A3D_STAT_ROUTES = 4,      // Routes held by all scripts. A count that only grows shows a leak.
	A3D_STAT_MICROSECONDS = 5 // The plugin's time on the server's thread since this was first read. It wraps round.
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
 * <param name="reach">Metres to look across, above 0. It looks twice as far up and down. The profile's own reach
 * is not used.</param>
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

/**
 * <summary>Moves a walker towards a place, sliding along whatever is in the way. It takes no search.</summary>
 * <param name="toX">Where the walker would like to be. Likewise toY. Its height follows the ground.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker.</param>
 * <returns>True with the place where it ends up in x, y and z, or false when the start is off the mesh.</returns>
 */
native bool:A3D_SlideWalk(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, &Float:x, &Float:y, &Float:z,
	worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Finds the nearest wall, ledge, obstacle or avoided area on the floor of x, y, z.</summary>
 * <param name="distance">Receives the metres to it, seen from above.</param>
 * <param name="wallX">Receives its nearest point, with wallY and wallZ.</param>
 * <param name="range">Metres to look, above 0.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker. Its radius is not used, so the distance may be less than that.</param>
 * <returns>False when there is none within range, or the point is off the mesh.</returns>
 */
native bool:A3D_GetNearestWalkWall(Float:x, Float:y, Float:z, &Float:distance,
	&Float:wallX = 0.0, &Float:wallY = 0.0, &Float:wallZ = 0.0, Float:range = 10.0,
	worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE);

/**
 * <summary>Tells what kind of ground is at x, y, z, volumes included.</summary>
 * <param name="area">Receives it.</param>
 * <param name="worldid">The virtual world.</param>
 * <returns>False when there is no ground within 3 m.</returns>
 */
native bool:A3D_GetWalkArea(Float:x, Float:y, Float:z, &A3D_AREA:area, worldid = 0);

// Searches

/**
 * <summary>Tells whether the walker can get from one place to another, by any way.</summary>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker.</param>
 * <returns>True when A3D_FindWalk would give A3D_WALK_COMPLETE, had the profile no budget and no most points.</returns>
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
 * <param name="reach">How far each end may be from a path, without a mesh. A mesh uses the profile's.</param>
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
 * <param name="reach">How far each end may be from a path, without a mesh. A mesh uses the profile's.</param>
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
 * <param name="reach">Without a mesh, the metres within which each place must find a path. A mesh uses the
 * profile's.</param>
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

// Background searches

/**
 * <summary>Does what A3D_FindWalk would do now, on another thread, and gives the result to a public on a later
 * tick.</summary>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walker.</param>
 * <param name="callback">The name of a public of this script: Name(Route:routeid, A3D_WALK:status, further
 * values).</param>
 * <param name="format">A letter for each further value, at most 32: i or d for an integer, f for a float, b for a bool,
 * s for a string, and a for an array, which must be followed by i or d for its size. The values are copied now. Strings
 * and arrays may have 1024 cells in all.</param>
 * <returns>The search, or A3D_INVALID_SEARCH when an argument is wrong or the queue is full. There is then no
 * callback.</returns>
 * <remarks>The callback runs once, unless the search is cancelled or this script unloads first. It must free the route
 * with A3D_DestroyRoute. Edits made after this call do not bear on the result.</remarks>
 */
native WalkSearch:A3D_FindWalkAsync(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	worldid = 0, WalkProfile:profile = A3D_DEFAULT_PROFILE, const callback[], const format[] = "", {Float, _}:...);

/**
 * <summary>Cancels a search, whichever script asked for it. Its callback never runs.</summary>
 * <returns>False when there is no such search, as when its callback has begun.</returns>
 */
native bool:A3D_CancelWalkSearch(WalkSearch:search);

/**
 * <summary>Tells whether a search's callback is still to come.</summary>
 * <returns>False for any other number, which is not logged.</returns>
 */
native bool:A3D_IsValidWalkSearch(WalkSearch:search);

// Chase fields

/**
 * <summary>Makes a field, which leads any number of walkers to whichever of its targets is nearest on foot.</summary>
 * <param name="range">How long a walk to a target may be, above 0 and at most 1000. Metres, times the costs of the
 * profile and of links.</param>
 * <param name="worldid">The virtual world.</param>
 * <param name="profile">The walkers. The field keeps a copy.</param>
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
 * <summary>Tells whether a field exists.</summary>
 * <returns>False for any other number, which is not logged.</returns>
 */
native bool:A3D_IsValidWalkField(WalkField:field);

/**
 * <summary>Adds a target to a field, or moves one, from the next A3D_UpdateWalkField on.</summary>
 * <param name="targetid">Any number of your own, such as a playerid.</param>
 * <returns>False when there is no such field, the place is not finite, or it has 1024 other targets.</returns>
 */
native bool:A3D_SetWalkFieldTarget(WalkField:field, targetid, Float:x, Float:y, Float:z);

/**
 * <summary>Takes a target out of a field, from the next A3D_UpdateWalkField on.</summary>
 * <returns>False when there is no such field. Also when it has no such target, which is not logged.</returns>
 */
native bool:A3D_RemoveWalkFieldTarget(WalkField:field, targetid);

/**
 * <summary>Searches from a field's targets on another thread, with the obstacles, volumes and links as they are now.
 * The last result serves until this one is ready.</summary>
 * <param name="callback">Empty, or the name of a public of this script to run once the result serves:
 * Name(WalkField:field, further values).</param>
 * <param name="format">As for A3D_FindWalkAsync.</param>
 * <returns>False when an argument is wrong or the queue is full. There is then no callback.</returns>
 * <remarks>Updates do not pile up: those asked for while one is under way are all met by one more search.</remarks>
 */
native bool:A3D_UpdateWalkField(WalkField:field, const callback[] = "", const format[] = "", {Float, _}:...);

/**
 * <summary>Gives a walker at x, y, z its next step towards the target that is nearest on foot. It takes no
 * search.</summary>
 * <param name="stepX">Receives, with stepY and stepZ, a point that the walker can reach in a straight walk.</param>
 * <param name="targetid">Receives the target.</param>
 * <param name="distance">Receives about how far the whole walk is, measured as the range is.</param>
 * <param name="link">Receives the link of an A3D_STEP_LINK, and otherwise A3D_INVALID_LINK.</param>
 * <param name="exitX">Receives, with exitY and exitZ, where that link puts the walker. Otherwise they are left
 * alone.</param>
 * <param name="stride">The most metres to the point, at least 0.05.</param>
 * <returns>What to do. A3D_STEP_NONE, which is 0, leaves the outputs alone.</returns>
 * <remarks>A step ends at the next corner or change of slope, so it may be short. To look further ahead, ask again
 * from its point. It knows the targets and obstacles as they were at the last update.</remarks>
 */
native A3D_STEP:A3D_GetWalkFieldStep(WalkField:field, Float:x, Float:y, Float:z,
	&Float:stepX, &Float:stepY, &Float:stepZ, &targetid = 0, &Float:distance = 0.0,
	&WalkLink:link = A3D_INVALID_LINK, &Float:exitX = 0.0, &Float:exitY = 0.0, &Float:exitZ = 0.0,
	Float:stride = 10.0);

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
 * <summary>Finds the place that lies a given distance along a route.</summary>
 * <param name="distance">Metres from its start, counted as A3D_GetRouteLength counts them. Less than 0 gives the start,
 * and more than its length the end.</param>
 * <param name="next">Receives the index of the point to head for from there.</param>
 * <returns>True with the place in x, y and z. False when there is no such route, or the distance is not finite.</returns>
 * <remarks>On a link, the place lies on the straight line between its ends.</remarks>
 */
native bool:A3D_GetRoutePointAtDistance(Route:routeid, Float:distance, &Float:x, &Float:y, &Float:z, &next = 0);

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

/**
 * <summary>Counts the links that a route takes.</summary>
 * <returns>How many, or 0 when there is no such route.</returns>
 */
native A3D_GetRouteLinkCount(Route:routeid);

/**
 * <summary>Names one of the links that a route takes.</summary>
 * <param name="nth">From 0, in the order of the walk.</param>
 * <param name="index">Receives the index of the point where it is entered. It is left at the next point.</param>
 * <returns>The link, which may have been destroyed since, or A3D_INVALID_LINK when there is no such route or
 * link.</returns>
 */
native WalkLink:A3D_GetRouteLink(Route:routeid, nth, &index = 0);

/**
 * <summary>Tells whether the leg from one point of a route to the next is a link.</summary>
 * <param name="index">The first point of the leg, from 0.</param>
 * <returns>The link. A3D_INVALID_LINK when that leg is walked, and when there is no such route or point.</returns>
 */
native WalkLink:A3D_GetRouteLinkAtPoint(Route:routeid, index);

/**
 * <summary>Tells whether a route can still be followed, in its world and by its profile as that was at the
 * search.</summary>
 * <param name="start">The index of the point to check from. For a walker on the way, that is the one before its
 * next.</param>
 * <returns>False when an obstacle or an avoided area is in the way, or a link is off or gone. Also when there is no
 * such route or point, or no mesh.</returns>
 * <remarks>It takes no search. With a start of 0, an obstacle that holds the route's first point does not count until
 * it has been left.</remarks>
 */
native bool:A3D_IsRouteWalkable(Route:routeid, start = 0);

// Profiles

/**
 * <summary>Describes a walker, for passing to queries.</summary>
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

/**
 * <summary>Sets what a metre of an area costs the walker, who takes the cheapest way.</summary>
 * <param name="cost">Finite and above 0. Every area costs 1.0 at first.</param>
 * <returns>False when the area or cost is out of range, there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_SetWalkProfileAreaCost(WalkProfile:profile, A3D_AREA:area, Float:cost);

/**
 * <summary>Gives what a metre of an area costs the walker.</summary>
 * <returns>The cost, or 0.0 when there is no such profile or area.</returns>
 */
native Float:A3D_GetWalkProfileAreaCost(WalkProfile:profile, A3D_AREA:area);

/**
 * <summary>Keeps the walker's centre off an area in every kind of query, or lets it on again.</summary>
 * <returns>False when the area is out of range, there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_SetWalkProfileAreaAvoided(WalkProfile:profile, A3D_AREA:area, bool:avoided);

/**
 * <summary>Tells whether the walker keeps off an area. At first it avoids none.</summary>
 * <returns>False also when there is no such profile or area.</returns>
 */
native bool:A3D_IsWalkProfileAreaAvoided(WalkProfile:profile, A3D_AREA:area);

/**
 * <summary>Sets whether the walker takes links. At first it does.</summary>
 * <returns>False when there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_SetWalkProfileLinks(WalkProfile:profile, bool:enabled);

/**
 * <summary>Tells whether the walker takes links.</summary>
 * <returns>False also when there is no such profile.</returns>
 */
native bool:A3D_GetWalkProfileLinks(WalkProfile:profile);

/**
 * <summary>Sets whether the walker's routes are pulled taut. At first they are.</summary>
 * <returns>False when there is no such profile, or it is the default one.</returns>
 * <remarks>Otherwise their points are the middles of the edges crossed, which do not keep the radius or follow the
 * ground.</remarks>
 */
native bool:A3D_SetWalkProfileSimplify(WalkProfile:profile, bool:enabled);

/**
 * <summary>Tells whether the walker's routes are pulled taut.</summary>
 * <returns>False also when there is no such profile.</returns>
 */
native bool:A3D_GetWalkProfileSimplify(WalkProfile:profile);

/**
 * <summary>Sets how far a given point may be moved to find a place to stand.</summary>
 * <param name="reach">Metres across, finite and 0 or more; 3.0 at first. Twice that is allowed up and down.</param>
 * <returns>False when the reach is out of range, there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_SetWalkProfileReach(WalkProfile:profile, Float:reach);

/**
 * <summary>Gives how far across a given point may be moved.</summary>
 * <returns>Metres, or 0.0 when there is no such profile.</returns>
 */
native Float:A3D_GetWalkProfileReach(WalkProfile:profile);

/**
 * <summary>Bounds the work of a search, which ends with A3D_WALK_OVER_BUDGET when it needs more.</summary>
 * <param name="nodes">The most nodes to expand, or A3D_NO_LIMIT as at first.</param>
 * <returns>False when nodes is negative, there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_SetWalkProfileBudget(WalkProfile:profile, nodes);

/**
 * <summary>Gives the most nodes that a search may expand.</summary>
 * <returns>The number, or A3D_NO_LIMIT. The latter also when there is no such profile.</returns>
 */
native A3D_GetWalkProfileBudget(WalkProfile:profile);

/**
 * <summary>Bounds the points of a route. One that has more is cut short, with A3D_WALK_TRUNCATED.</summary>
 * <param name="points">The most points, or A3D_NO_LIMIT as at first.</param>
 * <returns>False when points is negative, there is no such profile, or it is the default one.</returns>
 */
native bool:A3D_SetWalkProfileMaxPoints(WalkProfile:profile, points);

/**
 * <summary>Gives the most points that a route may have.</summary>
 * <returns>The number, or A3D_NO_LIMIT. The latter also when there is no such profile.</returns>
 */
native A3D_GetWalkProfileMaxPoints(WalkProfile:profile);

// Obstacles

/**
 * <summary>Blocks a box about x, y, z, on the floors whose walkers it reaches.</summary>
 * <param name="z">The height of its middle.</param>
 * <param name="sizeX">Its whole length along X before it is turned, above 0 and at most 500 m. Likewise sizeY.</param>
 * <param name="sizeZ">Its whole height, above 0.</param>
 * <param name="heading">Degrees, anticlockwise.</param>
 * <param name="worldid">The virtual world that it is in.</param>
 * <returns>The obstacle, or A3D_INVALID_OBSTACLE when a value is out of range, a limit is reached, or there is no
 * mesh.</returns>
 * <remarks>A walker who is caught inside can walk out. It lasts until A3D_DestroyWalkObstacle, or until this script
 * unloads.</remarks>
 */
native WalkObstacle:A3D_CreateWalkObstacleBox(Float:x, Float:y, Float:z,
	Float:sizeX, Float:sizeY, Float:sizeZ, Float:heading = 0.0, worldid = A3D_ALL_WORLDS);

/**
 * <summary>Blocks an upright cylinder about x, y, z, on the floors whose walkers it reaches.</summary>
 * <param name="z">The height of its middle.</param>
 * <param name="radius">Above 0 and at most 250 m.</param>
 * <param name="height">Its whole height, above 0.</param>
 * <param name="worldid">The virtual world that it is in.</param>
 * <returns>The obstacle, or A3D_INVALID_OBSTACLE when a value is out of range, a limit is reached, or there is no
 * mesh.</returns>
 * <remarks>A walker who is caught inside can walk out. It lasts until A3D_DestroyWalkObstacle, or until this script
 * unloads.</remarks>
 */
native WalkObstacle:A3D_CreateWalkObstacleCylinder(Float:x, Float:y, Float:z,
	Float:radius, Float:height, worldid = A3D_ALL_WORLDS);

/**
 * <summary>Moves the middle of an obstacle, which keeps its size and heading.</summary>
 * <returns>False when there is no such obstacle, or the place is out of range or crowded. It then stays where it
 * was.</returns>
 */
native bool:A3D_MoveWalkObstacle(WalkObstacle:obstacle, Float:x, Float:y, Float:z);

/**
 * <summary>Sets the heading of a box. A cylinder stays as it is.</summary>
 * <param name="heading">Degrees, anticlockwise.</param>
 * <returns>False when there is no such obstacle, the heading is not finite, or the box would turn into a crowded
 * place.</returns>
 */
native bool:A3D_TurnWalkObstacle(WalkObstacle:obstacle, Float:heading);

/**
 * <summary>Switches an obstacle off, as if it were not there, or on again.</summary>
 * <returns>False when there is no such obstacle.</returns>
 */
native bool:A3D_SetWalkObstacleEnabled(WalkObstacle:obstacle, bool:enabled);

/**
 * <summary>Tells whether an obstacle is switched on, as a new one is.</summary>
 * <returns>False also when there is no such obstacle.</returns>
 */
native bool:A3D_IsWalkObstacleEnabled(WalkObstacle:obstacle);

/**
 * <summary>Removes an obstacle, whichever script made it.</summary>
 * <returns>False when there is no such obstacle.</returns>
 */
native bool:A3D_DestroyWalkObstacle(WalkObstacle:obstacle);

/**
 * <summary>Tells whether an obstacle exists, on or off.</summary>
 * <returns>False for any other number, which is not logged.</returns>
 */
native bool:A3D_IsValidWalkObstacle(WalkObstacle:obstacle);

// Volumes

/**
 * <summary>Gives an area to the ground in a box about x, y, z. The newest volume wins.</summary>
 * <param name="z">The height of its middle.</param>
 * <param name="sizeX">Its whole length along X before it is turned, above 0 and at most 500 m. Likewise sizeY.</param>
 * <param name="sizeZ">Its whole height, above 0.</param>
 * <param name="heading">Degrees, anticlockwise.</param>
 * <param name="worldid">The virtual world that it is in.</param>
 * <returns>The volume, or A3D_INVALID_VOLUME when a value is out of range, a limit is reached, or there is no
 * mesh.</returns>
 * <remarks>It marks the floors in it, and those whose walkers it reaches. It lasts until A3D_DestroyWalkVolume, or
 * until this script unloads.</remarks>
 */
native WalkVolume:A3D_CreateWalkVolumeBox(A3D_AREA:area, Float:x, Float:y, Float:z,
	Float:sizeX, Float:sizeY, Float:sizeZ, Float:heading = 0.0, worldid = A3D_ALL_WORLDS);

/**
 * <summary>Gives an area to the ground in an upright cylinder about x, y, z. The newest volume wins.</summary>
 * <param name="z">The height of its middle.</param>
 * <param name="radius">Above 0 and at most 250 m.</param>
 * <param name="height">Its whole height, above 0.</param>
 * <param name="worldid">The virtual world that it is in.</param>
 * <returns>The volume, or A3D_INVALID_VOLUME when a value is out of range, a limit is reached, or there is no
 * mesh.</returns>
 * <remarks>It marks the floors in it, and those whose walkers it reaches. It lasts until A3D_DestroyWalkVolume, or
 * until this script unloads.</remarks>
 */
native WalkVolume:A3D_CreateWalkVolumeCylinder(A3D_AREA:area, Float:x, Float:y, Float:z,
	Float:radius, Float:height, worldid = A3D_ALL_WORLDS);

/**
 * <summary>Moves the middle of a volume, which keeps its size and heading.</summary>
 * <returns>False when there is no such volume, or the place is out of range or crowded. It then stays where it
 * was.</returns>
 */
native bool:A3D_MoveWalkVolume(WalkVolume:volume, Float:x, Float:y, Float:z);

/**
 * <summary>Sets the heading of a box. A cylinder stays as it is.</summary>
 * <param name="heading">Degrees, anticlockwise.</param>
 * <returns>False when there is no such volume, the heading is not finite, or the box would turn into a crowded
 * place.</returns>
 */
native bool:A3D_TurnWalkVolume(WalkVolume:volume, Float:heading);

/**
 * <summary>Switches a volume off, as if it were not there, or on again.</summary>
 * <returns>False when there is no such volume.</returns>
 */
native bool:A3D_SetWalkVolumeEnabled(WalkVolume:volume, bool:enabled);

/**
 * <summary>Tells whether a volume is switched on, as a new one is.</summary>
 * <returns>False also when there is no such volume.</returns>
 */
native bool:A3D_IsWalkVolumeEnabled(WalkVolume:volume);

/**
 * <summary>Removes a volume, whichever script made it.</summary>
 * <returns>False when there is no such volume.</returns>
 */
native bool:A3D_DestroyWalkVolume(WalkVolume:volume);

/**
 * <summary>Tells whether a volume exists, on or off.</summary>
 * <returns>False for any other number, which is not logged.</returns>
 */
native bool:A3D_IsValidWalkVolume(WalkVolume:volume);

// Links

/**
 * <summary>Joins two places on the ground, however far apart: a ladder, a jump, a door into an interior.</summary>
 * <param name="oneWay">Whether it leads only from the first place to the second.</param>
 * <param name="cost">What each metre of its straight line costs: finite and above 0.</param>
 * <param name="worldid">The virtual world that it is in.</param>
 * <returns>The link, or A3D_INVALID_LINK. The log then says why, and names an end that has no ground within 3
 * m.</returns>
 * <remarks>An obstacle that its straight line passes through disables it. It lasts until A3D_DestroyWalkLink, or until
 * this script unloads.</remarks>
 */
native WalkLink:A3D_CreateWalkLink(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	bool:oneWay = false, Float:cost = 1.0, worldid = A3D_ALL_WORLDS);

/**
 * <summary>Reads the ends of a link as they were given. A route holds the places where a walker stands to take
 * it.</summary>
 * <returns>False when there is no such link.</returns>
 */
native bool:A3D_GetWalkLinkEnds(WalkLink:link, &Float:fromX, &Float:fromY, &Float:fromZ,
	&Float:toX, &Float:toY, &Float:toZ);

/**
 * <summary>Switches a link off, as if it were not there, or on again.</summary>
 * <returns>False when there is no such link.</returns>
 * <remarks>A baked link comes on again when the script that last switched it off unloads.</remarks>
 */
native bool:A3D_SetWalkLinkEnabled(WalkLink:link, bool:enabled);

/**
 * <summary>Tells whether a link is switched on, as a new one is. Obstacles across it do not count.</summary>
 * <returns>False also when there is no such link.</returns>
 */
native bool:A3D_IsWalkLinkEnabled(WalkLink:link);

/**
 * <summary>Removes a link, whichever script made it.</summary>
 * <returns>False when there is no such link, or it is baked into the mesh.</returns>
 */
native bool:A3D_DestroyWalkLink(WalkLink:link);

/**
 * <summary>Tells whether a link exists, on or off.</summary>
 * <returns>False for any other number, which is not logged.</returns>
 */
native bool:A3D_IsValidWalkLink(WalkLink:link);

// Objects and buildings
//
// These only note an edit, and A3D_RebakeWalkMesh makes the mesh follow. A script's edits are undone when it unloads.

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
 * <summary>Tells whether an object exists, baked in yet or not.</summary>
 * <returns>False for any other number, which is not logged.</returns>
 */
native bool:A3D_IsValidWalkObject(WalkObject:object);

/**
 * <summary>Removes the game's buildings whose origins lie in a sphere, as RemoveBuildingForPlayer does, in every
 * virtual world. Objects stay.</summary>
 * <param name="modelid">Their model, or -1 for any.</param>
 * <returns>True even when nothing matches, as is normal for a LOD.</returns>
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
 * <summary>Names the collision of a model that a script adds with AddSimpleModel. Those of artconfig.txt need no
 * call.</summary>
 * <param name="modelid">The newid of AddSimpleModel, from -30000 to -1000.</param>
 * <param name="file">Its .dff in the models folder. A .col of the same name is used when that holds no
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

// The plugin

/**
 * <summary>Counts the edits of obstacles, volumes and links, in all worlds, and the rebakes and loads.</summary>
 * <returns>A number that wraps round. While it stays the same, so does every answer of A3D_IsRouteWalkable.</returns>
 */
native A3D_GetWalkEditCount();

/**
 * <summary>Gives a figure about the mesh or the plugin's work.</summary>
 * <returns>The figure. 0 when there is no such statistic, and for those of the mesh when there is none.</returns>
 */
native A3D_GetWalkStatistic(A3D_STAT:statistic);
