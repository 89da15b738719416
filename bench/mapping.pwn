// Adds objects to the stand-in in several patterns, and prints a row of a table for each. See bench/mapping.

#include "server.inc"

// A line of /proc/self/status.
static Float:Megabytes(const field[])
{
	new File:status = fopen("status", io_read), line[128], kilobytes, at = strlen(field);
	while (fread(status, line))
	{
		if (strcmp(line, field, false, at)) continue;
		while (line[at] <= ' ') at++;
		kilobytes = strval(line[at]);
		break;
	}
	fclose(status);
	return float(kilobytes) * 0.001024;
}

static PrintRow(const name[], natives = 0, tick = 0, baked = 0, milliseconds = 0)
{
	printf("| %s | %d | %d | %d | %d | %.1f | %.1f |", name, natives, tick, baked, milliseconds, Megabytes("VmRSS:"),
		Megabytes("VmHWM:"));
}

static End()
{
	print("finished measuring");
	SendRconCommand("exit");
}

#if defined BARE

main()
{
	PrintRow("A server with no plugin");
	End();
}

#else

#include <a3dnav>

#define OBJECTS 5000
#define WORLDS 1000
// The stand-in's trees, rocks, lamps, clutter and houses.
#define FIRST_MODEL 5000
#define MODELS 300

static Float:places[OBJECTS][3], WalkObject:objects[OBJECTS], count;
static step[64], next, inNatives, longestTick, lastReading, started;

static Busy()
{
	return A3D_GetWalkStatistic(A3D_STAT_MICROSECONDS);
}

// Groups of places on the ground, each within 40 m of a centre. They are the same in every run.
static FindPlaces(groups)
{
	new Float:x, Float:y, Float:z, tries;
	A3D_SetRandomWalkSeed(1);
	for (new i = 0; i < OBJECTS; i++)
	{
		if (i % (OBJECTS / groups) == 0)
		{
			do tries++;
			while (!A3D_GetNearestWalkPoint(float(tries * 3709 % 5903 - 2950), float(tries * 2293 % 5897 - 2950), 30.0,
				x, y, z, 40.0));
		}
		A3D_GetRandomWalkPoint(x, y, z, 40.0, places[i][0], places[i][1], places[i][2]);
	}
}

static Begin(const name[])
{
	format(step, sizeof step, "%s", name);
	started = GetTickCount();
	lastReading = Busy();
}

static Add(const name[], worlds = 0)
{
	Begin(name);
	for (count = 0; count < OBJECTS; count++)
	{
		objects[count] = A3D_CreateWalkObject(FIRST_MODEL + count % MODELS, places[count][0], places[count][1],
			places[count][2], 0.0, 0.0, float(count), worlds ? count % worlds : A3D_ALL_WORLDS);
	}
}

static Destroy()
{
	Begin("All destroyed");
	while (count > 0) A3D_DestroyWalkObject(objects[--count]);
}

forward OnRebaked(bool:success, baked);
public OnRebaked(bool:success, baked)
{
	OnTick();
	if (!success) print("FAILED");
	PrintRow(step, inNatives, longestTick, baked, GetTickCount() - started);
	switch (next++)
	{
		case 0: Add("5,000 objects at 50 sites");
		case 1: Begin("One of them moved"), A3D_MoveWalkObject(objects[0], places[1][0], places[1][1], places[1][2]);
		case 2, 4, 6: Destroy();
		case 3: Add("The same again, from the cache");
		case 5: FindPlaces(OBJECTS), Add("5,000 objects, each at a site of its own");
		case 7: FindPlaces(1), Add("Five objects in each of 1,000 worlds, at one site", WORLDS);
		case 8: Begin("One more, in every world"), A3D_CreateWalkObject(FIRST_MODEL, 0.0, 0.0, 30.0, 0.0, 0.0, 0.0);
		default:
		{
			End();
			return;
		}
	}
	A3D_RebakeWalkMesh("OnRebaked");
	inNatives = Busy() - lastReading;
	lastReading += inNatives;
	longestTick = 0;
}

// Its timer is due in every tick.
forward OnTick();
public OnTick()
{
	new reading = Busy();
	longestTick = max(longestTick, reading - lastReading);
	lastReading = reading;
}

main()
{
	FindPlaces(50);
	SetTimer("OnTick", 1, true);
	Begin("With the mesh loaded");
	A3D_RebakeWalkMesh("OnRebaked");
}

#endif
