// Twenty pedestrians stroll round the demo town. They stop only on pavements, cross roads squarely, and keep out of
// the way of each other, players and cars.

#include <open.mp>
#include <a3dnav_npc>

#define CROSSROADS -28.0, 0.0, 2.5

new strolls;

main() {}

public OnGameModeInit()
{
	new WalkProfile:pedestrian = A3D_CreateWalkProfile();
	A3D_SetWalkProfileAreaCost(pedestrian, A3D_AREA_GRASS, 2.0);
	A3D_SetWalkProfileAreaCost(pedestrian, A3D_AREA_ROAD, 4.0);
	A3D_SetWalkProfileAreaAvoided(pedestrian, A3D_AREA_WATER, true);

	for (new i = 0; i < 20; i++)
	{
		new name[MAX_PLAYER_NAME], Float:x, Float:y, Float:z;
		if (!A3D_GetRandomWalkPoint(CROSSROADS, 25.0, x, y, z, .profile = pedestrian)) break;
		format(name, sizeof name, "Pedestrian_%d", i);
		new npcid = NPC_Create(name);
		if (!NPC_IsValid(npcid)) break; // max_bots is too low.
		NPC_Spawn(npcid);
		NPC_SetSkin(npcid, 9 + i);
		NPC_SetPos(npcid, x, y, z + 1.0);
		A3D_WalkNPCAround(npcid, CROSSROADS, 25.0, .rest = 6000, .profile = pedestrian,
			.areas = A3D_AREA_BIT(A3D_AREA_PAVEMENT));
	}
	return 1;
}

public A3D_OnNPCWalkArrive(npcid)
{
	if (++strolls % 10 == 0) printf("The pedestrians have taken %d strolls", strolls);
}
