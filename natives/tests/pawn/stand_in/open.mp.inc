// As much of open.mp's NPC interface as the tests and examples use, for a server that has none.

#define _INC_omp_npc
#include <common>

#define NPC_MOVE_TYPE_AUTO (NPC_MOVE_TYPE:5)

#define NPC_Create(%0) CallRemoteFunction("System_Create", "si", %0, false)
#define NPC_Destroy(%0) StandIn_Ask("System_Destroy", %0)
#define NPC_Spawn(%0) StandIn_Ask("System_Spawn", %0)
#define NPC_Kill(%0) StandIn_Ask("System_Kill", %0)
#define NPC_IsValid(%0) (StandIn_Ask("System_State", %0) != PLAYER_STATE_NONE)
#define NPC_IsSpawned(%0) (StandIn_Ask("System_State", %0) == PLAYER_STATE_ONFOOT)
#define NPC_IsDead(%0) (StandIn_Ask("System_State", %0) == PLAYER_STATE_WASTED)
#define NPC_IsMoving(%0) StandIn_Ask("System_IsMoving", %0)
#define NPC_StopMove(%0) StandIn_Ask("System_Stop", %0)
#define NPC_GetPos StandIn_GetPos
#define NPC_SetPos StandIn_SetPos
#define NPC_GetVirtualWorld GetPlayerVirtualWorld
#define NPC_SetVirtualWorld StandIn_SetWorld

stock NPC_Move(npcid, Float:x, Float:y, Float:z, NPC_MOVE_TYPE:moveType, Float:moveSpeed, Float:stopRange = 0.2)
{
	#pragma unused moveType
	return CallRemoteFunction("System_Move", "ifffffi", npcid, x, y, z, moveSpeed, stopRange, 0);
}

// Only a client could see the effect of these two, so they do nothing.
stock NPC_SetSkin(npcid, skinid)
{
	#pragma unused npcid, skinid
}

stock NPC_SetInterior(npcid, interiorid)
{
	#pragma unused npcid, interiorid
}

forward OnNPCFinishMove(npcid);
forward OnNPCDeath(npcid, killerid, WEAPON:reason);
forward OnNPCDestroy(npcid);
