// NPCs go round the yard that yard_mapping.pwn builds, wait at its gate, and see each other only while that is open.

#include "either_npc.inc"
#include "check.inc"

#define FLOOR 60.0
#define WEST -9.0, -3.0, FLOOR + 1.0
#define EAST 9.0, 0.0, FLOOR + 1.0
#define INSIDE -2.0, 0.0, FLOOR + 1.0

enum { BUILDING, GOING_ROUND, SHUTTING, WAITING, ENTERING }
static stage, visitor, guard, gate, Float:widest;

main() {}

public OnGameModeInit()
{
	A3D_LoadWalkSight();
	SetTimer("Watch", 50, true);
	return 1;
}

static SpawnAt(const name[], Float:x, Float:y, Float:z)
{
	new npcid = NPC_Create(name);
	NPC_Spawn(npcid);
	NPC_SetPos(npcid, x, y, z);
	return npcid;
}

forward Watch();
public Watch()
{
	new Float:x, Float:y, Float:z;
	if (stage == BUILDING && A3D_LoadWalkSight() && A3D_CanWalk(WEST, INSIDE))
	{
		visitor = SpawnAt("Visitor", WEST), guard = SpawnAt("Guard", -2.0, 0.5, FLOOR + 1.0);
		stage = GOING_ROUND;
		A3D_WalkNPCTo(visitor, EAST, A3D_NPC_JOG);
	}
	else if (stage == GOING_ROUND)
	{
		NPC_GetPos(visitor, x, y, z);
		if (-4.0 < x < 4.0 && floatabs(y) > widest) widest = floatabs(y);
	}
	else if (stage == SHUTTING && !A3D_CanWalk(EAST, INSIDE))
	{
		Check(!A3D_CanNPCSeePlayer(guard, visitor, .angle = 360.0), "the gate slides shut, and hides the visitor");
		stage = WAITING;
		A3D_WalkNPCTo(visitor, 0.0, 0.0, FLOOR);
	}
}

public A3D_OnNPCWalkBlocked(npcid)
{
	new WalkObstacle:obstacle;
	A3D_GetNPCWalkBlocker(npcid, obstacle);
	Check(stage == WAITING && obstacle == A3D_GetTrackedWalkObstacle(A3D_SERVER_OBJECT(gate)), "the visitor waits at it");
	stage = ENTERING;
	CallRemoteFunction("SlideGate", "f", 6.0);
}

public A3D_OnNPCWalkArrive(npcid)
{
	if (stage == GOING_ROUND)
	{
		Check(widest > 4.5, "the visitor goes round the yard");
		Check(A3D_CanNPCSeePlayer(guard, visitor, .angle = 360.0), "the guard sees it through the gateway");
		Check(!A3D_CanNPCSeePlayer(guard, visitor), "but not while facing north");
		Check(!A3D_CanNPCSeePlayer(guard, visitor, 10.0, 360.0), "nor beyond its range");
		stage = SHUTTING;
		gate = CallRemoteFunction("SlideGate", "f", 0.0);
		return;
	}
	Check(stage == ENTERING, "it enters once the gate has slid open");
	Finish("with the yard");
	SendRconCommand("exit");
}

public A3D_OnNPCWalkFail(npcid, A3D_NPC_FAIL:reason)
{
	if (reason != A3D_NPC_FAIL_EXIT && reason != A3D_NPC_FAIL_DESTROYED) Check(false, "no order fails");
}
