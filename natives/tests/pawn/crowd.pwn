// NPCs among each other, players, actors and vehicles, and what scripts do to a walking NPC. Each case has a world of
// its own, which is the number of its first part, and all run at the same time.

#include <open.mp>
#include <a3dnav_npc>
#include "check.inc"
#include "landmarks.inc"

#define MIDWAY -31.0, 0.0, PLAIN
#define DOORWAY -12.0, 8.1, PLAIN

// The first parts are pairs, whose least distance is measured.
enum
{
	EASTWARD, WESTWARD, GHOST, OTHER_GHOST, LORD, SERF, VISITOR, LOITERER, CALLER, DOORMAN, PASSER, BYSTANDER,
	JAYWALKER, DRIVER, PREY, HUNTER, ESCORT, LEADER, PAIRS_END,
	PAST_CAR = PAIRS_END, PAST_ACTOR, HURRIED, TURNED, TURNED_AMBLER, PUSHED, REVENANT, SENTRY, SHY, STROLLER, BARRED,
	EARLY, BELOW, DISOWNED, UNFIELDED, TAKEN_BACK, PARTS
}

static npc[PARTS], arrivals[PARTS], arrivedAt[PARTS], blocks[PARTS], A3D_NPC_FAIL:failure[PARTS];
static Float:nearest[PARTS] = {1000.0, ...}, Float:widest[PARTS], startedAt, stopsSeen, strayStrolls, Float:escortError;
static WalkObstacle:barricade, WalkField:lateField, WalkField:doomedField, WalkProfile:doomedProfile;

main() {}

// An index that is a member of an enum would strip the tag.
static Float:Nearest(part) return nearest[part];
static Float:Widest(part) return widest[part];
static A3D_NPC_FAIL:Failure(part) return failure[part];

static PartOf(npcid)
{
	new part = 0;
	while (npc[part] != npcid) part++;
	return part;
}

static WorldOf(part)
{
	return 100 + (part < PAIRS_END ? part & ~1 : part);
}

static Cast(part, Float:x, Float:y, Float:z)
{
	new name[MAX_PLAYER_NAME];
	format(name, sizeof name, "Part_%d", part);
	npc[part] = NPC_Create(name);
	NPC_Spawn(npc[part]);
	NPC_SetVirtualWorld(npc[part], WorldOf(part));
	NPC_SetPos(npc[part], x, y, z + 1.0);
	return npc[part];
}

static Float:DistanceTo(part, Float:x, Float:y, Float:z)
{
	new Float:atX, Float:atY, Float:atZ;
	NPC_GetPos(npc[part], atX, atY, atZ);
	return Distance(atX, atY, atZ - 1.0, x, y, z);
}

static Float:Apart(part, other)
{
	new Float:x, Float:y, Float:z;
	NPC_GetPos(npc[other], x, y, z);
	return DistanceTo(part, x, y, z - 1.0);
}

static bool:HasArrived(part, Float:x, Float:y, Float:z)
{
	return arrivals[part] == 1 && !failure[part] && DistanceTo(part, x, y, z) < 0.15;
}

static bool:Took(part, Float:seconds)
{
	return arrivals[part] == 1 && floatabs(float(arrivedAt[part] - startedAt) / 1000.0 - seconds) < 0.05 * seconds;
}

static WalkField:FieldTo(part, Float:x, Float:y, Float:z)
{
	new WalkField:field = A3D_CreateWalkField(100.0, WorldOf(part));
	A3D_SetWalkFieldTarget(field, 1, x, y, z + 1.0);
	return field;
}

public OnGameModeInit()
{
	SetTimer("Start", 100, false);
	return 1;
}

forward Start();
public Start()
{
	startedAt = GetTickCount();
	for (new part = EASTWARD; part <= LORD; part += 2)
	{
		A3D_WalkNPCTo(Cast(part, UP_THE_STREET), STREET, 2.5);
		A3D_WalkNPCTo(Cast(part + 1, STREET), UP_THE_STREET, 2.5);
	}
	A3D_SetNPCWalkAvoidance(npc[GHOST], false);
	A3D_SetNPCWalkAvoidance(npc[OTHER_GHOST], false);
	A3D_SetNPCWalkPriority(npc[SERF], -1);
	for (new part = VISITOR; part <= CALLER; part += 2)
	{
		A3D_WalkNPCTo(Cast(part, UP_THE_STREET), PARLOUR);
		A3D_WalkNPCTo(Cast(part + 1, STREET), DOORWAY);
	}
	A3D_SetNPCWalkHoldGround(npc[DOORMAN], true);

	// An NPC that has never had an order stands for a player.
	Cast(BYSTANDER, MIDWAY);
	A3D_WalkNPCTo(Cast(PASSER, STREET), UP_THE_STREET);
	SetVehicleVirtualWorld(CreateVehicle(400, -31.0, 0.0, PLAIN + 0.7, 0.0, 0, 0, -1), WorldOf(PAST_CAR));
	A3D_WalkNPCTo(Cast(PAST_CAR, STREET), UP_THE_STREET);
	SetActorVirtualWorld(CreateActor(0, -31.0, 0.0, PLAIN + 1.0, 0.0), WorldOf(PAST_ACTOR));
	A3D_WalkNPCTo(Cast(PAST_ACTOR, STREET), UP_THE_STREET);
	new car = CreateVehicle(400, -70.0, 0.0, PLAIN + 1.0, 270.0, 0, 0, -1);
	SetVehicleVirtualWorld(car, WorldOf(DRIVER));
	Cast(DRIVER, -70.0, 0.0, PLAIN);
	NPC_PutInVehicle(npc[DRIVER], car, 0);
	NPC_Move(npc[DRIVER], 5.0, 0.0, PLAIN + 1.0, NPC_MOVE_TYPE_AUTO, 1.2);
	A3D_WalkNPCTo(Cast(JAYWALKER, STREET), MIDWAY, A3D_NPC_WALK);

	A3D_WalkNPCTo(Cast(HUNTER, STREET), MIDWAY, A3D_NPC_WALK);
	A3D_WalkNPCFromPlayer(Cast(PREY, -18.0, 0.0, PLAIN), npc[HUNTER], 12.0);
	A3D_WalkNPCFrom(Cast(SHY, STREET), -11.0, 0.0, PLAIN, 20.0);
	A3D_WalkNPCTo(Cast(LEADER, STREET), UP_THE_STREET, 2.0);
	A3D_WalkNPCBesidePlayer(Cast(ESCORT, -8.0, 0.0, PLAIN), npc[LEADER], 2.0, -1.0);
	new const Float:x[] = {-12.0, -20.0, -20.0}, Float:y[] = {0.0, 0.0, 5.0}, Float:z[] = {PLAIN, PLAIN, PLAIN};
	A3D_WalkNPCAlong(Cast(SENTRY, MIDWAY), x, y, z, 300, A3D_NPC_JOG);
	A3D_WalkNPCAround(Cast(STROLLER, STREET), STREET, 15.0, 200, A3D_NPC_JOG, .areas = A3D_AREA_BIT(A3D_AREA_PAVEMENT));

	for (new part = HURRIED; part <= REVENANT; part++)
	{
		A3D_WalkNPCTo(Cast(part, STREET), MIDWAY, part == TURNED_AMBLER ? 1.0 : A3D_NPC_WALK);
	}
	barricade = A3D_CreateWalkObstacleBox(-12.0, 8.1, PLAIN + 1.0, 1.6, 0.3, 2.0, 0.0, WorldOf(BARRED));
	A3D_WalkNPCTo(Cast(BARRED, 0.0, 0.0, PLAIN), -14.0, 15.0, PLAIN);
	A3D_WalkNPCByField(Cast(EARLY, STREET), lateField = FieldTo(EARLY, PARLOUR));
	new WalkField:roofField = FieldTo(BELOW, -14.0, 9.0, 6.7);
	A3D_UpdateWalkField(roofField);
	A3D_WalkNPCByField(Cast(BELOW, -20.0, -2.0, PLAIN), roofField);
	A3D_WalkNPCTo(Cast(DISOWNED, STREET), HILLTOP, _, doomedProfile = A3D_CreateWalkProfile());
	A3D_WalkNPCByField(Cast(UNFIELDED, STREET), doomedField = FieldTo(UNFIELDED, PARLOUR));
	A3D_WalkNPCTo(Cast(TAKEN_BACK, STREET), -14.0, 0.0, PLAIN);

	SetTimer("Sample", 20, true);
	SetTimer("Meddle", 2000, false);
	SetTimer("Judge", 24000, false);
}

forward Meddle();
public Meddle()
{
	A3D_SetNPCWalkSpeed(npc[HURRIED], 4.0);
	NPC_SetFacingAngle(npc[TURNED], 0.0);
	NPC_SetFacingAngle(npc[TURNED_AMBLER], 0.0);
	NPC_SetVelocity(npc[PUSHED], 0.0, 0.1, 0.0);
	NPC_Kill(npc[REVENANT]);
	NPC_Respawn(npc[REVENANT]);
	Check(A3D_WalkNPCTo(npc[REVENANT], PARLOUR), "a respawned NPC takes an order");
	A3D_UpdateWalkField(lateField);
	A3D_DestroyWalkProfile(doomedProfile);
	A3D_DestroyWalkField(doomedField);
	NPC_Move(npc[TAKEN_BACK], -14.0, -4.0, PLAIN + 1.0, NPC_MOVE_TYPE_WALK, 0.15, 0.0);
}

forward Sample();
public Sample()
{
	for (new part = 0, Float:x, Float:y, Float:z, Float:gap; part <= PAST_ACTOR; part++)
	{
		NPC_GetPos(npc[part], x, y, z);
		if (floatabs(y) > widest[part]) widest[part] = floatabs(y);
		gap = part < PAIRS_END ? Apart(part, part ^ 1) : DistanceTo(part, MIDWAY);
		if (gap < nearest[part]) nearest[part] = gap;
	}
	if (6000 < GetTickCount() - startedAt < 17000)
	{
		// The leader walks west, so its right is north.
		new Float:x, Float:y, Float:z;
		NPC_GetPos(npc[LEADER], x, y, z);
		new Float:error = DistanceTo(ESCORT, x + 1.0, y + 2.0, PLAIN);
		if (error > escortError) escortError = error;
	}
}

public A3D_OnNPCWalkArrive(npcid)
{
	new part = PartOf(npcid), Float:x, Float:y, Float:z, A3D_AREA:area;
	arrivals[part]++;
	arrivedAt[part] = GetTickCount();
	NPC_GetPos(npcid, x, y, z);
	if (part == SENTRY && arrivals[part] <= 5) stopsSeen = 10 * stopsSeen + A3D_GetNPCWalkStop(npcid) + 1;
	if (part == STROLLER && !(A3D_GetWalkArea(x, y, z, area) && area == A3D_AREA_PAVEMENT)) strayStrolls++;
}

public A3D_OnNPCWalkBlocked(npcid)
{
	new part = PartOf(npcid), WalkObstacle:obstacle, bodyid;
	new bool:isNamed = A3D_GetNPCWalkBlocker(npcid, obstacle, bodyid);
	blocks[part]++;
	switch (part)
	{
		case CALLER: Check(isNamed && bodyid == A3D_PLAYER_BODY(npc[DOORMAN]), "an NPC names who blocks it");
		case BELOW: Check(!isNamed, "nothing but height keeps an NPC from a roof");
		case BARRED:
		{
			Check(isNamed && obstacle == barricade && DistanceTo(part, DOORWAY) < 1.0,
				"it stands at a barricade, and names it");
			A3D_DestroyWalkObstacle(obstacle);
		}
	}
}

public A3D_OnNPCWalkFail(npcid, A3D_NPC_FAIL:reason)
{
	failure[PartOf(npcid)] = reason;
}

forward Judge();
public Judge()
{
	for (new part = 0; part <= PAST_ACTOR; part++)
	{
		printf("part %d came within %.2f m, and went %.2f m aside", part, nearest[part], widest[part]);
	}
	Check(HasArrived(EASTWARD, STREET) && HasArrived(WESTWARD, UP_THE_STREET) && Nearest(EASTWARD) > 0.55,
		"NPCs pass each other");
	Check(HasArrived(GHOST, STREET) && Nearest(GHOST) < 0.2 && Widest(GHOST) < 0.01, "unless avoidance is off");
	Check(HasArrived(SERF, UP_THE_STREET) && Widest(SERF) > 2.0 * Widest(LORD), "the lower priority yields");
	Check(HasArrived(VISITOR, PARLOUR) && Nearest(VISITOR) > 0.5 && arrivals[LOITERER] == 1, "an idle NPC makes way");
	Check(HasArrived(DOORMAN, DOORWAY) && arrivals[CALLER] == 0 && blocks[CALLER] > 0, "unless it holds its ground");
	Check(HasArrived(PASSER, UP_THE_STREET) && Nearest(PASSER) > 0.55 && DistanceTo(BYSTANDER, MIDWAY) < 0.01,
		"a player is avoided");
	Check(HasArrived(PAST_ACTOR, UP_THE_STREET) && Nearest(PAST_ACTOR) > 0.55, "and so is an actor");
	Check(HasArrived(PAST_CAR, UP_THE_STREET) && Nearest(PAST_CAR) > 2.3, "a parked car is walked round");
	Check(HasArrived(JAYWALKER, MIDWAY) && Nearest(JAYWALKER) > 1.4, "a driven car is dodged");
	Check(arrivals[PREY] > 0 && Nearest(PREY) > 5.0 && Apart(PREY, HUNTER) > 11.9, "an NPC flees from a player");
	Check(arrivals[SHY] == 1 && DistanceTo(SHY, -11.0, 0.0, PLAIN) > 19.9, "and from a place");
	printf("the escort was at most %.2f m out of place", escortError);
	Check(0.0 < escortError < 0.6 && A3D_GetNPCWalkTarget(npc[ESCORT]) == npc[LEADER], "an escort keeps its place");
	Check(stopsSeen == 12312, "a patrol visits its stops in turn");
	Check(arrivals[STROLLER] >= 4 && strayStrolls == 0, "strolls end on the wanted areas");
	Check(Took(HURRIED, 2.0 + (19.0 - 2.0 * A3D_NPC_WALK) / 4.0), "a speed changes without a new order");
	Check(Took(TURNED, 19.0 / A3D_NPC_WALK) && Took(TURNED_AMBLER, 19.0), "turning an NPC does not change its speed");
	Check(Took(PUSHED, 19.0 / A3D_NPC_WALK), "giving it a velocity does not stop it");
	Check(arrivals[REVENANT] == 1 && DistanceTo(REVENANT, PARLOUR) < 0.15, "the respawned NPC walks");
	Check(HasArrived(BARRED, -14.0, 15.0, PLAIN) && blocks[BARRED] == 1, "an NPC goes on once the barricade is smashed");
	Check(arrivals[EARLY] == 1 && blocks[EARLY] == 0, "a chaser waits for its field's first update");
	Check(arrivals[BELOW] == 0 && blocks[BELOW] == 1 && DistanceTo(BELOW, -14.0, 9.0, PLAIN) < 2.0,
		"a chaser closes in on a target on a roof, and does not arrive");
	Check(Failure(DISOWNED) == A3D_NPC_FAIL_ERROR && Failure(UNFIELDED) == A3D_NPC_FAIL_ERROR,
		"an order fails with its profile or field");
	Check(DistanceTo(TAKEN_BACK, -14.0, -4.0, PLAIN) < 0.15, "a script can move an NPC whose order has ended");

	A3D_SetNPCWalkAvoidance(A3D_ALL_NPCS, false);
	SetTimer("WalkBack", 200, false);
}

forward WalkBack();
public WalkBack()
{
	for (new part = 0; part < PARTS; part++) nearest[part] = 1000.0;
	A3D_WalkNPCTo(npc[EASTWARD], UP_THE_STREET);
	A3D_WalkNPCTo(npc[WESTWARD], STREET);
	A3D_WalkNPCTo(npc[PAST_CAR], STREET);
	SetTimer("End", 5000, false);
}

forward End();
public End()
{
	Check(Nearest(EASTWARD) < 0.4 && Nearest(PAST_CAR) < 0.4, "avoidance can be switched off for all");
	Finish("with the crowd");
	SendRconCommand("exit");
}
