// Opens the demo town's island with a causeway and a removal, in one virtual world, before and after gmx.

#include "server.inc"
#include <a3dnav>
#include "check.inc"
#include "landmarks.inc"

#define RESTARTED "restarted.txt"
#define OURS 7
#define CAUSEWAY 1000
#define WAREHOUSE 1001
#define WAREHOUSE_SITE -28.0, -87.0, 2.6
#define LANDING -28.0, -80.0, 2.6
#define FAR_SHORE -28.0, -94.0, 2.6

static WalkObject:span, Route:held, WalkObstacle:door, Float:rebakedLength;

static Float:LengthToFarShore(world)
{
	new Float:length, Float:seconds;
	A3D_MeasureRoute(STREET, FAR_SHORE, length, seconds, A3D_ROUTE_WALK, .worldid = world);
	return length;
}

main()
{
	held = A3D_FindWalk(STREET, ROOF);
	door = A3D_CreateWalkObstacleBox(-12.0, 8.1, 3.5, 2.0, 0.3, 2.0);
	A3D_CreateWalkObject(CAUSEWAY, -28.0, -65.0, 2.6, 0.0, 0.0, 0.0, OURS);
	span = A3D_CreateWalkObject(CAUSEWAY, 0.0, 0.0, 50.0, 0.0, 0.0, 90.0, OURS);
	Check(A3D_MoveWalkObject(span, -28.0, -73.0, 2.6) && A3D_TurnWalkObject(span, 0.0, 0.0, 0.0), "an object moves");
	Check(A3D_AddWalkModel(-1001, "unused.dff"), "a model can be added");
	A3D_RemoveWalkBuilding(WAREHOUSE, WAREHOUSE_SITE, 0.25);
	Check(A3D_RebakeWalkMesh("OnBuilt", "i", 42), "a rebake is taken");
	Check(!A3D_CanWalk(STREET, LANDING, OURS) && !A3D_CanWalk(LANDING, FAR_SHORE), "the old mesh answers meanwhile");
}

forward OnBuilt(bool:success, baked, number);
public OnBuilt(bool:success, baked, number)
{
	Check(success && number == 42, "the rebake calls back");
	if (fexist(RESTARTED)) Check(baked == 0, "the same mapping bakes nothing after gmx");
	else Check(baked > 0, "new mapping is baked");
	rebakedLength = LengthToFarShore(OURS);
	Check(rebakedLength > 90.0, "the walk crosses the causeway and the warehouse's site");
	Check(!A3D_WalkRayCast(-28.0, -60.0, 3.6, FAR_SHORE, .worldid = OURS), "in a straight line from the pier");
	Check(!A3D_CanWalk(STREET, LANDING, OURS + 1), "another world has no causeway");
	Check(A3D_IsRouteWalkable(held) && !A3D_CanWalk(STREET, PARLOUR, OURS), "a route and an obstacle stay valid");
	if (fexist(RESTARTED))
	{
		A3D_DestroyWalkObject(span);
		A3D_RestoreWalkBuilding(-1, WAREHOUSE_SITE, 1.0);
		A3D_LoadWalkMesh("scriptfiles/lost.db", "OnNotLoaded");
		A3D_RebakeWalkMesh("OnUndone");
		return;
	}
	fclose(fopen(RESTARTED, io_write));
	Finish("mapping before gmx");
	SendRconCommand("gmx");
}

forward OnNotLoaded(bool:success, baked);
public OnNotLoaded(bool:success, baked)
{
	Check(!success && A3D_CanWalk(STREET, FAR_SHORE, OURS), "a failed load leaves the old mesh");
}

forward OnUndone(bool:success, baked);
public OnUndone(bool:success, baked)
{
	Check(success && !A3D_IsValidWalkObject(span) && !A3D_CanWalk(STREET, LANDING, OURS), "the causeway is broken");
	Check(!A3D_CanWalk(LANDING, FAR_SHORE, OURS), "the warehouse is back");
	A3D_RemoveWalkBuilding(WAREHOUSE, WAREHOUSE_SITE, 0.25);
	A3D_LoadWalkMesh("scriptfiles/mapped.db", "OnLoaded");
}

// That mesh has the causeway from navbuild --map, in every world.
forward OnLoaded(bool:success, baked);
public OnLoaded(bool:success, baked)
{
	Check(success && LengthToFarShore(0) == rebakedLength, "what --map baked in survives a rebake, and walks the same");
	Check(A3D_IsValidWalkObstacle(door) && !A3D_CanWalk(STREET, PARLOUR), "the obstacle lies on the new mesh");
	Finish("mapping after gmx");
	SendRconCommand("exit");
}
