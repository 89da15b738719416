// What a script needs to reach the NPCs and the clock of npc_system.pwn, under either system's names.

// Under open.mp's own includes, <a_samp> leads to <open.mp>.
#define OPEN_MP_NO_WRAPPER_WARNING
#include <a_samp>

static stock Float:RemoteCoordinate(npcid, axis)
{
	return Float:CallRemoteFunction("System_Coordinate", "ii", npcid, axis);
}

stock StandIn_GetPos(npcid, &Float:x, &Float:y, &Float:z)
{
	x = RemoteCoordinate(npcid, 0), y = RemoteCoordinate(npcid, 1), z = RemoteCoordinate(npcid, 2);
	return 1;
}

#define StandIn_Ask(%0,%1) CallRemoteFunction(%0, "i", %1)
#define StandIn_SetPos(%0) CallRemoteFunction("System_SetPos", "ifff", %0)
#define StandIn_SetWorld(%0) CallRemoteFunction("System_SetWorld", "ii", %0)
#define StandIn_SetInterior(%0) CallRemoteFunction("System_SetInterior", "ii", %0)
#define StandIn_GetInterior(%0) StandIn_Ask("System_Interior", %0)

// Only a client could see an animation.
stock StandIn_ApplyAnimation(npcid, const library[], const name[], Float:delta, bool:loop, bool:lockX, bool:lockY,
	bool:freeze, time)
{
	#pragma unused npcid, library, name, delta, loop, lockX, lockY, freeze, time
}

// The NPCs are the only players.
#define IsPlayerConnected(%0) StandIn_Ask("System_State", %0)
#define GetPlayerState(%0) StandIn_Ask("System_State", %0)
#define GetPlayerVirtualWorld(%0) StandIn_Ask("System_World", %0)
#define GetPlayerVehicleID(%0) StandIn_Ask("System_Vehicle", %0)
#define GetPlayerPos StandIn_GetPos

// Timers keep the system's time, which runs fast.
#define GetTickCount() CallRemoteFunction("System_Clock", "")
#define SetTimer StandIn_SetTimer
#define KillTimer StandIn_KillTimer

static timerName[8][32], timerDue[sizeof timerName], timerInterval[sizeof timerName];

stock StandIn_SetTimer(const name[], interval, bool:repeating)
{
	new timer = 0;
	while (timerName[timer][0]) timer++;
	strcat(timerName[timer], name, sizeof timerName[]);
	timerDue[timer] = GetTickCount() + interval;
	timerInterval[timer] = repeating ? interval : 0;
	return timer;
}

stock StandIn_KillTimer(timer)
{
	timerName[timer][0] = EOS;
}

forward StandIn_OnClock(now);
public StandIn_OnClock(now)
{
	for (new timer = 0, name[sizeof timerName[]]; timer < sizeof timerName; timer++)
	{
		if (!timerName[timer][0] || now - timerDue[timer] < 0) continue;
		name = timerName[timer];
		timerDue[timer] += timerInterval[timer];
		if (!timerInterval[timer]) StandIn_KillTimer(timer);
		CallLocalFunction(name, "");
	}
}
