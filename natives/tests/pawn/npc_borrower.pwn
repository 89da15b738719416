// A filterscript that gives orders to the gamemode's NPCs.

#include "either_npc.inc"
#include "landmarks.inc"

forward Borrow(npcid);
public Borrow(npcid)
{
	return A3D_WalkNPCTo(npcid, PARLOUR);
}

public A3D_OnNPCWalkArrive(npcid)
{
	CallRemoteFunction("OnBorrowedArrive", "i", npcid);
	A3D_WalkNPCTo(npcid, HILLTOP);
}
