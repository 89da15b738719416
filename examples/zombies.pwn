// Thirty zombies chase whoever is nearest on foot in the demo town. One search, four times a second, serves them all.
// They queue at doors, surround their prey, and smash the barricade that they find in their way.

#include <open.mp>
#include <a3dnav_npc>

#define CROSSROADS -28.0, 0.0, 2.5

new WalkField:scent, bool:isZombie[MAX_PLAYERS], bites;

main() {}

public OnGameModeInit()
{
	scent = A3D_CreateWalkField(120.0);
	SetTimer("UpdateScent", 250, true);

	// Somebody to chase while no player is online, behind a barricaded door.
	new survivor = SpawnInTown("Survivor");
	NPC_SetPos(survivor, -12.0, 12.0, 3.5);
	A3D_CreateWalkObstacleBox(-12.0, 8.1, 3.5, 1.6, 0.3, 2.0);

	for (new i = 0, name[MAX_PLAYER_NAME]; i < 30; i++)
	{
		format(name, sizeof name, "Zombie_%d", i);
		new npcid = SpawnInTown(name);
		// The faster ones have the right of way.
		A3D_SetNPCWalkPriority(npcid, i);
		if (A3D_WalkNPCByField(npcid, scent, .speed = 2.5 + 0.1 * float(i))) isZombie[npcid] = true;
	}
	return 1;
}

SpawnInTown(const name[])
{
	new npcid = NPC_Create(name), Float:x, Float:y, Float:z;
	A3D_GetRandomWalkPoint(CROSSROADS, 40.0, x, y, z);
	NPC_Spawn(npcid);
	NPC_SetPos(npcid, x, y, z + 1.0);
	return npcid;
}

forward UpdateScent();
public UpdateScent()
{
	for (new playerid = 0, Float:x, Float:y, Float:z; playerid < MAX_PLAYERS; playerid++)
	{
		new bool:isPrey = !isZombie[playerid] && GetPlayerState(playerid) == PLAYER_STATE_ONFOOT;
		if (isPrey && GetPlayerVirtualWorld(playerid) == 0)
		{
			GetPlayerPos(playerid, x, y, z);
			A3D_SetWalkFieldTarget(scent, playerid, x, y, z);
		}
		else A3D_RemoveWalkFieldTarget(scent, playerid);
	}
	A3D_UpdateWalkField(scent);
}

public A3D_OnNPCWalkBlocked(npcid)
{
	new WalkObstacle:obstacle;
	A3D_GetNPCWalkBlocker(npcid, obstacle);
	// Another zombie may have been quicker.
	if (A3D_IsValidWalkObstacle(obstacle) && A3D_DestroyWalkObstacle(obstacle)) printf("Zombie %d breaks in", npcid);
}

public A3D_OnNPCWalkArrive(npcid)
{
	if (isZombie[npcid]) printf("Bite %d: zombie %d has caught %d", ++bites, npcid, A3D_GetNPCWalkTarget(npcid));
}
