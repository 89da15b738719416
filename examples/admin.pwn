// A filterscript with which RCON admins find out, in the game, why an NPC stands still. It serves any gamemode.
//
//   /why [NPC]        Why that NPC, or the nearest, is where it is
//   /whyfrom          Notes where you stand. Walk on, and /whyto explains the walk from there to you
//   /route [NPC]      Marks the route of that NPC, or of the nearest
//   /walls            Marks the walls of the mesh round you
//   /unmark           Removes your marks
//   /savewalk [FILE]  Saves the state under scriptfiles, for navbuild's --state
//
// "why NPC" and "savewalk [FILE]" also work in the server's console.

#define FILTERSCRIPT
#include <open.mp>
#include <a3dnav>

#define CONSOLE (INVALID_PLAYER_ID)
#define CHAT_WIDTH (120)   // Characters of a line. The game shows at most 144.
#define MAX_MARKS (128)    // For each admin. The game has 1024 labels for all scripts.
#define WALL_RANGE (15.0)  // Metres.
#define WALL_RAYS (72)
#define GREY (0xD0D0D0FF)
#define GREEN (0x60FF60FF)
#define YELLOW (0xFFE040FF)
#define RED (0xFF6050FF)

new
	PlayerText3D:marks[MAX_PLAYERS][MAX_MARKS],
	markCount[MAX_PLAYERS],
	Float:walkStart[MAX_PLAYERS][3],
	bool:hasWalkStart[MAX_PLAYERS];

forward bool:RunCommand(playerid, const line[]);
forward bool:Is(const word[], const name[]);

public OnPlayerCommandText(playerid, cmdtext[])
{
	return IsPlayerAdmin(playerid) && RunCommand(playerid, cmdtext[1]);
}

public OnRconCommand(cmd[])
{
	return RunCommand(CONSOLE, cmd);
}

public OnPlayerDisconnect(playerid, reason)
{
	// The server removes the labels itself.
	markCount[playerid] = 0;
	hasWalkStart[playerid] = false;
	return 1;
}

public OnFilterScriptExit()
{
	for (new playerid = 0; playerid < MAX_PLAYERS; playerid++) Unmark(playerid);
	return 1;
}

// Returns whether the line is one of this script's commands.
bool:RunCommand(playerid, const line[])
{
	new name[16], end = 0;
	while (line[end] > ' ') end++;
	strmid(name, line, 0, end);
	while (line[end] == ' ') end++;

	if (Is(name, "why")) ExplainOrder(playerid, line[end]);
	else if (Is(name, "savewalk")) SaveState(playerid, line[end]);
	else if (playerid == CONSOLE) return false;
	else if (Is(name, "whyfrom")) NoteStart(playerid);
	else if (Is(name, "whyto")) ExplainWalk(playerid);
	else if (Is(name, "route")) MarkRoute(playerid, line[end]);
	else if (Is(name, "walls")) MarkWalls(playerid);
	else if (Is(name, "unmark")) Unmark(playerid);
	else return false;
	return true;
}

// To strcmp, an empty string equals any other.
bool:Is(const word[], const name[])
{
	return word[0] && !strcmp(word, name, true);
}

// Says a text line by line, and breaks a long line at a space.
Tell(playerid, const text[])
{
	// The admin may have left since asking, and another player may have the id by now.
	if (playerid != CONSOLE && !IsPlayerAdmin(playerid)) return;
	for (new start = 0, end, line[CHAT_WIDTH + 1]; text[start]; start = text[end] ? end + 1 : end)
	{
		end = start;
		while (text[end] && text[end] != '\n' && end < start + CHAT_WIDTH) end++;
		while (text[end] > ' ' && end > start + CHAT_WIDTH / 2) end--;
		strmid(line, text, start, end);
		if (playerid == CONSOLE) print(line);
		else SendClientMessage(playerid, GREY, line);
	}
}

// The id in a command, or else the NPC that is nearest to the admin. INVALID_PLAYER_ID when there is neither.
ChooseNPC(playerid, const argument[])
{
	new npcid = INVALID_PLAYER_ID;
	if ('0' <= argument[0] <= '9') npcid = strval(argument);
	else if (!argument[0] && playerid != CONSOLE) npcid = NearestNPC(playerid);
	if (npcid == INVALID_PLAYER_ID) Tell(playerid, "Give the id of an NPC, or stand near one.");
	return npcid;
}

NearestNPC(playerid)
{
	new nearest = INVALID_PLAYER_ID, Float:least = 100.0, Float:x, Float:y, Float:z;
	GetPlayerPos(playerid, x, y, z);
	for (new npcid = 0; npcid < MAX_PLAYERS; npcid++)
	{
		if (!IsPlayerNPC(npcid) || GetPlayerVirtualWorld(npcid) != GetPlayerVirtualWorld(playerid)) continue;
		new Float:distance = GetPlayerDistanceFromPoint(npcid, x, y, z);
		if (distance < least) least = distance, nearest = npcid;
	}
	return nearest;
}

// Explanations

forward OnExplained(const text[], playerid);
public OnExplained(const text[], playerid)
{
	Tell(playerid, text);
}

ExplainOrder(playerid, const argument[])
{
	new npcid = ChooseNPC(playerid, argument);
	if (npcid == INVALID_PLAYER_ID) return;
	if (!A3D_ExplainWalkOrder(A3D_PLAYER_BODY(npcid), "OnExplained", "i", playerid)) Tell(playerid, "That failed. See the log.");
}

NoteStart(playerid)
{
	GetPlayerPos(playerid, walkStart[playerid][0], walkStart[playerid][1], walkStart[playerid][2]);
	hasWalkStart[playerid] = true;
	Tell(playerid, "Now go to the goal, and type /whyto.");
}

ExplainWalk(playerid)
{
	new Float:x, Float:y, Float:z;
	GetPlayerPos(playerid, x, y, z);
	if (!hasWalkStart[playerid]) Tell(playerid, "First go to the start, and type /whyfrom.");
	else if (!A3D_ExplainWalk(walkStart[playerid][0], walkStart[playerid][1], walkStart[playerid][2], x, y, z,
		GetPlayerVirtualWorld(playerid), A3D_DEFAULT_PROFILE, "OnExplained", "i", playerid))
	{
		Tell(playerid, "That failed. See the log.");
	}
}

// Saving

forward OnSaved(bool:success, playerid);
public OnSaved(bool:success, playerid)
{
	Tell(playerid, success ? ("The state is saved in scriptfiles.") : ("The state was not saved. See the log."));
}

SaveState(playerid, const file[])
{
	new name[64] = "walk_state.jsonl";
	if (strlen(file) >= sizeof name) Tell(playerid, "That name is too long.");
	else
	{
		if (file[0]) strmid(name, file, 0, strlen(file));
		if (!A3D_SaveWalkState(name, "OnSaved", "i", playerid)) OnSaved(false, playerid);
	}
}

// Marks. They are labels, which only this admin sees, and which no include takes for mapping.

Mark(playerid, const text[], colour, Float:x, Float:y, Float:z)
{
	// SA-MP's own includes take no constant text here.
	new copy[32];
	strcat(copy, text);
	new PlayerText3D:label = CreatePlayer3DTextLabel(playerid, copy, colour, x, y, z + 0.5, 150.0);
	marks[playerid][markCount[playerid]++] = label;
}

Unmark(playerid)
{
	while (markCount[playerid] > 0) DeletePlayer3DTextLabel(playerid, marks[playerid][--markCount[playerid]]);
}

MarkRoute(playerid, const argument[])
{
	new npcid = ChooseNPC(playerid, argument), Float:x, Float:y, Float:z, text[64];
	if (npcid == INVALID_PLAYER_ID) return;
	Unmark(playerid);
	new Route:route = A3D_CopyWalkOrderRoute(A3D_PLAYER_BODY(npcid));
	if (route == INVALID_ROUTE_ID)
	{
		Tell(playerid, "That NPC has no route now. /why tells the reason.");
		return;
	}
	// A long route gets its marks farther apart.
	new Float:length = A3D_GetRouteLength(route), steps = min(floatround(length, floatround_ceil), MAX_MARKS - 1);
	for (new step = 0; step < steps; step++)
	{
		A3D_GetRoutePointAtDistance(route, length * float(step) / float(steps), x, y, z);
		Mark(playerid, "o", GREEN, x, y, z);
	}
	A3D_GetRoutePointAtDistance(route, length, x, y, z);
	Mark(playerid, "End", YELLOW, x, y, z);
	A3D_DestroyRoute(route);
	format(text, sizeof text, "The route of NPC %d is %.1f m long.", npcid, length);
	Tell(playerid, text);
}

// Marks where straight walks in all directions stop, and the nearest wall with its distance.
MarkWalls(playerid)
{
	new worldid = GetPlayerVirtualWorld(playerid), Float:x, Float:y, Float:z, Float:atX, Float:atY, Float:atZ, text[32];
	Unmark(playerid);
	GetPlayerPos(playerid, x, y, z);
	if (!A3D_GetNearestWalkPoint(x, y, z, x, y, z, .worldid = worldid))
	{
		Tell(playerid, "The mesh has no ground where you stand.");
		return;
	}
	for (new ray = 0; ray < WALL_RAYS; ray++)
	{
		new Float:angle = 360.0 * float(ray) / float(WALL_RAYS);
		new Float:toX = x + WALL_RANGE * floatcos(angle, degrees), Float:toY = y + WALL_RANGE * floatsin(angle, degrees);
		// A ray up a slope also stops at its end, where it is on another floor than its end point.
		if (A3D_WalkRayCast(x, y, z, toX, toY, z, atX, atY, atZ, worldid) && floatabs(atX - toX) + floatabs(atY - toY) > 0.1)
		{
			Mark(playerid, "|", RED, atX, atY, atZ);
		}
	}
	new Float:distance;
	if (A3D_GetNearestWalkWall(x, y, z, distance, atX, atY, atZ, WALL_RANGE, worldid))
	{
		format(text, sizeof text, "Wall: %.2f m", distance);
		Mark(playerid, text, YELLOW, atX, atY, atZ);
	}
	else Tell(playerid, "There is no wall within 15 m.");
}
