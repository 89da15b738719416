// As much of FCNPC's interface as the tests use.

#define _FCNPC_included
#include <common>

#define FCNPC_MOVE_TYPE_AUTO (-1)
#define FCNPC_MOVE_MODE_NONE (0)
#define FCNPC_MOVE_PATHFINDING_NONE (0)

#define FCNPC_Create(%0) CallRemoteFunction("System_Create", "si", %0, true)
#define FCNPC_Destroy(%0) StandIn_Ask("System_Destroy", %0)
#define FCNPC_Kill(%0) StandIn_Ask("System_Kill", %0)
#define FCNPC_IsValid(%0) (StandIn_Ask("System_State", %0) != _:PLAYER_STATE_NONE)
#define FCNPC_IsSpawned(%0) (StandIn_Ask("System_State", %0) == _:PLAYER_STATE_ONFOOT)
#define FCNPC_IsDead(%0) (StandIn_Ask("System_State", %0) == _:PLAYER_STATE_WASTED)
#define FCNPC_IsMoving(%0) StandIn_Ask("System_IsMoving", %0)
#define FCNPC_Stop(%0) StandIn_Ask("System_Stop", %0)
#define FCNPC_GetPosition StandIn_GetPos
#define FCNPC_SetPosition StandIn_SetPos
#define FCNPC_GetVirtualWorld GetPlayerVirtualWorld
#define FCNPC_SetVirtualWorld StandIn_SetWorld
#define FCNPC_GetInterior StandIn_GetInterior
#define FCNPC_SetInterior StandIn_SetInterior
#define FCNPC_ApplyAnimation StandIn_ApplyAnimation

stock FCNPC_Spawn(npcid, skinid, Float:x, Float:y, Float:z)
{
	#pragma unused skinid
	StandIn_Ask("System_Spawn", npcid);
	return StandIn_SetPos(npcid, x, y, z);
}

stock FCNPC_GoTo(npcid, Float:x, Float:y, Float:z, type, Float:speed, mode, pathfinding, Float:radius = 0.0,
	bool:set_angle = true, Float:min_distance = 0.0, stop_delay = 250)
{
	#pragma unused type, mode, pathfinding, radius, set_angle, min_distance
	return CallRemoteFunction("System_Move", "ifffffii", npcid, x, y, z, speed, 0.0, stop_delay, false);
}

forward FCNPC_OnReachDestination(npcid);
forward FCNPC_OnDeath(npcid, killerid, reason);
forward FCNPC_OnDestroy(npcid);
