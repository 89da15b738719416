// A mesh of 3DAndreas, which is one square from (0, 0) to (50, 50) at height 10.

#include "server.inc"
#include <a3dnav>
#include "check.inc"

main()
{
	new Float:x, Float:y, Float:z;
	Check(A3D_IsWalkMeshLoaded() && !A3D_WalkRayCast(1.0, 1.0, 11.0, 49.0, 49.0, 11.0), "its ground is walked");
	Check(A3D_GetNearestWalkPoint(51.0, 9.0, 11.0, x, y, z) && Distance(x, y, z, 50.0, 9.0, 10.0) < 0.02,
		"its margin is not taken again");
	Finish("on a converted mesh");
	SendRconCommand("exit");
}
