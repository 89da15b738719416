// The names that the include of 3DAndreas shares with a3dnav.inc: its constants, and two of its natives. Those are
// bound to a native of the server, so that a test can tell who has answered.

#define _INC_3DANDREAS
#define INVALID_ROUTE_ID (Route:-1)

enum A3D_PART { A3D_PART_FRONT_BUMPER }
enum A3D_ROUTE { A3D_ROUTE_FASTEST, A3D_ROUTE_WALK = 5 }
enum A3D_TURN { A3D_TURN_NONE }

native A3D_GetRoutePointCount(Route:routeid) = toupper;
native bool:A3D_IsWalkMeshLoaded() = numargs;
