// Makes, moves and destroys objects with no call for the mesh, and waits for the mesh to follow each step.
// REAL_STREAMER=1 on the compiler's command line takes <streamer> in place of the stand-in.

#include "server.inc"
#if defined REAL_STREAMER
	#define STREAMER_ENABLE_TAGS
	#include <streamer>
#else
	#include "stand_in/dynamic_objects.inc"
#endif

// The tests' server has no custom models.
#define AddSimpleModel Pretend
#define _ALS_AddSimpleModel
#define AddSimpleModelTimed Pretend
#define _ALS_AddSimpleModelTimed
stock Pretend(...) return 1;

// The words that YSI's y_timers takes for its macros.
#define stop STOP__
#define repeat REPEAT__
#define defer DEFER__
#include <a3dnav_objects>
#include "check.inc"

#define RESTARTED "restarted.txt"
#define CAUSEWAY 1000
#define WAREHOUSE 1001
#define CRATE 1002
#define KIOSK -1001
#define UNTURNED 0.0, 0.0, 0.0
// A stretch of the street, a place on it, and one beside it.
#define STRETCH -36.0, 0.0, 3.0, -24.0, 0.0, 3.0
#define IN_THE_WAY -30.0, 0.0, 2.5
#define ASIDE -30.0, 3.0, 2.5
#define OVER_THE_ISLAND -28.0, -80.0, 3.6, -28.0, -94.0, 3.6
#define PATIENCE 60000

// The worlds in which the stretch is shut, as bits: 0, 7 and 8. The last bit is set while the warehouse is gone.
enum (<<= 1) { IN_0 = 1, IN_7, IN_8, DEMOLISHED }
#define NOWHERE 0
#define EVERYWHERE (IN_0 | IN_7 | IN_8)

static step, awaited, awaitedClaim[100], startedAt, crate, rider, DynamicObject:dynamic, DynamicObject:other;

static Await(worlds, const claim[])
{
	awaited = worlds, awaitedClaim[0] = EOS, startedAt = GetTickCount();
	strcat(awaitedClaim, claim);
}

// Whether walks and sight both find things as awaited.
static bool:IsAsAwaited()
{
	static const worlds[] = { 0, 7, 8 };
	for (new i = 0; i < sizeof worlds; i++)
	{
		new bool:isShut = (awaited & 1 << i) != 0;
		if (A3D_WalkRayCast(STRETCH, .worldid = worlds[i]) != isShut) return false;
		if (A3D_IsWalkSightClear(STRETCH, .worldid = worlds[i]) == isShut) return false;
	}
	new bool:isOpen = (awaited & DEMOLISHED) != 0;
	return A3D_CanWalk(OVER_THE_ISLAND) == isOpen && A3D_IsWalkSightClear(OVER_THE_ISLAND) == isOpen;
}

static bool:StepWithServerObjects()
{
	switch (step)
	{
		case 0: crate = CreateObject(CRATE, IN_THE_WAY, UNTURNED), Await(EVERYWHERE, "an object is baked in");
		case 1: SetObjectPos(crate, ASIDE), Await(NOWHERE, "it is put aside");
		case 2: MoveObject(crate, IN_THE_WAY, 20.0), Await(EVERYWHERE, "it slides into the way");
		case 3:
		{
			Check(A3D_IsValidWalkObstacle(A3D_GetTrackedWalkObstacle(A3D_SERVER_OBJECT(crate))), "as an obstacle");
			MoveObject(crate, -30.0, 300.0, 2.5, 5.0), Await(NOWHERE, "it slides away");
		}
		case 4:
		{
			StopObject(crate), SetObjectPos(crate, ASIDE);
			rider = CreateObject(CRATE, 0.0, 0.0, 90.0, UNTURNED);
			AttachObjectToObject(rider, crate, 0.0, -3.0, 0.0, UNTURNED), Await(EVERYWHERE, "it carries another");
		}
		case 5: SetObjectRot(crate, 0.0, 0.0, 90.0), Await(NOWHERE, "the other swings round with it");
		case 6: rider = CreateObject(CRATE, IN_THE_WAY, UNTURNED), Await(EVERYWHERE, "a third is baked in");
		case 7:
		{
			AttachObjectToVehicle(rider, CreateVehicle(400, 0.0, 0.0, 90.0, 0.0, 0, 0, -1), UNTURNED, UNTURNED);
			Await(NOWHERE, "a vehicle carries it off");
		}
		case 8:
		{
			AddSimpleModel(7, CRATE, KIOSK, "kiosk.dff", "kiosk.txd");
			rider = CreateObject(KIOSK, IN_THE_WAY, UNTURNED), Await(IN_7, "a custom model is in its own world");
		}
		case 9: DestroyObject(rider), Await(NOWHERE, "an object is destroyed");
		default: return false;
	}
	return true;
}

static bool:StepWithDynamicObjects()
{
	switch (step)
	{
		case 10:
		{
			dynamic = CreateDynamicObject(CRATE, IN_THE_WAY, UNTURNED, .worldid = 7);
			other = CreateDynamicObject(CRATE, IN_THE_WAY, UNTURNED, 8, .playerid = 1);
			CreateDynamicObjectEx(CRATE, IN_THE_WAY, UNTURNED, .players = { 1, 2 });
			Await(IN_7, "a dynamic object is in its world, and those of single players are left out");
		}
		case 11: Streamer_SetIntData(STREAMER_TYPE_OBJECT, dynamic, E_STREAMER_WORLD_ID, 0), Await(IN_0, "another world");
		case 12: Streamer_SetIntData(STREAMER_TYPE_OBJECT, other, E_STREAMER_PLAYER_ID, -1), Await(IN_0 | IN_8, "for all");
		case 13: DestroyDynamicObject(other), Await(IN_0, "one is destroyed");
		case 14: Streamer_AppendArrayData(STREAMER_TYPE_OBJECT, dynamic, E_STREAMER_WORLD_ID, 7), Await(IN_0 | IN_7, "two");
		case 15: Streamer_RemoveArrayData(STREAMER_TYPE_OBJECT, dynamic, E_STREAMER_WORLD_ID, 0), Await(IN_7, "one again");
		case 16: Streamer_SetArrayData(STREAMER_TYPE_OBJECT, dynamic, E_STREAMER_WORLD_ID, { -1 }), Await(EVERYWHERE, "all");
		case 17: Streamer_SetFloatData(STREAMER_TYPE_OBJECT, dynamic, E_STREAMER_Y, 3.0), Await(NOWHERE, "put aside by data");
		case 18:
		{
			Streamer_SetIntData(STREAMER_TYPE_OBJECT, dynamic, E_STREAMER_MODEL_ID, CAUSEWAY);
			SetDynamicObjectRot(dynamic, 0.0, 90.0, 0.0), Await(EVERYWHERE, "a longer model, on its side, reaches over");
		}
		case 19: AttachDynamicObjectToVehicle(dynamic, 1, UNTURNED, UNTURNED), Await(NOWHERE, "a vehicle carries it off");
		case 20: AttachDynamicObjectToVehicle(dynamic, INVALID_VEHICLE_ID, UNTURNED, UNTURNED), Await(EVERYWHERE, "it is back");
		case 21: DestroyAllDynamicObjects(), Await(NOWHERE, "all are destroyed");
		case 22:
		{
			dynamic = CreateDynamicObjectEx(CRATE, ASIDE, UNTURNED, .worlds = { 0, 8 });
			MoveDynamicObject(dynamic, IN_THE_WAY, 20.0), Await(IN_0 | IN_8, "one slides into the way in two worlds");
		}
		case 23: StopDynamicObject(dynamic), SetDynamicObjectPos(dynamic, ASIDE), Await(NOWHERE, "it is put aside");
		case 24:
		{
			other = CreateDynamicObject(CRATE, ASIDE, UNTURNED, 7);
			AttachDynamicObjectToObject(other, _:dynamic, 2.0, 0.0, 0.0, UNTURNED);
			Streamer_SetItemPos(STREAMER_TYPE_OBJECT, dynamic, IN_THE_WAY), Await(EVERYWHERE, "and back, with another on it");
		}
		case 25: Streamer_DestroyAllItems(STREAMER_TYPE_OBJECT, 0), Await(NOWHERE, "this script's are destroyed");
		default: return false;
	}
	return true;
}

static bool:StepWithNatives()
{
	switch (step)
	{
		case 26:
		{
			A3D_TrackWalkObject(-1, CAUSEWAY, 0.0, 0.0, 90.0, 0.0, 90.0, 0.0);
			A3D_SetTrackedWalkModel(-1, CRATE), A3D_SetTrackedWalkRot(-1, UNTURNED), A3D_SetTrackedWalkPos(-1, ASIDE);
			A3D_SetTrackedWalkWorlds(-1, { 8, 7 }), A3D_StopTrackedWalkObject(-1);
			A3D_MoveTrackedWalkObject(-1, IN_THE_WAY, 0.001), A3D_BakeTrackedWalkObject(-1);
			Await(IN_7 | IN_8, "a script's own key is baked in at the end of its move");
		}
		case 27: A3D_AttachTrackedWalkObject(-1, A3D_CARRIER), Await(NOWHERE, "it is carried off");
		case 28: A3D_DetachTrackedWalkObject(-1), Await(IN_7 | IN_8, "it is back");
		case 29:
		{
			Check(A3D_UntrackWalkObject(-1) && A3D_UntrackWalkObjects(cellmin, -1) == 0, "it is taken away once");
			RemoveBuildingForPlayer(0, WAREHOUSE, -28.0, -87.0, 2.6, 0.25), Await(DEMOLISHED, "a building is removed");
		}
		case 30:
		{
			RemoveBuildingForPlayer(1, WAREHOUSE, -28.0, -87.0, 2.6, 0.25);
			Check(!A3D_RebakeWalkMeshSoon(), "its removal for the next player is no edit");
			Check(A3D_IsInWalkView(-36.0, 0.0, 3.0, 270.0, IN_THE_WAY), "the street is in view to the east");
			Check(!A3D_IsInWalkView(-36.0, 0.0, 3.0, 90.0, IN_THE_WAY), "and not to the west");
			new Float:x, Float:y, Float:z, Float:maxX, Float:maxY, Float:maxZ;
			Check(A3D_GetWalkModelBounds(KIOSK, x, y, z, maxX, maxY, maxZ) && x == -1.0 && maxZ == 2.0, "a model's bounds");
			CreateObject(CRATE, IN_THE_WAY, UNTURNED), Await(EVERYWHERE | DEMOLISHED, "an object stands until gmx");
		}
		default: return false;
	}
	return true;
}

public OnGameModeInit()
{
	A3D_LoadWalkSight();
	if (fexist(RESTARTED)) step = 1000;
	Await(NOWHERE, "the street is open, and the warehouse stands");
	SetTimer("Poll", 10, false);
	return 1;
}

main() {}

forward Poll();
public Poll()
{
	new bool:holds = IsAsAwaited();
	if (holds || GetTickCount() - startedAt > PATIENCE)
	{
		Check(holds, awaitedClaim);
		if (!holds || !StepWithServerObjects() && !StepWithDynamicObjects() && !StepWithNatives())
		{
			Finish(fexist(RESTARTED) ? ("with objects after gmx") : ("with objects before gmx"));
			SendRconCommand(fexist(RESTARTED) ? ("exit") : ("gmx"));
			fclose(fopen(RESTARTED, io_write));
			return;
		}
		step++;
	}
	SetTimer("Poll", 10, false);
}
