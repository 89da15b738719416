// Calls every native on the demo town, then spoils the mesh file, reloads a filterscript, and restarts itself.

#include "server.inc"
#include <a3dnav>
#include "check.inc"
#include "landmarks.inc"

#define MAX_POINTS 256
#define NOT_A_NUMBER (Float:0x7FC00000)
// What the script remembers across gmx.
#define MEMO "handles.bin"
enum _:Memo { Route:OwnRoute, WalkProfile:OwnProfile, Route:OtherRoute, Float:Length }

static memo[Memo];

static Points()
{
	new Float:x, Float:y, Float:z;
	Check(A3D_GetNearestWalkPoint(ROOF + 1.0, x, y, z) && Distance(x, y, z, ROOF) < 0.2, "a pedestrian is on the roof");
	Check(A3D_GetNearestWalkPoint(ROOF - 3.0, x, y, z) && floatabs(z - PLAIN) < 0.2, "one in the hall below is not");
	Check(!A3D_GetNearestWalkPoint(SKY, x, y, z), "there is no ground in the sky");
	Check(A3D_GetNearestWalkPoint(STREET + 15.0, x, y, z, 10.0), "a longer reach finds ground far below");
	Check(!A3D_GetNearestWalkPoint(20.0, 20.0, -2.5, x, y, z, 1.0), "the bed of the river is not walked on");

	new inside, Float:firstX, Float:firstY;
	A3D_SetRandomWalkSeed(42);
	A3D_GetRandomWalkPoint(STREET, 20.0, firstX, firstY, z);
	for (new i = 0; i < 100; i++)
	{
		if (!A3D_GetRandomWalkPoint(STREET, 20.0, x, y, z, .minRadius = 5.0)) continue;
		new Float:across = Distance(x, y, PLAIN, STREET);
		if (across > 4.99 && across < 20.01 && A3D_CanWalk(STREET, x, y, z)) inside++;
	}
	Check(inside == 100, "random points are reachable and in their ring");
	A3D_SetRandomWalkSeed(42);
	Check(A3D_GetRandomWalkPoint(STREET, 20.0, x, y, z) && x == firstX && y == firstY, "a seed repeats them");
}

static Rays()
{
	new Float:x, Float:y, Float:z;
	Check(!A3D_WalkRayCast(STREET, UP_THE_STREET), "the street is clear");
	Check(!A3D_WalkRayCast(STREET, PARLOUR), "a door that swings is open");
	Check(A3D_WalkRayCast(-15.0, 0.0, PLAIN, -15.0, 12.0, PLAIN, x, y, z) && y > 7.2 && y < 7.66,
		"a wall stops a walker by its radius");
	Check(A3D_WalkRayCast(SKY, STREET, x, y, z) && Distance(x, y, z, SKY) == 0.0, "a ray from the sky stops there");
}

static Walks()
{
	static Float:xs[MAX_POINTS], Float:ys[MAX_POINTS], Float:zs[MAX_POINTS];
	new A3D_WALK:status, Route:route = A3D_FindWalk(HILLTOP, ROOF, status);
	Check(status == A3D_WALK_COMPLETE && A3D_IsValidRoute(route), "there is a way from the hill to the roof");

	new count = A3D_GetRoutePoints(route, xs, ys, zs), Float:x, Float:y, Float:z;
	Check(count > 2 && count == A3D_GetRoutePointCount(route), "all its points are copied");
	Check(Distance(xs[0], ys[0], zs[0], HILLTOP) < 0.5, "it starts on the hill");
	Check(A3D_GetRoutePoint(route, count - 1, x, y, z) && Distance(x, y, z, ROOF) < 0.2, "it ends on the roof");

	new Float:sum, bool:bridge, bool:stairs;
	for (new i = 1; i < count; i++)
	{
		sum += Distance(xs[i - 1], ys[i - 1], zs[i - 1], xs[i], ys[i], zs[i]);
		if (floatabs(xs[i] - 20.0) < 8.0 && floatabs(ys[i]) < 4.0 && zs[i] > PLAIN + 0.8) bridge = true;
		if (xs[i] < -53.0 && zs[i] > PLAIN + 1.0) stairs = true;
	}
	Check(bridge && stairs, "it crosses the bridge and climbs the stairs");
	Check(floatabs(A3D_GetRouteLength(route) - sum) < 0.01, "its length is that of its legs");
	Check(floatabs(A3D_GetRouteTime(route) - sum / 5.0) < 0.01, "its time is that at 5 m/s");

	new Float:remaining, Float:away, next;
	Check(A3D_GetRouteProgress(route, HILLTOP + 1.0, remaining, away, next) && next == 1
		&& floatabs(remaining - sum) < 0.1 && floatabs(away - 1.0) < 0.5, "at its start, all of it remains");
	Check(A3D_GetRouteProgress(route, ROOF, remaining) && remaining < 0.1, "at its end, nothing does");

	new Float:length, Float:seconds, Route:same = A3D_FindRoute(HILLTOP, ROOF, A3D_ROUTE_WALK);
	Check(A3D_MeasureRoute(HILLTOP, ROOF, length, seconds, A3D_ROUTE_WALK) && length == A3D_GetRouteLength(route)
		&& length == A3D_GetRouteLength(same), "the natives of 3DAndreas find the same way");
	Check(A3D_DestroyRoute(same) && !A3D_IsValidRoute(same), "a destroyed route is gone");
	memo[OwnRoute] = route;
	memo[Length] = length;

	route = A3D_FindWalk(STREET, INTERIOR, status);
	Check(status == A3D_WALK_PARTIAL && A3D_DestroyRoute(route), "a walk to the interior is partial");
	Check(!A3D_CanWalk(STREET, INTERIOR) && A3D_FindRoute(STREET, INTERIOR, A3D_ROUTE_WALK) == INVALID_ROUTE_ID,
		"and is no route");
	Check(A3D_FindWalk(SKY, ROOF, status) == INVALID_ROUTE_ID && status == A3D_WALK_START_OFF_MESH, "a bad start");
	Check(A3D_FindWalk(ROOF, SKY, status) == INVALID_ROUTE_ID && status == A3D_WALK_GOAL_OFF_MESH, "a bad goal");
}

static Targets()
{
	// Out of reach in the interior; behind the parlour's wall; and farther than that, but up the open street.
	new const Float:xs[] = {56.0, -12.0, -30.0}, Float:ys[] = {-62.0, 17.5, 0.0}, Float:zs[] = {1000.0, PLAIN, PLAIN};
	Check(A3D_FindNearestByRoute(STREET, xs, ys, zs, .type = A3D_ROUTE_WALK) == 2, "the nearest on foot is picked");
	Check(A3D_FindNearestByRoute(STREET, xs, ys, zs, 1, A3D_ROUTE_WALK) == -1, "one that is cut off is not");

	new Float:x, Float:y, Float:z, Float:angle;
	Check(A3D_GetNearestPathPoint(PARLOUR, x, y, z, angle, A3D_ROUTE_WALK) && Distance(x, y, z, -12.0, 5.25, PLAIN) < 0.01
		&& angle == 90.0, "the path nearest to the parlour runs along the pavement");
}

static Profiles()
{
	new WalkProfile:walker = A3D_CreateWalkProfile(0.8);
	Check(A3D_GetWalkProfileRadius(walker) == 0.8, "a profile keeps its radius");
	Check(!A3D_CanWalk(STREET, PARLOUR, .profile = walker), "a wide walker does not fit the door");
	Check(A3D_SetWalkProfileRadius(walker, 0.2) && A3D_CanWalk(STREET, PARLOUR, 7, walker), "a narrow one does");
	Check(A3D_DestroyWalkProfile(walker) && !A3D_IsValidWalkProfile(walker), "a destroyed profile is gone");
	memo[OwnProfile] = A3D_CreateWalkProfile();
	Check(A3D_GetWalkProfileRadius(memo[OwnProfile]) == A3D_GetWalkProfileRadius(A3D_DEFAULT_PROFILE),
		"a new profile is like the default one");
}

static Mistakes()
{
	new Float:x = 7.0, Float:y, Float:z, Float:few[4];
	Check(!A3D_GetNearestWalkPoint(NOT_A_NUMBER, 0.0, 0.0, x, y, z) && x == 7.0, "NaN is refused");
	Check(A3D_GetRoutePoints(memo[OwnRoute], few, few, few, 0, 100000000) == 0, "an oversized array is refused");
	Check(A3D_FindRoute(STREET, ROOF) == INVALID_ROUTE_ID, "a route for vehicles is refused");
	Check(A3D_CreateWalkProfile(5.0) == A3D_INVALID_PROFILE, "a radius beyond the bake is refused");
	Check(!A3D_GetRoutePoint(Route:987654, 0, x, y, z), "a handle that names nothing is refused");
}

static bool:AnswersAsAtFirst()
{
	new Float:length, Float:seconds;
	return A3D_MeasureRoute(HILLTOP, ROOF, length, seconds, A3D_ROUTE_WALK) && length == memo[Length];
}

static BeforeRestart()
{
	Check(A3D_IsWalkMeshLoaded(), "the mesh is loaded");
	Points();
	Rays();
	Walks();
	Targets();
	Profiles();
	Mistakes();

	new File:file = fopen("town.db", io_readwrite);
	Check(flength(file) > 1000, "the mesh file is there to be spoiled");
	fclose(file);
	file = fopen("town.db", io_write);
	Check(fwrite(file, "half an upload") > 0, "it is overwritten");
	fclose(file);
	Check(AnswersAsAtFirst(), "that changes nothing");

	memo[OtherRoute] = Route:CallRemoteFunction("LegacyRoute", "");
	Check(A3D_GetRouteLength(memo[OtherRoute]) > 30.0, "a script compiled against 3DAndreas runs");
	SendRconCommand("reloadfs legacy");
	SetTimer("AfterFilterScriptReload", 100, false);
}

forward AfterFilterScriptReload();
public AfterFilterScriptReload()
{
	Check(!A3D_IsValidRoute(memo[OtherRoute]), "a filterscript's route goes with it");
	Check(A3D_IsValidRoute(memo[OwnRoute]), "the gamemode's stays");
	memo[OtherRoute] = Route:CallRemoteFunction("LegacyRoute", "");

	new File:file = fopen(MEMO, io_write);
	fblockwrite(file, memo);
	fclose(file);
	Finish("before gmx");
	SendRconCommand("gmx");
}

static AfterRestart()
{
	new File:file = fopen(MEMO, io_read);
	Check(fblockread(file, memo) == sizeof memo, "the old script's handles are known");
	fclose(file);

	Check(AnswersAsAtFirst(), "the mesh outlives gmx");
	Check(A3D_IsValidRoute(A3D_FindWalk(STREET, ROOF)) && A3D_IsValidWalkProfile(A3D_CreateWalkProfile()),
		"the new script gets handles");
	Check(!A3D_IsValidRoute(memo[OwnRoute]) && !A3D_IsValidWalkProfile(memo[OwnProfile]), "the old ones name nothing");
	Check(A3D_IsValidRoute(memo[OtherRoute]), "the filterscript's route stays");
	Finish("after gmx");
	SendRconCommand("exit");
}

main()
{
	if (fexist(MEMO)) AfterRestart();
	else BeforeRestart();
}
