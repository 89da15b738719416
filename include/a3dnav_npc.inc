// a3dnav_npc: NPCs that find their own way. Include it after <open.mp>, or after <a_samp> and <FCNPC>.
//
// Each NPC that has had an order is an agent of the plugin's crowd. This file passes the crowd's moves to the NPC
// system, reports players, vehicles and actors to the crowd, and runs the callbacks.
//
// An NPC has one order at a time, and its callbacks run in the script that gave it. No callback runs inside the call
// that gives an order, and any callback may give a new order. Names that start with A3DN_ or a3dn_ are private.

#if defined _INC_A3DNAV_NPC
	#endinput
#endif
#define _INC_A3DNAV_NPC

#include <a3dnav>

#if !defined _FCNPC_included && !defined _INC_omp_npc
	#error Include <open.mp> of version 1.5.8 or later, or <FCNPC>, before <a3dnav_npc>.
#endif

// Warning 219 would come from a script's globals that are named like locals here, and 239 from parameters that SA-MP's
// includes do not declare const.
#if defined __PawnBuild
	#pragma warning push
	#pragma warning disable 219
	#pragma warning disable 239
#endif

// Speeds in metres a second. Any other speed is allowed, and gets the animation of the nearest of these three.
#define A3D_NPC_WALK (1.552086)
#define A3D_NPC_JOG (5.6444)
#define A3D_NPC_SPRINT (9.26784)

// A value for the patience parameter: a blocked NPC waits for ever.
#define A3D_NPC_FOREVER (-1)

// An npcid for A3D_SetNPCWalkAvoidance: every NPC of this script, and those still to come.
#define A3D_ALL_NPCS (-1)

// What an NPC is doing for this script.
enum A3D_NPC_STATE
{
	A3D_NPC_IDLE = 0,    // It has no order.
	A3D_NPC_WALKING = 1, // It is on its way, or about to be.
	A3D_NPC_RESTING = 2, // It stands by its target, at a stop, or out of danger.
	A3D_NPC_BLOCKED = 3, // It has come as near as it can, and waits for a way to open.
	A3D_NPC_PAUSED = 4   // It waits for A3D_ResumeNPCWalk.
}

// Why an order has failed.
enum A3D_NPC_FAIL
{
	A3D_NPC_FAIL_NO_WAY = 1,         // It was blocked for longer than its patience.
	A3D_NPC_FAIL_START_OFF_MESH = 2, // There is no ground near the NPC.
	A3D_NPC_FAIL_GOAL_OFF_MESH = 3,  // There is no ground near the goal, or the place to wander round.
	A3D_NPC_FAIL_DIED = 4,
	A3D_NPC_FAIL_DESTROYED = 5,
	A3D_NPC_FAIL_PLAYER_LEFT = 6,
	A3D_NPC_FAIL_PLAYER_DIED = 7,    // The followed player died, or began to spectate.
	A3D_NPC_FAIL_PLAYER_WORLD = 8,   // The player has gone to another virtual world, and no door leads there.
	A3D_NPC_FAIL_INTERRUPTED = 9,    // Another script took the NPC, or NPC_StopMove or FCNPC_Stop stopped it.
	A3D_NPC_FAIL_EXIT = 10,          // The gamemode is ending, or this script is.
	A3D_NPC_FAIL_ERROR = 11          // Its profile or field is gone, or the log says why.
}

/**
 * <summary>An NPC has reached its goal, which ends its order. This callback also runs when an NPC catches up with its
 * target, ends a stroll, reaches a stop or has fled far enough, and the order then continues.</summary>
 */
forward A3D_OnNPCWalkArrive(npcid);

/**
 * <summary>An order has ended without success.</summary>
 */
forward A3D_OnNPCWalkFail(npcid, A3D_NPC_FAIL:reason);

/**
 * <summary>An NPC has come as near as it can, and begins to wait. This is the time to open a gate, or to give up.
 * </summary>
 */
forward A3D_OnNPCWalkBlocked(npcid);

/**
 * <summary>An NPC stands at a link or a door, which it is about to take.</summary>
 * <param name="x">With y and z, the NPC's position at the link's far end. The pedestrian's height has been
 * added.</param>
 * <remarks>Unless this callback moves or pauses the NPC, the NPC crosses a link of up to 10 m in a straight line, and
 * is teleported over a longer one. A door also sets its virtual world and interior.</remarks>
 */
forward A3D_OnNPCWalkLink(npcid, WalkLink:link, Float:x, Float:y, Float:z);

/**
 * <summary>An NPC stands at a climb, a vault, a drop or a jump, which it is about to make.</summary>
 * <param name="x">With y and z, the NPC's position at the far end. The pedestrian's height has been added.</param>
 * <remarks>To take over, move or pause the NPC here. Otherwise it makes the move, with an animation, as soon as there
 * is room at the far end.</remarks>
 */
forward A3D_OnNPCWalkMove(npcid, A3D_LINK:kind, Float:x, Float:y, Float:z);

#define A3DN_HEIGHT (1.0)        // Metres from the ground to a pedestrian's position.
#define A3DN_EYES (0.7)          // Metres from a pedestrian's position up to its eyes.
#define A3DN_EXTENT (20000.0)    // Metres from the origin to the edge of the plugin's world.
#define A3DN_FARTHEST (100000.0) // Metres. A longer range or radius is no different.
#define A3DN_TOP_SPEED (1000.0)

#define A3DN_TICK (20)           // Milliseconds.
#define A3DN_SHIFTS (5)          // Ticks between two looks at an NPC or a player, so that no tick has all the work.
#define A3DN_SLOW_SHIFTS (50)    // The same for empty slots, actors, and vehicles with no driver.
#define A3DN_LOG_REST (60000)    // Milliseconds between mistakes in the log, after the first few.
#define A3DN_FREE_LINES (20)     // Mistakes that are logged however fast they come.

enum A3DN_ORDER
{
	A3DN_NO_ORDER,
	A3DN_GO,
	A3DN_ROAM,      // A stroll, or a flight from a place.
	A3DN_PATROL,
	A3DN_BY_FIELD,
	A3DN_BY_PLAYER, // Following, escorting or fleeing one.
	A3DN_CLAIMED    // Another script has taken the NPC, and only the callback is still to come.
}

// The order. An NPC with no agent has 0, which is never a handle.
static stock
	WalkAgent:a3dn_agent[MAX_PLAYERS],
	A3DN_ORDER:a3dn_order[MAX_PLAYERS],
	a3dn_target[MAX_PLAYERS],
	Float:a3dn_speed[MAX_PLAYERS],
	WalkProfile:a3dn_profile[MAX_PLAYERS],
	a3dn_patience[MAX_PLAYERS],
	bool:a3dn_isPaused[MAX_PLAYERS char],
	bool:a3dn_isMoving[MAX_PLAYERS char]; // At this script's command.

// What lasts from order to order.
static stock
	a3dn_priority[MAX_PLAYERS],
	bool:a3dn_holdsGround[MAX_PLAYERS char],
	bool:a3dn_isHeedless[MAX_PLAYERS char],
	bool:a3dn_areAllHeedless;

// The bodies that this script has reported.
static
	bool:a3dn_isPlayerBody[MAX_PLAYERS char],
	bool:a3dn_isVehicleBody[MAX_VEHICLES char];
#if defined GetActorPos
	static bool:a3dn_isActorBody[MAX_ACTORS char];
#endif

static
	a3dn_agentCount,
	a3dn_claimCount,
	a3dn_timer,
	bool:a3dn_isTicking,
	a3dn_shift,
	a3dn_leaver = INVALID_PLAYER_ID; // Still counts as connected, while the callbacks about its leaving run.

// The NPC system. Both take a speed in tens of metres a second. Neither's own paths are used.

#if defined _FCNPC_included
	#define A3DN_Exists FCNPC_IsValid
	#define A3DN_IsAlive(%0) (FCNPC_IsSpawned(%0) && !FCNPC_IsDead(%0))
	#define A3DN_IsHostMoving FCNPC_IsMoving
	#define A3DN_GetWorld FCNPC_GetVirtualWorld
	#define A3DN_SetWorld FCNPC_SetVirtualWorld
	#define A3DN_SetInterior FCNPC_SetInterior
	#define A3DN_ApplyAnimation FCNPC_ApplyAnimation
	#define A3DN_GetPos FCNPC_GetPosition
	#define A3DN_SetPos FCNPC_SetPosition
	#define A3DN_StopHost FCNPC_Stop
#else
	#define A3DN_Exists NPC_IsValid
	// A wasted NPC is not spawned. NPC_IsDead is no use, since in 1.5.8 it stays true after NPC_Respawn.
	#define A3DN_IsAlive NPC_IsSpawned
	#define A3DN_IsHostMoving NPC_IsMoving
	#define A3DN_GetWorld NPC_GetVirtualWorld
	#define A3DN_SetWorld NPC_SetVirtualWorld
	#define A3DN_SetInterior NPC_SetInterior
	#define A3DN_ApplyAnimation NPC_ApplyAnimation
	#define A3DN_GetPos NPC_GetPos
	#define A3DN_SetPos NPC_SetPos
	#define A3DN_StopHost NPC_StopMove
#endif

static A3DN_MoveHost(npcid, Float:x, Float:y, Float:z, Float:speed)
{
	a3dn_isMoving{npcid} = true;
	#if defined _FCNPC_included
		FCNPC_GoTo(npcid, x, y, z + A3DN_HEIGHT, FCNPC_MOVE_TYPE_AUTO, speed / 10.0, FCNPC_MOVE_MODE_NONE,
			FCNPC_MOVE_PATHFINDING_NONE, .stop_delay = 0);
	#else
		// Turning or aiming restarts a move at the speed of its type, and that of the automatic type is a jog.
		new NPC_MOVE_TYPE:type = speed + speed < A3D_NPC_WALK + A3D_NPC_JOG ? NPC_MOVE_TYPE_WALK : NPC_MOVE_TYPE_AUTO;
		NPC_Move(npcid, x, y, z + A3DN_HEIGHT, type, speed / 10.0, 0.0);
	#endif
}

// Holds the last pose until the move has ended. The NPC system moves the body, so the animation must not.
static A3DN_Animate(npcid, A3D_LINK:kind, milliseconds)
{
	static const names[][] = {"CLIMB_Pull", "CLIMB_jump_B", "FALL_glide", "JUMP_glide"};
	A3DN_ApplyAnimation(npcid, "PED", names[_:kind - _:A3D_LINK_CLIMB], 4.1, false, false, false, true, milliseconds);
}

static A3DN_Halt(npcid)
{
	if (a3dn_isMoving{npcid} && npcid != a3dn_leaver) A3DN_StopHost(npcid);
	a3dn_isMoving{npcid} = false;
}

// Arithmetic

// Floats of one sign are ordered like their bits, and NaN comes last.
#define A3DN_IsWithinExtent(%0) ((_:%0 & cellmax) <= _:A3DN_EXTENT)

static bool:A3DN_IsInWorld(Float:x, Float:y, Float:z)
{
	return A3DN_IsWithinExtent(x) && A3DN_IsWithinExtent(y) && A3DN_IsWithinExtent(z);
}

static stock Float:A3DN_Bounded(Float:distance)
{
	return distance < A3DN_FARTHEST ? distance : A3DN_FARTHEST;
}

// Bodies

static A3DN_ReportVehicle(vehicleid)
{
	new model = GetVehicleModel(vehicleid);
	if (model == 0)
	{
		if (a3dn_isVehicleBody{vehicleid}) A3D_RemoveWalkBody(A3D_VEHICLE_BODY(vehicleid));
		a3dn_isVehicleBody{vehicleid} = false;
		return;
	}
	new Float:x, Float:y, Float:z, Float:width, Float:length, Float:heading;
	GetVehicleModelInfo(model, VEHICLE_MODEL_INFO_SIZE, width, length, z);
	GetVehiclePos(vehicleid, x, y, z);
	GetVehicleZAngle(vehicleid, heading);
	if (!A3DN_IsInWorld(x, y, z) || !A3DN_IsWithinExtent(heading) || width <= 0.0) return;
	a3dn_isVehicleBody{vehicleid} = true;
	A3D_SetWalkBodyBox(A3D_VEHICLE_BODY(vehicleid), x, y, z, width, length, heading, GetVehicleVirtualWorld(vehicleid));
}

static A3DN_ForgetPlayer(playerid)
{
	if (a3dn_isPlayerBody{playerid}) A3D_RemoveWalkBody(A3D_PLAYER_BODY(playerid));
	a3dn_isPlayerBody{playerid} = false;
}

// Reports a player, or an NPC that has no agent in this script.
static A3DN_ReportPlayer(playerid)
{
	switch (GetPlayerState(playerid))
	{
		case PLAYER_STATE_NONE, PLAYER_STATE_WASTED, PLAYER_STATE_SPECTATING:
		{
			A3DN_ForgetPlayer(playerid);
			return;
		}
		case PLAYER_STATE_DRIVER:
		{
			new vehicleid = GetPlayerVehicleID(playerid);
			if (0 < vehicleid < MAX_VEHICLES && !a3dn_areAllHeedless) A3DN_ReportVehicle(vehicleid);
		}
	}
	new Float:x, Float:y, Float:z;
	GetPlayerPos(playerid, x, y, z);
	if (!A3DN_IsInWorld(x, y, z)) return;
	a3dn_isPlayerBody{playerid} = true;
	A3D_SetWalkBodyDisc(A3D_PLAYER_BODY(playerid), x, y, z, _, GetPlayerVirtualWorld(playerid));
}

// Looks for new bodies, and reports those that seldom move, in one of A3DN_SLOW_SHIFTS shares.
static A3DN_Survey(shift)
{
	for (new playerid = shift; playerid < MAX_PLAYERS; playerid += A3DN_SLOW_SHIFTS)
	{
		if (!a3dn_agent[playerid] && !a3dn_isPlayerBody{playerid}) A3DN_ReportPlayer(playerid);
	}
	for (new vehicleid = shift; vehicleid < MAX_VEHICLES; vehicleid += A3DN_SLOW_SHIFTS) A3DN_ReportVehicle(vehicleid);
	#if defined GetActorPos
		for (new actorid = shift, Float:x, Float:y, Float:z; actorid < MAX_ACTORS; actorid += A3DN_SLOW_SHIFTS)
		{
			new bool:isBody = GetActorPos(actorid, x, y, z) && A3DN_IsInWorld(x, y, z);
			if (isBody) A3D_SetWalkBodyDisc(A3D_ACTOR_BODY(actorid), x, y, z, _, GetActorVirtualWorld(actorid));
			else if (a3dn_isActorBody{actorid}) A3D_RemoveWalkBody(A3D_ACTOR_BODY(actorid));
			a3dn_isActorBody{actorid} = isBody;
		}
	#endif
}

// Removes the bodies of vehicles and actors.
static A3DN_ForgetScenery()
{
	for (new vehicleid = 0; vehicleid < MAX_VEHICLES; vehicleid++)
	{
		if (a3dn_isVehicleBody{vehicleid}) A3D_RemoveWalkBody(A3D_VEHICLE_BODY(vehicleid));
		a3dn_isVehicleBody{vehicleid} = false;
	}
	#if defined GetActorPos
		for (new actorid = 0; actorid < MAX_ACTORS; actorid++)
		{
			if (a3dn_isActorBody{actorid}) A3D_RemoveWalkBody(A3D_ACTOR_BODY(actorid));
			a3dn_isActorBody{actorid} = false;
		}
	#endif
}

// Letting go

static stock bool:A3DN_HasOrder(npcid)
{
	return 0 <= npcid < MAX_PLAYERS && A3DN_NO_ORDER < a3dn_order[npcid] < A3DN_CLAIMED;
}

static A3DN_SetOrder(npcid, A3DN_ORDER:order)
{
	a3dn_claimCount += _:(order == A3DN_CLAIMED) - _:(a3dn_order[npcid] == A3DN_CLAIMED);
	a3dn_order[npcid] = order;
	a3dn_isPaused{npcid} = false;
}

// Destroys an NPC's agent. Others then treat the NPC as they do a player.
static A3DN_Release(npcid)
{
	if (!a3dn_agent[npcid]) return;
	A3D_DestroyWalkAgent(a3dn_agent[npcid]);
	a3dn_agent[npcid] = WalkAgent:0;
	a3dn_agentCount--;
	a3dn_isMoving{npcid} = false;
	if (npcid != a3dn_leaver) A3DN_ReportPlayer(npcid);
}

// Stops an NPC where it is, with its agent. One that is crossing a link is not left in the air.
static A3DN_Stand(npcid, bool:keepsOrder)
{
	new WalkAgent:agent = a3dn_agent[npcid], Float:x, Float:y, Float:z;
	if (!agent) return;
	new bool:isOnLink = a3dn_isMoving{npcid} && A3D_GetWalkAgentState(agent) == A3D_AGENT_LINK;
	if (keepsOrder) A3D_PauseWalkAgent(agent);
	else A3D_StopWalkAgent(agent);
	A3DN_Halt(npcid);
	if (npcid == a3dn_leaver) return;
	if (isOnLink) A3D_GetWalkAgentPos(agent, x, y, z);
	else A3DN_GetPos(npcid, x, y, z), z -= A3DN_HEIGHT;
	if (A3DN_IsInWorld(x, y, z)) A3D_SetWalkAgentPos(agent, x, y, z, A3DN_GetWorld(npcid));
	if (isOnLink) A3DN_SetPos(npcid, x, y, z + A3DN_HEIGHT);
}

// The NPC keeps its agent, and so makes way for others, unless it has gone for good.
static A3DN_Fail(npcid, A3D_NPC_FAIL:reason, bool:isGone = false)
{
	new bool:hadOrder = a3dn_order[npcid] != A3DN_NO_ORDER;
	A3DN_SetOrder(npcid, A3DN_NO_ORDER);
	A3DN_Stand(npcid, false);
	if (isGone) A3DN_Release(npcid);
	if (hadOrder) CallLocalFunction("A3D_OnNPCWalkFail", "ii", npcid, _:reason);
}

// Walking

// Tells whether a player has left or died.
static bool:A3DN_IsPlayerLost(playerid, &A3D_NPC_FAIL:reason = A3D_NPC_FAIL_PLAYER_LEFT)
{
	if (playerid == a3dn_leaver || !IsPlayerConnected(playerid)) reason = A3D_NPC_FAIL_PLAYER_LEFT;
	else switch (GetPlayerState(playerid))
	{
		case PLAYER_STATE_NONE, PLAYER_STATE_WASTED, PLAYER_STATE_SPECTATING: reason = A3D_NPC_FAIL_PLAYER_DIED;
		default: return false;
	}
	return true;
}

// Whether a script is moving an NPC by other means, or has put it in a vehicle.
static bool:A3DN_IsBusy(npcid)
{
	switch (GetPlayerState(npcid))
	{
		case PLAYER_STATE_DRIVER, PLAYER_STATE_PASSENGER: return true;
	}
	return !a3dn_isMoving{npcid} && A3DN_IsHostMoving(npcid);
}

// Tells the plugin where an NPC is, and gives the NPC system whatever order that calls for.
static A3DN_Steer(npcid)
{
	if (a3dn_isMoving{npcid} && !A3DN_IsHostMoving(npcid))
	{
		if (A3DN_Exists(npcid)) A3DN_Fail(npcid, A3D_NPC_FAIL_INTERRUPTED);
		else A3DN_Fail(npcid, A3D_NPC_FAIL_DESTROYED, true);
		return;
	}
	if (a3dn_order[npcid] == A3DN_NO_ORDER && A3DN_IsBusy(npcid))
	{
		A3DN_Release(npcid);
		return;
	}
	new Float:x, Float:y, Float:z, Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ, Float:speed;
	A3DN_GetPos(npcid, x, y, z);
	z -= A3DN_HEIGHT;
	new A3D_STEER:steering = A3D_SteerWalkAgent(a3dn_agent[npcid], x, y, z, A3DN_GetWorld(npcid),
		fromX, fromY, fromZ, toX, toY, toZ, speed, !a3dn_isMoving{npcid});
	if (steering == A3D_STEER_KEEP) return;
	new bool:isInPlace = _:fromX == _:x && _:fromY == _:y && _:fromZ == _:z;
	switch (steering)
	{
		case A3D_STEER_WALK:
		{
			// Placing an NPC on open.mp sends its keys to the players, so it must be walking by then. It also resets
			// its speed, and runs OnPlayerUpdate, where a script may stop it.
			if (isInPlace || !a3dn_isMoving{npcid}) A3DN_MoveHost(npcid, toX, toY, toZ, speed);
			if (isInPlace) return;
			A3DN_SetPos(npcid, fromX, fromY, fromZ + A3DN_HEIGHT);
			if (a3dn_isMoving{npcid}) A3DN_MoveHost(npcid, toX, toY, toZ, speed);
		}
		case A3D_STEER_STAND:
		{
			A3DN_Halt(npcid);
			if (!isInPlace) A3DN_SetPos(npcid, fromX, fromY, fromZ + A3DN_HEIGHT);
		}
		case A3D_STEER_ASTRAY:
		{
			if (a3dn_order[npcid] != A3DN_NO_ORDER && !a3dn_isPaused{npcid}) A3DN_StopHost(npcid);
			A3DN_Halt(npcid);
			// A script may have put an idle NPC on a bench or a stage, from where its agent would step to the ground.
			if (a3dn_order[npcid] == A3DN_NO_ORDER) A3DN_Release(npcid);
		}
		default: A3DN_Fail(npcid, A3D_NPC_FAIL_START_OFF_MESH, true);
	}
}

static A3DN_OnLegEnd(npcid)
{
	if (!(0 <= npcid < MAX_PLAYERS) || !a3dn_isMoving{npcid}) return;
	a3dn_isMoving{npcid} = false;
	A3DN_Steer(npcid);
}

static A3DN_OnEvent(npcid, A3D_EVENT:event, WalkLink:link, Float:x, Float:y, Float:z, milliseconds)
{
	switch (event)
	{
		case A3D_EVENT_ARRIVE:
		{
			if (a3dn_order[npcid] == A3DN_GO) A3DN_SetOrder(npcid, A3DN_NO_ORDER);
			CallLocalFunction("A3D_OnNPCWalkArrive", "i", npcid);
		}
		case A3D_EVENT_BLOCKED: CallLocalFunction("A3D_OnNPCWalkBlocked", "i", npcid);
		case A3D_EVENT_LINK:
		{
			new A3D_LINK:kind = A3D_GetWalkLinkKind(link);
			z += A3DN_HEIGHT;
			if (A3D_LINK_CLIMB <= kind <= A3D_LINK_JUMP) CallLocalFunction("A3D_OnNPCWalkMove", "iifff", npcid, _:kind, x, y, z);
			else CallLocalFunction("A3D_OnNPCWalkLink", "iifff", npcid, _:link, x, y, z);
			if (a3dn_agent[npcid]) A3DN_Steer(npcid); // The callback may have moved the NPC.
		}
		case A3D_EVENT_TAKEOFF: A3DN_Animate(npcid, A3D_GetWalkLinkKind(link), milliseconds);
		case A3D_EVENT_ENTERED:
		{
			new worldid, interiorid;
			A3D_GetWalkAgentWorld(a3dn_agent[npcid], worldid, interiorid);
			A3DN_SetWorld(npcid, worldid);
			A3DN_SetInterior(npcid, interiorid);
		}
		case A3D_EVENT_NO_WAY: A3DN_Fail(npcid, A3D_NPC_FAIL_NO_WAY);
		case A3D_EVENT_START_OFF_MESH: A3DN_Fail(npcid, A3D_NPC_FAIL_START_OFF_MESH);
		case A3D_EVENT_GOAL_OFF_MESH: A3DN_Fail(npcid, A3D_NPC_FAIL_GOAL_OFF_MESH);
		case A3D_EVENT_TARGET_GONE, A3D_EVENT_TARGET_WORLD:
		{
			new A3D_NPC_FAIL:reason = A3D_NPC_FAIL_ERROR;
			if (event == A3D_EVENT_TARGET_WORLD) reason = A3D_NPC_FAIL_PLAYER_WORLD;
			if (a3dn_order[npcid] == A3DN_BY_PLAYER) A3DN_IsPlayerLost(a3dn_target[npcid], reason);
			A3DN_Fail(npcid, reason);
		}
		default: A3DN_Fail(npcid, A3D_NPC_FAIL_ERROR);
	}
}

static A3DN_StopTicking()
{
	if (a3dn_isTicking) KillTimer(a3dn_timer);
	a3dn_isTicking = false;
	for (new playerid = 0; playerid < MAX_PLAYERS; playerid++) A3DN_ForgetPlayer(playerid);
	A3DN_ForgetScenery();
}

forward A3DN_OnTick();
public A3DN_OnTick()
{
	new A3D_EVENT:event, WalkAgent:agent, id, WalkLink:link, Float:x, Float:y, Float:z, time, A3D_NPC_FAIL:reason;
	a3dn_shift = (a3dn_shift + 1) % A3DN_SLOW_SHIFTS;
	for (id = 0; a3dn_claimCount > 0 && id < MAX_PLAYERS; id++)
	{
		if (a3dn_order[id] == A3DN_CLAIMED) A3DN_Fail(id, A3D_NPC_FAIL_INTERRUPTED);
	}
	for (id = a3dn_shift % A3DN_SHIFTS; id < MAX_PLAYERS; id += A3DN_SHIFTS)
	{
		if (a3dn_agent[id])
		{
			if (a3dn_order[id] == A3DN_BY_PLAYER && A3DN_IsPlayerLost(a3dn_target[id], reason)) A3DN_Fail(id, reason);
			else A3DN_Steer(id);
		}
		else if (a3dn_isPlayerBody{id}) A3DN_ReportPlayer(id);
	}
	if (!a3dn_areAllHeedless) A3DN_Survey(a3dn_shift);
	while ((event = A3D_GetNextWalkEvent(agent, id, link, x, y, z, .ofPlayers = true, .time = time)) != A3D_EVENT_NONE)
	{
		if (id >= MAX_PLAYERS || a3dn_agent[id] != agent) continue;
		if (event == A3D_EVENT_STEER) A3DN_Steer(id);
		else A3DN_OnEvent(id, event, link, x, y, z, time);
	}
	if (a3dn_agentCount == 0 && a3dn_claimCount == 0) A3DN_StopTicking();
}

// Checking arguments

// A mistake that a script makes on every tick must not flood the log. The tick count wraps round.
static stock bool:A3DN_MayLog()
{
	static lines, loggedAt;
	if (lines < A3DN_FREE_LINES) lines++;
	else if (0 <= GetTickCount() - loggedAt < A3DN_LOG_REST) return false;
	loggedAt = GetTickCount();
	return true;
}

static stock bool:A3DN_IsInRange(const caller[], const name[], Float:value, Float:least, Float:most = 0.0)
{
	new bool:isFinite = (_:value & 0x7F800000) != 0x7F800000;
	if (isFinite && value >= least && (most == 0.0 || value <= most)) return true;
	if (!A3DN_MayLog()) return false;
	if (most == 0.0) printf("[a3dnav] [ERROR] %s: %s must be finite and at least %.1f, not %f", caller, name, least, value);
	else printf("[a3dnav] [ERROR] %s: %s must be from %.1f to %.1f, not %f", caller, name, least, most, value);
	return false;
}

static stock bool:A3DN_IsPlace(const caller[], Float:x, Float:y, Float:z)
{
	if (A3DN_IsInWorld(x, y, z)) return true;
	if (!A3DN_MayLog()) return false;
	printf("[a3dnav] [ERROR] %s: the place must be finite and within 20 km, not %f, %f, %f", caller, x, y, z);
	return false;
}

static stock bool:A3DN_IsKnown(const caller[], bool:isKnown, const kind[], id)
{
	if (!isKnown && A3DN_MayLog()) printf("[a3dnav] [ERROR] %s: %d is not %s, or has been destroyed", caller, id, kind);
	return isKnown;
}

static stock bool:A3DN_IsNPC(const caller[], npcid)
{
	return A3DN_IsKnown(caller, 0 <= npcid < MAX_PLAYERS && A3DN_Exists(npcid), "an NPC below MAX_PLAYERS", npcid);
}

static stock bool:A3DN_CanOrder(const caller[], npcid, Float:speed, WalkProfile:profile)
{
	return A3DN_IsNPC(caller, npcid) && A3DN_IsKnown(caller, A3D_IsValidWalkProfile(profile), "a profile", _:profile)
		&& A3DN_IsInRange(caller, "speed", speed, 0.1, A3DN_TOP_SPEED)
		&& npcid != a3dn_leaver && A3DN_IsAlive(npcid) && A3D_IsWalkMeshLoaded();
}

// Orders

// Runs in every script, before one of them orders an NPC that was not its own. The callback is left to the next tick.
forward A3DN_OnClaim(npcid);
public A3DN_OnClaim(npcid)
{
	if (!(0 <= npcid < MAX_PLAYERS) || !a3dn_agent[npcid]) return;
	if (a3dn_order[npcid] != A3DN_NO_ORDER) A3DN_SetOrder(npcid, A3DN_CLAIMED);
	A3DN_Stand(npcid, false);
	A3DN_Release(npcid);
}

static stock A3DN_Configure(npcid)
{
	if (!a3dn_agent[npcid]) return;
	// A profile need not outlast its order.
	if (!A3D_IsValidWalkProfile(a3dn_profile[npcid]))
	{
		if (a3dn_order[npcid] != A3DN_NO_ORDER) return;
		a3dn_profile[npcid] = A3D_DEFAULT_PROFILE;
	}
	A3D_ConfigureWalkAgent(a3dn_agent[npcid], a3dn_speed[npcid], a3dn_profile[npcid], a3dn_patience[npcid],
		a3dn_priority[npcid], !a3dn_isHeedless{npcid} && !a3dn_areAllHeedless, a3dn_holdsGround{npcid});
}

// Readies an NPC's agent for an order. An NPC that is walking for this script keeps to its old way until the new one is
// known.
static stock bool:A3DN_Begin(npcid, A3DN_ORDER:order, Float:speed, WalkProfile:profile, patience)
{
	new Float:x, Float:y, Float:z, Float:agentX, Float:agentY, Float:agentZ;
	if (!a3dn_agent[npcid]) CallRemoteFunction("A3DN_OnClaim", "i", npcid);
	A3DN_GetPos(npcid, x, y, z);
	z -= A3DN_HEIGHT;
	if (!A3DN_IsInWorld(x, y, z)) return false;
	new bool:isHostMoving = !!A3DN_IsHostMoving(npcid), bool:isDisturbed = isHostMoving != a3dn_isMoving{npcid};
	if (!a3dn_agent[npcid])
	{
		new WalkAgent:agent = A3D_CreateWalkAgent(A3D_PLAYER_BODY(npcid), x, y, z, A3DN_GetWorld(npcid));
		if (agent == A3D_INVALID_AGENT) return false;
		a3dn_agent[npcid] = agent;
		a3dn_agentCount++;
		A3DN_ForgetPlayer(npcid);
		// The plugin asks for steering only once it has been steered by.
		A3D_SteerWalkAgent(agent, x, y, z, A3DN_GetWorld(npcid), agentX, agentY, agentZ, agentX, agentY, agentZ, agentZ);
	}
	else if (isDisturbed) A3D_SetWalkAgentPos(a3dn_agent[npcid], x, y, z, A3DN_GetWorld(npcid));
	if (isDisturbed) A3DN_StopHost(npcid), a3dn_isMoving{npcid} = false;
	A3DN_SetOrder(npcid, order);
	a3dn_speed[npcid] = speed;
	a3dn_profile[npcid] = profile;
	a3dn_patience[npcid] = patience;
	A3DN_Configure(npcid);
	if (!a3dn_isTicking) a3dn_timer = SetTimer("A3DN_OnTick", A3DN_TICK, true);
	a3dn_isTicking = true;
	return true;
}

// The same for an order about a player.
static stock bool:A3DN_BeginByPlayer(const caller[], npcid, playerid, Float:speed, WalkProfile:profile, patience)
{
	if (A3DN_IsPlayerLost(playerid) || GetPlayerVirtualWorld(playerid) != A3DN_GetWorld(npcid)) return false;
	if (!A3DN_IsKnown(caller, playerid != npcid && playerid < MAX_PLAYERS, "another player below MAX_PLAYERS", playerid))
	{
		return false;
	}
	if (!a3dn_agent[playerid]) A3DN_ReportPlayer(playerid);
	if (!a3dn_agent[playerid] && !a3dn_isPlayerBody{playerid}) return false;
	if (!A3DN_Begin(npcid, A3DN_BY_PLAYER, speed, profile, patience)) return false;
	a3dn_target[npcid] = playerid;
	return true;
}

/**
 * <summary>Sends an NPC to a place. The order ends with A3D_OnNPCWalkArrive or A3D_OnNPCWalkFail.</summary>
 * <param name="speed">Metres a second, from 0.1 to 1000.</param>
 * <param name="profile">The walker's profile. It must last as long as the order.</param>
 * <param name="patience">Milliseconds to wait when there is no way on, or A3D_NPC_FOREVER.</param>
 * <returns>False, with any earlier order left alone, when the NPC is dead or not spawned, there is no mesh, or an
 * argument is wrong. Only a wrong argument is logged.</returns>
 */
stock bool:A3D_WalkNPCTo(npcid, Float:x, Float:y, Float:z, Float:speed = A3D_NPC_JOG,
	WalkProfile:profile = A3D_DEFAULT_PROFILE, patience = 30000)
{
	static const caller[] = "A3D_WalkNPCTo";
	return A3DN_CanOrder(caller, npcid, speed, profile) && A3DN_IsPlace(caller, x, y, z)
		&& A3DN_Begin(npcid, A3DN_GO, speed, profile, patience) && A3D_WalkAgentTo(a3dn_agent[npcid], x, y, z);
}

/**
 * <summary>Makes an NPC follow a player, or another NPC. A3D_OnNPCWalkArrive runs each time that it catches up. It
 * follows through the doors of A3D_CreateWalkDoor, also into another virtual world.</summary>
 * <param name="range">The NPC stops this many metres from the player, measured along its route.</param>
 * <returns>As A3D_WalkNPCTo does. False also when the player is not connected, alive and in the NPC's virtual world.
 * </returns>
 */
stock bool:A3D_WalkNPCAfterPlayer(npcid, playerid, Float:range = 1.5, Float:speed = A3D_NPC_JOG,
	WalkProfile:profile = A3D_DEFAULT_PROFILE, patience = A3D_NPC_FOREVER)
{
	static const caller[] = "A3D_WalkNPCAfterPlayer";
	return A3DN_CanOrder(caller, npcid, speed, profile) && A3DN_IsInRange(caller, "range", range, 0.0)
		&& A3DN_BeginByPlayer(caller, npcid, playerid, speed, profile, patience)
		&& A3D_WalkAgentAfterBody(a3dn_agent[npcid], A3D_PLAYER_BODY(playerid), A3DN_Bounded(range));
}

/**
 * <summary>Makes an NPC keep a place beside a player, or another NPC, at the same pace.</summary>
 * <param name="right">With ahead, metres from the player as it last moved: at most 100 either way.</param>
 * <param name="speed">The most that the NPC may take, to catch up.</param>
 * <returns>As A3D_WalkNPCAfterPlayer does.</returns>
 */
stock bool:A3D_WalkNPCBesidePlayer(npcid, playerid, Float:right, Float:ahead, Float:speed = A3D_NPC_SPRINT,
	WalkProfile:profile = A3D_DEFAULT_PROFILE, patience = A3D_NPC_FOREVER)
{
	static const caller[] = "A3D_WalkNPCBesidePlayer";
	return A3DN_CanOrder(caller, npcid, speed, profile) && A3DN_IsInRange(caller, "right", right, -100.0, 100.0)
		&& A3DN_IsInRange(caller, "ahead", ahead, -100.0, 100.0)
		&& A3DN_BeginByPlayer(caller, npcid, playerid, speed, profile, patience)
		&& A3D_WalkAgentBesideBody(a3dn_agent[npcid], A3D_PLAYER_BODY(playerid), right, ahead);
}

/**
 * <summary>Makes an NPC keep away from a player, or another NPC. A3D_OnNPCWalkArrive runs each time that it has fled
 * far enough, and A3D_OnNPCWalkBlocked when it is cornered.</summary>
 * <param name="distance">The straight distance at which it feels safe, from 1 to 500 metres.</param>
 * <returns>As A3D_WalkNPCAfterPlayer does.</returns>
 */
stock bool:A3D_WalkNPCFromPlayer(npcid, playerid, Float:distance = 30.0, Float:speed = A3D_NPC_JOG,
	WalkProfile:profile = A3D_DEFAULT_PROFILE, patience = A3D_NPC_FOREVER)
{
	static const caller[] = "A3D_WalkNPCFromPlayer";
	return A3DN_CanOrder(caller, npcid, speed, profile) && A3DN_IsInRange(caller, "distance", distance, 1.0, 500.0)
		&& A3DN_BeginByPlayer(caller, npcid, playerid, speed, profile, patience)
		&& A3D_WalkAgentFromBody(a3dn_agent[npcid], A3D_PLAYER_BODY(playerid), distance);
}

/**
 * <summary>Makes an NPC keep away from a place, as A3D_WalkNPCFromPlayer does from a player.</summary>
 * <returns>As A3D_WalkNPCTo does.</returns>
 */
stock bool:A3D_WalkNPCFrom(npcid, Float:x, Float:y, Float:z, Float:distance = 30.0, Float:speed = A3D_NPC_JOG,
	WalkProfile:profile = A3D_DEFAULT_PROFILE, patience = A3D_NPC_FOREVER)
{
	static const caller[] = "A3D_WalkNPCFrom";
	return A3DN_CanOrder(caller, npcid, speed, profile) && A3DN_IsPlace(caller, x, y, z)
		&& A3DN_IsInRange(caller, "distance", distance, 1.0, 500.0)
		&& A3DN_Begin(npcid, A3DN_ROAM, speed, profile, patience)
		&& A3D_WalkAgentFrom(a3dn_agent[npcid], x, y, z, distance);
}

/**
 * <summary>Makes an NPC stroll between random places. A3D_OnNPCWalkArrive runs at each.</summary>
 * <param name="radius">How far the places may be from x, y, z, in metres: at least 0.1.</param>
 * <param name="rest">The longest wait at each place, in milliseconds. The shortest is half as long.</param>
 * <param name="areas">The areas that the places may lie on, each as A3D_AREA_BIT.</param>
 * <returns>As A3D_WalkNPCTo does.</returns>
 */
stock bool:A3D_WalkNPCAround(npcid, Float:x, Float:y, Float:z, Float:radius, rest = 4000, Float:speed = A3D_NPC_WALK,
	WalkProfile:profile = A3D_DEFAULT_PROFILE, areas = A3D_ANY_AREA)
{
	static const caller[] = "A3D_WalkNPCAround";
	return A3DN_CanOrder(caller, npcid, speed, profile) && A3DN_IsPlace(caller, x, y, z)
		&& A3DN_IsInRange(caller, "radius", radius, 0.1) && A3DN_Begin(npcid, A3DN_ROAM, speed, profile, A3D_NPC_FOREVER)
		&& A3D_WalkAgentAround(a3dn_agent[npcid], x, y, z, A3DN_Bounded(radius), max(rest, 0), areas);
}

/**
 * <summary>Makes an NPC patrol some stops in turn, again and again. A3D_OnNPCWalkArrive runs at each.</summary>
 * <param name="rest">The wait at each stop, in milliseconds.</param>
 * <param name="stops">How many there are, from 2 to 1024.</param>
 * <returns>As A3D_WalkNPCTo does.</returns>
 */
stock bool:A3D_WalkNPCAlong(npcid, const Float:x[], const Float:y[], const Float:z[], rest = 0,
	Float:speed = A3D_NPC_WALK, WalkProfile:profile = A3D_DEFAULT_PROFILE, patience = 30000, stops = sizeof x)
{
	static const caller[] = "A3D_WalkNPCAlong";
	if (!A3DN_CanOrder(caller, npcid, speed, profile)) return false;
	if (!A3DN_IsInRange(caller, "stops", float(stops), 2.0, 1024.0)) return false;
	for (new i = 0; i < stops; i++)
	{
		if (!A3DN_IsPlace(caller, x[i], y[i], z[i])) return false;
	}
	if (!A3DN_Begin(npcid, A3DN_PATROL, speed, profile, patience)) return false;
	if (A3D_WalkAgentAlong(a3dn_agent[npcid], x, y, z, max(rest, 0), stops)) return true;
	// The plugin is out of memory, and has logged that.
	A3DN_SetOrder(npcid, A3DN_NO_ORDER);
	A3DN_Stand(npcid, false);
	return false;
}

/**
 * <summary>Makes an NPC chase whichever target of a field is nearest on foot. A3D_OnNPCWalkArrive runs each time that it
 * catches up, and A3D_OnNPCWalkBlocked when it can come no nearer or no target is in range.</summary>
 * <param name="field">A field in the NPC's virtual world. The script must keep it updated.</param>
 * <param name="range">How far short of the target the NPC stops, in metres on foot.</param>
 * <param name="profile">The profile that the field was made with.</param>
 * <returns>As A3D_WalkNPCTo does.</returns>
 */
stock bool:A3D_WalkNPCByField(npcid, WalkField:field, Float:range = 1.5, Float:speed = A3D_NPC_JOG,
	WalkProfile:profile = A3D_DEFAULT_PROFILE, patience = A3D_NPC_FOREVER)
{
	static const caller[] = "A3D_WalkNPCByField";
	return A3DN_CanOrder(caller, npcid, speed, profile) && A3DN_IsInRange(caller, "range", range, 0.0)
		&& A3DN_IsKnown(caller, A3D_IsValidWalkField(field), "a field", _:field)
		&& A3DN_Begin(npcid, A3DN_BY_FIELD, speed, profile, patience)
		&& A3D_WalkAgentByField(a3dn_agent[npcid], field, A3DN_Bounded(range));
}

/**
 * <summary>Stops an NPC and ends its order, with no callback. An NPC that is crossing a link is put at the link's far
 * end.</summary>
 * <returns>False when it had no order from this script.</returns>
 */
stock bool:A3D_StopNPCWalk(npcid)
{
	if (!(0 <= npcid < MAX_PLAYERS)) return false;
	new bool:hadOrder = A3DN_HasOrder(npcid);
	A3DN_SetOrder(npcid, A3DN_NO_ORDER);
	if (hadOrder || a3dn_isMoving{npcid}) A3DN_Stand(npcid, false);
	return hadOrder;
}

/**
 * <summary>Stops an NPC and keeps its order. The script may move or animate it until A3D_ResumeNPCWalk.</summary>
 * <returns>False when it has no order from this script.</returns>
 */
stock bool:A3D_PauseNPCWalk(npcid)
{
	if (!A3DN_HasOrder(npcid)) return false;
	a3dn_isPaused{npcid} = true;
	A3DN_Stand(npcid, true);
	return true;
}

/**
 * <summary>Lets a paused NPC go on, from wherever it now is.</summary>
 * <returns>False when it is not paused.</returns>
 */
stock bool:A3D_ResumeNPCWalk(npcid)
{
	if (!A3DN_HasOrder(npcid) || !a3dn_isPaused{npcid}) return false;
	A3DN_StopHost(npcid);
	A3DN_Stand(npcid, true);
	a3dn_isPaused{npcid} = false;
	return A3D_PauseWalkAgent(a3dn_agent[npcid], false);
}

/**
 * <summary>Changes the speed of an NPC's present order.</summary>
 * <returns>False when it has no order from this script, or the speed is wrong.</returns>
 */
stock bool:A3D_SetNPCWalkSpeed(npcid, Float:speed)
{
	if (!A3DN_HasOrder(npcid) || !A3DN_IsInRange("A3D_SetNPCWalkSpeed", "speed", speed, 0.1, A3DN_TOP_SPEED)) return false;
	a3dn_speed[npcid] = speed;
	A3DN_Configure(npcid);
	return true;
}

/**
 * <summary>Sets whether an NPC avoids others and waits its turn, as it does at first. Otherwise it keeps to its path,
 * and others avoid it as they do a player.</summary>
 * <param name="npcid">An NPC, or A3D_ALL_NPCS. An NPC avoids others only while both settings are on.</param>
 * <returns>False when there is no such NPC.</returns>
 */
stock bool:A3D_SetNPCWalkAvoidance(npcid, bool:avoids)
{
	if (npcid == A3D_ALL_NPCS)
	{
		a3dn_areAllHeedless = !avoids;
		for (npcid = 0; npcid < MAX_PLAYERS; npcid++) A3DN_Configure(npcid);
		if (!avoids) A3DN_ForgetScenery();
		return true;
	}
	if (!A3DN_IsNPC("A3D_SetNPCWalkAvoidance", npcid)) return false;
	a3dn_isHeedless{npcid} = !avoids;
	A3DN_Configure(npcid);
	return true;
}

/**
 * <summary>Sets who yields when two NPCs meet: the one with the lower priority. It is 0 at first.</summary>
 * <returns>False when there is no such NPC.</returns>
 */
stock bool:A3D_SetNPCWalkPriority(npcid, priority)
{
	if (!A3DN_IsNPC("A3D_SetNPCWalkPriority", npcid)) return false;
	a3dn_priority[npcid] = priority;
	A3DN_Configure(npcid);
	return true;
}

/**
 * <summary>Sets whether an NPC that stands stays there when others need the room. At first it makes way.</summary>
 * <returns>False when there is no such NPC.</returns>
 */
stock bool:A3D_SetNPCWalkHoldGround(npcid, bool:holdsGround)
{
	if (!A3DN_IsNPC("A3D_SetNPCWalkHoldGround", npcid)) return false;
	a3dn_holdsGround{npcid} = !!holdsGround;
	A3DN_Configure(npcid);
	return true;
}

/**
 * <summary>Returns what an NPC is doing for this script.</summary>
 * <returns>A3D_NPC_IDLE also for a number that is not an NPC's.</returns>
 */
stock A3D_NPC_STATE:A3D_GetNPCWalkState(npcid)
{
	if (!A3DN_HasOrder(npcid)) return A3D_NPC_IDLE;
	if (a3dn_isPaused{npcid}) return A3D_NPC_PAUSED;
	switch (A3D_GetWalkAgentState(a3dn_agent[npcid]))
	{
		case A3D_AGENT_RESTING: if (a3dn_order[npcid] != A3DN_GO) return A3D_NPC_RESTING;
		case A3D_AGENT_BLOCKED: return A3D_NPC_BLOCKED;
	}
	return A3D_NPC_WALKING;
}

/**
 * <summary>Returns whom an NPC is following, escorting, fleeing or chasing.</summary>
 * <returns>The player, or the targetid in its field. Otherwise INVALID_PLAYER_ID.</returns>
 */
stock A3D_GetNPCWalkTarget(npcid)
{
	if (!A3DN_HasOrder(npcid)) return INVALID_PLAYER_ID;
	if (a3dn_order[npcid] == A3DN_BY_PLAYER) return a3dn_target[npcid];
	new targetid = A3D_NO_TARGET;
	if (a3dn_order[npcid] == A3DN_BY_FIELD) A3D_GetWalkAgentState(a3dn_agent[npcid], targetid);
	return targetid == A3D_NO_TARGET ? INVALID_PLAYER_ID : targetid;
}

/**
 * <summary>Returns the stop that a patrolling NPC is going to, or resting at.</summary>
 * <returns>Its index, or -1 when the NPC is not on patrol.</returns>
 */
stock A3D_GetNPCWalkStop(npcid)
{
	new index = -1;
	if (A3DN_HasOrder(npcid) && a3dn_order[npcid] == A3DN_PATROL) A3D_GetWalkAgentState(a3dn_agent[npcid], index);
	return index == A3D_NO_TARGET ? -1 : index;
}

/**
 * <summary>Names what is in the way of a blocked NPC.</summary>
 * <param name="obstacle">Receives the obstacle, or A3D_INVALID_OBSTACLE.</param>
 * <param name="bodyid">Receives the body, such as A3D_VEHICLE_BODY(vehicleid), or A3D_NO_BODY.</param>
 * <returns>False when the NPC is not blocked, or only the lie of the land is in its way.</returns>
 */
stock bool:A3D_GetNPCWalkBlocker(npcid, &WalkObstacle:obstacle, &bodyid = 0)
{
	obstacle = A3D_INVALID_OBSTACLE, bodyid = A3D_NO_BODY;
	if (A3DN_HasOrder(npcid)) A3D_GetWalkAgentState(a3dn_agent[npcid], _, obstacle, bodyid);
	return obstacle != A3D_INVALID_OBSTACLE || bodyid != A3D_NO_BODY;
}

/**
 * <summary>Checks whether an NPC, as it now faces, sees the head of a player or of another NPC.</summary>
 * <param name="range">The farthest that it sees, in metres.</param>
 * <param name="angle">The whole width of its view, in degrees. With 360.0 it sees all round.</param>
 * <returns>False also when either is not spawned, when their virtual worlds differ, and until A3D_LoadWalkSight is
 * true.</returns>
 */
stock bool:A3D_CanNPCSeePlayer(npcid, playerid, Float:range = 50.0, Float:angle = 120.0)
{
	if (!A3DN_IsNPC("A3D_CanNPCSeePlayer", npcid) || !A3DN_IsAlive(npcid)) return false;
	switch (GetPlayerState(playerid))
	{
		case PLAYER_STATE_NONE, PLAYER_STATE_WASTED, PLAYER_STATE_SPECTATING: return false;
	}
	new worldid = A3DN_GetWorld(npcid), Float:x, Float:y, Float:z, Float:heading, Float:toX, Float:toY, Float:toZ;
	if (playerid == npcid || GetPlayerVirtualWorld(playerid) != worldid) return false;
	A3DN_GetPos(npcid, x, y, z);
	GetPlayerFacingAngle(npcid, heading);
	GetPlayerPos(playerid, toX, toY, toZ);
	return A3DN_IsInWorld(toX, toY, toZ)
		&& A3D_IsInWalkView(x, y, z + A3DN_EYES, heading, toX, toY, toZ + A3DN_EYES, range, angle, worldid);
}

// Events

static A3DN_OnDeath(npcid)
{
	if (0 <= npcid < MAX_PLAYERS && a3dn_agent[npcid]) A3DN_Fail(npcid, A3D_NPC_FAIL_DIED, true);
}

// Nothing about an id may outlive it, as the next player or NPC may get it within the tick.
static A3DN_OnLeave(playerid)
{
	if (!(0 <= playerid < MAX_PLAYERS)) return;
	new earlier = a3dn_leaver;
	a3dn_leaver = playerid;
	A3DN_Fail(playerid, A3D_NPC_FAIL_DESTROYED, true);
	A3DN_ForgetPlayer(playerid);
	for (new npcid = 0; a3dn_agentCount > 0 && npcid < MAX_PLAYERS; npcid++)
	{
		if (a3dn_order[npcid] == A3DN_BY_PLAYER && a3dn_target[npcid] == playerid)
		{
			A3DN_Fail(npcid, A3D_NPC_FAIL_PLAYER_LEFT);
		}
	}
	a3dn_priority[playerid] = 0;
	a3dn_holdsGround{playerid} = a3dn_isHeedless{playerid} = false;
	a3dn_leaver = earlier;
}

static A3DN_OnExit()
{
	for (new npcid = 0; npcid < MAX_PLAYERS; npcid++) A3DN_Fail(npcid, A3D_NPC_FAIL_EXIT, true);
	// A filterscript's callback may have given another order.
	if (a3dn_agentCount == 0) A3DN_StopTicking();
}

// Hooks. Each goes on to the script's own callback, or to that of the next include.

public OnGameModeExit()
{
	A3DN_OnExit();
	#if defined A3DN_NextGameModeExit
		return A3DN_NextGameModeExit();
	#else
		return 1;
	#endif
}
#if defined _ALS_OnGameModeExit
	#undef OnGameModeExit
#else
	#define _ALS_OnGameModeExit
#endif
#define OnGameModeExit A3DN_NextGameModeExit
#if defined A3DN_NextGameModeExit
	forward A3DN_NextGameModeExit();
#endif

public OnFilterScriptExit()
{
	A3DN_OnExit();
	#if defined A3DN_NextFilterScriptExit
		return A3DN_NextFilterScriptExit();
	#else
		return 1;
	#endif
}
#if defined _ALS_OnFilterScriptExit
	#undef OnFilterScriptExit
#else
	#define _ALS_OnFilterScriptExit
#endif
#define OnFilterScriptExit A3DN_NextFilterScriptExit
#if defined A3DN_NextFilterScriptExit
	forward A3DN_NextFilterScriptExit();
#endif

public OnPlayerDisconnect(playerid, reason)
{
	A3DN_OnLeave(playerid);
	#if defined A3DN_NextDisconnect
		return A3DN_NextDisconnect(playerid, reason);
	#else
		return 1;
	#endif
}
#if defined _ALS_OnPlayerDisconnect
	#undef OnPlayerDisconnect
#else
	#define _ALS_OnPlayerDisconnect
#endif
#define OnPlayerDisconnect A3DN_NextDisconnect
#if defined A3DN_NextDisconnect
	forward A3DN_NextDisconnect(playerid, reason);
#endif

#if defined _FCNPC_included
	public FCNPC_OnReachDestination(npcid)
	{
		A3DN_OnLegEnd(npcid);
		#if defined A3DN_NextLegEnd
			return A3DN_NextLegEnd(npcid);
		#else
			return 1;
		#endif
	}
	#if defined _ALS_FCNPC_OnReachDestination
		#undef FCNPC_OnReachDestination
	#else
		#define _ALS_FCNPC_OnReachDestination
	#endif
	#define FCNPC_OnReachDestination A3DN_NextLegEnd
	#if defined A3DN_NextLegEnd
		forward A3DN_NextLegEnd(npcid);
	#endif

	public FCNPC_OnDeath(npcid, killerid, reason)
	{
		A3DN_OnDeath(npcid);
		#if defined A3DN_NextDeath
			return A3DN_NextDeath(npcid, killerid, reason);
		#else
			return 1;
		#endif
	}
	#if defined _ALS_FCNPC_OnDeath
		#undef FCNPC_OnDeath
	#else
		#define _ALS_FCNPC_OnDeath
	#endif
	#define FCNPC_OnDeath A3DN_NextDeath
	#if defined A3DN_NextDeath
		forward A3DN_NextDeath(npcid, killerid, reason);
	#endif

	public FCNPC_OnDestroy(npcid)
	{
		A3DN_OnLeave(npcid);
		#if defined A3DN_NextDestroy
			return A3DN_NextDestroy(npcid);
		#else
			return 1;
		#endif
	}
	#if defined _ALS_FCNPC_OnDestroy
		#undef FCNPC_OnDestroy
	#else
		#define _ALS_FCNPC_OnDestroy
	#endif
	#define FCNPC_OnDestroy A3DN_NextDestroy
	#if defined A3DN_NextDestroy
		forward A3DN_NextDestroy(npcid);
	#endif
#else
	public OnNPCFinishMove(npcid)
	{
		A3DN_OnLegEnd(npcid);
		#if defined A3DN_NextLegEnd
			return A3DN_NextLegEnd(npcid);
		#else
			return 1;
		#endif
	}
	#if defined _ALS_OnNPCFinishMove
		#undef OnNPCFinishMove
	#else
		#define _ALS_OnNPCFinishMove
	#endif
	#define OnNPCFinishMove A3DN_NextLegEnd
	#if defined A3DN_NextLegEnd
		forward A3DN_NextLegEnd(npcid);
	#endif

	public OnNPCDeath(npcid, killerid, WEAPON:reason)
	{
		A3DN_OnDeath(npcid);
		#if defined A3DN_NextDeath
			return A3DN_NextDeath(npcid, killerid, reason);
		#else
			return 1;
		#endif
	}
	#if defined _ALS_OnNPCDeath
		#undef OnNPCDeath
	#else
		#define _ALS_OnNPCDeath
	#endif
	#define OnNPCDeath A3DN_NextDeath
	#if defined A3DN_NextDeath
		forward A3DN_NextDeath(npcid, killerid, WEAPON:reason);
	#endif

	public OnNPCDestroy(npcid)
	{
		A3DN_OnLeave(npcid);
		#if defined A3DN_NextDestroy
			return A3DN_NextDestroy(npcid);
		#else
			return 1;
		#endif
	}
	#if defined _ALS_OnNPCDestroy
		#undef OnNPCDestroy
	#else
		#define _ALS_OnNPCDestroy
	#endif
	#define OnNPCDestroy A3DN_NextDestroy
	#if defined A3DN_NextDestroy
		forward A3DN_NextDestroy(npcid);
	#endif
#endif

#if defined __PawnBuild
	#pragma warning pop
#endif
