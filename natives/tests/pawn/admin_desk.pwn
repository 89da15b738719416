// examples/admin.pwn for an admin who has no client: an NPC of the gamemode's choice. The chat and the labels go to the log.

#include <open.mp>

stock Chat(const text[])
{
	printf("%s: %s", strlen(text) <= 144 ? ("chat") : ("FAILED: a long line"), text);
}

static labelCount, mostLabels;

stock PlayerText3D:CreateLabel(const text[], Float:x, Float:y, Float:z)
{
	if (strlen(text) > 1) printf("label: %s at %.1f %.1f %.1f", text, x, y, z);
	mostLabels = max(mostLabels, ++labelCount);
	return PlayerText3D:labelCount;
}

stock DeleteLabel(PlayerText3D:label)
{
	if (_:label != labelCount--) print("FAILED: the wrong label is deleted");
	if (labelCount == 0) printf("labels deleted: %d", mostLabels), mostLabels = 0;
}

stock Float:DistanceOf(playerid, Float:x, Float:y, Float:z)
{
	new Float:atX, Float:atY, Float:atZ;
	GetPlayerPos(playerid, atX, atY, atZ);
	return floatsqroot((x - atX) * (x - atX) + (y - atY) * (y - atY) + (z - atZ) * (z - atZ));
}

#define IsPlayerAdmin(%0) CallRemoteFunction("IsAdmin", "i", %0)
#define IsPlayerNPC(%0) (!IsPlayerAdmin(%0) && IsPlayerConnected(%0))
#define GetPlayerDistanceFromPoint DistanceOf
#define SendClientMessage(%0,%1,%2) Chat(%2)
#define CreatePlayer3DTextLabel(%0,%1,%2,%3,%4,%5,%6) CreateLabel(%1[0 * %2],%3,%4,%5)
#define DeletePlayer3DTextLabel(%0,%1) DeleteLabel(%1)

#include "admin.pwn"
