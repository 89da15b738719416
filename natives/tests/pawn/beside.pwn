// Includes 3DAndreas too, and calls the natives that both have by their own names.

#include "server.inc"
#include "stand_in/3DAndreas.inc"
#include <a3dnav>
#include "check.inc"
#include "landmarks.inc"

main()
{
	Check(A3D_GetRoutePointCount(Route:'a') == 'A' && !A3D_IsWalkMeshLoaded(), "the shared names are those of 3DAndreas");
	new Float:x, Float:y, Float:z, Float:length, Float:seconds, Float:xs[2], Float:ys[2], Float:zs[2];
	Check(A3D_HasWalkMesh() && A3D_FindNearestWalkPoint(STREET, x, y, z), "the mesh is that of the plugin's own setting");
	Check(A3D_FindRandomWalkPoint(STREET, 5.0, x, y, z) && !A3D_CastWalkRay(STREET, UP_THE_STREET), "the ground");
	Check(A3D_GetNearestWalkPathPoint(STREET, x, y, z, .type = A3D_ROUTE_WALK), "the game's paths");

	new WalkRoute:route = A3D_FindWalkRoute(STREET, ROOF, A3D_ROUTE_WALK), WalkRoute:other = A3D_FindWalk(STREET, ROOF);
	Check(route != A3D_INVALID_ROUTE && A3D_IsRouteWalkable(route) && A3D_IsValidWalkRoute(other), "routes of one kind");
	A3D_MeasureWalkRoute(STREET, ROOF, length, seconds, A3D_ROUTE_WALK);
	Check(A3D_GetWalkRouteLength(route) == length && A3D_GetWalkRouteTime(route) == seconds, "a route's measures");
	Check(A3D_GetWalkRoutePointCount(route) > 2 && A3D_GetWalkRoutePoints(route, xs, ys, zs) == 2, "its points");
	Check(A3D_GetWalkRoutePoint(route, 1, x, y, z) && x == xs[1], "one of its points");
	Check(A3D_FindNearestByWalkRoute(x, y, z, xs, ys, zs, .type = A3D_ROUTE_WALK) == 1, "the nearest target");
	Check(A3D_GetWalkRouteProgress(route, STREET, x) && A3D_DestroyWalkRoute(route), "its progress and its end");
	Finish("beside 3DAndreas");
	SendRconCommand("exit");
}
