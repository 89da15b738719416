// Zombies that climb, vault, drop, and follow through a door. Each case has a world of its own, and all run at once.

#include "either_npc.inc"
#include "check.inc"
#include "landmarks.inc"

#define SECONDS 30
#define SHOP_WORLD 77
#define SHOP_INTERIOR 6

// Each zombie is followed by its prey.
enum { CLIMBER, ON_THE_CRATE, VAULTER, IN_THE_PEN, DROPPER, IN_THE_STREET, FOLLOWER, SHOPPER, PLODDER, OUT_OF_REACH,
	FLOWN, BEYOND_THE_FENCE, PARTS }

static npc[PARTS], moves[PARTS][_:A3D_LINK], arrivals[PARTS], Float:highest[PARTS], doorsTaken, failures;
static WalkProfile:agile, WalkLink:door;

main() {}

static PartOf(npcid)
{
	new part = 0;
	while (npc[part] != npcid) part++;
	return part;
}

static WorldOf(part) return 100 + part / 2;
static Float:Highest(part) return highest[part];

static Cast(part, Float:x, Float:y, Float:z)
{
	new name[MAX_PLAYER_NAME];
	format(name, sizeof name, "Part_%d", part);
	npc[part] = NPC_Create(name);
	NPC_Spawn(npc[part]);
	NPC_SetVirtualWorld(npc[part], WorldOf(part));
	NPC_SetPos(npc[part], x, y, z + 1.0);
}

static bool:HasCaught(part)
{
	new Float:x, Float:y, Float:z, Float:preyX, Float:preyY, Float:preyZ;
	NPC_GetPos(npc[part], x, y, z);
	NPC_GetPos(npc[part + 1], preyX, preyY, preyZ);
	return arrivals[part] > 0 && Distance(x, y, z, preyX, preyY, preyZ) < 1.3 && floatabs(z - preyZ) < 0.2;
}

static MovesOf(part, A3D_LINK:kind) return moves[part][_:kind];

public OnGameModeInit()
{
	SetTimer("Start", 100, false);
	return 1;
}

forward Start();
public Start()
{
	new Float:climb, Float:drop, Float:jump;
	agile = A3D_CreateWalkProfile();
	Check(A3D_GetWalkMeshMoves(climb, drop, jump) && A3D_SetWalkProfileMoves(agile, climb, drop, jump), "moves are on");
	Check(A3D_GetWalkProfileMoves(agile, climb, drop, jump) && climb == 2.5 && drop == 6.0 && jump == 3.0, "as baked");
	A3D_SetWalkProfileMoveCost(agile, A3D_LINK_JUMP, 3.5);
	Check(A3D_GetWalkProfileMoveCost(agile, A3D_LINK_JUMP) == 3.5, "a move has its cost");
	Check(A3D_SetWalkProfileDoors(agile, true) && A3D_GetWalkProfileDoors(agile), "doors are on");
	new worldid, WalkAgent:agent = A3D_CreateWalkAgent(A3D_FIRST_USER_BODY, STREET, 9);
	Check(A3D_GetWalkAgentWorld(agent, worldid) && worldid == 9, "an agent tells its world");
	door = A3D_CreateWalkDoor(STREET, INTERIOR, SHOP_WORLD, SHOP_INTERIOR, WorldOf(FOLLOWER));

	Cast(CLIMBER, -46.0, -27.0, PLAIN), Cast(ON_THE_CRATE, CRATE_TOP);
	Cast(PLODDER, -46.0, -27.0, PLAIN), Cast(OUT_OF_REACH, CRATE_TOP);
	Cast(VAULTER, -58.0, -26.0, PLAIN), Cast(IN_THE_PEN, PEN);
	Cast(FLOWN, -58.0, -26.0, PLAIN), Cast(BEYOND_THE_FENCE, PEN);
	Cast(DROPPER, ROOF), Cast(IN_THE_STREET, -40.0, 0.0, PLAIN);
	Cast(FOLLOWER, -30.0, 0.0, PLAIN), Cast(SHOPPER, STREET);
	for (new part = 0; part < PARTS; part += 2)
	{
		new WalkProfile:profile = part == PLODDER || part == FOLLOWER ? A3D_DEFAULT_PROFILE : agile;
		if (!A3D_WalkNPCAfterPlayer(npc[part], npc[part + 1], 1.0, A3D_NPC_JOG, profile, SECONDS * 2000)) failures++;
	}
	SetTimer("Look", 20, true);
	SetTimer("EnterShop", 1000, false);
	SetTimer("LeaveShop", SECONDS * 500, false);
	SetTimer("Judge", SECONDS * 1000, false);
}

forward Look();
public Look()
{
	for (new part = 0, Float:x, Float:y, Float:z; part < PARTS; part += 2)
	{
		NPC_GetPos(npc[part], x, y, z);
		if (z - 1.0 > Highest(part)) highest[part] = z - 1.0;
	}
}

forward EnterShop();
public EnterShop()
{
	NPC_SetVirtualWorld(npc[SHOPPER], SHOP_WORLD);
	NPC_SetPos(npc[SHOPPER], 58.0, -62.0, 1001.0);
}

forward LeaveShop();
public LeaveShop()
{
	Check(HasCaught(FOLLOWER) && NPC_GetVirtualWorld(npc[FOLLOWER]) == SHOP_WORLD, "a follower enters the shop's world");
	Check(NPC_GetInterior(npc[FOLLOWER]) == SHOP_INTERIOR, "and its interior");
	NPC_SetVirtualWorld(npc[SHOPPER], WorldOf(SHOPPER));
	NPC_SetPos(npc[SHOPPER], -20.0, 0.0, PLAIN + 1.0);
}

public A3D_OnNPCWalkMove(npcid, A3D_LINK:kind, Float:x, Float:y, Float:z)
{
	moves[PartOf(npcid)][_:kind]++;
	if (npcid == npc[FLOWN]) NPC_SetPos(npcid, x, y, z);
}

public A3D_OnNPCWalkLink(npcid, WalkLink:link, Float:x, Float:y, Float:z)
{
	if (link == door && A3D_GetWalkLinkKind(link) == A3D_LINK_DOOR) doorsTaken++;
	else failures++;
}

public A3D_OnNPCWalkArrive(npcid)
{
	arrivals[PartOf(npcid)]++;
}

public A3D_OnNPCWalkFail(npcid, A3D_NPC_FAIL:reason)
{
	printf("part %d fails for reason %d", PartOf(npcid), _:reason);
	failures++;
}

forward Judge();
public Judge()
{
	Check(failures == 0, "every zombie keeps its order");
	Check(HasCaught(CLIMBER) && MovesOf(CLIMBER, A3D_LINK_CLIMB) == 1, "a zombie climbs onto the crate");
	Check(!HasCaught(PLODDER) && Highest(PLODDER) < PLAIN + 0.2, "one with no moves stays below");
	Check(HasCaught(VAULTER) && MovesOf(VAULTER, A3D_LINK_VAULT) == 1, "a zombie vaults into the pen");
	Check(Highest(VAULTER) > PLAIN + 1.0, "over the top of the fence");
	Check(HasCaught(FLOWN) && Highest(FLOWN) < PLAIN + 0.2, "a script takes a vault over");
	Check(HasCaught(DROPPER) && MovesOf(DROPPER, A3D_LINK_DROP) >= 1, "a zombie drops from the inn's roof");
	Check(HasCaught(FOLLOWER) && NPC_GetVirtualWorld(npc[FOLLOWER]) == WorldOf(FOLLOWER), "the follower comes out again");
	Check(doorsTaken == 2 && NPC_GetInterior(npc[FOLLOWER]) == 0, "by the door");
	Finish("with the climbers");
	SendRconCommand("exit");
}
