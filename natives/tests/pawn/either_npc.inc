// open.mp's names for the NPCs of either system. USE_FCNPC=1 on the compiler's command line picks FCNPC.

#if defined USE_FCNPC
	#include <FCNPC>
	#define NPC_Create FCNPC_Create
	#define NPC_Spawn(%0) FCNPC_Spawn(%0, 0, 0.0, 0.0, 0.0)
	#define NPC_Kill FCNPC_Kill
	#define NPC_Destroy FCNPC_Destroy
	#define NPC_GetPos FCNPC_GetPosition
	#define NPC_SetPos FCNPC_SetPosition
	#define NPC_GetVirtualWorld FCNPC_GetVirtualWorld
	#define NPC_SetVirtualWorld FCNPC_SetVirtualWorld
	#define NPC_GetInterior FCNPC_GetInterior
	#define NPC_IsMoving FCNPC_IsMoving
	#define NPC_StopMove FCNPC_Stop
#else
	#include <open.mp>
#endif

// The words that YSI's y_timers takes for its macros.
#define stop STOP__
#define repeat REPEAT__
#define defer DEFER__
#include <a3dnav_npc>
