// Agents and bodies on the demo town, through the natives alone. The script sets the crowd's clock.

#include "server.inc"
#include <a3dnav>
#include "check.inc"
#include "landmarks.inc"

#define POST (A3D_FIRST_USER_BODY + 50)
#define CAR (A3D_FIRST_USER_BODY + 51)

enum { GOER, CHASER, FIELD_CHASER, ESCORT, STROLLER, PATROLLER, SHY, WARY, PAUSED, STOPPED, STEERED, PARTS }

static WalkAgent:agent[PARTS], arrivals[PARTS], failures[PARTS], clock, steerings, walks, bool:hasMetCar;
static Float:steered[3] = {-12.0, 0.0, PLAIN};

// An index that is a member of an enum would strip the tag.
static WalkAgent:Agent(part)
{
	return agent[part];
}

static Float:DistanceTo(part, Float:x, Float:y, Float:z)
{
	new Float:atX, Float:atY, Float:atZ;
	A3D_GetWalkAgentPos(agent[part], atX, atY, atZ);
	return Distance(atX, atY, atZ, x, y, z);
}

main()
{
	for (new part = 0; part < PARTS; part++)
	{
		agent[part] = A3D_CreateWalkAgent(A3D_FIRST_USER_BODY + part, STREET, part);
		A3D_ConfigureWalkAgent(agent[part], 5.0);
	}
	Check(A3D_CreateWalkAgent(A3D_FIRST_USER_BODY, STREET) == A3D_INVALID_AGENT, "a body has one agent");
	Check(!A3D_WalkAgentAfterBody(Agent(CHASER), POST), "a target must exist");

	A3D_SetWalkBodyBox(CAR, -30.0, 0.0, PLAIN + 0.7, 4.0, 2.0, 90.0, GOER);
	A3D_WalkAgentTo(Agent(GOER), UP_THE_STREET);
	A3D_SetWalkBodyDisc(POST, UP_THE_STREET, .worldid = CHASER);
	A3D_WalkAgentAfterBody(Agent(CHASER), POST);
	new WalkField:field = A3D_CreateWalkField(100.0, FIELD_CHASER);
	A3D_SetWalkFieldTarget(field, 7, PARLOUR);
	A3D_UpdateWalkField(field);
	A3D_WalkAgentByField(Agent(FIELD_CHASER), field);
	A3D_SetWalkAgentPos(Agent(ESCORT), -16.0, 2.0, PLAIN, CHASER);
	A3D_WalkAgentBesideBody(Agent(ESCORT), POST, 0.0, 3.0);
	A3D_WalkAgentAround(Agent(STROLLER), STREET, 8.0, 200, A3D_AREA_BIT(A3D_AREA_PAVEMENT));
	new const Float:x[] = {-12.0, -20.0}, Float:y[] = {0.0, 0.0}, Float:z[] = {PLAIN, PLAIN};
	A3D_WalkAgentAlong(Agent(PATROLLER), x, y, z);
	A3D_WalkAgentFrom(Agent(SHY), -11.0, 0.0, PLAIN, 20.0);
	A3D_SetWalkAgentPos(Agent(WARY), -10.0, 0.0, PLAIN, PAUSED);
	A3D_WalkAgentFromBody(Agent(WARY), A3D_FIRST_USER_BODY + PAUSED, 10.0);
	for (new part = PAUSED; part <= STEERED; part++) A3D_WalkAgentTo(agent[part], UP_THE_STREET);
	A3D_PauseWalkAgent(Agent(PAUSED));
	A3D_StopWalkAgent(Agent(STOPPED));
	Steer();
	SetTimer("Tick", 0, true);
}

// Stands for an object that is always where it should be.
static Steer()
{
	new Float:fromX, Float:fromY, Float:fromZ, Float:toX, Float:toY, Float:toZ, Float:speed;
	if (steerings > 0) A3D_GetWalkAgentPos(Agent(STEERED), steered[0], steered[1], steered[2]);
	new A3D_STEER:steering = A3D_SteerWalkAgent(Agent(STEERED), steered[0], steered[1], steered[2], STEERED,
		fromX, fromY, fromZ, toX, toY, toZ, speed);
	if (steering == A3D_STEER_WALK && toX - fromX < -1.0 && floatabs(speed - 5.0) < 0.25) walks++;
	steerings++;
}

forward Tick();
public Tick()
{
	if (A3D_GetWalkStatistic(A3D_STAT_QUEUE) > 0 || !A3D_SetWalkClock(clock)) return;
	A3D_SetWalkClock(clock += 20);
	new A3D_EVENT:event, WalkAgent:subject, bodyid;
	while ((event = A3D_GetNextWalkEvent(subject, bodyid)) != A3D_EVENT_NONE)
	{
		if (event == A3D_EVENT_STEER) Steer();
		else if (event == A3D_EVENT_ARRIVE) arrivals[bodyid - A3D_FIRST_USER_BODY]++;
		else failures[bodyid - A3D_FIRST_USER_BODY]++;
	}
	if (DistanceTo(GOER, -30.0, 0.0, PLAIN) < 1.3) hasMetCar = true;
	if (clock == 11000) Check(A3D_RemoveWalkBody(POST) && !A3D_RemoveWalkBody(POST), "a body is removed once");
	if (clock == 12000) Judge();
}

static Judge()
{
	new targetid;
	Check(arrivals[GOER] == 1 && DistanceTo(GOER, UP_THE_STREET) < 0.1 && !hasMetCar, "an agent goes round a car");
	Check(arrivals[CHASER] == 1 && 1.3 < DistanceTo(CHASER, UP_THE_STREET) < 1.6, "a chaser stops short of a body");
	Check(DistanceTo(ESCORT, -50.0, 3.0, PLAIN) < 0.3, "an escort keeps its place");
	Check(failures[CHASER] == 1 && failures[ESCORT] == 1, "orders fail when their body goes");
	Check(A3D_GetWalkAgentState(Agent(FIELD_CHASER), targetid) == A3D_AGENT_RESTING && targetid == 7
		&& failures[FIELD_CHASER] == 0, "a field leads an agent to its target");
	Check(arrivals[STROLLER] >= 2 && arrivals[PATROLLER] >= 5, "strolls and patrols go on");
	Check(DistanceTo(SHY, -11.0, 0.0, PLAIN) >= 20.0 && DistanceTo(WARY, STREET) >= 10.0, "agents flee");
	Check(A3D_GetWalkAgentState(Agent(PAUSED)) == A3D_AGENT_PAUSED && DistanceTo(PAUSED, STREET) < 0.1
		&& A3D_GetWalkAgentState(Agent(STOPPED)) == A3D_AGENT_IDLE && DistanceTo(STOPPED, STREET) < 0.1,
		"paused and stopped agents stay");
	Check(arrivals[STEERED] == 1 && walks == 1 && steerings <= 5, "a straight walk takes one long move");
	Check(A3D_DestroyWalkAgent(Agent(GOER)) && !A3D_IsValidWalkAgent(Agent(GOER)), "an agent is destroyed");
	Finish("with the agents");
	SendRconCommand("exit");
}
