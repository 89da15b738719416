// 500 NPCs chase three targets: one through a door, one up the stairs of the inn, and one round the fountain.

#include <open.mp>
#include <a3dnav_npc>
#include "check.inc"
#include "landmarks.inc"

#define COUNT 500
#define SECONDS 40
#define SAMPLE 100    // Milliseconds between two looks at every NPC.
#define CENSUS 5      // Looks between two counts of the NPCs that are too close.
#define WINDOW 30     // Looks over which a speed is measured, in plan.

enum { IN_THE_PARLOUR, ON_THE_ROOF, AT_THE_FOUNTAIN, TARGETS }

static npc[COUNT], Float:seen[COUNT][3], centimetres[COUNT][3], Float:walked[COUNT], Float:fastest[COUNT];
static WalkField:field, WalkProfile:thin, looks, windowStart, catches[TARGETS], failures;
static counted, tooClose, worstCensus, inWalls;

main() {}

static Float:SpeedOf(index)
{
	return index % 2 ? A3D_NPC_JOG : 3.0;
}

static SetTarget(target, Float:x, Float:y, Float:z)
{
	A3D_SetWalkFieldTarget(field, target, x, y, z + 1.0);
	A3D_SetWalkBodyDisc(A3D_FIRST_USER_BODY + target, x, y, z + 1.0);
}

public OnGameModeInit()
{
	SetTimer("Start", 100, false);
	return 1;
}

forward Start();
public Start()
{
	field = A3D_CreateWalkField(150.0);
	thin = A3D_CreateWalkProfile(0.15);
	SetTarget(IN_THE_PARLOUR, PARLOUR);
	SetTarget(ON_THE_ROOF, ROOF);
	A3D_SetRandomWalkSeed(1);
	for (new i = 0, name[MAX_PLAYER_NAME]; i < COUNT; i++)
	{
		do A3D_GetRandomWalkPoint(-32.0, 12.0, PLAIN, 42.0, seen[i][0], seen[i][1], seen[i][2]);
		while (!Record(i) || IsTooClose(i, i, 100));
		format(name, sizeof name, "Zombie_%d", i);
		npc[i] = NPC_Create(name);
		NPC_Spawn(npc[i]);
		NPC_SetPos(npc[i], seen[i][0], seen[i][1], seen[i][2] + 1.0);
		if (!A3D_WalkNPCByField(npc[i], field, .speed = SpeedOf(i))) failures++;
	}
	windowStart = GetTickCount();
	SetTimer("Look", SAMPLE, true);
}

// Integers, since there are too many pairs for floats. Returns whether the NPC is at street level.
static Record(index)
{
	for (new axis = 0; axis < 3; axis++) centimetres[index][axis] = floatround(seen[index][axis] * 100.0);
	return centimetres[index][2] < 300;
}

// Whether one of the first NPCs is within some centimetres of this one.
static IsTooClose(index, others, limit)
{
	for (new other = 0, x = centimetres[index][0], east, north, up; other < others; other++)
	{
		east = centimetres[other][0] - x;
		if (east >= limit || east <= -limit || other == index) continue;
		north = centimetres[other][1] - centimetres[index][1];
		up = centimetres[other][2] - centimetres[index][2];
		if (east * east + north * north + up * up < limit * limit) return true;
	}
	return false;
}

static Observe(index)
{
	new Float:x, Float:y, Float:z, Float:groundX, Float:groundY, Float:groundZ;
	NPC_GetPos(npc[index], x, y, z);
	z -= 1.0;
	if (x == seen[index][0] && y == seen[index][1] && z == seen[index][2]) return;
	walked[index] += Distance(x, y, 0.0, seen[index][0], seen[index][1], 0.0);
	if (!A3D_GetNearestWalkPoint(x, y, z, groundX, groundY, groundZ, 1.0, .profile = thin)
		|| Distance(x, y, 0.0, groundX, groundY, 0.0) > 0.01 || floatabs(z - groundZ) > 0.45)
	{
		inWalls++;
		printf("NPC %d has no footing at %.2f %.2f %.2f", index, x, y, z);
	}
	seen[index][0] = x, seen[index][1] = y, seen[index][2] = z;
	Record(index);
}

forward Look();
public Look()
{
	new Float:angle = float(looks) * 1.2;
	SetTarget(AT_THE_FOUNTAIN, -28.0 + 7.0 * floatcos(angle, degrees), -14.0 + 7.0 * floatsin(angle, degrees), PLAIN);
	if (looks % 3 == 0) A3D_UpdateWalkField(field);
	for (new i = 0; i < COUNT; i++) Observe(i);
	if (++looks % CENSUS == 0)
	{
		new close;
		for (new i = 0; i < COUNT; i++) close += IsTooClose(i, COUNT, 50);
		counted += COUNT, tooClose += close, worstCensus = max(worstCensus, close);
	}
	if (looks % WINDOW == 0)
	{
		new Float:seconds = float(GetTickCount() - windowStart) / 1000.0;
		windowStart = GetTickCount();
		for (new i = 0; i < COUNT; i++)
		{
			new Float:share = walked[i] / seconds / SpeedOf(i);
			if (share > fastest[i]) fastest[i] = share;
			walked[i] = 0.0;
		}
	}
	if (looks * SAMPLE == SECONDS * 1000) Judge();
}

public A3D_OnNPCWalkArrive(npcid)
{
	catches[A3D_GetNPCWalkTarget(npcid)]++;
}

public A3D_OnNPCWalkFail(npcid, A3D_NPC_FAIL:reason)
{
	failures++;
}

static Judge()
{
	new indoors, upstairs, atSpeed, Float:top;
	for (new i = 0; i < COUNT; i++)
	{
		if (-17.0 < seen[i][0] < -7.0 && 8.2 < seen[i][1] < 16.0) indoors++;
		if (seen[i][2] > 6.0) upstairs++;
		if (fastest[i] > 0.95) atSpeed++;
		if (fastest[i] > top) top = fastest[i];
	}
	printf("finished counting: %d of %d positions were within 0.5 m of another, and at most %d at once",
		tooClose, counted, worstCensus);
	printf("finished counting: %d NPCs indoors and %d upstairs; %d reached their speed, and the fastest %.3f of it",
		indoors, upstairs, atSpeed, top);
	Check(failures == 0, "every NPC keeps its order");
	Check(catches[IN_THE_PARLOUR] > 0 && catches[ON_THE_ROOF] > 0 && catches[AT_THE_FOUNTAIN] > 0,
		"every target is caught");
	Check(indoors >= 20 && upstairs >= 20, "the horde gets through the door and up the stairs");
	Check(tooClose * 50 < counted, "under 2 in 100 are within 0.5 m of another");
	Check(inWalls == 0, "none is in a wall");
	Check(top < 1.05 && atSpeed >= COUNT / 5, "speeds are within a twentieth of those ordered, where there is room");
	Finish("with the horde");
	SendRconCommand("exit");
}
