// A filterscript of mapping, which knows nothing of the mesh but for one include. It builds a floor in the sky over the
// demo town, and on it a yard of crates with a sliding gate in its east side.

#include "server.inc"
#define A3D_TRACK_PLAYER_OBJECTS
#include <a3dnav_objects>

#define SLAB 1000
#define CRATE 1002
#define FLOOR 60.0

static gate;

public OnFilterScriptInit()
{
	for (new i = 0; i < 18; i++) CreateObject(SLAB, float(i % 6 * 4 - 10), float(i / 6 * 8 - 8), FLOOR, 0.0, 0.0, 0.0);
	for (new i = 0; i < 2 * 81; i++)
	{
		new x = i % 9 - 4, y = i / 9 % 9 - 4, bool:isGateway = x == 4 && -1 <= y <= 1;
		if (!(-4 < x < 4 && -4 < y < 4) && !isGateway) CreateObject(CRATE, x, y, FLOOR + float(i / 81), 0.0, 0.0, 0.0);
	}
	// A slab on its edge, 8 m long.
	gate = CreateObject(SLAB, 5.0, 6.0, FLOOR + 2.0, 0.0, 90.0, 0.0);
	return 1;
}

forward SlideGate(Float:y);
public SlideGate(Float:y)
{
	MoveObject(gate, 5.0, y, FLOOR + 2.0, 12.0);
	return gate;
}
