// Builds a causeway from the demo town's pier to its island, pulls down the warehouse there, and sends an NPC over.

#include <open.mp>
#include <a3dnav_npc>

// Models of the demo town.
#define SLAB 1000
#define WAREHOUSE 1001

#define WAREHOUSE_SITE -28.0, -87.0, 2.6
#define FAR_SHORE -28.0, -94.0, 2.6

main() {}

public OnGameModeInit()
{
	new explorer = NPC_Create("Explorer");
	NPC_Spawn(explorer);
	NPC_SetPos(explorer, -28.0, -26.0, 3.5);

	for (new Float:y = -65.0; y > -76.0; y -= 8.0)
	{
		CreateObject(SLAB, -28.0, y, 2.6, 0.0, 0.0, 0.0);
		A3D_CreateWalkObject(SLAB, -28.0, y, 2.6, 0.0, 0.0, 0.0);
	}
	A3D_RemoveWalkBuilding(WAREHOUSE, WAREHOUSE_SITE, 1.0);
	A3D_RebakeWalkMesh("OnRebaked", "i", explorer);
	return 1;
}

public OnPlayerConnect(playerid)
{
	RemoveBuildingForPlayer(playerid, WAREHOUSE, WAREHOUSE_SITE, 1.0);
	return 1;
}

forward OnRebaked(bool:success, baked, explorer);
public OnRebaked(bool:success, baked, explorer)
{
	if (!success) return;
	printf("The causeway is open, after baking %d tiles", baked);
	A3D_WalkNPCTo(explorer, FAR_SHORE);
}

public A3D_OnNPCWalkArrive(npcid)
{
	print("The explorer has crossed the island");
}
