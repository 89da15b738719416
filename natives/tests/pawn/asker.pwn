// A filterscript that is reloaded while its searches wait.

#include "server.inc"
#include <a3dnav>
#include "landmarks.inc"

static bool:hasAsked, strays;

forward Ask(count);
public Ask(count)
{
	hasAsked = true;
	A3D_CreateWalkObstacleCylinder(-12.0, 8.1, PLAIN, 0.8, 2.0);
	new taken;
	while (taken < count && A3D_FindWalkAsync(HILLTOP, ROOF, _, _, "OnAnswer") != A3D_INVALID_SEARCH) taken++;
	return taken;
}

forward OnAnswer(Route:route, A3D_WALK:status);
public OnAnswer(Route:route, A3D_WALK:status)
{
	if (!hasAsked) strays++;
	A3D_DestroyRoute(route);
}

// How many callbacks came that this load of the script did not ask for.
forward Strays();
public Strays()
{
	return strays;
}
