// Chase fields, slides, walls, areas and statistics on the demo town.

#include "server.inc"
#include <a3dnav>
#include "check.inc"
#include "landmarks.inc"

#define ON_THE_ROOF 7
#define IN_THE_PARLOUR 900

static WalkObstacle:door;

static MoveAndLook()
{
	new Float:x, Float:y, Float:z, Float:distance, A3D_AREA:area, next;
	new edits = A3D_GetWalkEditCount();
	new WalkObstacle:fence = A3D_CreateWalkObstacleBox(-14.0, 0.0, PLAIN + 1.0, 1.0, 8.0, 2.0);
	Check(A3D_GetWalkEditCount() != edits, "an edit is counted");
	Check(A3D_SlideWalk(STREET, -16.0, 2.0, x, y, z) && Distance(x, y, PLAIN, -13.15, 2.0, PLAIN) < 0.05,
		"a move slides along a fence");
	Check(A3D_GetNearestWalkWall(STREET, distance, x, y, z) && floatabs(distance - 1.5) < 0.02 && x < -13.4,
		"which is the nearest wall");
	A3D_DestroyWalkObstacle(fence);
	A3D_CreateWalkVolumeCylinder(A3D_AREA:12, STREET, 1.0, 2.0, 3);
	Check(A3D_GetWalkArea(STREET, area, 3) && area == A3D_AREA:12, "a volume gives its area");

	new Route:route = A3D_FindWalk(STREET, UP_THE_STREET);
	Check(A3D_GetRoutePointAtDistance(route, 10.0, x, y, z, next) && floatabs(x + 22.0) < 0.05 && next > 0,
		"a point lies 10 m along a route");
	Check(A3D_GetWalkStatistic(A3D_STAT_ROUTES) == 1 && A3D_GetWalkStatistic(A3D_STAT_POLYGONS) > 100,
		"there are statistics");
}

// Follows the steps from the street, and gives the target that they end at.
static Chase(WalkField:field, &Float:walked)
{
	new Float:x = -12.0, Float:y = 0.0, Float:z = PLAIN, Float:toX, Float:toY, Float:toZ, targetid;
	for (new steps = 0; steps < 200; steps++)
	{
		new A3D_STEP:step = A3D_GetWalkFieldStep(field, x, y, z + 1.0, toX, toY, toZ, targetid, .stride = 2.0);
		if (step == A3D_STEP_NONE) break;
		walked += Distance(x, y, z, toX, toY, toZ);
		if (step == A3D_STEP_ARRIVE) return targetid;
		x = toX, y = toY, z = toZ;
	}
	return -1;
}

forward OnOpen(WalkField:field, number);
public OnOpen(WalkField:field, number)
{
	new Float:walked;
	Check(number == 5 && Chase(field, walked) == IN_THE_PARLOUR && walked < 12.5, "steps lead to the nearest target");
	door = A3D_CreateWalkObstacleBox(-12.0, 8.0, PLAIN + 1.0, 3.0, 1.0, 2.0);
	A3D_UpdateWalkField(field, "OnShut");
	Check(Chase(field, walked) == IN_THE_PARLOUR, "the last result serves meanwhile");
}

forward OnShut(WalkField:field);
public OnShut(WalkField:field)
{
	new Float:walked, Float:direct = A3D_GetRouteLength(A3D_FindWalk(STREET, ROOF));
	Check(Chase(field, walked) == ON_THE_ROOF && walked < 1.05 * direct, "with the door shut, they lead up the stairs");
	A3D_DestroyWalkObstacle(door);
	Check(A3D_RemoveWalkFieldTarget(field, ON_THE_ROOF) && A3D_UpdateWalkField(field), "an update needs no callback");
	Check(A3D_DestroyWalkField(field) && !A3D_IsValidWalkField(field), "a field can be destroyed while it is updated");
	Check(A3D_GetWalkStatistic(A3D_STAT_MICROSECONDS) > 0, "all of that took time");
	Finish("with the fields");
	SendRconCommand("exit");
}

main()
{
	A3D_GetWalkStatistic(A3D_STAT_MICROSECONDS);
	MoveAndLook();
	Check(A3D_CreateWalkField(5000.0) == A3D_INVALID_FIELD, "too long a range is refused");
	new WalkField:field = A3D_CreateWalkField(), Float:walked;
	A3D_SetWalkFieldTarget(field, ON_THE_ROOF, ROOF);
	A3D_SetWalkFieldTarget(field, IN_THE_PARLOUR, PARLOUR);
	Check(A3D_UpdateWalkField(field, "OnOpen", "i", 5) && A3D_GetWalkStatistic(A3D_STAT_QUEUE) == 1, "an update waits");
	Check(Chase(field, walked) == -1, "there is no step before it has ended");
}
