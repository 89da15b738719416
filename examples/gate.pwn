// A courier runs between the demo town's hill and the roof of its inn, and waits at the bridge while a gate is shut.

#include <open.mp>
#include <a3dnav_npc>

new courier, WalkObstacle:gate, bool:isOutbound;

main() {}

public OnGameModeInit()
{
	// Move the gate's object wherever this obstacle is switched.
	gate = A3D_CreateWalkObstacleBox(20.0, 0.0, 5.0, 0.3, 9.0, 2.5);

	courier = NPC_Create("Courier");
	NPC_Spawn(courier);
	NPC_SetPos(courier, 54.0, 28.0, 11.5);
	SendCourier();
	return 1;
}

SendCourier()
{
	isOutbound = !isOutbound;
	if (isOutbound) A3D_WalkNPCTo(courier, -42.0, 11.0, 6.5, .patience = 10000);
	else A3D_WalkNPCTo(courier, 54.0, 28.0, 10.5, .patience = 10000);
}

public A3D_OnNPCWalkBlocked(npcid)
{
	new WalkObstacle:obstacle;
	if (!A3D_GetNPCWalkBlocker(npcid, obstacle) || obstacle != gate) return;
	print("The courier waits at the gate");
	SetTimer("OpenGate", 2000, false);
}

forward OpenGate();
public OpenGate()
{
	// The courier notices by itself.
	A3D_SetWalkObstacleEnabled(gate, false);
}

public A3D_OnNPCWalkArrive(npcid)
{
	print(isOutbound ? ("The courier is on the roof") : ("The courier is on the hill"));
	A3D_SetWalkObstacleEnabled(gate, true);
	SendCourier();
}

public A3D_OnNPCWalkFail(npcid, A3D_NPC_FAIL:reason)
{
	if (reason == A3D_NPC_FAIL_NO_WAY) print("The courier gives up");
}
