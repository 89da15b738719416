// A sergeant patrols the demo town's high street with two soldiers at his heels, and a thief keeps away from him.

#include <open.mp>
#include <a3dnav_npc>

new const Float:beatX[] = {-50.0, -28.0, -28.0, -10.0}, Float:beatY[] = {0.0, 0.0, 20.0, 0.0};
new const Float:beatZ[] = {2.5, 2.5, 2.5, 2.5};

new sergeant, thief, rounds, escapes;

main() {}

public OnGameModeInit()
{
	sergeant = SpawnInStreet("Sergeant", -56.0, 0.0);
	A3D_WalkNPCAlong(sergeant, beatX, beatY, beatZ, .rest = 1000, .speed = A3D_NPC_JOG);
	// His soldiers step aside for him, and he for nobody.
	A3D_SetNPCWalkPriority(sergeant, 1);
	A3D_SetNPCWalkHoldGround(sergeant, true);

	A3D_WalkNPCBesidePlayer(SpawnInStreet("Left", -58.0, 1.0), sergeant, .right = -1.0, .ahead = -1.5);
	A3D_WalkNPCBesidePlayer(SpawnInStreet("Right", -58.0, -1.0), sergeant, .right = 1.0, .ahead = -1.5);

	thief = SpawnInStreet("Thief", -35.0, 0.0);
	A3D_WalkNPCFromPlayer(thief, sergeant, .distance = 15.0, .speed = A3D_NPC_SPRINT);
	return 1;
}

SpawnInStreet(const name[], Float:x, Float:y)
{
	new npcid = NPC_Create(name);
	NPC_Spawn(npcid);
	NPC_SetPos(npcid, x, y, 3.5);
	return npcid;
}

public A3D_OnNPCWalkArrive(npcid)
{
	if (npcid == thief) printf("Escape %d of the thief", ++escapes);
	if (npcid == sergeant && A3D_GetNPCWalkStop(npcid) == sizeof beatX - 1) printf("Round %d is done", ++rounds);
}
