// Profiles, obstacles, volumes and links, on the demo town.

#include "server.inc"
#include <a3dnav>
#include "check.inc"
#include "landmarks.inc"

#define DOORWAY -12.0, 8.1, PLAIN + 1.0
// Halfway from STREET to UP_THE_STREET.
#define CROSSROADS -31.0, 0.0, PLAIN
#define SITE (A3D_AREA:12)

static Float:Length(WalkProfile:profile)
{
	new Float:length, Float:seconds;
	A3D_MeasureRoute(STREET, UP_THE_STREET, length, seconds, A3D_ROUTE_WALK, .profile = profile);
	return length;
}

static Areas()
{
	new WalkProfile:walker = A3D_CreateWalkProfile(), Float:x, Float:y, Float:z;
	Check(A3D_SetWalkProfileAreaCost(walker, A3D_AREA_ROAD, 5.0)
		&& A3D_GetWalkProfileAreaCost(walker, A3D_AREA_ROAD) == 5.0
		&& A3D_GetWalkProfileAreaCost(walker, A3D_AREA_LAST_USER) == 1.0, "a profile keeps a cost for each area");
	Check(Length(walker) > Length(A3D_DEFAULT_PROFILE) + 3.0, "a walker who dislikes the road leaves it");
	Check(!A3D_SetWalkProfileAreaCost(walker, A3D_AREA_ROAD, 0.0), "a cost of 0 is refused");

	Check(A3D_SetWalkProfileAreaAvoided(walker, A3D_AREA_STAIRS, true)
		&& A3D_IsWalkProfileAreaAvoided(walker, A3D_AREA_STAIRS)
		&& !A3D_IsWalkProfileAreaAvoided(walker, A3D_AREA_ROAD), "it keeps which areas it avoids");
	Check(!A3D_CanWalk(STREET, ROOF, .profile = walker), "without stairs there is no way to the roof");

	A3D_SetWalkProfileAreaAvoided(walker, SITE, true);
	new WalkVolume:site = A3D_CreateWalkVolumeCylinder(SITE, CROSSROADS, 2.0, 2.0);
	Check(A3D_WalkRayCast(STREET, UP_THE_STREET, x, y, z, 0, walker) && floatabs(x + 29.0) < 0.2,
		"a volume stops one who avoids its area");
	Check(!A3D_WalkRayCast(STREET, UP_THE_STREET), "and no one else");
	Check(A3D_SetWalkVolumeEnabled(site, false) && !A3D_IsWalkVolumeEnabled(site)
		&& !A3D_WalkRayCast(STREET, UP_THE_STREET, .profile = walker), "it can be switched off");
	Check(A3D_DestroyWalkVolume(site) && !A3D_IsValidWalkVolume(site), "a destroyed volume is gone");

	site = A3D_CreateWalkVolumeBox(SITE, -31.0, 3.0, PLAIN, 8.0, 1.0, 2.0);
	Check(A3D_IsValidWalkVolume(site) && !A3D_WalkRayCast(STREET, UP_THE_STREET, .profile = walker),
		"a strip along the street is not in the way");
	Check(A3D_TurnWalkVolume(site, 90.0) && A3D_WalkRayCast(STREET, UP_THE_STREET, .profile = walker),
		"turned across it, it is");
	Check(A3D_MoveWalkVolume(site, SKY) && !A3D_WalkRayCast(STREET, UP_THE_STREET, .profile = walker),
		"moved away, it is not");
}

static Options()
{
	new WalkProfile:walker = A3D_CreateWalkProfile(), A3D_WALK:status;
	new Route:taut = A3D_FindWalk(STREET, ROOF);
	Check(A3D_GetWalkProfileSimplify(walker) && A3D_SetWalkProfileSimplify(walker, false)
		&& !A3D_GetWalkProfileSimplify(walker), "pulling taut can be switched off");
	Check(A3D_GetRouteLength(A3D_FindWalk(STREET, ROOF, .profile = walker)) > A3D_GetRouteLength(taut),
		"the way is then longer");

	Check(!A3D_CanWalk(STREET + 15.0, PARLOUR, 0, walker) && A3D_SetWalkProfileReach(walker, 10.0)
		&& A3D_GetWalkProfileReach(walker) == 10.0 && A3D_CanWalk(STREET + 15.0, PARLOUR, 0, walker),
		"a longer reach finds ground far below");

	Check(A3D_SetWalkProfileBudget(walker, 3) && A3D_GetWalkProfileBudget(walker) == 3
		&& A3D_FindWalk(HILLTOP, ROOF, status, 0, walker) != INVALID_ROUTE_ID && status == A3D_WALK_OVER_BUDGET,
		"a budget cuts a search short");
	A3D_SetWalkProfileBudget(walker, A3D_NO_LIMIT);
	Check(A3D_SetWalkProfileMaxPoints(walker, 3) && A3D_GetWalkProfileMaxPoints(walker) == 3
		&& A3D_GetRoutePointCount(A3D_FindWalk(HILLTOP, ROOF, status, 0, walker)) == 3 && status == A3D_WALK_TRUNCATED,
		"a most number of points cuts a route short");
	Check(A3D_FindRoute(HILLTOP, ROOF, A3D_ROUTE_WALK, .profile = walker) == INVALID_ROUTE_ID,
		"which is no route of 3DAndreas");
}

static Obstacles()
{
	new Route:route = A3D_FindWalk(STREET, PARLOUR, .worldid = 7), Float:x, Float:y, Float:z;
	new WalkObstacle:gate = A3D_CreateWalkObstacleBox(DOORWAY, 2.0, 0.2, 2.0, .worldid = 7);
	Check(A3D_IsValidWalkObstacle(gate) && !A3D_CanWalk(STREET, PARLOUR, 7), "a gate shuts the parlour in its world");
	Check(A3D_CanWalk(STREET, PARLOUR), "and in no other");
	Check(!A3D_IsRouteWalkable(route), "a route through it can no longer be walked");
	Check(A3D_IsWalkObstacleEnabled(gate) && A3D_SetWalkObstacleEnabled(gate, false)
		&& !A3D_IsWalkObstacleEnabled(gate) && A3D_IsRouteWalkable(route), "until it is switched off");
	A3D_SetWalkObstacleEnabled(gate, true);
	Check(A3D_MoveWalkObstacle(gate, CROSSROADS) && A3D_CanWalk(STREET, PARLOUR, 7)
		&& A3D_WalkRayCast(STREET, UP_THE_STREET, x, y, z, 7) && floatabs(x + 29.65) < 0.1, "it can be moved");
	Check(A3D_TurnWalkObstacle(gate, 90.0) && A3D_WalkRayCast(STREET, UP_THE_STREET, x, y, z, 7)
		&& floatabs(x + 30.55) < 0.1, "and turned");
	Check(!A3D_DestroyWalkVolume(WalkVolume:gate), "it is no volume");
	Check(A3D_DestroyWalkObstacle(gate) && !A3D_IsValidWalkObstacle(gate)
		&& !A3D_WalkRayCast(STREET, UP_THE_STREET, .worldid = 7), "a destroyed obstacle is gone");

	new WalkObstacle:barrel = A3D_CreateWalkObstacleCylinder(DOORWAY, 0.8, 2.0, A3D_ALL_WORLDS);
	Check(barrel != A3D_INVALID_OBSTACLE && !A3D_CanWalk(STREET, PARLOUR) && !A3D_CanWalk(STREET, PARLOUR, 7),
		"a cylinder shuts it in every world");
	A3D_DestroyWalkObstacle(barrel);
}

static Links()
{
	new WalkLink:door = A3D_CreateWalkLink(PARLOUR, INTERIOR, true, 0.001), A3D_WALK:status, index;
	new Route:route = A3D_FindWalk(STREET, INTERIOR, status);
	Check(A3D_IsValidWalkLink(door) && status == A3D_WALK_COMPLETE, "a link leads to the interior");
	Check(!A3D_CanWalk(INTERIOR, STREET), "and one way only");
	Check(A3D_GetRouteLinkCount(route) == 1 && A3D_GetRouteLink(route, 0, index) == door
		&& A3D_GetRouteLinkAtPoint(route, index) == door && A3D_GetRouteLinkAtPoint(route, 0) == A3D_INVALID_LINK,
		"the route names it");

	new Float:x, Float:y, Float:z, Float:toX, Float:toY, Float:toZ;
	Check(A3D_GetRoutePoint(route, index, x, y, z) && Distance(x, y, z, PARLOUR) < 0.2
		&& A3D_GetRoutePoint(route, index + 1, x, y, z) && Distance(x, y, z, INTERIOR) < 0.2, "and holds its ends");
	Check(A3D_GetWalkLinkEnds(door, x, y, z, toX, toY, toZ) && Distance(x, y, z, PARLOUR) == 0.0
		&& Distance(toX, toY, toZ, INTERIOR) == 0.0, "a link gives its ends");

	new WalkProfile:walker = A3D_CreateWalkProfile();
	Check(A3D_SetWalkProfileLinks(walker, false) && !A3D_GetWalkProfileLinks(walker)
		&& !A3D_CanWalk(STREET, INTERIOR, 0, walker), "a profile can refuse links");
	Check(A3D_IsRouteWalkable(route) && A3D_SetWalkLinkEnabled(door, false) && !A3D_IsWalkLinkEnabled(door)
		&& !A3D_IsRouteWalkable(route) && A3D_IsRouteWalkable(route, index + 1), "a link can be switched off");
	Check(A3D_DestroyWalkLink(door) && !A3D_IsValidWalkLink(door), "a destroyed link is gone");
	Check(A3D_CreateWalkLink(STREET, SKY) == A3D_INVALID_LINK, "an end in the sky is refused");
}

// The mesh is baked with one link, from UP_THE_STREET to INTERIOR in world 9.
static BakedLinks()
{
	new Float:x, Float:y, Float:z, Float:toX, Float:toY, Float:toZ;
	Check(A3D_IsValidWalkLink(A3D_BAKED_LINK(1)) && !A3D_IsValidWalkLink(A3D_BAKED_LINK(2)), "one link is baked in");
	Check(A3D_GetRouteLink(A3D_FindWalk(STREET, INTERIOR, .worldid = 9), 0) == A3D_BAKED_LINK(1), "a route names it");
	Check(A3D_GetWalkLinkEnds(A3D_BAKED_LINK(1), x, y, z, toX, toY, toZ) && Distance(x, y, z, UP_THE_STREET) == 0.0,
		"it gives its ends");
	Check(A3D_SetWalkLinkEnabled(A3D_BAKED_LINK(1), false) && !A3D_CanWalk(STREET, INTERIOR, 9), "it can be shut");
}

main()
{
	Areas();
	Options();
	Obstacles();
	Links();
	BakedLinks();
	Finish("with the walkers");
	SendRconCommand("exit");
}
