// As much of open.mp's NPC interface as the tests and examples use, for a server that has none.

#define _INC_omp_npc
#include <common>

#define NPC_MOVE_TYPE_WALK (NPC_MOVE_TYPE:1)
#define NPC_MOVE_TYPE_AUTO (NPC_MOVE_TYPE:5)

#define NPC_Create(%0) CallRemoteFunction("System_Create", "si", %0, false)
#define NPC_Destroy(%0) StandIn_Ask("System_Destroy", %0)
#define NPC_Spawn(%0) StandIn_Ask("System_Spawn", %0)
#define NPC_Kill(%0) StandIn_Ask("System_Kill", %0)
#define NPC_IsValid(%0) (StandIn_Ask("System_State", %0) != PLAYER_STATE_NONE)
#define NPC_IsSpawned(%0) (StandIn_Ask("System_State", %0) == PLAYER_STATE_ONFOOT)
#define NPC_IsDead(%0) StandIn_Ask("System_IsDead", %0)
#define NPC_Respawn(%0) StandIn_Ask("System_Respawn", %0)
#define NPC_SetFacingAngle(%0,%1) StandIn_Ask("System_Disturb", %0)
#define NPC_SetVelocity(%0,%1) StandIn_Ask("System_Push", %0)
#define NPC_PutInVehicle(%0,%1,%2) CallRemoteFunction("System_Drive", "ii", %0, %1)
#define NPC_IsMoving(%0) StandIn_Ask("System_IsMoving", %0)
#define NPC_StopMove(%0) StandIn_Ask("System_Stop", %0)
#define NPC_GetPos StandIn_GetPos
#define NPC_SetPos StandIn_SetPos
#define NPC_GetVirtualWorld GetPlayerVirtualWorld
#define NPC_SetVirtualWorld StandIn_SetWorld
#define NPC_GetInterior StandIn_GetInterior
#define NPC_SetInterior StandIn_SetInterior
#define NPC_ApplyAnimation StandIn_ApplyAnimation

stock NPC_Move(npcid, Float:x, Float:y, Float:z, NPC_MOVE_TYPE:moveType, Float:moveSpeed, Float:stopRange = 0.2)
{
	new bool:walks = moveType == NPC_MOVE_TYPE_WALK;
	return CallRemoteFunction("System_Move", "ifffffii", npcid, x, y, z, moveSpeed, stopRange, 0, walks);
}

// One actor, which the SA-MP server of the tests is too old to have.
#define MAX_ACTORS (1000)
static stock Float:actorPlace[3], actorWorld, bool:hasActor;

stock CreateActor(skinid, Float:x, Float:y, Float:z, Float:angle)
{
	#pragma unused skinid, angle
	actorPlace[0] = x, actorPlace[1] = y, actorPlace[2] = z;
	hasActor = true;
	return 0;
}

stock bool:GetActorPos(actorid, &Float:x, &Float:y, &Float:z)
{
	x = actorPlace[0], y = actorPlace[1], z = actorPlace[2];
	return hasActor && actorid == 0;
}

stock SetActorVirtualWorld(actorid, worldid)
{
	if (actorid == 0) actorWorld = worldid;
}

stock GetActorVirtualWorld(actorid)
{
	return actorid == 0 ? actorWorld : 0;
}

// Only a client could see the effect of this.
stock NPC_SetSkin(npcid, skinid)
{
	#pragma unused npcid, skinid
}

forward OnNPCFinishMove(npcid);
forward OnNPCDeath(npcid, killerid, WEAPON:reason);
forward OnNPCDestroy(npcid);
