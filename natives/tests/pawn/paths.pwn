// With a world.db and no mesh, routes keep to the game's paths.

#include "server.inc"
#include <a3dnav>
#include "check.inc"
#include "landmarks.inc"

main()
{
	new Float:x, Float:y, Float:z, Float:length, Float:seconds;
	Check(!A3D_IsWalkMeshLoaded() && !A3D_GetNearestWalkPoint(STREET, x, y, z), "the natives of the mesh fail");

	new Route:route = A3D_FindRoute(STREET, HILLTOP, A3D_ROUTE_WALK), count = A3D_GetRoutePointCount(route);
	Check(count == 5 && A3D_GetRoutePoint(route, 2, x, y, z) && Distance(x, y, z, 20.0, 0.0, PLAIN + 1.5) < 0.01,
		"a route passes the crown of the bridge");
	Check(A3D_GetRoutePoint(route, count - 1, x, y, z) && Distance(x, y, z, 54.0, 0.0, PLAIN) < 0.01,
		"it ends on the road below the hill");
	Check(A3D_MeasureRoute(STREET, HILLTOP, length, seconds, A3D_ROUTE_WALK) && floatabs(length - 66.19) < 0.01,
		"its length is that of the road");
	Check(A3D_FindRoute(STREET, HILLTOP, A3D_ROUTE_WALK, .reach = 20.0) == INVALID_ROUTE_ID, "the reach bounds its ends");

	new const Float:xs[] = {70.0, -60.0}, Float:ys[] = {0.0, 0.0}, Float:zs[] = {PLAIN, PLAIN};
	Check(A3D_FindNearestByRoute(STREET, xs, ys, zs, .type = A3D_ROUTE_WALK) == 1, "the nearer target is picked");
	Finish("on the paths");
	SendRconCommand("exit");
}
