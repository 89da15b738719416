// Background searches on the demo town, through a filterscript's reload and gmx.
//
// The server has one worker, so answers come in order: once a search is answered, no earlier one can follow.

#include "server.inc"
#include <a3dnav>
#include "check.inc"
#include "landmarks.inc"

#define QUEUE 600
#define RESTARTED "restarted.txt"

static Float:directLength, WalkSearch:first, WalkSearch:third, answers, unwanted;

static Request()
{
	new Float:seconds, stops[] = {4, 0, -6}, text[] = "100%s%n", packed[] = !"packed text";
	new WalkProfile:walker = A3D_CreateWalkProfile(0.5);
	new WalkObstacle:cart = A3D_CreateWalkObstacleCylinder(-31.0, 0.0, PLAIN, 3.0, 2.0, 7);
	A3D_MeasureRoute(STREET, UP_THE_STREET, directLength, seconds, A3D_ROUTE_WALK, .worldid = 7, .profile = walker);
	first = A3D_FindWalkAsync(STREET, UP_THE_STREET, 7, walker, "OnFirst", "ifbssai",
		-3, 1.5, true, text, packed, stops, sizeof stops);
	A3D_DestroyWalkObstacle(cart);
	A3D_DestroyWalkProfile(walker);
	text[0] = stops[0] = 0;
	Check(A3D_IsValidWalkSearch(first), "a search is pending");

	new WalkSearch:second = A3D_FindWalkAsync(STREET, ROOF, _, _, "OnUnwanted");
	Check(A3D_CancelWalkSearch(second) && !A3D_IsValidWalkSearch(second), "one can be cancelled");
	third = A3D_FindWalkAsync(STREET, ROOF, .callback = "OnUnwanted");
	A3D_FindWalkAsync(SKY, ROOF, _, _, "OnOffMesh");
	Check(A3D_FindWalkAsync(STREET, ROOF, _, _, "No%sSuch") == A3D_INVALID_SEARCH, "a missing public is refused");
	Check(A3D_FindWalkAsync(STREET, ROOF, _, _, "OnUnwanted", "x", 1) == A3D_INVALID_SEARCH, "so is a bad format");
}

forward OnFirst(Route:route, A3D_WALK:status, number, Float:real, bool:flag, const text[], const packed[],
	const stops[], size);
public OnFirst(Route:route, A3D_WALK:status, number, Float:real, bool:flag, const text[], const packed[],
	const stops[], size)
{
	Check(status == A3D_WALK_COMPLETE && A3D_GetRouteLength(route) == directLength && directLength > 38.3,
		"the answer is the direct one, round an obstacle that has gone since");
	Check(number == -3 && real == 1.5 && flag, "numbers reach the callback");
	Check(strlen(text) == 7 && !strcmp(text, "100%s%n") && strlen(packed) == 11 && !strcmp(packed, "packed text"),
		"so do strings");
	Check(size == 3 && stops[0] == 4 && stops[2] == -6, "and arrays");
	Check(!A3D_IsValidWalkSearch(first) && A3D_CancelWalkSearch(third), "a callback can cancel the next search");
}

forward OnUnwanted(Route:route, A3D_WALK:status);
public OnUnwanted(Route:route, A3D_WALK:status)
{
	unwanted++;
}

forward OnOffMesh(Route:route, A3D_WALK:status);
public OnOffMesh(Route:route, A3D_WALK:status)
{
	Check(route == INVALID_ROUTE_ID && status == A3D_WALK_START_OFF_MESH, "a search that finds nothing calls back");
	Check(unwanted == 0, "cancelled ones do not");
	new taken, ballast[200];
	while (taken <= QUEUE && A3D_FindWalkAsync(HILLTOP, ROOF, _, _, "OnOneOfMany", "iai", taken, ballast,
		sizeof ballast) != A3D_INVALID_SEARCH) taken++;
	Check(taken == QUEUE, "the queue is as long as it was set");
}

forward OnOneOfMany(Route:route, A3D_WALK:status, number, const ballast[], size);
public OnOneOfMany(Route:route, A3D_WALK:status, number, const ballast[], size)
{
	static firstSpace;
	new space = heapspace();
	if (number == 0) firstSpace = space;
	if (number == answers && status == A3D_WALK_COMPLETE && A3D_DestroyRoute(route)) answers++;
	if (number < QUEUE - 1) return;

	Check(answers == QUEUE, "each of many searches is answered once");
	Check(space == firstSpace, "their arrays do not stay on the heap");
	Check(CallRemoteFunction("Ask", "i", 500) == 500 && !A3D_CanWalk(STREET, PARLOUR),
		"a filterscript shuts a door, and has 500 searches waiting");
	SendRconCommand("reloadfs asker");
	SetTimer("AfterFilterScriptReload", 100, false);
}

forward AfterFilterScriptReload();
public AfterFilterScriptReload()
{
	A3D_FindWalkAsync(STREET, ROOF, _, _, "OnLastBeforeRestart");
}

forward OnLastBeforeRestart(Route:route, A3D_WALK:status);
public OnLastBeforeRestart(Route:route, A3D_WALK:status)
{
	Check(CallRemoteFunction("Strays", "") == 0, "none of them reaches the reloaded filterscript");
	Check(A3D_CanWalk(STREET, PARLOUR), "its obstacle went with it");
	SendRconCommand("gmx");
}

// Asked here, so that all 500 are waiting when the script unloads.
public OnGameModeExit()
{
	if (fexist(RESTARTED)) return 1;
	fclose(fopen(RESTARTED, io_write));
	new taken;
	while (taken < 500 && A3D_FindWalkAsync(HILLTOP, ROOF, _, _, "OnUnwanted") != A3D_INVALID_SEARCH) taken++;
	Check(taken == 500, "500 searches wait at gmx");
	Finish("searching before gmx");
	return 1;
}

forward OnFirstAfterRestart(Route:route, A3D_WALK:status);
public OnFirstAfterRestart(Route:route, A3D_WALK:status)
{
	Check(status == A3D_WALK_COMPLETE && unwanted == 0, "none of them reaches the new gamemode");
	new taken;
	while (taken < QUEUE && A3D_FindWalkAsync(HILLTOP, ROOF, _, _, "OnUnwanted") != A3D_INVALID_SEARCH) taken++;
	Check(taken == QUEUE, "the whole queue is free again, and full when the server ends");
	Finish("searching after gmx");
	SendRconCommand("exit");
}

main()
{
	if (fexist(RESTARTED)) A3D_FindWalkAsync(STREET, ROOF, _, _, "OnFirstAfterRestart");
	else Request();
}
