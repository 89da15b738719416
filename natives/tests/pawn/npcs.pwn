// NPCs under a3dnav_npc.inc. Each NPC tests one case, all at the same time. Each has a world of its own, unless
// its case needs another NPC. crowd.pwn tests how NPCs treat each other.
// TRACE=1 on the compiler's command line prints every position.

#include "either_npc.inc"
#include "check.inc"
#include "landmarks.inc"

#define EAST_BANK 34.0, 0.0, PLAIN
#define WEST_BANK 5.0, 0.0, PLAIN
#define GATE 20.0, 0.0, 5.0, 0.3, 9.0, 2.5, 0.0
// A ladder up the east wall of the inn.
#define LADDER_FOOT -38.0, 11.0, PLAIN
#define LADDER_TOP -40.0, 11.0, 6.5
#define OWN_WORLD(%0) (100 + (%0))

enum
{
	JOGGER, SPRINTER, WAITER, QUITTER, SQUEEZER, SHORT_SIGHTED, TELEPORTED, CLIMBER, ACROBAT,
	LEADER, FOLLOWER, EMIGRANT, ABANDONED, MOURNER, STROLLER, CHASER, GATED_CHASER,
	PATROLLER, FICKLE, DISPLACED, STOPPED, HALTED, KILLED, DESTROYED, BORROWED, LOST, ADRIFT, PARTS
}

static npc[PARTS], arrivals[PARTS], blocks[PARTS], links[PARTS], failures[PARTS], A3D_NPC_FAIL:failure[PARTS];
static arrivedAt[PARTS], Float:seen[PARTS][3], bool:mayJump[PARTS];
static startedAt, blockedAt, sampler, samples, offGround, throughWalls, borrowedArrivals;
static legEnds, deaths, destructions, disconnections;
static WalkObstacle:gate, WalkObstacle:chasersGate, WalkLink:ladder, WalkProfile:thin, WalkField:field;
static WalkField:gatedField, bool:isQuitterShutIn, bool:wasOnLadder;

main() {}

static PartOf(npcid)
{
	new part = 0;
	while (npc[part] != npcid) part++;
	return part;
}

static Put(part, Float:x, Float:y, Float:z)
{
	NPC_SetPos(npc[part], x, y, z + 1.0);
	mayJump[part] = true;
}

static Cast(part, Float:x, Float:y, Float:z, worldid = -1)
{
	new name[MAX_PLAYER_NAME];
	format(name, sizeof name, "Part_%d", part);
	npc[part] = NPC_Create(name);
	NPC_Spawn(npc[part]);
	NPC_SetVirtualWorld(npc[part], worldid < 0 ? OWN_WORLD(part) : worldid);
	Put(part, x, y, z);
	return npc[part];
}

static Float:DistanceTo(part, Float:x, Float:y, Float:z)
{
	new Float:atX, Float:atY, Float:atZ;
	NPC_GetPos(npc[part], atX, atY, atZ);
	return Distance(atX, atY, atZ - 1.0, x, y, z);
}

static bool:HasArrived(part, Float:x, Float:y, Float:z)
{
	return arrivals[part] == 1 && failures[part] == 0 && DistanceTo(part, x, y, z) < 0.15
		&& A3D_GetNPCWalkState(npc[part]) == A3D_NPC_IDLE && !NPC_IsMoving(npc[part]);
}

static bool:HasFailed(part, A3D_NPC_FAIL:reason)
{
	return failures[part] == 1 && failure[part] == reason;
}

static bool:KeptPace(part, Float:speed)
{
	new Route:route = A3D_FindWalk(HILLTOP, ROOF), Float:due = A3D_GetRouteLength(route) / speed;
	new Float:taken = float(arrivedAt[part] - startedAt) / 1000.0;
	printf("%d points take %.2f s, and should take %.2f s", A3D_GetRoutePointCount(route), taken, due);
	A3D_DestroyRoute(route);
	return floatabs(taken - due) < 0.02 * due + 0.15;
}

public OnGameModeInit()
{
	SetTimer("Start", 100, false);
	return 1;
}

forward Start();
public Start()
{
	thin = A3D_CreateWalkProfile(0.15);

	// The parlour is nearer in a straight line, and the other target on foot.
	field = A3D_CreateWalkField();
	A3D_SetWalkFieldTarget(field, 70, PARLOUR);
	A3D_SetWalkFieldTarget(field, 71, -12.0, 30.0, PLAIN);
	A3D_UpdateWalkField(field);
	A3D_WalkNPCByField(Cast(CHASER, -12.0, 18.0, PLAIN, 0), field);
	chasersGate = A3D_CreateWalkObstacleBox(GATE, 6);
	A3D_SetWalkObstacleEnabled(chasersGate, false);
	A3D_CreateWalkLink(LADDER_FOOT, LADDER_TOP, .worldid = 6);
	gatedField = A3D_CreateWalkField(100.0, 6);
	A3D_SetWalkFieldTarget(gatedField, 72, -44.0, 11.0, 6.5);
	A3D_UpdateWalkField(gatedField);
	A3D_WalkNPCByField(Cast(GATED_CHASER, EAST_BANK, 6), gatedField);

	startedAt = GetTickCount();
	A3D_WalkNPCTo(Cast(JOGGER, HILLTOP), ROOF);
	A3D_WalkNPCTo(Cast(SPRINTER, HILLTOP), ROOF, A3D_NPC_SPRINT);

	gate = A3D_CreateWalkObstacleBox(GATE, 1);
	A3D_WalkNPCTo(Cast(WAITER, EAST_BANK, 1), PARLOUR);
	A3D_WalkNPCTo(Cast(QUITTER, EAST_BANK, 2), WEST_BANK, .patience = 1000);

	// A wall across the bridge, with a doorway 1 m wide.
	A3D_CreateWalkObstacleBox(20.0, 4.5, 5.0, 0.3, 4.0, 2.5, 0.0, 3);
	A3D_CreateWalkObstacleBox(20.0, -2.5, 5.0, 0.3, 8.0, 2.5, 0.0, 3);
	A3D_WalkNPCTo(Cast(SQUEEZER, 22.0, -3.0, 4.0, 3), 18.0, -3.0, 4.0, A3D_NPC_SPRINT);

	new WalkProfile:shortSighted = A3D_CreateWalkProfile();
	A3D_SetWalkProfileMaxPoints(shortSighted, 3);
	A3D_WalkNPCTo(Cast(SHORT_SIGHTED, EAST_BANK), PARLOUR, _, shortSighted);

	A3D_CreateWalkLink(PARLOUR, INTERIOR, _, 0.001, 4);
	A3D_WalkNPCTo(Cast(TELEPORTED, STREET, 4), 62.0, -62.0, 1000.0);
	A3D_CreateWalkLink(LADDER_FOOT, LADDER_TOP, .worldid = 5);
	A3D_WalkNPCTo(Cast(CLIMBER, -28.0, 11.0, PLAIN, 5), ROOF);
	ladder = A3D_CreateWalkLink(LADDER_FOOT, LADDER_TOP, .worldid = 7);
	A3D_WalkNPCTo(Cast(ACROBAT, -28.0, 11.0, PLAIN, 7), ROOF);

	A3D_WalkNPCTo(Cast(LEADER, -28.0, 0.0, PLAIN), PARLOUR, 4.0);
	A3D_WalkNPCAfterPlayer(Cast(FOLLOWER, UP_THE_STREET, OWN_WORLD(LEADER)), npc[LEADER]);
	A3D_WalkNPCAfterPlayer(Cast(EMIGRANT, -50.0, -3.0, PLAIN, OWN_WORLD(LEADER)), npc[LEADER]);
	A3D_WalkNPCAround(Cast(STROLLER, STREET), STREET, 12.0, 500, A3D_NPC_JOG);

	A3D_WalkNPCTo(Cast(PATROLLER, STREET), PARLOUR);
	A3D_WalkNPCTo(Cast(FICKLE, STREET), ROOF);
	A3D_WalkNPCTo(npc[FICKLE], HILLTOP);
	for (new part = DISPLACED; part <= BORROWED; part++) A3D_WalkNPCTo(Cast(part, STREET), UP_THE_STREET);
	A3D_WalkNPCAfterPlayer(Cast(ABANDONED, WEST_BANK, OWN_WORLD(DESTROYED)), npc[DESTROYED]);
	A3D_WalkNPCAfterPlayer(Cast(MOURNER, WEST_BANK, OWN_WORLD(KILLED)), npc[KILLED]);
	A3D_WalkNPCTo(Cast(LOST, STREET), SKY);
	A3D_WalkNPCTo(Cast(ADRIFT, SKY), STREET);

	Check(!A3D_WalkNPCTo(-7, STREET), "an order needs an NPC");
	Check(!A3D_WalkNPCTo(npc[JOGGER], STREET, 0.0), "an order needs a speed");
	Check(!A3D_WalkNPCTo(npc[JOGGER], Float:0x7FC00000, 0.0, 0.0), "an order needs a finite goal");
	Check(!A3D_WalkNPCAfterPlayer(npc[JOGGER], npc[WAITER]), "a player in another world cannot be followed");
	Check(failures[LOST] + failures[ADRIFT] == 0, "no callback runs inside an order");

	sampler = SetTimer("Sample", 20, true);
	SetTimer("Meddle", 1500, false);
	SetTimer("Judge", 28000, false);
}

forward Meddle();
public Meddle()
{
	A3D_WalkNPCTo(npc[FICKLE], PARLOUR);
	Put(DISPLACED, PARLOUR);
	NPC_SetVirtualWorld(npc[EMIGRANT], 9);
	Check(A3D_StopNPCWalk(npc[STOPPED]) && !A3D_StopNPCWalk(npc[STOPPED]), "an order is stopped once");
	NPC_StopMove(npc[HALTED]);
	NPC_Kill(npc[KILLED]);
	NPC_Destroy(npc[DESTROYED]);
	Check(!!CallRemoteFunction("Borrow", "i", npc[BORROWED]), "a filterscript takes an NPC over");
	SetTimer("ReuseId", 30, false);
}

forward ReuseId();
public ReuseId()
{
	new npcid = npc[DESTROYED];
	Check(Cast(DESTROYED, WEST_BANK, 8) == npcid, "a new NPC gets the id of a destroyed one");
}

// An NPC must have room round it on the ground, and a clear way from where it was last seen.
static Observe(part)
{
	new Float:x, Float:y, Float:z, Float:groundX, Float:groundY, Float:groundZ;
	new worldid = NPC_GetVirtualWorld(npc[part]);
	NPC_GetPos(npc[part], x, y, z);
	z -= 1.0;
	if (Distance(x, y, z, seen[part][0], seen[part][1], seen[part][2]) == 0.0 || z == 300.0) return;
	if (links[part] > 0 && Distance(x, y, z, -39.0, 11.0, 4.5) < 2.3)
	{
		if (part == CLIMBER && 3.0 < z < 6.0) wasOnLadder = true;
		mayJump[part] = true;
		return;
	}
	#if defined TRACE
		printf("at %d %d %.3f %.3f %.3f", part, GetTickCount() - startedAt, x, y, z + 1.0);
	#endif
	samples++;
	if (!A3D_GetNearestWalkPoint(x, y, z, groundX, groundY, groundZ, 1.0, worldid, thin)
		|| Distance(x, y, 0.0, groundX, groundY, 0.0) > 0.01 || floatabs(z - groundZ) > 0.3)
	{
		offGround++;
		printf("part %d has no footing at %.2f %.2f %.2f", part, x, y, z);
	}
	else if (!mayJump[part] && floatabs(z - seen[part][2]) < 900.0
		&& A3D_WalkRayCast(seen[part][0], seen[part][1], seen[part][2], x, y, z, .worldid = worldid, .profile = thin))
	{
		throughWalls++;
		printf("part %d has cut a corner on the way to %.2f %.2f %.2f", part, x, y, z);
	}
	seen[part][0] = x, seen[part][1] = y, seen[part][2] = z;
	mayJump[part] = false;
}

forward Sample();
public Sample()
{
	for (new part = 0; part < PARTS; part++)
	{
		if (IsPlayerConnected(npc[part])) Observe(part);
	}
	if (!isQuitterShutIn && seen[QUITTER][0] < 23.0)
	{
		A3D_CreateWalkObstacleBox(GATE, 2);
		A3D_SetWalkObstacleEnabled(chasersGate, true);
		isQuitterShutIn = true;
	}
}

public A3D_OnNPCWalkArrive(npcid)
{
	new part = PartOf(npcid);
	arrivals[part]++;
	arrivedAt[part] = GetTickCount();
	switch (part)
	{
		case PATROLLER:
		{
			if (arrivals[part] == 1) A3D_WalkNPCTo(npcid, STREET);
			else if (arrivals[part] == 2) A3D_WalkNPCTo(npcid, PARLOUR);
		}
		case STROLLER: if (DistanceTo(part, STREET) > 12.1) Check(false, "a stroll ends within its radius");
		case FOLLOWER: if (blocks[part] == 0 && arrivals[LEADER] == 1)
		{
			Check(1.0 < DistanceTo(part, PARLOUR) < 2.1, "a follower stops short of the player");
			Put(LEADER, SKY);
		}
		case CHASER: if (arrivals[part] == 1)
		{
			Check(A3D_GetNPCWalkTarget(npcid) == 71, "a chaser goes for the target that is nearest on foot");
			A3D_RemoveWalkFieldTarget(field, 71);
			A3D_UpdateWalkField(field);
		}
	}
}

public A3D_OnNPCWalkBlocked(npcid)
{
	new part = PartOf(npcid);
	blocks[part]++;
	switch (part)
	{
		case WAITER:
		{
			Check(20.4 < seen[part][0] < 21.2, "an NPC walks up to a shut gate");
			SetTimer("OpenGates", 2000, false);
		}
		case QUITTER: blockedAt = GetTickCount();
		case FOLLOWER: Put(LEADER, -28.0, 20.0, PLAIN);
	}
}

forward OpenGates();
public OpenGates()
{
	Check(A3D_GetNPCWalkState(npc[WAITER]) == A3D_NPC_BLOCKED && !NPC_IsMoving(npc[WAITER]), "it waits there");
	Check(A3D_GetNPCWalkState(npc[GATED_CHASER]) == A3D_NPC_BLOCKED && seen[GATED_CHASER][0] > 20.4,
		"a chaser stops at a gate that its field does not know of");
	A3D_SetWalkObstacleEnabled(gate, false);
	A3D_SetWalkObstacleEnabled(chasersGate, false);
}

public A3D_OnNPCWalkLink(npcid, WalkLink:link, Float:x, Float:y, Float:z)
{
	new part = PartOf(npcid);
	links[part]++;
	if (part != ACROBAT) return;
	Check(link == ladder && DistanceTo(part, LADDER_FOOT) < 0.2 && Distance(x, y, z - 1.0, LADDER_TOP) < 0.2,
		"a link is announced at its start, with its end");
	A3D_PauseNPCWalk(npcid);
	SetTimer("EndClimb", 1000, false);
}

forward EndClimb();
public EndClimb()
{
	Check(DistanceTo(ACROBAT, LADDER_FOOT) < 0.2, "a paused NPC stays where it is");
	Put(ACROBAT, LADDER_TOP);
	A3D_ResumeNPCWalk(npc[ACROBAT]);
}

public A3D_OnNPCWalkFail(npcid, A3D_NPC_FAIL:reason)
{
	new part = PartOf(npcid);
	failures[part]++;
	failure[part] = reason;
	switch (part)
	{
		case QUITTER: Check(1000 <= GetTickCount() - blockedAt < 1500, "an NPC waits for as long as its patience");
		case KILLED, DESTROYED: Check(!A3D_WalkNPCTo(npcid, STREET), "an NPC that is gone takes no order");
		case ABANDONED: Check(!A3D_WalkNPCAfterPlayer(npcid, npc[DESTROYED]), "a leaving player is not followed");
	}
}

forward OnBorrowedArrive(npcid);
public OnBorrowedArrive(npcid)
{
	borrowedArrivals++;
	SetTimer("UnloadBorrower", 500, false);
}

forward UnloadBorrower();
public UnloadBorrower()
{
	Check(!!NPC_IsMoving(npc[BORROWED]), "the filterscript sends its NPC on");
	SendRconCommand("unloadfs npc_borrower");
}

forward Judge();
public Judge()
{
	KillTimer(sampler);
	Check(HasArrived(JOGGER, ROOF) && HasArrived(SPRINTER, ROOF), "NPCs cross the town and climb to the roof");
	Check(KeptPace(JOGGER, A3D_NPC_JOG) && KeptPace(SPRINTER, A3D_NPC_SPRINT), "they lose no time at the points");
	Check(HasArrived(WAITER, PARLOUR) && blocks[WAITER] == 1, "an NPC goes on when a gate opens");
	Check(HasFailed(QUITTER, A3D_NPC_FAIL_NO_WAY) && seen[QUITTER][0] > 20.4, "a gate that shuts in its face stops it");
	Check(HasArrived(SQUEEZER, 18.0, -3.0, 4.0), "a sprinter turns through a doorway of 1 m");
	Check(HasArrived(SHORT_SIGHTED, PARLOUR), "a route that is cut short is followed by the rest");
	Check(HasArrived(TELEPORTED, 62.0, -62.0, 1000.0) && links[TELEPORTED] == 1, "a long link teleports");
	Check(HasArrived(CLIMBER, ROOF) && links[CLIMBER] == 1 && wasOnLadder, "a short link is crossed");
	Check(HasArrived(ACROBAT, ROOF) && links[ACROBAT] == 1, "a script takes an NPC over a link");
	Check(blocks[FOLLOWER] == 1 && DistanceTo(FOLLOWER, -28.0, 20.0, PLAIN) < 2.1
		&& A3D_GetNPCWalkState(npc[FOLLOWER]) == A3D_NPC_RESTING, "a follower waits for a player to come down");
	Check(HasFailed(EMIGRANT, A3D_NPC_FAIL_PLAYER_WORLD), "following ends when the worlds differ");
	Check(HasFailed(ABANDONED, A3D_NPC_FAIL_PLAYER_LEFT), "following ends when the player leaves");
	Check(HasFailed(MOURNER, A3D_NPC_FAIL_PLAYER_DIED), "following ends when the player dies");
	Check(arrivals[STROLLER] >= 3 && failures[STROLLER] == 0, "a stroller keeps strolling");
	Check(arrivals[CHASER] == 2 && DistanceTo(CHASER, PARLOUR) < 2.1, "a chaser turns to the next target");
	Check(arrivals[GATED_CHASER] == 1 && links[GATED_CHASER] == 1 && DistanceTo(GATED_CHASER, -44.0, 11.0, 6.5) < 2.1,
		"a chaser goes on through an opened gate, and up a ladder");
	Check(arrivals[PATROLLER] == 3 && DistanceTo(PATROLLER, PARLOUR) < 0.15, "a callback gives the next order");
	Check(HasArrived(FICKLE, PARLOUR), "only the last order counts");
	Check(HasArrived(DISPLACED, UP_THE_STREET), "a teleported NPC finds a new way");
	Check(arrivals[STOPPED] + failures[STOPPED] == 0 && DistanceTo(STOPPED, STREET) < 12.0, "a stopped NPC stays");
	Check(HasFailed(HALTED, A3D_NPC_FAIL_INTERRUPTED), "stopping an NPC by other means ends its order");
	Check(HasFailed(KILLED, A3D_NPC_FAIL_DIED), "death ends an order");
	Check(HasFailed(DESTROYED, A3D_NPC_FAIL_DESTROYED) && DistanceTo(DESTROYED, WEST_BANK) < 0.01,
		"an order is not handed down with an id");
	Check(HasFailed(BORROWED, A3D_NPC_FAIL_INTERRUPTED) && arrivals[BORROWED] == 0 && borrowedArrivals == 1,
		"callbacks go to the script that gave the order");
	Check(DistanceTo(BORROWED, PARLOUR) < 6.0 && !NPC_IsMoving(npc[BORROWED]), "a script that unloads stops its NPCs");
	Check(HasFailed(LOST, A3D_NPC_FAIL_GOAL_OFF_MESH) && HasFailed(ADRIFT, A3D_NPC_FAIL_START_OFF_MESH),
		"both ends need ground");
	Check(legEnds > 50 && deaths == 1 && destructions == 1 && disconnections == 1, "the script's own callbacks run");
	printf("%d positions were seen, and %d legs ended", samples, legEnds);
	Check(samples > 1000 && offGround == 0 && throughWalls == 0, "NPCs keep to the ground, and off the walls");
	SendRconCommand("exit");
}

public OnGameModeExit()
{
	Check(HasFailed(STROLLER, A3D_NPC_FAIL_EXIT) && A3D_GetWalkStatistic(A3D_STAT_ROUTES) == 0,
		"the end of the gamemode ends every order, and no route is left");
	Finish("with the NPCs");
	return 1;
}

public OnPlayerDisconnect(playerid, reason) return ++disconnections;
#if defined USE_FCNPC
	public FCNPC_OnReachDestination(npcid) return ++legEnds;
	public FCNPC_OnDeath(npcid, killerid, reason) return ++deaths;
	public FCNPC_OnDestroy(npcid) return ++destructions;
#else
	public OnNPCFinishMove(npcid) return ++legEnds;
	public OnNPCDeath(npcid, killerid, WEAPON:reason) return ++deaths;
	public OnNPCDestroy(npcid) return ++destructions;
#endif
