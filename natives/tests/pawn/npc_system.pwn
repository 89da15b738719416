// A filterscript that stands in for open.mp's NPCs and for FCNPC's, behind the includes in stand_in/. Like them, it
// moves an NPC in straight lines through anything, and ends a leg up to a step short of its end.

#include "server.inc"
#include <a3dnav>

#define COUNT 500
// Each tick of the server counts as this many milliseconds. NPCs are moved as often as each real system moves them.
#define TICK 9
#define OPEN_MP_PERIOD 50
#define FCNPC_PERIOD 25
#define WALK 0.1552086
#define JOG 0.56444

static clock = cellmax - 5000;
static life[COUNT], bool:isFcnpc[COUNT], world[COUNT], interior[COUNT], Float:position[COUNT][3];
static bool:isMoving[COUNT], Float:target[COUNT][3], Float:velocity[COUNT][3], Float:stopRange[COUNT], stopDelay[COUNT];
static updatedAt[COUNT], movedAt[COUNT], dueAt[COUNT], bool:isWalker[COUNT], bool:hasDied[COUNT], vehicle[COUNT];

static Float:Gap(npcid)
{
	new Float:sum;
	for (new axis = 0; axis < 3; axis++) sum += floatpower(target[npcid][axis] - position[npcid][axis], 2.0);
	return floatsqroot(sum);
}

static Update(npcid)
{
	new bool:hasArrived;
	if (isFcnpc[npcid])
	{
		hasArrived = clock - dueAt[npcid] >= 0;
		if (hasArrived && clock - dueAt[npcid] <= stopDelay[npcid]) return;
	}
	else hasArrived = clock - dueAt[npcid] >= 0 || Gap(npcid) <= stopRange[npcid];

	if (hasArrived)
	{
		isMoving[npcid] = false;
		CallRemoteFunction(isFcnpc[npcid] ? ("FCNPC_OnReachDestination") : ("OnNPCFinishMove"), "i", npcid);
		return;
	}
	for (new axis = 0; axis < 3; axis++) position[npcid][axis] += velocity[npcid][axis] * float(clock - movedAt[npcid]);
	movedAt[npcid] = clock;
	if (vehicle[npcid]) SetVehiclePos(vehicle[npcid], position[npcid][0], position[npcid][1], position[npcid][2]);
}

public OnFilterScriptInit()
{
	A3D_SetWalkClock(clock);
	SetTimer("Tick", 0, true);
	return 1;
}

forward Tick();
public Tick()
{
	// Time stands still for the plugin's threads, so that a busy machine gives the same walks as an idle one.
	if (A3D_GetWalkStatistic(A3D_STAT_QUEUE) > 0 || !A3D_SetWalkClock(clock)) return;

	clock += TICK;
	A3D_SetWalkClock(clock);
	for (new npcid = 0; npcid < COUNT; npcid++)
	{
		if (clock - updatedAt[npcid] <= (isFcnpc[npcid] ? FCNPC_PERIOD : OPEN_MP_PERIOD)) continue;
		updatedAt[npcid] = clock;
		if (isMoving[npcid]) Update(npcid);
	}
	CallRemoteFunction("StandIn_OnClock", "i", clock);
}

#define REMOTE%0(%1) forward%0(%1); public%0(%1)

REMOTE System_Clock() return clock;
REMOTE System_State(npcid) return 0 <= npcid < COUNT ? life[npcid] : _:PLAYER_STATE_NONE;
REMOTE System_World(npcid) return world[npcid];
REMOTE System_SetWorld(npcid, worldid) world[npcid] = worldid;
REMOTE System_Interior(npcid) return interior[npcid];
REMOTE System_SetInterior(npcid, interiorid) interior[npcid] = interiorid;
REMOTE System_Coordinate(npcid, axis) return _:position[npcid][axis];
REMOTE System_IsMoving(npcid) return isMoving[npcid];
REMOTE System_Stop(npcid) isMoving[npcid] = false;
REMOTE System_Vehicle(npcid) return vehicle[npcid];
REMOTE System_Drive(npcid, vehicleid) vehicle[npcid] = vehicleid, life[npcid] = _:PLAYER_STATE_DRIVER;
REMOTE System_Spawn(npcid) life[npcid] = _:PLAYER_STATE_ONFOOT, hasDied[npcid] = false;

// As in open.mp 1.5.8, a respawned NPC still counts as dead, and one that is given a velocity moves no more.
REMOTE System_IsDead(npcid) return hasDied[npcid];
REMOTE System_Respawn(npcid) life[npcid] = _:PLAYER_STATE_ONFOOT;
REMOTE System_Push(npcid)
{
	velocity[npcid][0] = velocity[npcid][1] = velocity[npcid][2] = 0.0;
	dueAt[npcid] = clock + cellmax / 2;
}

REMOTE System_Create(const name[], bool:byFcnpc)
{
	new npcid = COUNT - 1;
	while (life[npcid] != _:PLAYER_STATE_NONE) npcid--;
	life[npcid] = _:PLAYER_STATE_SPECTATING;
	isFcnpc[npcid] = byFcnpc;
	world[npcid] = interior[npcid] = 0;
	updatedAt[npcid] = clock;
	return npcid;
}

REMOTE System_Move(npcid, Float:x, Float:y, Float:z, Float:speed, Float:range, delay, bool:walks)
{
	target[npcid][0] = x, target[npcid][1] = y, target[npcid][2] = z;
	new Float:duration = Gap(npcid) / (speed / 100.0);
	for (new axis = 0; axis < 3; axis++)
	{
		velocity[npcid][axis] = duration > 0.0 ? (target[npcid][axis] - position[npcid][axis]) / duration : 0.0;
	}
	isMoving[npcid] = true;
	stopRange[npcid] = range;
	stopDelay[npcid] = delay;
	isWalker[npcid] = walks;
	movedAt[npcid] = clock;
	dueAt[npcid] = clock + floatround(duration, floatround_floor);
	return 1;
}

// FCNPC keeps its velocity. open.mp heads for its target anew, at the speed of the move's type and the usual stop range.
REMOTE System_Disturb(npcid)
{
	if (isFcnpc[npcid] || !isMoving[npcid]) return 1;
	new Float:speed = isWalker[npcid] ? WALK : JOG;
	return System_Move(npcid, target[npcid][0], target[npcid][1], target[npcid][2], speed, 0.2, 0, isWalker[npcid]);
}

REMOTE System_SetPos(npcid, Float:x, Float:y, Float:z)
{
	position[npcid][0] = x, position[npcid][1] = y, position[npcid][2] = z;
	return System_Disturb(npcid);
}

REMOTE System_Kill(npcid)
{
	isMoving[npcid] = false;
	life[npcid] = _:PLAYER_STATE_WASTED;
	hasDied[npcid] = true;
	CallRemoteFunction(isFcnpc[npcid] ? ("FCNPC_OnDeath") : ("OnNPCDeath"), "iii", npcid, INVALID_PLAYER_ID, 255);
}

REMOTE System_Destroy(npcid)
{
	if (!isFcnpc[npcid]) CallRemoteFunction("OnNPCDestroy", "i", npcid);
	CallRemoteFunction("OnPlayerDisconnect", "ii", npcid, 1);
	isMoving[npcid] = false;
	life[npcid] = _:PLAYER_STATE_NONE;
	if (isFcnpc[npcid]) CallRemoteFunction("FCNPC_OnDestroy", "i", npcid);
}
