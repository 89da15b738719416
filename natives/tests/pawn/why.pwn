// An NPC waits at an obstacle. The script asks why, an admin does too with admin_desk.pwn, and both save the state.
// .ci/real-server then has navbuild repeat each "walk:" line of the log with that state.

#include "either_npc.inc"
#include "check.inc"
#include "landmarks.inc"

#define CAUSEWAY 1000
#define WAREHOUSE 1001
#define PIER -28.0, -60.0, 2.6
#define FAR_SHORE -28.0, -94.0, 2.6

static admin, walker, WalkObstacle:gate, WalkProfile:wide;

main() {}

static SpawnAt(const name[], Float:x, Float:y, Float:z)
{
	new npcid = NPC_Create(name);
	NPC_Spawn(npcid);
	NPC_SetPos(npcid, x, y, z + 1.0);
	return npcid;
}

static Type(playerid, const command[])
{
	return CallRemoteFunction("OnPlayerCommandText", "is", playerid, command);
}

forward IsAdmin(playerid);
public IsAdmin(playerid)
{
	return playerid == admin;
}

public OnGameModeInit()
{
	wide = A3D_CreateWalkProfile(0.5);
	A3D_SetWalkProfileAreaCost(wide, A3D_AREA_ROAD, 3.0);
	A3D_CreateWalkVolumeBox(A3D_AREA_ROAD, -28.0, -80.0, 3.0, 3.0, 3.0, 2.0);
	gate = A3D_CreateWalkObstacleBox(-12.0, 8.0, 3.5, 3.0, 0.3, 2.0);
	A3D_CreateWalkObject(CAUSEWAY, -28.0, -65.0, 2.6, 0.0, 0.0, 0.0);
	A3D_CreateWalkObject(CAUSEWAY, -28.0, -73.0, 2.6, 0.0, 0.0, 0.0, 7);
	A3D_RemoveWalkBuilding(WAREHOUSE, -28.0, -87.0, 2.6, 1.0);
	A3D_RebakeWalkMesh("OnRebaked");
	return 1;
}

forward OnRebaked(bool:success, tiles);
public OnRebaked(bool:success, tiles)
{
	admin = SpawnAt("Admin", STREET), walker = SpawnAt("Walker", UP_THE_STREET);
	Check(A3D_CopyWalkOrderRoute(A3D_PLAYER_BODY(walker)) == INVALID_ROUTE_ID, "an NPC with no order has no route");
	A3D_WalkNPCTo(walker, PARLOUR, .patience = A3D_NPC_FOREVER);
	SetTimer("OnUnderWay", 1000, false);
}

forward OnUnderWay();
public OnUnderWay()
{
	new Route:route = A3D_CopyWalkOrderRoute(A3D_PLAYER_BODY(walker));
	Check(20.0 < A3D_GetRouteLength(route) < 40.0 && A3D_IsRouteWalkable(route), "the rest of its way is a route");
	A3D_DestroyRoute(route);
	Check(!Type(walker, "/route") && !Type(admin, "/wh") && !Type(admin, "/"), "other commands are passed on");
	Type(admin, "/route");
	Type(admin, "/WALLS");
	Type(admin, "/unmark");
	Type(admin, "/whyto");
	Type(admin, "/whyfrom");
}

public A3D_OnNPCWalkBlocked(npcid)
{
	NPC_SetPos(admin, PEN + 1.0);
	Type(admin, "/whyto");
	Type(admin, "/savewalk ../server.cfg");
	Type(admin, "/savewalk");
	SendRconCommand("why 77");
	A3D_ExplainWalk(PIER, FAR_SHORE, 7);
	A3D_ExplainWalkOrder(A3D_PLAYER_BODY(npcid), "OnExplained", "i", npcid);
}

forward OnExplained(const text[], npcid);
public OnExplained(const text[], npcid)
{
	new name[32];
	format(name, sizeof name, "Obstacle %d,", _:gate);
	Check(npcid == walker && strfind(text, name) > 0, "the explanation names the gate");
	format(name, sizeof name, "/why %d", npcid);
	Type(admin, name);
	A3D_SaveWalkState("saved.jsonl", "OnSaved");
}

static PrintWalk(Float:x, Float:y, Float:z, Float:toX, Float:toY, Float:toZ, worldid, WalkProfile:profile)
{
	new A3D_WALK:status, Route:route = A3D_FindWalk(x, y, z, toX, toY, toZ, status, worldid, profile);
	printf("walk: %s %d path %f %f %f %f %f %f world=%d profile=%d", status == A3D_WALK_COMPLETE ? ("complete") : ("partial"),
		floatround(A3D_GetRouteLength(route) * 100.0), x, y, z, toX, toY, toZ, worldid, _:profile);
}

forward OnSaved(bool:success);
public OnSaved(bool:success)
{
	Check(success && fexist("saved.jsonl"), "the state is saved");
	PrintWalk(STREET, PARLOUR, 0, A3D_DEFAULT_PROFILE);
	PrintWalk(STREET, FAR_SHORE, 0, wide);
	PrintWalk(STREET, FAR_SHORE, 7, wide);
	Finish("with asking why");
	SendRconCommand("exit");
}
