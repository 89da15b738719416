// With a missing or damaged mesh, the script still runs and the natives fail.

#include "server.inc"
#include <a3dnav>
#include "check.inc"
#include "landmarks.inc"

main()
{
	new Float:x = 7.0, Float:y, Float:z, A3D_WALK:status;
	Check(!A3D_IsWalkMeshLoaded(), "no mesh is loaded");
	Check(!A3D_GetNearestWalkPoint(STREET, x, y, z) && x == 7.0, "there is no nearest point");
	Check(!A3D_GetRandomWalkPoint(STREET, 5.0, x, y, z) && x == 7.0, "there is no random point");
	Check(A3D_WalkRayCast(STREET, PARLOUR, x, y, z) && Distance(x, y, z, STREET) == 0.0, "a ray stops at its start");
	Check(A3D_FindWalk(STREET, PARLOUR, status) == INVALID_ROUTE_ID && status == A3D_WALK_NONE, "there is no walk");
	Check(A3D_CreateWalkProfile() == A3D_INVALID_PROFILE, "there are no profiles");
	Finish("without a mesh");
	SendRconCommand("exit");
}
