// A script of release 0.1.0, which calls each of its natives. It and the two includes beside it are never changed.
// It runs on navbuild/tests/fixtures/release-0.1.0, whose README describes the ground.

#include "server.inc"
#include <a3dnav>
#include "check.inc"

#define WEST -30.0, 0.0, 11.0
#define BRIDGE 0.0, 0.0, 11.0
#define EAST 20.0, 0.0, 11.0
#define BEHIND_THE_WALL 30.0, 0.0, 11.0
#define ISLAND 65.0, 0.0, 11.0
#define WALL_MODEL 2
#define BRIDGE_MODEL 3

static WalkObject:pier;

static bool:IsNear(Float:value, Float:expected)
{
	return floatabs(value - expected) < 0.1;
}

static CheckGround()
{
	new Float:x, Float:y, Float:z, Float:distance, A3D_AREA:area;
	Check(A3D_IsWalkMeshLoaded() && A3D_GetWalkStatistic(A3D_STAT_TILES) == 8, "the mesh is loaded");
	Check(A3D_GetNearestWalkPoint(WEST, x, y, z) && IsNear(x, -30.0) && IsNear(z, 10.0), "the nearest point");
	Check(A3D_SetRandomWalkSeed(1) && A3D_GetRandomWalkPoint(WEST, 2.0, x, y, z)
		&& Distance(x, y, z, -30.0, 0.0, 10.0) < 2.1, "a random point");
	Check(!A3D_WalkRayCast(WEST, EAST) && A3D_WalkRayCast(EAST, BEHIND_THE_WALL, x) && IsNear(x, 24.15), "rays");
	Check(A3D_SlideWalk(EAST, 30.0, 4.0, x, y, z) && IsNear(x, 24.15) && IsNear(y, 4.0), "a slide");
	Check(A3D_GetNearestWalkWall(EAST, distance) && IsNear(distance, 4.5), "the nearest wall");
	Check(A3D_GetWalkArea(BRIDGE, area) && area == A3D_AREA:12, "a baked volume");
	Check(A3D_GetNearestPathPoint(-20.0, 5.0, 11.0, x, y, z, .type = A3D_ROUTE_WALK) && IsNear(y, 0.0), "a path node");
}

static CheckRoutes()
{
	new Float:x, Float:y, Float:z, Float:xs[8], Float:ys[8], Float:zs[8], A3D_WALK:status, index;
	new Route:route = A3D_FindWalk(WEST, BEHIND_THE_WALL, status);
	Check(status == A3D_WALK_PARTIAL && A3D_DestroyRoute(route) && !A3D_IsValidRoute(route), "a partial route");
	route = A3D_FindRoute(WEST, EAST, A3D_ROUTE_WALK);
	Check(IsNear(A3D_GetRouteLength(route), 50.0) && A3D_IsRouteWalkable(route), "a complete route");
	Check(A3D_MeasureRoute(WEST, EAST, x, y, A3D_ROUTE_WALK) && y == A3D_GetRouteTime(route), "its time");
	Check(A3D_GetRoutePoints(route, xs, ys, zs) == 2 && A3D_GetRoutePointCount(route) == 2, "its points");
	Check(A3D_GetRoutePoint(route, 1, x, y, z) && IsNear(x, 20.0), "its end");
	Check(A3D_GetRoutePointAtDistance(route, 10.0, x, y, z) && IsNear(x, -20.0), "a point along it");
	Check(A3D_GetRouteProgress(route, BRIDGE, x) && IsNear(x, 20.0), "what remains of it");
	xs[0] = 30.0, xs[1] = -30.0;
	Check(A3D_FindNearestByRoute(EAST, xs, ys, zs, 2, A3D_ROUTE_WALK) == 1, "the nearest target on foot");

	route = A3D_FindWalk(28.0, 0.0, 11.0, ISLAND);
	Check(A3D_GetRouteLinkCount(route) == 1 && A3D_GetRouteLink(route, 0, index) == A3D_BAKED_LINK(1)
		&& A3D_GetRouteLinkAtPoint(route, index) == A3D_BAKED_LINK(1), "a route by a baked link");
}

static CheckProfiles()
{
	new WalkProfile:profile = A3D_CreateWalkProfile();
	Check(A3D_SetWalkProfileRadius(profile, 0.5) && A3D_GetWalkProfileRadius(profile) == 0.5, "a radius");
	Check(A3D_SetWalkProfileAreaCost(profile, A3D_AREA_ROAD, 3.0)
		&& A3D_GetWalkProfileAreaCost(profile, A3D_AREA_ROAD) == 3.0, "a cost");
	Check(A3D_SetWalkProfileAreaAvoided(profile, A3D_AREA:12, true) && A3D_IsWalkProfileAreaAvoided(profile, A3D_AREA:12)
		&& !A3D_CanWalk(WEST, EAST, .profile = profile), "an avoided area");
	Check(A3D_SetWalkProfileLinks(profile, false) && !A3D_GetWalkProfileLinks(profile), "no links");
	Check(A3D_SetWalkProfileSimplify(profile, false) && !A3D_GetWalkProfileSimplify(profile), "no smoothing");
	Check(A3D_SetWalkProfileReach(profile, 5.0) && A3D_GetWalkProfileReach(profile) == 5.0, "a reach");
	Check(A3D_SetWalkProfileBudget(profile, 9) && A3D_GetWalkProfileBudget(profile) == 9, "a budget");
	Check(A3D_SetWalkProfileMaxPoints(profile, 4) && A3D_GetWalkProfileMaxPoints(profile) == 4, "a limit on points");
	Check(A3D_DestroyWalkProfile(profile) && !A3D_IsValidWalkProfile(profile), "a destroyed profile");
}

static CheckEdits()
{
	new edits = A3D_GetWalkEditCount(), A3D_AREA:area, Float:x, Float:y, Float:z, Float:toX, Float:toY, Float:toZ;
	new WalkObstacle:gate = A3D_CreateWalkObstacleBox(ISLAND, 6.0, 0.5, 2.0);
	Check(A3D_MoveWalkObstacle(gate, BRIDGE) && A3D_TurnWalkObstacle(gate, 90.0) && !A3D_CanWalk(WEST, EAST), "a gate");
	Check(A3D_SetWalkObstacleEnabled(gate, false) && !A3D_IsWalkObstacleEnabled(gate) && A3D_CanWalk(WEST, EAST),
		"an open gate");
	Check(A3D_DestroyWalkObstacle(gate) && !A3D_IsValidWalkObstacle(gate), "a destroyed gate");
	A3D_CreateWalkObstacleCylinder(BRIDGE, 3.0, 2.0, 7);
	Check(!A3D_CanWalk(WEST, EAST, 7) && A3D_GetWalkEditCount() != edits, "an obstacle in one world");

	new WalkVolume:lawn = A3D_CreateWalkVolumeBox(A3D_AREA_GRASS, ISLAND, 2.0, 2.0, 3.0);
	Check(A3D_MoveWalkVolume(lawn, WEST) && A3D_TurnWalkVolume(lawn, 45.0) && A3D_GetWalkArea(WEST, area)
		&& area == A3D_AREA_GRASS, "a volume");
	Check(A3D_SetWalkVolumeEnabled(lawn, false) && !A3D_IsWalkVolumeEnabled(lawn), "a disabled volume");
	Check(A3D_DestroyWalkVolume(lawn) && !A3D_IsValidWalkVolume(lawn), "a destroyed volume");
	A3D_CreateWalkVolumeCylinder(A3D_AREA_SAND, WEST, 2.0, 3.0, 7);
	Check(A3D_GetWalkArea(WEST, area, 7) && area == A3D_AREA_SAND, "a volume in one world");

	new WalkLink:link = A3D_CreateWalkLink(EAST, BEHIND_THE_WALL);
	Check(A3D_CanWalk(WEST, ISLAND) && A3D_GetWalkLinkEnds(link, x, y, z, toX, toY, toZ) && IsNear(toX, 30.0), "a link");
	Check(A3D_SetWalkLinkEnabled(link, false) && !A3D_IsWalkLinkEnabled(link) && !A3D_CanWalk(WEST, ISLAND),
		"a disabled link");
	Check(A3D_DestroyWalkLink(link) && !A3D_IsValidWalkLink(link), "a destroyed link");
}

main()
{
	CheckGround();
	CheckRoutes();
	CheckProfiles();
	CheckEdits();
	new WalkSearch:search = A3D_FindWalkAsync(WEST, BRIDGE, 0, A3D_DEFAULT_PROFILE, "OnRoute", "i", 0);
	Check(A3D_IsValidWalkSearch(search) && A3D_CancelWalkSearch(search), "a cancelled search");
	A3D_FindWalkAsync(WEST, EAST, 0, A3D_DEFAULT_PROFILE, "OnRoute", "i", 42);
}

forward OnRoute(Route:route, A3D_WALK:status, number);
public OnRoute(Route:route, A3D_WALK:status, number)
{
	Check(status == A3D_WALK_COMPLETE && number == 42 && IsNear(A3D_GetRouteLength(route), 50.0), "a background search");
	new WalkField:field = A3D_CreateWalkField();
	Check(A3D_SetWalkFieldTarget(field, 5, EAST) && A3D_UpdateWalkField(field, "OnField"), "a field's update");
}

forward OnField(WalkField:field);
public OnField(WalkField:field)
{
	new Float:x, Float:y, Float:z, targetid;
	Check(A3D_GetWalkFieldStep(field, WEST, x, y, z, targetid) == A3D_STEP_WALK && targetid == 5 && x > -30.0, "a step");
	Check(A3D_RemoveWalkFieldTarget(field, 5) && A3D_DestroyWalkField(field) && !A3D_IsValidWalkField(field),
		"a destroyed field");

	pier = A3D_CreateWalkObject(BRIDGE_MODEL, 0.0, 0.0, 50.0, 0.0, 0.0, 0.0);
	Check(A3D_MoveWalkObject(pier, 20.0, 15.0, 10.0) && A3D_TurnWalkObject(pier, 0.0, 0.0, 90.0), "an object");
	Check(A3D_AddWalkModel(-1002, "unused.dff") && A3D_RemoveWalkBuilding(WALL_MODEL, 25.0, 0.0, 10.0, 1.0)
		&& A3D_RebakeWalkMesh("OnRebaked"), "a rebake is accepted");
}

forward OnRebaked(bool:success, baked);
public OnRebaked(bool:success, baked)
{
	Check(success && baked > 0 && A3D_CanWalk(WEST, ISLAND) && A3D_CanWalk(WEST, 20.0, 19.0, 11.0), "a rebake");
	Check(A3D_DestroyWalkObject(pier) && !A3D_IsValidWalkObject(pier), "a destroyed object");
	Check(A3D_RestoreWalkBuilding(WALL_MODEL, 25.0, 0.0, 10.0, 1.0)
		&& A3D_LoadWalkMesh("scriptfiles/3dandreas/navmesh.db", "OnLoaded"), "a load is accepted");
}

forward OnLoaded(bool:success, baked);
public OnLoaded(bool:success, baked)
{
	Check(success && A3D_CanWalk(WEST, EAST) && !A3D_CanWalk(WEST, ISLAND), "the wall is back");
	Finish("with the released natives");
	SendRconCommand("exit");
}
