// a3dnav_npc: NPCs that find their own way. Include it after <open.mp>, or after <a_samp> and <FCNPC>.
//
// An NPC has one order at a time, and its callbacks run in the script that gave it. None runs inside the call that
// gives an order, and any of them may give another. Names that start with A3DN_ or a3dn_ are private.

#if defined _INC_A3DNAV_NPC
	#endinput
#endif
#define _INC_A3DNAV_NPC

#include <a3dnav>

#if !defined _FCNPC_included && !defined _INC_omp_npc
	#error Include <open.mp> of version 1.5.8 or later, or <FCNPC>, before <a3dnav_npc>.
#endif

// A script's globals may be named like locals here, and SA-MP's includes leave out a const.
#if defined __PawnBuild
	#pragma warning push
	#pragma warning disable 219
	#pragma warning disable 239
#endif

// Metres a second. Any other speed will do too, and gets the animation of the nearest of these.
#define A3D_NPC_WALK (1.552086)
#define A3D_NPC_JOG (5.6444)
#define A3D_NPC_SPRINT (9.26784)

// The patience of an NPC that never gives up.
#define A3D_NPC_FOREVER (-1)

// What an NPC is doing for this script.
enum A3D_NPC_STATE
{
	A3D_NPC_IDLE = 0,    // It has no order.
	A3D_NPC_WALKING = 1, // It is on its way, or about to be.
	A3D_NPC_RESTING = 2, // It stands by the target that it follows, or between two strolls.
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
	A3D_NPC_FAIL_PLAYER_DIED = 7,    // Or began to spectate.
	A3D_NPC_FAIL_PLAYER_WORLD = 8,   // The player and the NPC are no longer in the same virtual world.
	A3D_NPC_FAIL_INTERRUPTED = 9,    // Another script took the NPC, or NPC_StopMove or FCNPC_Stop stopped it.
	A3D_NPC_FAIL_EXIT = 10,          // The gamemode is ending, or this script is.
	A3D_NPC_FAIL_ERROR = 11          // Its profile or field is gone, or its searches fail. The log says why.
}

/**
 * <summary>An NPC has reached its goal, which ends its order. Or it has caught up with its target or ended a stroll,
 * and the order goes on.</summary>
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
 * <summary>An NPC stands at a link, which it is about to take.</summary>
 * <param name="x">With y and z, its position at the far end. The pedestrian's height has been added.</param>
 * <remarks>Unless this callback moves or pauses it, it crosses a link of up to 10 m in a straight line, and is
 * teleported over a longer one.</remarks>
 */
forward A3D_OnNPCWalkLink(npcid, WalkLink:link, Float:x, Float:y, Float:z);

// Metres.
#define A3DN_HEIGHT (1.0)        // From the ground to a pedestrian's position.
#define A3DN_HAIR (0.01)         // Too short to walk.
#define A3DN_CLOSE (0.1)         // To where a chase should end.
#define A3DN_SLACK (0.5)         // Too little to stir for.
#define A3DN_NEAR (2.0)          // From a route, to join it; from the ground, for a player to be within reach.
#define A3DN_LONGEST_LEAP (10.0) // Of a link that is crossed in a straight line.
#define A3DN_SHORE (20.0)        // How far to look for ground near a player who swims or flies.

// Seconds of walking.
#define A3DN_HOST_STEP (0.06)    // Between two moves by the NPC system, at its default rate.
#define A3DN_STRIDE (0.5)        // Between two questions to a field, and how far ahead to look for a gate.

// Milliseconds. Each tick looks after one NPC in A3DN_SHIFTS, so that no tick has all the work.
#define A3DN_TICK (20)
#define A3DN_SHIFTS (5)
#define A3DN_SOON (200)          // Between searches for a moving target, through a shut gate, or with a full queue.
#define A3DN_LATER (3000)        // Between searches for a short cut, which any edit may have opened.
#define A3DN_LOG_REST (60000)    // Between mistakes in the log, after the first few.
#define A3DN_NEVER (cellmax)

#define A3DN_MOST_REFUSALS (50)  // Of searches in a row, before an order fails.
#define A3DN_MOST_HOPS (16)      // Points passed in one step.
#define A3DN_FREE_LINES (20)     // Mistakes that are logged however fast they come.

enum A3DN_ORDER
{
	A3DN_NO_ORDER,
	A3DN_GO,
	A3DN_FOLLOW,
	A3DN_WANDER,
	A3DN_CHASE,
	A3DN_FAILING // Only its callback is still to come.
}

// What is at the end of a leg.
enum A3DN_END
{
	A3DN_CORNER,
	A3DN_LINK,
	A3DN_LANDING, // The leg is itself a link.
	A3DN_FINISH
}

// The order. Every place in this file is on the ground.
static
	A3DN_ORDER:a3dn_order[MAX_PLAYERS],
	A3D_NPC_STATE:a3dn_state[MAX_PLAYERS],
	A3D_NPC_FAIL:a3dn_failure[MAX_PLAYERS],
	a3dn_serial[MAX_PLAYERS], // Changes with the order, which shows that a callback has given another.
	Float:a3dn_goal[MAX_PLAYERS][3],
	a3dn_target[MAX_PLAYERS],
	WalkField:a3dn_field[MAX_PLAYERS],
	Float:a3dn_range[MAX_PLAYERS], // How far short of a target to stop, or how far to wander.
	Float:a3dn_speed[MAX_PLAYERS],
	WalkProfile:a3dn_profile[MAX_PLAYERS],
	a3dn_world[MAX_PLAYERS],
	a3dn_patience[MAX_PLAYERS],
	a3dn_rest[MAX_PLAYERS],
	a3dn_blockedAt[MAX_PLAYERS];

// The search.
static
	WalkSearch:a3dn_search[MAX_PLAYERS] = {A3D_INVALID_SEARCH, ...},
	a3dn_searchedAt[MAX_PLAYERS],
	a3dn_delay[MAX_PLAYERS], // From then until the next.
	a3dn_refusals[MAX_PLAYERS];

// The route.
static
	Route:a3dn_route[MAX_PLAYERS] = {INVALID_ROUTE_ID, ...},
	A3D_WALK:a3dn_status[MAX_PLAYERS], // A3D_WALK_NONE while the way is left over from an earlier order.
	a3dn_point[MAX_PLAYERS],           // The one being walked to.
	a3dn_lastPoint[MAX_PLAYERS],       // The one whose place a3dn_finish takes.
	Float:a3dn_finish[MAX_PLAYERS][3],
	a3dn_edits[MAX_PLAYERS],           // The count at which the route was last checked.
	bool:a3dn_isShut[MAX_PLAYERS];

// The leg. That of an NPC which stands starts and ends where it does.
static
	bool:a3dn_isMoving[MAX_PLAYERS],
	Float:a3dn_from[MAX_PLAYERS][3],
	Float:a3dn_to[MAX_PLAYERS][3],
	a3dn_leftAt[MAX_PLAYERS],
	A3DN_END:a3dn_end[MAX_PLAYERS],
	WalkLink:a3dn_link[MAX_PLAYERS],
	Float:a3dn_exit[MAX_PLAYERS][3];

static
	a3dn_orderCount,
	a3dn_timer,
	bool:a3dn_isTicking,
	a3dn_shift,
	a3dn_leaver = INVALID_PLAYER_ID, // Still counts as connected, while the callbacks about its leaving run.
	WalkProfile:a3dn_probe = A3D_INVALID_PROFILE;

#define A3DN_XYZ(%0) %0[0], %0[1], %0[2]

// The NPC system. Both take a speed in tens of metres a second. Neither's own paths are used.

#if defined _FCNPC_included
	#define A3DN_Exists FCNPC_IsValid
	#define A3DN_IsAlive(%0) (FCNPC_IsSpawned(%0) && !FCNPC_IsDead(%0))
	#define A3DN_IsHostMoving FCNPC_IsMoving
	#define A3DN_GetWorld FCNPC_GetVirtualWorld
	#define A3DN_GetPos FCNPC_GetPosition
	#define A3DN_SetPos FCNPC_SetPosition
	#define A3DN_StopHost FCNPC_Stop
#else
	#define A3DN_Exists NPC_IsValid
	#define A3DN_IsAlive(%0) (NPC_IsSpawned(%0) && !NPC_IsDead(%0))
	#define A3DN_IsHostMoving NPC_IsMoving
	#define A3DN_GetWorld NPC_GetVirtualWorld
	#define A3DN_GetPos NPC_GetPos
	#define A3DN_SetPos NPC_SetPos
	#define A3DN_StopHost NPC_StopMove
#endif

static A3DN_MoveHost(npcid)
{
	new Float:x = a3dn_to[npcid][0], Float:y = a3dn_to[npcid][1], Float:z = a3dn_to[npcid][2] + A3DN_HEIGHT;
	#if defined _FCNPC_included
		FCNPC_GoTo(npcid, x, y, z, FCNPC_MOVE_TYPE_AUTO, a3dn_speed[npcid] / 10.0, FCNPC_MOVE_MODE_NONE,
			FCNPC_MOVE_PATHFINDING_NONE, .stop_delay = 0);
	#else
		NPC_Move(npcid, x, y, z, NPC_MOVE_TYPE_AUTO, a3dn_speed[npcid] / 10.0, 0.0);
	#endif
}

static A3DN_Locate(npcid, Float:at[3])
{
	A3DN_GetPos(npcid, at[0], at[1], at[2]);
	at[2] -= A3DN_HEIGHT;
}

// On open.mp this runs OnPlayerUpdate, where a script may give another order.
static A3DN_Place(npcid, const Float:at[3])
{
	A3DN_SetPos(npcid, at[0], at[1], at[2] + A3DN_HEIGHT);
}

// Arithmetic

static Float:A3DN_Distance(const Float:from[3], const Float:to[3])
{
	new Float:east = to[0] - from[0], Float:north = to[1] - from[1], Float:up = to[2] - from[2];
	#if defined VectorSize
		return VectorSize(east, north, up); // Since SA-MP 0.3z. It is one native, where the other way is six.
	#else
		return floatsqroot(east * east + north * north + up * up);
	#endif
}

static A3DN_Approach(Float:at[3], const Float:to[3], Float:share)
{
	at[0] += (to[0] - at[0]) * share;
	at[1] += (to[1] - at[1]) * share;
	at[2] += (to[2] - at[2]) * share;
}

static stock bool:A3DN_IsFinite(Float:value)
{
	return (_:value & 0x7F800000) != 0x7F800000;
}

// The tick count wraps round, so a difference below 0 is a very long time.
static bool:A3DN_HasPassed(since, milliseconds)
{
	return !(0 <= GetTickCount() - since < milliseconds);
}

// Letting go

static A3DN_DropRoute(npcid)
{
	if (a3dn_route[npcid] != INVALID_ROUTE_ID) A3D_DestroyRoute(a3dn_route[npcid]);
	a3dn_route[npcid] = INVALID_ROUTE_ID;
	a3dn_isShut[npcid] = false;
}

static A3DN_DropSearch(npcid)
{
	if (a3dn_search[npcid] == A3D_INVALID_SEARCH) return;
	A3D_CancelWalkSearch(a3dn_search[npcid]);
	a3dn_search[npcid] = A3D_INVALID_SEARCH;
	a3dn_delay[npcid] = 0;
}

static bool:A3DN_HasOrder(npcid)
{
	return 0 <= npcid < MAX_PLAYERS && A3DN_NO_ORDER < a3dn_order[npcid] < A3DN_FAILING;
}

static bool:A3DN_IsOnLink(npcid)
{
	return a3dn_isMoving[npcid] && a3dn_end[npcid] == A3DN_LANDING;
}

static A3DN_SetOrder(npcid, A3DN_ORDER:order)
{
	a3dn_orderCount += _:(order != A3DN_NO_ORDER) - _:(a3dn_order[npcid] != A3DN_NO_ORDER);
	a3dn_order[npcid] = order;
	a3dn_serial[npcid]++;
}

static A3DN_Halt(npcid)
{
	A3DN_StopHost(npcid);
	a3dn_isMoving[npcid] = false;
	A3DN_Locate(npcid, a3dn_from[npcid]);
	a3dn_to[npcid] = a3dn_from[npcid];
}

// Stops an NPC and frees what it holds. One that is crossing a link is not left in the air.
static A3DN_Release(npcid)
{
	A3DN_DropSearch(npcid);
	A3DN_DropRoute(npcid);
	if (a3dn_isMoving[npcid] && npcid != a3dn_leaver && A3DN_Exists(npcid))
	{
		new bool:isOnLink = A3DN_IsOnLink(npcid);
		A3DN_Halt(npcid);
		if (isOnLink) A3DN_Place(npcid, a3dn_exit[npcid]);
	}
	else a3dn_isMoving[npcid] = false;
}

// Leaves the callback to the next tick, for a failure that is found inside a call by the script.
static A3DN_FailLater(npcid, A3D_NPC_FAIL:reason)
{
	A3DN_SetOrder(npcid, A3DN_FAILING);
	a3dn_failure[npcid] = reason;
	A3DN_Release(npcid);
}

static A3DN_Fail(npcid, A3D_NPC_FAIL:reason)
{
	A3DN_SetOrder(npcid, A3DN_NO_ORDER);
	A3DN_Release(npcid);
	CallLocalFunction("A3D_OnNPCWalkFail", "ii", npcid, _:reason);
}

// Searching

static A3DN_WantSearch(npcid, delay)
{
	if (delay < a3dn_delay[npcid]) a3dn_delay[npcid] = delay;
}

static bool:A3DN_IsSearchDue(npcid)
{
	return a3dn_delay[npcid] != A3DN_NEVER && a3dn_search[npcid] == A3D_INVALID_SEARCH && !A3DN_IsOnLink(npcid)
		&& A3DN_HasPassed(a3dn_searchedAt[npcid], a3dn_delay[npcid]);
}

static A3DN_LocatePlayer(playerid, Float:at[3])
{
	GetPlayerPos(playerid, at[0], at[1], at[2]);
	at[2] -= A3DN_HEIGHT;
}

// How far a followed player has gone since the last search.
static Float:A3DN_PlayerDrift(npcid)
{
	new Float:at[3];
	A3DN_LocatePlayer(a3dn_target[npcid], at);
	return A3DN_Distance(at, a3dn_goal[npcid]);
}

static bool:A3DN_ChooseGoal(npcid, Float:goal[3])
{
	if (a3dn_order[npcid] == A3DN_FOLLOW) A3DN_LocatePlayer(a3dn_target[npcid], a3dn_goal[npcid]);
	goal = a3dn_goal[npcid];
	if (a3dn_order[npcid] == A3DN_WANDER)
	{
		return A3D_GetRandomWalkPoint(goal[0], goal[1], goal[2], a3dn_range[npcid], goal[0], goal[1], goal[2],
			a3dn_world[npcid], a3dn_profile[npcid]);
	}
	if (a3dn_order[npcid] == A3DN_FOLLOW)
	{
		A3D_GetNearestWalkPoint(goal[0], goal[1], goal[2] + A3DN_HEIGHT, goal[0], goal[1], goal[2], A3DN_SHORE,
			a3dn_world[npcid], a3dn_profile[npcid]);
	}
	return true;
}

// Runs no callback, so that orders can start their searches at once.
static A3DN_SearchIfDue(npcid)
{
	if (a3dn_order[npcid] == A3DN_CHASE || !A3DN_IsSearchDue(npcid)) return;
	new Float:at[3], Float:goal[3];
	if (!A3DN_ChooseGoal(npcid, goal))
	{
		new bool:isValid = A3D_IsValidWalkProfile(a3dn_profile[npcid]);
		A3DN_FailLater(npcid, isValid ? A3D_NPC_FAIL_GOAL_OFF_MESH : A3D_NPC_FAIL_ERROR);
		return;
	}
	A3DN_Locate(npcid, at);
	a3dn_searchedAt[npcid] = GetTickCount();
	a3dn_search[npcid] = A3D_FindWalkAsync(at[0], at[1], at[2] + A3DN_HEIGHT, goal[0], goal[1], goal[2],
		a3dn_world[npcid], a3dn_profile[npcid], "A3DN_OnRoute", "iifff", npcid, A3D_GetWalkEditCount(),
		at[0], at[1], at[2]);
	if (a3dn_search[npcid] != A3D_INVALID_SEARCH)
	{
		a3dn_delay[npcid] = A3DN_NEVER;
		a3dn_refusals[npcid] = 0;
	}
	else if (A3D_IsValidWalkProfile(a3dn_profile[npcid]) && ++a3dn_refusals[npcid] < A3DN_MOST_REFUSALS)
	{
		a3dn_delay[npcid] = A3DN_SOON; // The queue is full.
	}
	else A3DN_FailLater(npcid, A3D_NPC_FAIL_ERROR);
}

static A3DN_SearchAgain(npcid)
{
	if (a3dn_search[npcid] != A3D_INVALID_SEARCH) return;
	a3dn_delay[npcid] = 0;
	A3DN_SearchIfDue(npcid);
}

// Forgets the way, and looks for one from wherever the NPC now is.
static A3DN_Restart(npcid)
{
	A3DN_DropSearch(npcid);
	A3DN_DropRoute(npcid);
	A3DN_Halt(npcid);
	a3dn_state[npcid] = A3D_NPC_WALKING;
	a3dn_world[npcid] = A3DN_GetWorld(npcid);
	A3DN_SearchAgain(npcid);
}

// Asks for the search that any new edits call for, and tells whether there were some.
static bool:A3DN_NoticeEdits(npcid)
{
	new edits = A3D_GetWalkEditCount();
	if (edits == a3dn_edits[npcid]) return false;
	a3dn_edits[npcid] = edits;
	if (a3dn_route[npcid] != INVALID_ROUTE_ID && !A3D_IsRouteWalkable(a3dn_route[npcid], max(a3dn_point[npcid] - 1, 0)))
	{
		a3dn_isShut[npcid] = true;
		A3DN_WantSearch(npcid, 0);
	}
	else if (a3dn_order[npcid] == A3DN_GO || a3dn_order[npcid] == A3DN_FOLLOW)
	{
		A3DN_WantSearch(npcid, a3dn_status[npcid] == A3D_WALK_COMPLETE ? A3DN_LATER : A3DN_SOON);
	}
	return true;
}

// Casts a ray of half the NPC's radius. At the whole of it, one along a taut route would graze each corner.
static bool:A3DN_IsStopped(npcid, const Float:from[3], const Float:to[3], Float:stop[3])
{
	if (a3dn_probe == A3D_INVALID_PROFILE) a3dn_probe = A3D_CreateWalkProfile(0.0);
	A3D_SetWalkProfileRadius(a3dn_probe, A3D_GetWalkProfileRadius(a3dn_profile[npcid]) / 2.0);
	return A3D_WalkRayCast(from[0], from[1], from[2], to[0], to[1], to[2], stop[0], stop[1], stop[2],
		a3dn_world[npcid], a3dn_probe);
}

// Whether the NPC is about to walk into something that its route or field does not know of.
static bool:A3DN_IsObstructed(npcid, const Float:at[3])
{
	new Float:stop[3];
	return a3dn_end[npcid] != A3DN_LANDING && A3DN_IsStopped(npcid, at, a3dn_to[npcid], stop)
		&& A3DN_Distance(at, stop) < a3dn_speed[npcid] * A3DN_STRIDE + A3DN_SLACK;
}

// Choosing the next leg

static bool:A3DN_AimByRoute(npcid)
{
	new Route:route = a3dn_route[npcid];
	if (route == INVALID_ROUTE_ID) return false;
	new point = ++a3dn_point[npcid];
	if (point >= a3dn_lastPoint[npcid])
	{
		a3dn_to[npcid] = a3dn_finish[npcid];
		a3dn_end[npcid] = A3DN_FINISH;
		return true;
	}
	A3D_GetRoutePoint(route, point, A3DN_XYZ(a3dn_to[npcid]));
	a3dn_link[npcid] = A3D_GetRouteLinkAtPoint(route, point);
	a3dn_end[npcid] = a3dn_link[npcid] == A3D_INVALID_LINK ? A3DN_CORNER : A3DN_LINK;
	if (a3dn_end[npcid] == A3DN_LINK) A3D_GetRoutePoint(route, point + 1, A3DN_XYZ(a3dn_exit[npcid]));
	return true;
}

static bool:A3DN_AimByField(npcid, const Float:at[3])
{
	new Float:to[3], Float:left;
	new A3D_STEP:step = A3D_GetWalkFieldStep(a3dn_field[npcid], A3DN_XYZ(at), A3DN_XYZ(to), a3dn_target[npcid], left,
		a3dn_link[npcid], A3DN_XYZ(a3dn_exit[npcid]), a3dn_speed[npcid] * A3DN_STRIDE + A3DN_SLACK);
	if (step == A3D_STEP_NONE) return false;
	a3dn_status[npcid] = A3D_WALK_COMPLETE;

	new Float:length = A3DN_Distance(at, to);
	if (step == A3D_STEP_ARRIVE) left = length;
	left -= a3dn_range[npcid];
	// Only a leg of no length finishes, since the target may have moved on by the end of any other.
	a3dn_to[npcid] = at;
	if (left < (a3dn_state[npcid] == A3D_NPC_RESTING ? A3DN_SLACK : A3DN_CLOSE)) a3dn_end[npcid] = A3DN_FINISH;
	else
	{
		A3DN_Approach(a3dn_to[npcid], to, left < length ? left / length : 1.0);
		a3dn_end[npcid] = step == A3D_STEP_LINK && left >= length ? A3DN_LINK : A3DN_CORNER;
	}
	return true;
}

// False when there is no leg to walk, or none that is safe.
static bool:A3DN_Aim(npcid, const Float:at[3])
{
	if (a3dn_order[npcid] == A3DN_CHASE) return A3DN_AimByField(npcid, at) && !A3DN_IsObstructed(npcid, at);
	return A3DN_AimByRoute(npcid) && !(a3dn_isShut[npcid] && A3DN_IsObstructed(npcid, at));
}

// Coming to a stand

// Runs the callback of a state, unless the NPC is in it already.
static A3DN_Wait(npcid, A3D_NPC_STATE:waiting)
{
	if (a3dn_order[npcid] == A3DN_WANDER)
	{
		A3DN_DropSearch(npcid);
		a3dn_searchedAt[npcid] = GetTickCount();
		a3dn_delay[npcid] = max(a3dn_rest[npcid] - random(a3dn_rest[npcid] / 2 + 1), A3DN_SOON);
	}
	else if (a3dn_order[npcid] == A3DN_CHASE)
	{
		a3dn_searchedAt[npcid] = GetTickCount();
		a3dn_delay[npcid] = A3DN_SOON;
	}
	if (a3dn_state[npcid] == waiting) return;
	a3dn_state[npcid] = waiting;
	a3dn_blockedAt[npcid] = GetTickCount();
	if (waiting == A3D_NPC_BLOCKED) CallLocalFunction("A3D_OnNPCWalkBlocked", "i", npcid);
	else CallLocalFunction("A3D_OnNPCWalkArrive", "i", npcid);
}

// For an NPC that stands with no safe leg before it.
static A3DN_Balk(npcid)
{
	A3DN_DropRoute(npcid);
	if (a3dn_order[npcid] == A3DN_CHASE) A3DN_Wait(npcid, A3D_NPC_BLOCKED);
	else A3DN_SearchAgain(npcid);
}

static A3DN_Finish(npcid)
{
	new A3D_WALK:status = a3dn_status[npcid];
	A3DN_DropRoute(npcid);
	if (status == A3D_WALK_NONE) return;

	new bool:isCutShort = status == A3D_WALK_OVER_BUDGET || status == A3D_WALK_TRUNCATED;
	new bool:isOutdated = a3dn_order[npcid] == A3DN_FOLLOW && A3DN_PlayerDrift(npcid) > A3DN_SLACK;
	if (isCutShort || isOutdated) A3DN_SearchAgain(npcid);
	else if (status == A3D_WALK_PARTIAL) A3DN_Wait(npcid, A3D_NPC_BLOCKED);
	else if (a3dn_order[npcid] != A3DN_GO) A3DN_Wait(npcid, A3D_NPC_RESTING);
	else
	{
		A3DN_SetOrder(npcid, A3DN_NO_ORDER);
		A3DN_Release(npcid);
		CallLocalFunction("A3D_OnNPCWalkArrive", "i", npcid);
	}
}

// Stops an NPC exactly at a place. False when that has led to another order.
static bool:A3DN_Settle(npcid, const Float:at[3])
{
	new serial = a3dn_serial[npcid];
	A3DN_Halt(npcid);
	if (A3DN_Distance(a3dn_from[npcid], at) > A3DN_HAIR)
	{
		a3dn_from[npcid] = at;
		a3dn_to[npcid] = at;
		A3DN_Place(npcid, at);
	}
	return a3dn_serial[npcid] == serial;
}

// Walking

// Whether something other than its leg has moved the NPC.
static bool:A3DN_HasStrayed(npcid, const Float:at[3])
{
	if (A3DN_GetWorld(npcid) != a3dn_world[npcid]) return true;
	new Float:walked = A3DN_Distance(a3dn_from[npcid], at);
	if (!a3dn_isMoving[npcid]) return walked > A3DN_SLACK;
	new Float:length = A3DN_Distance(a3dn_from[npcid], a3dn_to[npcid]), Float:expected[3];
	expected = a3dn_from[npcid];
	if (walked < length) A3DN_Approach(expected, a3dn_to[npcid], walked / length);
	else expected = a3dn_to[npcid];
	return A3DN_Distance(expected, at) > A3DN_SLACK;
}

// Makes a link the leg, for an NPC that stands at its start. False when it is not to be taken, or the script does that.
static bool:A3DN_TakeLink(npcid, Float:at[3])
{
	A3DN_NoticeEdits(npcid);
	new WalkLink:link = a3dn_link[npcid], serial = a3dn_serial[npcid];
	if (a3dn_status[npcid] == A3D_WALK_NONE || a3dn_isShut[npcid]
		|| !A3D_IsValidWalkLink(link) || !A3D_IsWalkLinkEnabled(link))
	{
		A3DN_Balk(npcid);
		return false;
	}
	A3DN_DropSearch(npcid); // It started on this side.
	CallLocalFunction("A3D_OnNPCWalkLink", "iifff", npcid, _:link,
		a3dn_exit[npcid][0], a3dn_exit[npcid][1], a3dn_exit[npcid][2] + A3DN_HEIGHT);
	if (a3dn_serial[npcid] != serial) return false;

	A3DN_Locate(npcid, at);
	if (A3DN_HasStrayed(npcid, at))
	{
		A3DN_Restart(npcid);
		return false;
	}
	if (A3DN_Distance(at, a3dn_exit[npcid]) > A3DN_LONGEST_LEAP) at = a3dn_exit[npcid];
	a3dn_to[npcid] = a3dn_exit[npcid];
	a3dn_end[npcid] = A3DN_LANDING;
	return true;
}

// The metres that an NPC should have walked by now, and has not yet been moved.
static Float:A3DN_Owed(npcid, const Float:at[3], Float:most)
{
	if (!a3dn_isMoving[npcid]) return 0.0;
	new Float:due = a3dn_speed[npcid] * float(GetTickCount() - a3dn_leftAt[npcid]) / 1000.0;
	new Float:owed = due - A3DN_Distance(a3dn_from[npcid], at), Float:step = a3dn_speed[npcid] * A3DN_HOST_STEP;
	if (most < step) most = step;
	return owed < 0.0 ? 0.0 : (owed < most ? owed : most);
}

// Both NPC systems end a leg by leaving out the step that would pass its end. Left at that, an NPC would stand for a
// moment at every point, and then cut the corner by up to half a metre. So that step is taken here, round the corner,
// before the next leg is ordered. The NPC never leaves its route, and needs no more room than its profile's radius.
static A3DN_Advance(npcid, Float:at[3], Float:owed)
{
	for (new hop = 0; hop < A3DN_MOST_HOPS; hop++)
	{
		new Float:gap = A3DN_Distance(at, a3dn_to[npcid]);
		if (gap > owed + A3DN_HAIR)
		{
			A3DN_Approach(at, a3dn_to[npcid], owed / gap);
			break;
		}
		owed = gap < owed ? owed - gap : 0.0;
		at = a3dn_to[npcid];
		if (a3dn_end[npcid] == A3DN_FINISH)
		{
			if (A3DN_Settle(npcid, at)) A3DN_Finish(npcid);
			return;
		}
		if (a3dn_end[npcid] == A3DN_LINK)
		{
			if (!A3DN_Settle(npcid, at) || !A3DN_TakeLink(npcid, at)) return;
		}
		else if (!A3DN_Aim(npcid, at))
		{
			if (A3DN_Settle(npcid, at)) A3DN_Balk(npcid);
			return;
		}
	}
	a3dn_state[npcid] = A3D_NPC_WALKING;
	a3dn_isMoving[npcid] = true;
	a3dn_from[npcid] = at;
	a3dn_leftAt[npcid] = GetTickCount();
	// Placing an NPC on open.mp sends its keys to the players, so it must be walking by then. It also resets its speed.
	A3DN_MoveHost(npcid);
	A3DN_Place(npcid, at);
	if (a3dn_isMoving[npcid]) A3DN_MoveHost(npcid);
}

// Leaves the present leg for the first of a new way.
static A3DN_SetOff(npcid, Float:at[3])
{
	new Float:owed = A3DN_Owed(npcid, at, 0.0);
	if (A3DN_Aim(npcid, at)) A3DN_Advance(npcid, at, owed);
	else if (A3DN_Settle(npcid, at)) A3DN_Balk(npcid);
}

static A3DN_OnLegEnd(npcid)
{
	if (!A3DN_HasOrder(npcid) || !a3dn_isMoving[npcid]) return;
	new Float:at[3];
	A3DN_Locate(npcid, at);
	if (A3DN_HasStrayed(npcid, at)) A3DN_Restart(npcid);
	else A3DN_Advance(npcid, at, A3DN_Owed(npcid, at, A3DN_Distance(at, a3dn_to[npcid])));
}

// Taking up a new route

// Finds the point to head for, and the metres left, for an NPC that has walked on since its search began.
static bool:A3DN_Join(npcid, Route:route, const Float:at[3], &point, &Float:left)
{
	new Float:away, Float:to[3], Float:stop[3], firstLink;
	A3D_GetRouteProgress(route, A3DN_XYZ(at), left, away, point);
	if (A3D_GetRouteLinkCount(route) > 0)
	{
		A3D_GetRouteLink(route, 0, firstLink);
		point = min(point, firstLink);
	}
	A3D_GetRoutePoint(route, point, A3DN_XYZ(to));
	return away < A3DN_NEAR && !A3DN_IsStopped(npcid, at, to, stop);
}

// Settles where the NPC will stop, and what that will mean.
static A3DN_ChooseFinish(npcid, A3D_WALK:status, const Float:at[3], Float:left)
{
	new Route:route = a3dn_route[npcid], last = A3D_GetRoutePointCount(route) - 1, Float:finish[3], Float:range;
	new Float:length = A3D_GetRouteLength(route);
	A3D_GetRoutePoint(route, last, A3DN_XYZ(finish));
	if (status != A3D_WALK_COMPLETE)
	{
		// A search that was cut short is only worth repeating from farther on.
		if (length < A3DN_SLACK) status = A3D_WALK_PARTIAL;
	}
	else if (a3dn_order[npcid] == A3DN_FOLLOW)
	{
		if (A3DN_Distance(finish, a3dn_goal[npcid]) > A3DN_NEAR) status = A3D_WALK_PARTIAL;
		else range = a3dn_range[npcid];
	}
	new bool:isSettled = a3dn_state[npcid] != A3D_NPC_WALKING && (range > 0.0 || status == A3D_WALK_PARTIAL);
	if (isSettled ? left < range + A3DN_SLACK : left < range)
	{
		last = 0;
		finish = at;
	}
	else if (range > 0.0)
	{
		A3D_GetRoutePointAtDistance(route, length - range, A3DN_XYZ(finish), last);
		new bool:isOnLink = last > 0 && A3D_GetRouteLinkAtPoint(route, last - 1) != A3D_INVALID_LINK;
		if (isOnLink) A3D_GetRoutePoint(route, last, A3DN_XYZ(finish));
	}
	a3dn_status[npcid] = status;
	a3dn_lastPoint[npcid] = last;
	a3dn_finish[npcid] = finish;
}

static A3DN_OnNoRoute(npcid, A3D_WALK:status)
{
	if (status == A3D_WALK_START_OFF_MESH) A3DN_Fail(npcid, A3D_NPC_FAIL_START_OFF_MESH);
	else if (status != A3D_WALK_GOAL_OFF_MESH) A3DN_Fail(npcid, A3D_NPC_FAIL_ERROR);
	else if (a3dn_order[npcid] != A3DN_FOLLOW) A3DN_Fail(npcid, A3D_NPC_FAIL_GOAL_OFF_MESH);
	else
	{
		// The player may come down again. Meanwhile the NPC goes on to where it last saw ground under them.
		a3dn_status[npcid] = A3D_WALK_PARTIAL;
		if (!a3dn_isMoving[npcid]) A3DN_Wait(npcid, A3D_NPC_BLOCKED);
	}
}

// A search is cancelled whenever its order changes, so a result is always that of the present order.
forward A3DN_OnRoute(Route:route, A3D_WALK:status, npcid, edits, Float:startX, Float:startY, Float:startZ);
public A3DN_OnRoute(Route:route, A3D_WALK:status, npcid, edits, Float:startX, Float:startY, Float:startZ)
{
	a3dn_search[npcid] = A3D_INVALID_SEARCH;
	if (route == INVALID_ROUTE_ID)
	{
		A3DN_OnNoRoute(npcid, status);
		return;
	}
	A3DN_DropRoute(npcid);
	a3dn_route[npcid] = route;

	new Float:at[3], Float:start[3], point = 0, Float:left = A3D_GetRouteLength(route);
	start[0] = startX, start[1] = startY, start[2] = startZ;
	A3DN_Locate(npcid, at);
	new bool:hasWalkedOn = A3DN_Distance(at, start) > A3DN_HAIR;
	if (A3DN_HasStrayed(npcid, at) || (hasWalkedOn && !A3DN_Join(npcid, route, at, point, left)))
	{
		// It stands still for the next search, whose route then starts under its feet.
		A3DN_Restart(npcid);
		return;
	}
	if (a3dn_order[npcid] == A3DN_WANDER) a3dn_state[npcid] = A3D_NPC_WALKING;
	A3DN_ChooseFinish(npcid, status, at, left);
	a3dn_point[npcid] = point - 1;
	a3dn_edits[npcid] = edits;
	A3DN_NoticeEdits(npcid);
	A3DN_SetOff(npcid, at);
}

// Looking after an NPC

// Tells whether there is a reason not to follow a player.
static bool:A3DN_IsPlayerLost(npcid, playerid, &A3D_NPC_FAIL:reason = A3D_NPC_FAIL_PLAYER_LEFT)
{
	if (playerid == a3dn_leaver || !IsPlayerConnected(playerid)) reason = A3D_NPC_FAIL_PLAYER_LEFT;
	else switch (GetPlayerState(playerid))
	{
		case PLAYER_STATE_NONE, PLAYER_STATE_WASTED, PLAYER_STATE_SPECTATING: reason = A3D_NPC_FAIL_PLAYER_DIED;
		default:
		{
			if (GetPlayerVirtualWorld(playerid) == A3DN_GetWorld(npcid)) return false;
			reason = A3D_NPC_FAIL_PLAYER_WORLD;
		}
	}
	return true;
}

static bool:A3DN_HasFailed(npcid, &A3D_NPC_FAIL:reason)
{
	if (a3dn_order[npcid] == A3DN_FAILING) reason = a3dn_failure[npcid];
	else if (!A3DN_Exists(npcid)) reason = A3D_NPC_FAIL_DESTROYED;
	else if (a3dn_isMoving[npcid] && !A3DN_IsHostMoving(npcid)) reason = A3D_NPC_FAIL_INTERRUPTED;
	else if (a3dn_order[npcid] == A3DN_CHASE
		&& !(A3D_IsValidWalkField(a3dn_field[npcid]) && A3D_IsValidWalkProfile(a3dn_profile[npcid])))
	{
		reason = A3D_NPC_FAIL_ERROR;
	}
	else if (a3dn_state[npcid] == A3D_NPC_BLOCKED && a3dn_patience[npcid] >= 0
		&& A3DN_HasPassed(a3dn_blockedAt[npcid], a3dn_patience[npcid]))
	{
		reason = A3D_NPC_FAIL_NO_WAY;
	}
	else return a3dn_order[npcid] == A3DN_FOLLOW && A3DN_IsPlayerLost(npcid, a3dn_target[npcid], reason);
	return true;
}

static A3DN_LookAfter(npcid)
{
	new A3D_NPC_FAIL:reason, Float:at[3];
	if (A3DN_HasFailed(npcid, reason))
	{
		A3DN_Fail(npcid, reason);
		return;
	}
	if (a3dn_state[npcid] == A3D_NPC_PAUSED) return;
	A3DN_Locate(npcid, at);
	if (A3DN_HasStrayed(npcid, at))
	{
		A3DN_Restart(npcid);
		return;
	}
	if (a3dn_order[npcid] == A3DN_FOLLOW)
	{
		// The farther off the player is, the less a few steps of theirs change the way.
		new Float:drift = A3DN_PlayerDrift(npcid);
		if (drift > A3DN_SLACK && drift > A3DN_Distance(at, a3dn_goal[npcid]) / 10.0) A3DN_WantSearch(npcid, A3DN_SOON);
	}
	new bool:isWary = A3DN_NoticeEdits(npcid) && a3dn_order[npcid] == A3DN_CHASE;
	if ((isWary || a3dn_isShut[npcid]) && a3dn_isMoving[npcid] && A3DN_IsObstructed(npcid, at))
	{
		A3DN_Halt(npcid);
		A3DN_Balk(npcid);
	}
	else if (a3dn_order[npcid] != A3DN_CHASE) A3DN_SearchIfDue(npcid);
	else if (A3DN_IsSearchDue(npcid))
	{
		a3dn_delay[npcid] = A3DN_NEVER;
		A3DN_SetOff(npcid, at);
	}
}

static A3DN_StopTicking()
{
	if (a3dn_isTicking) KillTimer(a3dn_timer);
	a3dn_isTicking = false;
}

forward A3DN_OnTick();
public A3DN_OnTick()
{
	a3dn_shift = (a3dn_shift + 1) % A3DN_SHIFTS;
	for (new npcid = a3dn_shift; npcid < MAX_PLAYERS; npcid += A3DN_SHIFTS)
	{
		if (a3dn_order[npcid] != A3DN_NO_ORDER) A3DN_LookAfter(npcid);
	}
	if (a3dn_orderCount == 0) A3DN_StopTicking();
}

// Orders

// Runs in every script, before one of them orders an NPC that was not its own.
forward A3DN_OnClaim(npcid);
public A3DN_OnClaim(npcid)
{
	if (A3DN_HasOrder(npcid)) A3DN_FailLater(npcid, A3D_NPC_FAIL_INTERRUPTED);
}

// A mistake that a script makes on every tick must not flood the log.
static stock bool:A3DN_MayLog()
{
	static lines, loggedAt;
	if (lines < A3DN_FREE_LINES) lines++;
	else if (!A3DN_HasPassed(loggedAt, A3DN_LOG_REST)) return false;
	loggedAt = GetTickCount();
	return true;
}

static stock bool:A3DN_IsAtLeast(const caller[], const name[], Float:value, Float:least)
{
	if (A3DN_IsFinite(value) && value >= least) return true;
	if (!A3DN_MayLog()) return false;
	printf("[a3dnav] [ERROR] %s: %s must be finite and at least %.1f, not %f", caller, name, least, value);
	return false;
}

static stock bool:A3DN_IsPlace(const caller[], Float:x, Float:y, Float:z)
{
	if (A3DN_IsFinite(x) && A3DN_IsFinite(y) && A3DN_IsFinite(z)) return true;
	if (A3DN_MayLog()) printf("[a3dnav] [ERROR] %s: the place must be finite, not %f, %f, %f", caller, x, y, z);
	return false;
}

static stock bool:A3DN_IsKnown(const caller[], bool:isKnown, const kind[], id)
{
	if (!isKnown && A3DN_MayLog()) printf("[a3dnav] [ERROR] %s: %d is not %s, or has been destroyed", caller, id, kind);
	return isKnown;
}

static stock bool:A3DN_CanOrder(const caller[], npcid, Float:speed, WalkProfile:profile)
{
	return A3DN_IsKnown(caller, 0 <= npcid < MAX_PLAYERS && A3DN_Exists(npcid), "an NPC below MAX_PLAYERS", npcid)
		&& A3DN_IsKnown(caller, A3D_IsValidWalkProfile(profile), "a profile", _:profile)
		&& A3DN_IsAtLeast(caller, "speed", speed, 0.1)
		&& npcid != a3dn_leaver && A3DN_IsAlive(npcid) && A3D_IsWalkMeshLoaded();
}

// An NPC that is walking for this script keeps to its old way until the new one is known.
static stock A3DN_Begin(npcid, A3DN_ORDER:order, Float:speed, WalkProfile:profile, patience)
{
	if (!A3DN_HasOrder(npcid)) CallRemoteFunction("A3DN_OnClaim", "i", npcid);
	new Float:at[3];
	A3DN_Locate(npcid, at);
	if (!a3dn_isMoving[npcid] || !A3DN_IsHostMoving(npcid) || A3DN_HasStrayed(npcid, at))
	{
		A3DN_DropRoute(npcid);
		A3DN_Halt(npcid);
	}
	if (order == A3DN_CHASE) A3DN_DropRoute(npcid);
	A3DN_DropSearch(npcid);
	A3DN_SetOrder(npcid, order);
	a3dn_state[npcid] = A3D_NPC_WALKING;
	a3dn_status[npcid] = A3D_WALK_NONE;
	a3dn_target[npcid] = INVALID_PLAYER_ID;
	a3dn_speed[npcid] = speed;
	a3dn_profile[npcid] = profile;
	a3dn_patience[npcid] = patience;
	a3dn_world[npcid] = A3DN_GetWorld(npcid);
	a3dn_delay[npcid] = 0;
	a3dn_refusals[npcid] = 0;
	if (a3dn_route[npcid] == INVALID_ROUTE_ID) a3dn_edits[npcid] = A3D_GetWalkEditCount();
	if (!a3dn_isTicking) a3dn_timer = SetTimer("A3DN_OnTick", A3DN_TICK, true);
	a3dn_isTicking = true;
}

/**
 * <summary>Sends an NPC to a place. The order ends with A3D_OnNPCWalkArrive or A3D_OnNPCWalkFail.</summary>
 * <param name="speed">Metres a second, at least 0.1.</param>
 * <param name="profile">The walker. It must last as long as the order.</param>
 * <param name="patience">Milliseconds to wait when there is no way on, or A3D_NPC_FOREVER.</param>
 * <returns>False, with any earlier order left alone, when the NPC is dead or not spawned, there is no mesh, or an
 * argument is wrong. The last is logged.</returns>
 */
stock bool:A3D_WalkNPCTo(npcid, Float:x, Float:y, Float:z, Float:speed = A3D_NPC_JOG,
	WalkProfile:profile = A3D_DEFAULT_PROFILE, patience = 30000)
{
	static const caller[] = "A3D_WalkNPCTo";
	if (!A3DN_CanOrder(caller, npcid, speed, profile) || !A3DN_IsPlace(caller, x, y, z)) return false;
	A3DN_Begin(npcid, A3DN_GO, speed, profile, patience);
	a3dn_goal[npcid][0] = x, a3dn_goal[npcid][1] = y, a3dn_goal[npcid][2] = z;
	A3DN_SearchIfDue(npcid);
	return true;
}

/**
 * <summary>Makes an NPC follow a player, or another NPC. A3D_OnNPCWalkArrive runs each time that it catches up.
 * </summary>
 * <param name="range">How many metres short of the player it stops, on foot.</param>
 * <returns>As A3D_WalkNPCTo does. False also when the player is not connected, alive and in the NPC's virtual world.
 * </returns>
 */
stock bool:A3D_WalkNPCAfterPlayer(npcid, playerid, Float:range = 1.5, Float:speed = A3D_NPC_JOG,
	WalkProfile:profile = A3D_DEFAULT_PROFILE, patience = A3D_NPC_FOREVER)
{
	static const caller[] = "A3D_WalkNPCAfterPlayer";
	if (!A3DN_CanOrder(caller, npcid, speed, profile) || !A3DN_IsAtLeast(caller, "range", range, 0.0)) return false;
	if (A3DN_IsPlayerLost(npcid, playerid)) return false;
	A3DN_Begin(npcid, A3DN_FOLLOW, speed, profile, patience);
	a3dn_target[npcid] = playerid;
	a3dn_range[npcid] = range;
	A3DN_SearchIfDue(npcid);
	return true;
}

/**
 * <summary>Makes an NPC stroll between random places. A3D_OnNPCWalkArrive runs at each.</summary>
 * <param name="radius">How far those may be from x, y, z: at least 0.1.</param>
 * <param name="rest">It stands at each for between half of these milliseconds and all of them.</param>
 * <returns>As A3D_WalkNPCTo does.</returns>
 */
stock bool:A3D_WalkNPCAround(npcid, Float:x, Float:y, Float:z, Float:radius, rest = 4000, Float:speed = A3D_NPC_WALK,
	WalkProfile:profile = A3D_DEFAULT_PROFILE)
{
	static const caller[] = "A3D_WalkNPCAround";
	if (!A3DN_CanOrder(caller, npcid, speed, profile) || !A3DN_IsPlace(caller, x, y, z)) return false;
	if (!A3DN_IsAtLeast(caller, "radius", radius, 0.1)) return false;
	A3DN_Begin(npcid, A3DN_WANDER, speed, profile, A3D_NPC_FOREVER);
	a3dn_goal[npcid][0] = x, a3dn_goal[npcid][1] = y, a3dn_goal[npcid][2] = z;
	a3dn_range[npcid] = radius;
	a3dn_rest[npcid] = max(rest, 0);
	A3DN_SearchIfDue(npcid);
	return true;
}

/**
 * <summary>Makes an NPC chase whichever target of a field is nearest on foot, with no search of its own.
 * A3D_OnNPCWalkArrive runs each time that it catches up, and A3D_OnNPCWalkBlocked when none is in range.</summary>
 * <param name="field">One of the NPC's virtual world. The script keeps it updated.</param>
 * <param name="range">How far short of the target it stops, measured as the field's range is.</param>
 * <param name="profile">The one that the field was made with.</param>
 * <returns>As A3D_WalkNPCTo does.</returns>
 */
stock bool:A3D_WalkNPCByField(npcid, WalkField:field, Float:range = 1.5, Float:speed = A3D_NPC_JOG,
	WalkProfile:profile = A3D_DEFAULT_PROFILE, patience = A3D_NPC_FOREVER)
{
	static const caller[] = "A3D_WalkNPCByField";
	if (!A3DN_CanOrder(caller, npcid, speed, profile) || !A3DN_IsAtLeast(caller, "range", range, 0.0)) return false;
	if (!A3DN_IsKnown(caller, A3D_IsValidWalkField(field), "a field", _:field)) return false;
	A3DN_Begin(npcid, A3DN_CHASE, speed, profile, patience);
	a3dn_field[npcid] = field;
	a3dn_range[npcid] = range;
	return true;
}

/**
 * <summary>Stops an NPC and ends its order, with no callback. One that is crossing a link is put at its end.</summary>
 * <returns>False when it had no order from this script.</returns>
 */
stock bool:A3D_StopNPCWalk(npcid)
{
	if (!(0 <= npcid < MAX_PLAYERS)) return false;
	new bool:hadOrder = A3DN_HasOrder(npcid);
	A3DN_SetOrder(npcid, A3DN_NO_ORDER);
	A3DN_Release(npcid);
	return hadOrder;
}

/**
 * <summary>Stops an NPC and keeps its order. The script may move or animate it until A3D_ResumeNPCWalk.</summary>
 * <returns>False when it has no order from this script.</returns>
 */
stock bool:A3D_PauseNPCWalk(npcid)
{
	if (!A3DN_HasOrder(npcid)) return false;
	a3dn_serial[npcid]++;
	a3dn_state[npcid] = A3D_NPC_PAUSED;
	A3DN_Release(npcid);
	return true;
}

/**
 * <summary>Lets a paused NPC go on, from wherever it now is.</summary>
 * <returns>False when it is not paused.</returns>
 */
stock bool:A3D_ResumeNPCWalk(npcid)
{
	if (!A3DN_HasOrder(npcid) || a3dn_state[npcid] != A3D_NPC_PAUSED) return false;
	A3DN_Restart(npcid);
	return true;
}

/**
 * <summary>Tells what an NPC is doing for this script.</summary>
 * <returns>A3D_NPC_IDLE also for a number that is not an NPC's.</returns>
 */
stock A3D_NPC_STATE:A3D_GetNPCWalkState(npcid)
{
	return A3DN_HasOrder(npcid) ? a3dn_state[npcid] : A3D_NPC_IDLE;
}

/**
 * <summary>Tells whom an NPC is after.</summary>
 * <returns>The player that it follows, or the targetid of its last step in a field. Otherwise INVALID_PLAYER_ID.
 * </returns>
 */
stock A3D_GetNPCWalkTarget(npcid)
{
	return A3DN_HasOrder(npcid) ? a3dn_target[npcid] : INVALID_PLAYER_ID;
}

// Events

static A3DN_OnDeath(npcid)
{
	if (A3DN_HasOrder(npcid)) A3DN_Fail(npcid, A3D_NPC_FAIL_DIED);
}

// Nothing about an id may outlive it, as the next player or NPC may get it within the tick.
static A3DN_OnLeave(playerid)
{
	if (a3dn_orderCount == 0 || !(0 <= playerid < MAX_PLAYERS)) return;
	new earlier = a3dn_leaver;
	a3dn_leaver = playerid;
	if (a3dn_order[playerid] != A3DN_NO_ORDER) A3DN_Fail(playerid, A3D_NPC_FAIL_DESTROYED);
	for (new npcid = 0; npcid < MAX_PLAYERS; npcid++)
	{
		if (a3dn_order[npcid] == A3DN_FOLLOW && a3dn_target[npcid] == playerid)
		{
			A3DN_Fail(npcid, A3D_NPC_FAIL_PLAYER_LEFT);
		}
	}
	a3dn_leaver = earlier;
}

static A3DN_OnExit()
{
	A3DN_StopTicking();
	for (new npcid = 0; npcid < MAX_PLAYERS; npcid++)
	{
		if (a3dn_order[npcid] != A3DN_NO_ORDER) A3DN_Fail(npcid, A3D_NPC_FAIL_EXIT);
	}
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
