// a3dnav_objects: the mesh follows a script's objects. Including it is all that it takes.
//
// Include it after <a_samp> or <open.mp> and after <streamer>, and before <colandreas> or any other file whose objects
// are to be followed. Each function here calls the one that it replaces, and tells the plugin.
//
// Objects that only some players see are left out, unless A3D_TRACK_PLAYER_OBJECTS is defined before this file.
// Names that start with A3DO_ or a3do_ are private.

#if defined _INC_A3DNAV_OBJECTS
	#endinput
#endif
#define _INC_A3DNAV_OBJECTS

#include <a3dnav>

#if defined _colandreas_included
	#error Include <a3dnav_objects> before <colandreas>, or the objects of its wrappers are missed.
#endif
#if !defined STREAMER_TYPE_OBJECT
	// Only the streamer's include has this word. The compiler's first error then says what to do.
	#define Streamer_CallbackHook(%0); A3DO_Unused(); const A3DO_WRONG_ORDER = Include_streamer_before_a3dnav;
#elseif !defined Streamer_GetArrayDataLength
	#error <a3dnav_objects> needs version 2.9.3 of the streamer, or a later one.
#endif

// Warning 219 would come from a script's globals that are named like parameters here, and 239 from parameters that
// SA-MP's includes do not declare const.
#if defined __PawnBuild
	#pragma warning push
	#pragma warning disable 219
	#pragma warning disable 239
#endif

// A script may pass optional arguments by name, so those have the names that its server's include gives them.
#if defined _INC_open_mp
	#define A3DO_Result: bool:
	#define A3DO_DRAW_DISTANCE drawDistance
	#define A3DO_SYNC syncRotation
	#define A3DO_RX rotationX
	#define A3DO_RY rotationY
	#define A3DO_RZ rotationZ
#else
	#define A3DO_Result: _:
	#define A3DO_DRAW_DISTANCE DrawDistance
	#define A3DO_SYNC SyncRotation
	#define A3DO_RX RotX
	#define A3DO_RY RotY
	#define A3DO_RZ RotZ
#endif

#define A3DO_ROTATION A3DO_RX, A3DO_RY, A3DO_RZ

static stock A3DO_Attach(key, bool:hasParent, parentKey, Float:x = 0.0, Float:y = 0.0, Float:z = 0.0,
	Float:rX = 0.0, Float:rY = 0.0, Float:rZ = 0.0, bool:turns = true)
{
	if (hasParent) A3D_AttachTrackedWalkObject(key, parentKey, x, y, z, rX, rY, rZ, turns);
	else A3D_DetachTrackedWalkObject(key);
}

// The server's objects. They outlast the script that made them, but not the gamemode.

stock A3DO_CreateObject(modelid, Float:x, Float:y, Float:z, Float:rX, Float:rY, Float:rZ,
	Float:A3DO_DRAW_DISTANCE = 0.0)
{
	new objectid = CreateObject(modelid, x, y, z, rX, rY, rZ, A3DO_DRAW_DISTANCE);
	if (objectid == INVALID_OBJECT_ID) return objectid;
	A3D_TrackWalkObject(A3D_SERVER_OBJECT(objectid), modelid, x, y, z, rX, rY, rZ, A3D_ALL_WORLDS, true);
	return objectid;
}
#if defined _ALS_CreateObject
	#undef CreateObject
#else
	#define _ALS_CreateObject
#endif
#define CreateObject A3DO_CreateObject

stock A3DO_Result:A3DO_DestroyObject(objectid)
{
	A3D_UntrackWalkObject(A3D_SERVER_OBJECT(objectid));
	return A3DO_Result:DestroyObject(objectid);
}
#if defined _ALS_DestroyObject
	#undef DestroyObject
#else
	#define _ALS_DestroyObject
#endif
#define DestroyObject A3DO_DestroyObject

stock A3DO_Result:A3DO_SetObjectPos(objectid, Float:x, Float:y, Float:z)
{
	A3D_SetTrackedWalkPos(A3D_SERVER_OBJECT(objectid), x, y, z);
	return A3DO_Result:SetObjectPos(objectid, x, y, z);
}
#if defined _ALS_SetObjectPos
	#undef SetObjectPos
#else
	#define _ALS_SetObjectPos
#endif
#define SetObjectPos A3DO_SetObjectPos

stock A3DO_Result:A3DO_SetObjectRot(objectid, Float:rX, Float:rY, Float:rZ)
{
	A3D_SetTrackedWalkRot(A3D_SERVER_OBJECT(objectid), rX, rY, rZ);
	return A3DO_Result:SetObjectRot(objectid, rX, rY, rZ);
}
#if defined _ALS_SetObjectRot
	#undef SetObjectRot
#else
	#define _ALS_SetObjectRot
#endif
#define SetObjectRot A3DO_SetObjectRot

stock A3DO_Result:A3DO_MoveObject(objectid, Float:x, Float:y, Float:z, Float:speed,
	Float:A3DO_RX = -1000.0, Float:A3DO_RY = -1000.0, Float:A3DO_RZ = -1000.0)
{
	if (speed > 0.0) A3D_MoveTrackedWalkObject(A3D_SERVER_OBJECT(objectid), x, y, z, speed, A3DO_ROTATION);
	return A3DO_Result:MoveObject(objectid, x, y, z, speed, A3DO_ROTATION);
}
#if defined _ALS_MoveObject
	#undef MoveObject
#else
	#define _ALS_MoveObject
#endif
#define MoveObject A3DO_MoveObject

stock A3DO_Result:A3DO_StopObject(objectid)
{
	A3D_StopTrackedWalkObject(A3D_SERVER_OBJECT(objectid));
	return A3DO_Result:StopObject(objectid);
}
#if defined _ALS_StopObject
	#undef StopObject
#else
	#define _ALS_StopObject
#endif
#define StopObject A3DO_StopObject

#if defined SetObjectMoveSpeed && defined GetObjectMovingTargetRot
	stock A3DO_Result:A3DO_SetObjectMoveSpeed(objectid, Float:speed)
	{
		if (speed > 0.0 && IsObjectMoving(objectid))
		{
			new Float:x, Float:y, Float:z, Float:rX, Float:rY, Float:rZ;
			GetObjectMovingTargetPos(objectid, x, y, z);
			GetObjectMovingTargetRot(objectid, rX, rY, rZ);
			A3D_MoveTrackedWalkObject(A3D_SERVER_OBJECT(objectid), x, y, z, speed, rX, rY, rZ);
		}
		return A3DO_Result:SetObjectMoveSpeed(objectid, speed);
	}
	#if defined _ALS_SetObjectMoveSpeed
		#undef SetObjectMoveSpeed
	#else
		#define _ALS_SetObjectMoveSpeed
	#endif
	#define SetObjectMoveSpeed A3DO_SetObjectMoveSpeed
#endif

stock A3DO_Result:A3DO_AttachObjectToObject(objectid, parentid, Float:x, Float:y, Float:z,
	Float:rX, Float:rY, Float:rZ, {bool, _}:A3DO_SYNC = true)
{
	A3DO_Attach(A3D_SERVER_OBJECT(objectid), parentid != INVALID_OBJECT_ID, A3D_SERVER_OBJECT(parentid), x, y, z,
		rX, rY, rZ, bool:A3DO_SYNC);
	return A3DO_Result:AttachObjectToObject(objectid, parentid, x, y, z, rX, rY, rZ, bool:A3DO_SYNC);
}
#if defined _ALS_AttachObjectToObject
	#undef AttachObjectToObject
#else
	#define _ALS_AttachObjectToObject
#endif
#define AttachObjectToObject A3DO_AttachObjectToObject

stock A3DO_Result:A3DO_AttachObjectToVehicle(objectid, vehicleid, Float:x, Float:y, Float:z,
	Float:rX, Float:rY, Float:rZ)
{
	A3DO_Attach(A3D_SERVER_OBJECT(objectid), vehicleid != INVALID_VEHICLE_ID, A3D_CARRIER);
	return A3DO_Result:AttachObjectToVehicle(objectid, vehicleid, x, y, z, rX, rY, rZ);
}
#if defined _ALS_AttachObjectToVehicle
	#undef AttachObjectToVehicle
#else
	#define _ALS_AttachObjectToVehicle
#endif
#define AttachObjectToVehicle A3DO_AttachObjectToVehicle

stock A3DO_Result:A3DO_AttachObjectToPlayer(objectid, playerid, Float:x, Float:y, Float:z, Float:rX, Float:rY, Float:rZ)
{
	A3DO_Attach(A3D_SERVER_OBJECT(objectid), playerid != INVALID_PLAYER_ID, A3D_CARRIER);
	return A3DO_Result:AttachObjectToPlayer(objectid, playerid, x, y, z, rX, rY, rZ);
}
#if defined _ALS_AttachObjectToPlayer
	#undef AttachObjectToPlayer
#else
	#define _ALS_AttachObjectToPlayer
#endif
#define AttachObjectToPlayer A3DO_AttachObjectToPlayer

public OnGameModeExit()
{
	A3D_UntrackWalkObjects(A3D_SERVER_OBJECT(0), A3D_CARRIER);
	#if defined A3DO_OnGameModeExit
		return A3DO_OnGameModeExit();
	#else
		return 1;
	#endif
}
#if defined _ALS_OnGameModeExit
	#undef OnGameModeExit
#else
	#define _ALS_OnGameModeExit
#endif
#define OnGameModeExit A3DO_OnGameModeExit
#if defined A3DO_OnGameModeExit
	forward A3DO_OnGameModeExit();
#endif

// Buildings and custom models

stock A3DO_Result:A3DO_RemoveBuildingForPlayer(playerid, modelid, Float:x, Float:y, Float:z, Float:radius)
{
	if (A3D_RemoveWalkBuilding(modelid, x, y, z, radius)) A3D_RebakeWalkMeshSoon();
	return A3DO_Result:RemoveBuildingForPlayer(playerid, modelid, x, y, z, radius);
}
#if defined _ALS_RemoveBuildingForPlayer
	#undef RemoveBuildingForPlayer
#else
	#define _ALS_RemoveBuildingForPlayer
#endif
#define RemoveBuildingForPlayer A3DO_RemoveBuildingForPlayer

#if defined AddSimpleModel
	static stock A3DO_Result:A3DO_AddModel(isAdded, modelid, const file[], worldid)
	{
		if (isAdded && A3D_AddWalkModel(modelid, file, worldid)) A3D_RebakeWalkMeshSoon();
		return A3DO_Result:isAdded;
	}

	stock A3DO_Result:A3DO_AddSimpleModel(worldid, baseid, newid, const dff[], const txd[])
	{
		return A3DO_AddModel(AddSimpleModel(worldid, baseid, newid, dff, txd), newid, dff, worldid);
	}
	#if defined _ALS_AddSimpleModel
		#undef AddSimpleModel
	#else
		#define _ALS_AddSimpleModel
	#endif
	#define AddSimpleModel A3DO_AddSimpleModel

	stock A3DO_Result:A3DO_AddSimpleModelTimed(worldid, baseid, newid, const dff[], const txd[], timeOn, timeOff)
	{
		new isAdded = AddSimpleModelTimed(worldid, baseid, newid, dff, txd, timeOn, timeOff);
		return A3DO_AddModel(isAdded, newid, dff, worldid);
	}
	#if defined _ALS_AddSimpleModelTimed
		#undef AddSimpleModelTimed
	#else
		#define _ALS_AddSimpleModelTimed
	#endif
	#define AddSimpleModelTimed A3DO_AddSimpleModelTimed
#endif

// The server's objects for one player. Each is in the virtual world that its player was in when it was made.

#if defined A3D_TRACK_PLAYER_OBJECTS
	// A wrong playerid must not give the key of some other object.
	static stock A3DO_PlayerKey(playerid, objectid)
	{
		return 0 <= playerid < MAX_PLAYERS ? A3D_PLAYER_OBJECT(playerid, objectid) : A3D_CARRIER;
	}

	stock A3DO_CreatePlayerObject(playerid, modelid, Float:x, Float:y, Float:z, Float:rX, Float:rY, Float:rZ,
		Float:A3DO_DRAW_DISTANCE = 0.0)
	{
		new objectid = CreatePlayerObject(playerid, modelid, x, y, z, rX, rY, rZ, A3DO_DRAW_DISTANCE);
		if (objectid == INVALID_OBJECT_ID || !IsPlayerConnected(playerid)) return objectid;
		new worldid = GetPlayerVirtualWorld(playerid);
		A3D_TrackWalkObject(A3D_PLAYER_OBJECT(playerid, objectid), modelid, x, y, z, rX, rY, rZ, worldid, true);
		return objectid;
	}
	#if defined _ALS_CreatePlayerObject
		#undef CreatePlayerObject
	#else
		#define _ALS_CreatePlayerObject
	#endif
	#define CreatePlayerObject A3DO_CreatePlayerObject

	stock A3DO_Result:A3DO_DestroyPlayerObject(playerid, objectid)
	{
		A3D_UntrackWalkObject(A3DO_PlayerKey(playerid, objectid));
		return A3DO_Result:DestroyPlayerObject(playerid, objectid);
	}
	#if defined _ALS_DestroyPlayerObject
		#undef DestroyPlayerObject
	#else
		#define _ALS_DestroyPlayerObject
	#endif
	#define DestroyPlayerObject A3DO_DestroyPlayerObject

	stock A3DO_Result:A3DO_SetPlayerObjectPos(playerid, objectid, Float:x, Float:y, Float:z)
	{
		A3D_SetTrackedWalkPos(A3DO_PlayerKey(playerid, objectid), x, y, z);
		return A3DO_Result:SetPlayerObjectPos(playerid, objectid, x, y, z);
	}
	#if defined _ALS_SetPlayerObjectPos
		#undef SetPlayerObjectPos
	#else
		#define _ALS_SetPlayerObjectPos
	#endif
	#define SetPlayerObjectPos A3DO_SetPlayerObjectPos

	stock A3DO_Result:A3DO_SetPlayerObjectRot(playerid, objectid, Float:rX, Float:rY, Float:rZ)
	{
		A3D_SetTrackedWalkRot(A3DO_PlayerKey(playerid, objectid), rX, rY, rZ);
		return A3DO_Result:SetPlayerObjectRot(playerid, objectid, rX, rY, rZ);
	}
	#if defined _ALS_SetPlayerObjectRot
		#undef SetPlayerObjectRot
	#else
		#define _ALS_SetPlayerObjectRot
	#endif
	#define SetPlayerObjectRot A3DO_SetPlayerObjectRot

	stock A3DO_Result:A3DO_MovePlayerObject(playerid, objectid, Float:x, Float:y, Float:z, Float:speed,
		Float:A3DO_RX = -1000.0, Float:A3DO_RY = -1000.0, Float:A3DO_RZ = -1000.0)
	{
		if (speed > 0.0) A3D_MoveTrackedWalkObject(A3DO_PlayerKey(playerid, objectid), x, y, z, speed, A3DO_ROTATION);
		return A3DO_Result:MovePlayerObject(playerid, objectid, x, y, z, speed, A3DO_ROTATION);
	}
	#if defined _ALS_MovePlayerObject
		#undef MovePlayerObject
	#else
		#define _ALS_MovePlayerObject
	#endif
	#define MovePlayerObject A3DO_MovePlayerObject

	stock A3DO_Result:A3DO_StopPlayerObject(playerid, objectid)
	{
		A3D_StopTrackedWalkObject(A3DO_PlayerKey(playerid, objectid));
		return A3DO_Result:StopPlayerObject(playerid, objectid);
	}
	#if defined _ALS_StopPlayerObject
		#undef StopPlayerObject
	#else
		#define _ALS_StopPlayerObject
	#endif
	#define StopPlayerObject A3DO_StopPlayerObject

	stock A3DO_Result:A3DO_AttachPlayerToVehicle(playerid, objectid, vehicleid, Float:x, Float:y, Float:z,
		Float:rX, Float:rY, Float:rZ)
	{
		A3DO_Attach(A3DO_PlayerKey(playerid, objectid), vehicleid != INVALID_VEHICLE_ID, A3D_CARRIER);
		return A3DO_Result:AttachPlayerObjectToVehicle(playerid, objectid, vehicleid, x, y, z, rX, rY, rZ);
	}
	#if defined _ALS_AttachPlayerObjectToVehicl
		#undef AttachPlayerObjectToVehicle
	#else
		#define _ALS_AttachPlayerObjectToVehicl
	#endif
	#define AttachPlayerObjectToVehicle A3DO_AttachPlayerToVehicle

	stock A3DO_Result:A3DO_AttachPlayerToPlayer(playerid, objectid, parentid, Float:x, Float:y, Float:z,
		Float:rX, Float:rY, Float:rZ)
	{
		A3DO_Attach(A3DO_PlayerKey(playerid, objectid), parentid != INVALID_PLAYER_ID, A3D_CARRIER);
		return A3DO_Result:AttachPlayerObjectToPlayer(playerid, objectid, parentid, x, y, z, rX, rY, rZ);
	}
	#if defined _ALS_AttachPlayerObjectToPlayer
		#undef AttachPlayerObjectToPlayer
	#else
		#define _ALS_AttachPlayerObjectToPlayer
	#endif
	#define AttachPlayerObjectToPlayer A3DO_AttachPlayerToPlayer

	public OnPlayerDisconnect(playerid, reason)
	{
		A3D_UntrackWalkObjects(A3D_PLAYER_OBJECT(playerid, 0), A3D_PLAYER_OBJECT(playerid + 1, 0) - 1);
		#if defined A3DO_OnPlayerDisconnect
			return A3DO_OnPlayerDisconnect(playerid, reason);
		#else
			return 1;
		#endif
	}
	#if defined _ALS_OnPlayerDisconnect
		#undef OnPlayerDisconnect
	#else
		#define _ALS_OnPlayerDisconnect
	#endif
	#define OnPlayerDisconnect A3DO_OnPlayerDisconnect
	#if defined A3DO_OnPlayerDisconnect
		forward A3DO_OnPlayerDisconnect(playerid, reason);
	#endif
#endif

// The streamer's objects. They go with the script that made them.

#if defined STREAMER_TYPE_OBJECT
	#define A3DO_MAX_WORLDS (2000)
	// The streamer has 1,000 players for every object. One that more than half of them see counts as everybody's.
	#define A3DO_MOST_PLAYERS (500)

	static stock bool:a3do_outlivesScript;

	static stock A3DO_GetInt(STREAMER_TAG_OBJECT:objectid, data)
	{
		return Streamer_GetIntData(STREAMER_TYPE_OBJECT, objectid, data);
	}

	static stock Float:A3DO_GetFloat(STREAMER_TAG_OBJECT:objectid, data)
	{
		new Float:value;
		Streamer_GetFloatData(STREAMER_TYPE_OBJECT, objectid, data, value);
		return value;
	}

	// Three floats whose names end in X, Y and Z. There must be no space before %1.
	#define A3DO_GetFloats(%0,%1) A3DO_GetFloat(%0, %1X), A3DO_GetFloat(%0, %1Y), A3DO_GetFloat(%0, %1Z)

	static stock A3DO_CopyWorlds(STREAMER_TAG_OBJECT:objectid)
	{
		static worlds[A3DO_MAX_WORLDS + 1];
		new count = Streamer_GetArrayDataLength(STREAMER_TYPE_OBJECT, objectid, E_STREAMER_WORLD_ID);
		// With one too many, the plugin says what the limit is.
		count = min(count, sizeof worlds);
		if (count > 0) Streamer_GetArrayData(STREAMER_TYPE_OBJECT, objectid, E_STREAMER_WORLD_ID, worlds, count);
		else worlds[0] = A3D_ALL_WORLDS, count = 1;
		A3D_SetTrackedWalkWorlds(A3D_DYNAMIC_OBJECT(objectid), worlds, count);
	}

	static stock A3DO_CopyAttachment(STREAMER_TAG_OBJECT:objectid)
	{
		new key = A3D_DYNAMIC_OBJECT(objectid), parentid = A3DO_GetInt(objectid, E_STREAMER_ATTACHED_OBJECT);
		if (parentid != INVALID_STREAMER_ID)
		{
			new bool:turns = A3DO_GetInt(objectid, E_STREAMER_SYNC_ROTATION) != 0;
			A3D_AttachTrackedWalkObject(key, A3D_DYNAMIC_OBJECT(parentid),
				A3DO_GetFloats(objectid,E_STREAMER_ATTACH_OFFSET_),
				A3DO_GetFloats(objectid,E_STREAMER_ATTACH_R_), turns);
			return;
		}
		new bool:isCarried = A3DO_GetInt(objectid, E_STREAMER_ATTACHED_VEHICLE) != INVALID_VEHICLE_ID
			|| A3DO_GetInt(objectid, E_STREAMER_ATTACHED_PLAYER) != INVALID_PLAYER_ID;
		A3DO_Attach(key, isCarried, A3D_CARRIER);
	}

	// Tells the plugin all that the streamer knows of an object, after a change that is rare enough to afford that.
	// Returns result, which is that of the call that made the change.
	static stock A3DO_Copy(STREAMER_TAG_OBJECT:objectid, result)
	{
		if (!IsValidDynamicObject(objectid)) return result;
		new key = A3D_DYNAMIC_OBJECT(objectid), modelid = A3DO_GetInt(objectid, E_STREAMER_MODEL_ID);
		#if !defined A3D_TRACK_PLAYER_OBJECTS
			if (Streamer_GetArrayDataLength(STREAMER_TYPE_OBJECT, objectid, E_STREAMER_PLAYER_ID) <= A3DO_MOST_PLAYERS)
			{
				A3D_UntrackWalkObject(key);
				return result;
			}
		#endif
		new Float:x, Float:y, Float:z, Float:rX, Float:rY, Float:rZ;
		GetDynamicObjectPos(objectid, x, y, z);
		GetDynamicObjectRot(objectid, rX, rY, rZ);
		if (A3D_SetTrackedWalkModel(key, modelid))
		{
			A3D_SetTrackedWalkPos(key, x, y, z);
			A3D_SetTrackedWalkRot(key, rX, rY, rZ);
		}
		else A3D_TrackWalkObject(key, modelid, x, y, z, rX, rY, rZ, A3D_ALL_WORLDS, a3do_outlivesScript);
		A3DO_CopyWorlds(objectid);
		A3DO_CopyAttachment(objectid);
		if (IsDynamicObjectMoving(objectid))
		{
			A3D_MoveTrackedWalkObject(key, A3DO_GetFloats(objectid,E_STREAMER_MOVE_),
				A3DO_GetFloat(objectid, E_STREAMER_MOVE_SPEED), A3DO_GetFloats(objectid,E_STREAMER_MOVE_R_));
		}
		return result;
	}

	// Calls A3DO_Copy if the data that has been set bears on the mesh.
	static stock A3DO_OnData(type, id, data, result)
	{
		if (type != STREAMER_TYPE_OBJECT) return result;
		switch (data)
		{
			case E_STREAMER_ATTACHED_OBJECT .. E_STREAMER_ATTACH_R_Z, E_STREAMER_MODEL_ID .. E_STREAMER_MOVE_Z,
				E_STREAMER_PLAYER_ID, E_STREAMER_R_X .. E_STREAMER_R_Z, E_STREAMER_SYNC_ROTATION,
				E_STREAMER_WORLD_ID .. E_STREAMER_Z: A3DO_Copy(STREAMER_TAG_OBJECT:id, result);
		}
		return result;
	}

	stock STREAMER_TAG_OBJECT:A3DO_CreateDynamicObject(modelid, Float:x, Float:y, Float:z, Float:rx, Float:ry, Float:rz,
		worldid = -1, interiorid = -1, playerid = -1, Float:streamdistance = STREAMER_OBJECT_SD,
		Float:drawdistance = STREAMER_OBJECT_DD, STREAMER_TAG_AREA:areaid = STREAMER_TAG_AREA:-1, priority = 0)
	{
		new STREAMER_TAG_OBJECT:objectid = CreateDynamicObject(modelid, x, y, z, rx, ry, rz, worldid, interiorid,
			playerid, streamdistance, drawdistance, areaid, priority);
		#if !defined A3D_TRACK_PLAYER_OBJECTS
			if (playerid >= 0) return objectid;
		#endif
		if (_:objectid == INVALID_STREAMER_ID) return objectid;
		A3D_TrackWalkObject(A3D_DYNAMIC_OBJECT(objectid), modelid, x, y, z, rx, ry, rz, worldid, a3do_outlivesScript);
		return objectid;
	}
	#if defined _ALS_CreateDynamicObject
		#undef CreateDynamicObject
	#else
		#define _ALS_CreateDynamicObject
	#endif
	#define CreateDynamicObject A3DO_CreateDynamicObject

	stock STREAMER_TAG_OBJECT:A3DO_CreateDynamicObjectEx(modelid, Float:x, Float:y, Float:z,
		Float:rx, Float:ry, Float:rz,
		Float:streamdistance = STREAMER_OBJECT_SD, Float:drawdistance = STREAMER_OBJECT_DD,
		const worlds[] = { -1 }, const interiors[] = { -1 }, const players[] = { -1 },
		const STREAMER_TAG_AREA:areas[] = { STREAMER_TAG_AREA:-1 }, priority = 0, maxworlds = sizeof worlds,
		maxinteriors = sizeof interiors, maxplayers = sizeof players, maxareas = sizeof areas)
	{
		new STREAMER_TAG_OBJECT:objectid = CreateDynamicObjectEx(modelid, x, y, z, rx, ry, rz, streamdistance,
			drawdistance, worlds, interiors, players, areas, priority, maxworlds, maxinteriors, maxplayers, maxareas);
		if (_:objectid == INVALID_STREAMER_ID) return objectid;
		new key = A3D_DYNAMIC_OBJECT(objectid);
		#if !defined A3D_TRACK_PLAYER_OBJECTS
			if (Streamer_GetArrayDataLength(STREAMER_TYPE_OBJECT, objectid, E_STREAMER_PLAYER_ID) <= A3DO_MOST_PLAYERS)
			{
				return objectid;
			}
		#endif
		A3D_TrackWalkObject(key, modelid, x, y, z, rx, ry, rz, worlds[0], a3do_outlivesScript);
		if (maxworlds != 1) A3DO_CopyWorlds(objectid);
		return objectid;
	}
	#if defined _ALS_CreateDynamicObjectEx
		#undef CreateDynamicObjectEx
	#else
		#define _ALS_CreateDynamicObjectEx
	#endif
	#define CreateDynamicObjectEx A3DO_CreateDynamicObjectEx

	stock A3DO_DestroyDynamicObject(STREAMER_TAG_OBJECT:objectid)
	{
		A3D_UntrackWalkObject(A3D_DYNAMIC_OBJECT(objectid));
		return DestroyDynamicObject(objectid);
	}
	#if defined _ALS_DestroyDynamicObject
		#undef DestroyDynamicObject
	#else
		#define _ALS_DestroyDynamicObject
	#endif
	#define DestroyDynamicObject A3DO_DestroyDynamicObject

	stock A3DO_DestroyAllDynamicObjects()
	{
		A3D_UntrackWalkObjects(A3D_DYNAMIC_OBJECT(0), cellmax);
		return DestroyAllDynamicObjects();
	}
	#if defined _ALS_DestroyAllDynamicObjects
		#undef DestroyAllDynamicObjects
	#else
		#define _ALS_DestroyAllDynamicObjects
	#endif
	#define DestroyAllDynamicObjects A3DO_DestroyAllDynamicObjects

	stock A3DO_Streamer_DestroyAllItems(type, serverwide = 1)
	{
		if (type == STREAMER_TYPE_OBJECT) A3D_UntrackWalkObjects(A3D_DYNAMIC_OBJECT(0), cellmax, serverwide != 0);
		return Streamer_DestroyAllItems(type, serverwide);
	}
	#if defined _ALS_Streamer_DestroyAllItems
		#undef Streamer_DestroyAllItems
	#else
		#define _ALS_Streamer_DestroyAllItems
	#endif
	#define Streamer_DestroyAllItems A3DO_Streamer_DestroyAllItems

	stock A3DO_SetDynamicObjectPos(STREAMER_TAG_OBJECT:objectid, Float:x, Float:y, Float:z)
	{
		A3D_SetTrackedWalkPos(A3D_DYNAMIC_OBJECT(objectid), x, y, z);
		return SetDynamicObjectPos(objectid, x, y, z);
	}
	#if defined _ALS_SetDynamicObjectPos
		#undef SetDynamicObjectPos
	#else
		#define _ALS_SetDynamicObjectPos
	#endif
	#define SetDynamicObjectPos A3DO_SetDynamicObjectPos

	stock A3DO_SetDynamicObjectRot(STREAMER_TAG_OBJECT:objectid, Float:rx, Float:ry, Float:rz)
	{
		A3D_SetTrackedWalkRot(A3D_DYNAMIC_OBJECT(objectid), rx, ry, rz);
		return SetDynamicObjectRot(objectid, rx, ry, rz);
	}
	#if defined _ALS_SetDynamicObjectRot
		#undef SetDynamicObjectRot
	#else
		#define _ALS_SetDynamicObjectRot
	#endif
	#define SetDynamicObjectRot A3DO_SetDynamicObjectRot

	stock A3DO_MoveDynamicObject(STREAMER_TAG_OBJECT:objectid, Float:x, Float:y, Float:z, Float:speed,
		Float:rx = -1000.0, Float:ry = -1000.0, Float:rz = -1000.0)
	{
		new milliseconds = MoveDynamicObject(objectid, x, y, z, speed, rx, ry, rz);
		// The streamer refuses to move an attached object.
		if (speed > 0.0 && IsDynamicObjectMoving(objectid))
		{
			A3D_MoveTrackedWalkObject(A3D_DYNAMIC_OBJECT(objectid), x, y, z, speed, rx, ry, rz);
		}
		return milliseconds;
	}
	#if defined _ALS_MoveDynamicObject
		#undef MoveDynamicObject
	#else
		#define _ALS_MoveDynamicObject
	#endif
	#define MoveDynamicObject A3DO_MoveDynamicObject

	stock A3DO_StopDynamicObject(STREAMER_TAG_OBJECT:objectid)
	{
		A3D_StopTrackedWalkObject(A3D_DYNAMIC_OBJECT(objectid));
		return StopDynamicObject(objectid);
	}
	#if defined _ALS_StopDynamicObject
		#undef StopDynamicObject
	#else
		#define _ALS_StopDynamicObject
	#endif
	#define StopDynamicObject A3DO_StopDynamicObject

	stock A3DO_AttachDynamicToObject(STREAMER_TAG_OBJECT:objectid, attachtoid, Float:x, Float:y, Float:z,
		Float:rx, Float:ry, Float:rz, syncrotation = 1)
	{
		new result = AttachDynamicObjectToObject(objectid, attachtoid, x, y, z, rx, ry, rz, syncrotation);
		return A3DO_Copy(objectid, result);
	}
	#if defined _ALS_AttachDynamicObjectToObjec
		#undef AttachDynamicObjectToObject
	#else
		#define _ALS_AttachDynamicObjectToObjec
	#endif
	#define AttachDynamicObjectToObject A3DO_AttachDynamicToObject

	stock A3DO_AttachDynamicToVehicle(STREAMER_TAG_OBJECT:objectid, vehicleid, Float:x, Float:y, Float:z,
		Float:rx, Float:ry, Float:rz)
	{
		return A3DO_Copy(objectid, AttachDynamicObjectToVehicle(objectid, vehicleid, x, y, z, rx, ry, rz));
	}
	#if defined _ALS_AttachDynamicObjectToVehic
		#undef AttachDynamicObjectToVehicle
	#else
		#define _ALS_AttachDynamicObjectToVehic
	#endif
	#define AttachDynamicObjectToVehicle A3DO_AttachDynamicToVehicle

	stock A3DO_AttachDynamicToPlayer(STREAMER_TAG_OBJECT:objectid, playerid, Float:x, Float:y, Float:z,
		Float:rx, Float:ry, Float:rz)
	{
		return A3DO_Copy(objectid, AttachDynamicObjectToPlayer(objectid, playerid, x, y, z, rx, ry, rz));
	}
	#if defined _ALS_AttachDynamicObjectToPlaye
		#undef AttachDynamicObjectToPlayer
	#else
		#define _ALS_AttachDynamicObjectToPlaye
	#endif
	#define AttachDynamicObjectToPlayer A3DO_AttachDynamicToPlayer

	stock A3DO_Streamer_SetIntData(type, STREAMER_ALL_TAGS:id, data, value)
	{
		return A3DO_OnData(type, _:id, data, Streamer_SetIntData(type, id, data, value));
	}
	#if defined _ALS_Streamer_SetIntData
		#undef Streamer_SetIntData
	#else
		#define _ALS_Streamer_SetIntData
	#endif
	#define Streamer_SetIntData A3DO_Streamer_SetIntData

	stock A3DO_Streamer_SetFloatData(type, STREAMER_ALL_TAGS:id, data, Float:value)
	{
		return A3DO_OnData(type, _:id, data, Streamer_SetFloatData(type, id, data, value));
	}
	#if defined _ALS_Streamer_SetFloatData
		#undef Streamer_SetFloatData
	#else
		#define _ALS_Streamer_SetFloatData
	#endif
	#define Streamer_SetFloatData A3DO_Streamer_SetFloatData

	stock A3DO_Streamer_SetArrayData(type, STREAMER_ALL_TAGS:id, data, const src[], maxsrc = sizeof src)
	{
		return A3DO_OnData(type, _:id, data, Streamer_SetArrayData(type, id, data, src, maxsrc));
	}
	#if defined _ALS_Streamer_SetArrayData
		#undef Streamer_SetArrayData
	#else
		#define _ALS_Streamer_SetArrayData
	#endif
	#define Streamer_SetArrayData A3DO_Streamer_SetArrayData

	stock A3DO_Streamer_AppendArrayData(type, STREAMER_ALL_TAGS:id, data, value)
	{
		return A3DO_OnData(type, _:id, data, Streamer_AppendArrayData(type, id, data, value));
	}
	#if defined _ALS_Streamer_AppendArrayData
		#undef Streamer_AppendArrayData
	#else
		#define _ALS_Streamer_AppendArrayData
	#endif
	#define Streamer_AppendArrayData A3DO_Streamer_AppendArrayData

	stock A3DO_Streamer_RemoveArrayData(type, STREAMER_ALL_TAGS:id, data, value)
	{
		return A3DO_OnData(type, _:id, data, Streamer_RemoveArrayData(type, id, data, value));
	}
	#if defined _ALS_Streamer_RemoveArrayData
		#undef Streamer_RemoveArrayData
	#else
		#define _ALS_Streamer_RemoveArrayData
	#endif
	#define Streamer_RemoveArrayData A3DO_Streamer_RemoveArrayData

	stock A3DO_Streamer_SetItemPos(type, STREAMER_ALL_TAGS:id, Float:x, Float:y, Float:z)
	{
		return A3DO_OnData(type, _:id, E_STREAMER_X, Streamer_SetItemPos(type, id, x, y, z));
	}
	#if defined _ALS_Streamer_SetItemPos
		#undef Streamer_SetItemPos
	#else
		#define _ALS_Streamer_SetItemPos
	#endif
	#define Streamer_SetItemPos A3DO_Streamer_SetItemPos

	#if defined Streamer_AmxUnloadDestroyItems
		// It holds for the objects that are made afterwards.
		stock A3DO_AmxUnloadDestroyItems(toggle)
		{
			a3do_outlivesScript = !toggle;
			return Streamer_AmxUnloadDestroyItems(toggle);
		}
		#if defined _ALS_Streamer_AmxUnloadDestroyI
			#undef Streamer_AmxUnloadDestroyItems
		#else
			#define _ALS_Streamer_AmxUnloadDestroyI
		#endif
		#define Streamer_AmxUnloadDestroyItems A3DO_AmxUnloadDestroyItems
	#endif
#endif

#if defined __PawnBuild
	#pragma warning pop
#endif
