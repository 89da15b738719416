// A script of release 0.1.0, which walks an NPC through a gate and over two links. It is never changed.
// It runs on navbuild/tests/fixtures/release-0.1.0, whose README describes the ground.

#include <open.mp>
#include <a3dnav_npc>
#include "check.inc"

static WalkObstacle:gate, links;

main()
{
	gate = A3D_CreateWalkObstacleBox(0.0, 0.0, 11.0, 0.5, 6.0, 2.0);
	A3D_CreateWalkLink(23.0, 0.0, 11.0, 27.0, 0.0, 11.0);
	new npcid = NPC_Create("Walker");
	NPC_Spawn(npcid);
	NPC_SetPos(npcid, -10.0, 0.0, 11.0);
	Check(A3D_WalkNPCTo(npcid, 65.0, 0.0, 11.0), "an order is accepted");
}

public A3D_OnNPCWalkBlocked(npcid)
{
	Check(A3D_GetNPCWalkState(npcid) == A3D_NPC_BLOCKED && A3D_DestroyWalkObstacle(gate), "the NPC waits at the gate");
}

public A3D_OnNPCWalkLink(npcid, WalkLink:link, Float:x, Float:y, Float:z)
{
	links++;
}

public A3D_OnNPCWalkArrive(npcid)
{
	new Float:x, Float:y, Float:z;
	NPC_GetPos(npcid, x, y, z);
	Check(Distance(x, y, z, 65.0, 0.0, 11.0) < 1.0 && links == 2, "the NPC arrives, by both links");
	Check(!A3D_IsValidWalkObstacle(gate), "it did not pass the shut gate");
	Finish("with the released NPC include");
	SendRconCommand("exit");
}

public A3D_OnNPCWalkFail(npcid, A3D_NPC_FAIL:reason)
{
	Check(false, "the order does not fail");
	SendRconCommand("exit");
}
