// Times each native on seeded places all over a mesh, and prints a table. The script `natives` beside this runs it.
//
// Pawn's clock counts milliseconds, so a figure is a mean over many calls, from the fastest of a few rounds. It
// includes pushing the arguments, and leaves out the loop.

#include "server.inc"
#include <a3dnav>
#include "bounds.inc"

#define PLACES 500
#define ROUNDS 3
#define ROUND_MILLISECONDS 60
#define TARGETS 50
// Edits are made in a world that no query looks at.
#define SPARE_WORLD 9

#define XYZ(%0) %0[0], %0[1], %0[2]
#define START XYZ(start[i])
#define NEAR XYZ(near[i])
#define FAR XYZ(far[i])
#define MEASURE(%0) for (Begin(); GoesOn(%0);) for (new i = 0; i < PLACES; i++)

// From each start, a place 10 to 50 m off and one 50 to 150 m off can be reached.
static Float:start[PLACES][3], Float:near[PLACES][3], Float:far[PLACES][3], Route:route[PLACES];
static Float:targetX[TARGETS], Float:targetY[TARGETS], Float:targetZ[TARGETS], Float:chaser[PLACES][3];
static WalkField:field, Float:x, Float:y, Float:z;
static round, passes, begunAt, Float:fastest, Float:loop, seed = 1;

static Begin()
{
	round = passes = 0;
	begunAt = GetTickCount();
}

static bool:GoesOn(const name[])
{
	new elapsed = GetTickCount() - begunAt;
	if (passes > 0 && elapsed >= ROUND_MILLISECONDS)
	{
		new Float:microseconds = 1000.0 * float(elapsed) / float(passes * PLACES);
		if (round == 0 || microseconds < fastest) fastest = microseconds;
		if (++round == ROUNDS)
		{
			if (name[0]) printf("| %s | %.2f |", name, fastest - loop + 0.005); // SA-MP cuts digits off.
			else loop = fastest;
			return false;
		}
		passes = 0;
		begunAt = GetTickCount();
	}
	passes++;
	return true;
}

static Float:Anywhere(axis)
{
	seed = seed * 1664525 + 1013904223;
	return bounds[0][axis] + (bounds[1][axis] - bounds[0][axis]) * float(seed >>> 8) / 16777216.0;
}

// A mesh that is too small for the ring gets any place in the circle.
static PickAround(const Float:centre[3], Float:least, Float:most, Float:place[3])
{
	if (!A3D_GetRandomWalkPoint(XYZ(centre), most, XYZ(place), .minRadius = least))
	{
		A3D_GetRandomWalkPoint(XYZ(centre), most, XYZ(place));
	}
}

static bool:PickPlaces()
{
	A3D_SetRandomWalkSeed(1);
	new i = 0;
	for (new tries = 0; i < PLACES && tries < 1000 * PLACES; tries++)
	{
		if (!A3D_GetNearestWalkPoint(Anywhere(0), Anywhere(1), Anywhere(2), START, 10.0)) continue;
		PickAround(start[i], 10.0, 50.0, near[i]);
		PickAround(start[i], 50.0, 150.0, far[i]);
		route[i] = A3D_FindWalk(START, FAR);
		PickAround(start[0], 0.0, 60.0, chaser[i]);
		i++;
	}
	return i == PLACES;
}

static MeasureQueries()
{
	new Float:length, A3D_AREA:area;
	MEASURE("`A3D_IsWalkMeshLoaded`") A3D_IsWalkMeshLoaded();
	MEASURE("`A3D_GetNearestWalkPoint`") A3D_GetNearestWalkPoint(START, x, y, z);
	MEASURE("`A3D_GetRandomWalkPoint`, within 30 m") A3D_GetRandomWalkPoint(START, 30.0, x, y, z);
	MEASURE("`A3D_SetRandomWalkSeed`") A3D_SetRandomWalkSeed(i);
	MEASURE("`A3D_WalkRayCast`, up to 50 m") A3D_WalkRayCast(START, NEAR);
	MEASURE("`A3D_SlideWalk`, 1 m") A3D_SlideWalk(START, start[i][0] + 0.6, start[i][1] + 0.8, x, y, z);
	MEASURE("`A3D_GetNearestWalkWall`") A3D_GetNearestWalkWall(START, length);
	MEASURE("`A3D_GetWalkArea`") A3D_GetWalkArea(START, area);
	MEASURE("`A3D_CanWalk`, 50-150 m") A3D_CanWalk(START, FAR);
	MEASURE("`A3D_FindWalk` and `A3D_DestroyRoute`, up to 50 m") A3D_DestroyRoute(A3D_FindWalk(START, NEAR));
	MEASURE("`A3D_FindWalk` and `A3D_DestroyRoute`, 50-150 m") A3D_DestroyRoute(A3D_FindWalk(START, FAR));
	MEASURE("`A3D_FindRoute` and `A3D_DestroyRoute`, up to 50 m")
		A3D_DestroyRoute(A3D_FindRoute(START, NEAR, A3D_ROUTE_WALK));
	MEASURE("`A3D_MeasureRoute`, up to 50 m") A3D_MeasureRoute(START, NEAR, length, x, A3D_ROUTE_WALK);
	MEASURE("`A3D_FindNearestByRoute`, 50 targets")
		A3D_FindNearestByRoute(XYZ(chaser[i]), targetX, targetY, targetZ, _, A3D_ROUTE_WALK);
	MEASURE("`A3D_GetWalkFieldStep`, 50 targets") A3D_GetWalkFieldStep(field, XYZ(chaser[i]), x, y, z);
	MEASURE("`A3D_SetWalkFieldTarget`") A3D_SetWalkFieldTarget(field, i % TARGETS, XYZ(chaser[i]));
	MEASURE("`A3D_GetWalkEditCount`") A3D_GetWalkEditCount();
	MEASURE("`A3D_GetWalkStatistic`") A3D_GetWalkStatistic(A3D_STAT_QUEUE);
}

static MeasureRoutes()
{
	new Float:left, Float:xs[32], Float:ys[32], Float:zs[32];
	MEASURE("`A3D_IsValidRoute`") A3D_IsValidRoute(route[i]);
	MEASURE("`A3D_GetRouteLength`") A3D_GetRouteLength(route[i]);
	MEASURE("`A3D_GetRouteTime`") A3D_GetRouteTime(route[i]);
	MEASURE("`A3D_GetRoutePointCount`") A3D_GetRoutePointCount(route[i]);
	MEASURE("`A3D_GetRoutePoint`") A3D_GetRoutePoint(route[i], 0, x, y, z);
	MEASURE("`A3D_GetRoutePoints`, up to 32") A3D_GetRoutePoints(route[i], xs, ys, zs);
	MEASURE("`A3D_GetRoutePointAtDistance`") A3D_GetRoutePointAtDistance(route[i], 40.0, x, y, z);
	MEASURE("`A3D_GetRouteProgress`") A3D_GetRouteProgress(route[i], NEAR, left);
	MEASURE("`A3D_GetRouteLinkCount`") A3D_GetRouteLinkCount(route[i]);
	MEASURE("`A3D_GetRouteLinkAtPoint`") A3D_GetRouteLinkAtPoint(route[i], 0);
	MEASURE("`A3D_IsRouteWalkable`, 50-150 m") A3D_IsRouteWalkable(route[i]);
}

static MeasureEdits()
{
	new WalkProfile:profile = A3D_CreateWalkProfile();
	MEASURE("`A3D_CreateWalkProfile` and its destruction") A3D_DestroyWalkProfile(A3D_CreateWalkProfile());
	MEASURE("`A3D_SetWalkProfileRadius`") A3D_SetWalkProfileRadius(profile, 0.3);
	MEASURE("`A3D_SetWalkProfileAreaCost`") A3D_SetWalkProfileAreaCost(profile, A3D_AREA_ROAD, 2.0);
	MEASURE("`A3D_GetWalkProfileRadius`") A3D_GetWalkProfileRadius(profile);

	MEASURE("`A3D_CreateWalkObstacleBox` and its destruction")
		A3D_DestroyWalkObstacle(A3D_CreateWalkObstacleBox(START, 4.0, 0.3, 2.0, 30.0, SPARE_WORLD));
	MEASURE("`A3D_CreateWalkObstacleCylinder` and its destruction")
		A3D_DestroyWalkObstacle(A3D_CreateWalkObstacleCylinder(START, 1.0, 2.0, SPARE_WORLD));
	MEASURE("`A3D_CreateWalkVolumeBox` and its destruction")
		A3D_DestroyWalkVolume(A3D_CreateWalkVolumeBox(A3D_AREA_ROAD, START, 4.0, 4.0, 2.0, 30.0, SPARE_WORLD));
	MEASURE("`A3D_CreateWalkLink` and its destruction")
		A3D_DestroyWalkLink(A3D_CreateWalkLink(START, NEAR, .worldid = SPARE_WORLD));

	new WalkObstacle:box = A3D_CreateWalkObstacleBox(XYZ(start[0]), 4.0, 0.3, 2.0, 30.0, SPARE_WORLD);
	new WalkLink:link = A3D_CreateWalkLink(XYZ(start[0]), XYZ(near[0]), .worldid = SPARE_WORLD);
	MEASURE("`A3D_MoveWalkObstacle`") A3D_MoveWalkObstacle(box, START);
	MEASURE("`A3D_TurnWalkObstacle`") A3D_TurnWalkObstacle(box, float(i));
	MEASURE("`A3D_SetWalkObstacleEnabled`") A3D_SetWalkObstacleEnabled(box, i % 2 == 1);
	MEASURE("`A3D_SetWalkLinkEnabled`") A3D_SetWalkLinkEnabled(link, i % 2 == 1);
	MEASURE("`A3D_CreateWalkObject` and its destruction, with no rebake")
		A3D_DestroyWalkObject(A3D_CreateWalkObject(1000, START, 0.0, 0.0, 30.0, SPARE_WORLD));
	MEASURE("`A3D_MoveWalkObstacle` and the first ray that meets it")
	{
		A3D_MoveWalkObstacle(box, START);
		A3D_WalkRayCast(START, NEAR, .worldid = SPARE_WORLD);
	}
}

main()
{
	if (!PickPlaces())
	{
		print("FAILED: too little ground was found");
		SendRconCommand("exit");
		return;
	}
	field = A3D_CreateWalkField();
	for (new target = 0; target < TARGETS; target++)
	{
		PickAround(start[0], 0.0, 60.0, chaser[target]);
		targetX[target] = chaser[target][0], targetY[target] = chaser[target][1], targetZ[target] = chaser[target][2];
		A3D_SetWalkFieldTarget(field, target, XYZ(chaser[target]));
		PickAround(start[0], 0.0, 60.0, chaser[target]);
	}
	A3D_UpdateWalkField(field, "OnFieldReady");
}

forward OnFieldReady(WalkField:updated);
public OnFieldReady(WalkField:updated)
{
	print("| Native | Microseconds |");
	print("| --- | ---: |");
	MEASURE("") {}
	MEASURE("The server's own `GetMaxPlayers`, for scale") GetMaxPlayers();
	MeasureQueries();
	MeasureRoutes();
	MeasureEdits();
	// Last, as these keep the workers busy.
	MEASURE("`A3D_FindWalkAsync` and `A3D_CancelWalkSearch`")
		A3D_CancelWalkSearch(A3D_FindWalkAsync(START, FAR, _, _, "OnRoute", "i", i));
	MEASURE("`A3D_UpdateWalkField`, while one is under way") A3D_UpdateWalkField(field);
	print("finished measuring");
	SendRconCommand("exit");
}

forward OnRoute();
public OnRoute() {}
