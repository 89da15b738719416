// A filterscript as compiled against 3DAndreas: shorter argument lists, and no a3dnav.inc.

#include "server.inc"
#include "landmarks.inc"

native bool:A3D_GetNearestWalkPoint(Float:x, Float:y, Float:z, &Float:toX, &Float:toY, &Float:toZ, Float:reach = 3.0);
native bool:A3D_GetRandomWalkPoint(Float:x, Float:y, Float:z, Float:radius, &Float:toX, &Float:toY, &Float:toZ);
native bool:A3D_WalkRayCast(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ,
	&Float:x = 0.0, &Float:y = 0.0, &Float:z = 0.0);
native A3D_FindRoute(Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ, type,
	Float:heading = -1.0, Float:reach = 300.0);

static route = -1;

public OnFilterScriptInit()
{
	new Float:x, Float:y, Float:z;
	if (A3D_GetNearestWalkPoint(STREET, x, y, z) && A3D_GetRandomWalkPoint(STREET, 2.0, x, y, z)
		&& !A3D_WalkRayCast(STREET, x, y, z))
	{
		route = A3D_FindRoute(STREET, ROOF, 5);
	}
	return 1;
}

forward LegacyRoute();
public LegacyRoute()
{
	return route;
}
