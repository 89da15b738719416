// As much of the streamer's interface as a3dnav_objects.inc uses, for a server that has no streamer. It keeps what it
// is told, and moves nothing: an object arrives at once.

#define STREAMER_TYPE_OBJECT (0)
#define INVALID_STREAMER_ID (0)
#define STREAMER_TAG_OBJECT DynamicObject
#define STREAMER_TAG_AREA DynamicArea
#define STREAMER_ALL_TAGS {DynamicObject,_}
#define STREAMER_OBJECT_SD 300.0
#define STREAMER_OBJECT_DD 0.0

// In the streamer's order, since a3dnav_objects.inc names ranges of them.
enum
{
	E_STREAMER_ATTACHED_OBJECT, E_STREAMER_ATTACHED_PLAYER, E_STREAMER_ATTACHED_VEHICLE,
	E_STREAMER_ATTACH_OFFSET_X, E_STREAMER_ATTACH_OFFSET_Y, E_STREAMER_ATTACH_OFFSET_Z,
	E_STREAMER_ATTACH_R_X, E_STREAMER_ATTACH_R_Y, E_STREAMER_ATTACH_R_Z, E_STREAMER_MODEL_ID,
	E_STREAMER_MOVE_R_X, E_STREAMER_MOVE_R_Y, E_STREAMER_MOVE_R_Z, E_STREAMER_MOVE_SPEED,
	E_STREAMER_MOVE_X, E_STREAMER_MOVE_Y, E_STREAMER_MOVE_Z, E_STREAMER_PLAYER_ID,
	E_STREAMER_R_X, E_STREAMER_R_Y, E_STREAMER_R_Z, E_STREAMER_SYNC_ROTATION, E_STREAMER_WORLD_ID,
	E_STREAMER_X, E_STREAMER_Y, E_STREAMER_Z, STAND_IN_FIELDS
}

// The functions use few of their parameters.
#define UNUSED(%0) Unused(0, %0)
static stock Unused({DynamicObject, DynamicArea, Float, _}:...) return 1;

static fields[32][STAND_IN_FIELDS], worldLists[sizeof fields][8], worldCounts[sizeof fields], lastId;
static bool:exists[sizeof fields], bool:isMoving[sizeof fields];

static stock SetThree(DynamicObject:id, first, Float:x, Float:y, Float:z)
{
	fields[_:id][first] = _:x, fields[_:id][first + 1] = _:y, fields[_:id][first + 2] = _:z;
	return 1;
}

static stock GetThree(DynamicObject:id, first, &Float:x, &Float:y, &Float:z)
{
	x = Float:fields[_:id][first], y = Float:fields[_:id][first + 1], z = Float:fields[_:id][first + 2];
}

static stock AttachTo(DynamicObject:id, parentid, playerid, vehicleid)
{
	fields[_:id][E_STREAMER_ATTACHED_OBJECT] = parentid;
	fields[_:id][E_STREAMER_ATTACHED_PLAYER] = playerid;
	fields[_:id][E_STREAMER_ATTACHED_VEHICLE] = vehicleid;
	return 1;
}

stock Streamer_AppendArrayData(type, STREAMER_ALL_TAGS:id, data, value)
{
	if (value >= 0) worldLists[_:id][worldCounts[_:id]++] = value;
	return UNUSED(type, data);
}

stock Streamer_SetArrayData(type, STREAMER_ALL_TAGS:id, data, const src[], count)
{
	worldCounts[_:id] = 0;
	for (new i = 0; i < count; i++) Streamer_AppendArrayData(type, id, data, src[i]);
	return 1;
}

stock Streamer_RemoveArrayData(type, STREAMER_ALL_TAGS:id, data, value)
{
	for (new i = 0; i < worldCounts[_:id]; i++)
	{
		if (worldLists[_:id][i] == value) worldLists[_:id][i] = worldLists[_:id][--worldCounts[_:id]];
	}
	return UNUSED(type, data);
}

stock Streamer_GetArrayData(type, STREAMER_ALL_TAGS:id, data, dest[], count)
{
	for (new i = 0; i < count; i++) dest[i] = worldLists[_:id][i];
	return UNUSED(type, data);
}

stock Streamer_GetArrayDataLength(type, STREAMER_ALL_TAGS:id, data)
{
	UNUSED(type);
	if (data == E_STREAMER_PLAYER_ID) return fields[_:id][data] < 0 ? 1000 : 1;
	new count = worldCounts[_:id];
	return count > 0 ? count : -1;
}

stock Streamer_SetIntData(type, STREAMER_ALL_TAGS:id, data, value)
{
	fields[_:id][data] = value;
	if (data == E_STREAMER_WORLD_ID) worldCounts[_:id] = 0, Streamer_AppendArrayData(type, id, data, value);
	return 1;
}

stock Streamer_GetIntData(type, STREAMER_ALL_TAGS:id, data) return UNUSED(type), fields[_:id][data];

stock Streamer_SetFloatData(type, STREAMER_ALL_TAGS:id, data, Float:value)
{
	return Streamer_SetIntData(type, id, data, _:value);
}

stock Streamer_GetFloatData(type, STREAMER_ALL_TAGS:id, data, &Float:value)
{
	value = Float:Streamer_GetIntData(type, id, data);
}

stock DynamicObject:CreateDynamicObject(modelid, Float:x, Float:y, Float:z, Float:rx, Float:ry, Float:rz, worldid,
	interiorid, playerid, Float:streamdistance, Float:drawdistance, DynamicArea:areaid, priority)
{
	UNUSED(interiorid, streamdistance, drawdistance, areaid, priority);
	new DynamicObject:id = DynamicObject:++lastId;
	exists[lastId] = true, fields[lastId][E_STREAMER_MODEL_ID] = modelid, fields[lastId][E_STREAMER_PLAYER_ID] = playerid;
	SetThree(id, E_STREAMER_X, x, y, z), SetThree(id, E_STREAMER_R_X, rx, ry, rz);
	Streamer_SetIntData(STREAMER_TYPE_OBJECT, id, E_STREAMER_WORLD_ID, worldid);
	AttachTo(id, INVALID_STREAMER_ID, INVALID_PLAYER_ID, INVALID_VEHICLE_ID);
	return id;
}

stock DynamicObject:CreateDynamicObjectEx(modelid, Float:x, Float:y, Float:z, Float:rx, Float:ry, Float:rz,
	Float:streamdistance, Float:drawdistance, const worlds[], const interiors[], const players[],
	const DynamicArea:areas[], priority, maxworlds, maxinteriors, maxplayers, maxareas)
{
	UNUSED(maxinteriors, maxplayers, maxareas);
	new DynamicObject:id = CreateDynamicObject(modelid, x, y, z, rx, ry, rz, -1, interiors[0], players[0],
		streamdistance, drawdistance, areas[0], priority);
	Streamer_SetArrayData(STREAMER_TYPE_OBJECT, id, E_STREAMER_WORLD_ID, worlds, maxworlds);
	return id;
}

stock IsValidDynamicObject(DynamicObject:id) return exists[_:id];
stock DestroyDynamicObject(DynamicObject:id) return exists[_:id] = false, 1;

stock DestroyAllDynamicObjects()
{
	for (new id = 1; id <= lastId; id++) exists[id] = false;
	return 1;
}

stock Streamer_DestroyAllItems(type, serverwide) return UNUSED(type, serverwide), DestroyAllDynamicObjects();
stock GetDynamicObjectPos(DynamicObject:id, &Float:x, &Float:y, &Float:z) GetThree(id, E_STREAMER_X, x, y, z);
stock GetDynamicObjectRot(DynamicObject:id, &Float:x, &Float:y, &Float:z) GetThree(id, E_STREAMER_R_X, x, y, z);
stock SetDynamicObjectPos(DynamicObject:id, Float:x, Float:y, Float:z) return SetThree(id, E_STREAMER_X, x, y, z);
stock SetDynamicObjectRot(DynamicObject:id, Float:x, Float:y, Float:z) return SetThree(id, E_STREAMER_R_X, x, y, z);

stock Streamer_SetItemPos(type, STREAMER_ALL_TAGS:id, Float:x, Float:y, Float:z)
{
	return UNUSED(type), SetThree(DynamicObject:id, E_STREAMER_X, x, y, z);
}

stock MoveDynamicObject(DynamicObject:id, Float:x, Float:y, Float:z, Float:speed, Float:rx, Float:ry, Float:rz)
{
	isMoving[_:id] = true;
	return UNUSED(speed, rx, ry, rz), SetThree(id, E_STREAMER_X, x, y, z);
}

// True once after each move.
stock IsDynamicObjectMoving(DynamicObject:id) return isMoving[_:id] && !(isMoving[_:id] = false);
stock StopDynamicObject(DynamicObject:id) return UNUSED(id);

stock AttachDynamicObjectToObject(DynamicObject:id, parentid, Float:x, Float:y, Float:z, Float:rx, Float:ry, Float:rz,
	syncrotation)
{
	SetThree(id, E_STREAMER_ATTACH_OFFSET_X, x, y, z), SetThree(id, E_STREAMER_ATTACH_R_X, rx, ry, rz);
	fields[_:id][E_STREAMER_SYNC_ROTATION] = syncrotation;
	return AttachTo(id, parentid, INVALID_PLAYER_ID, INVALID_VEHICLE_ID);
}

stock AttachDynamicObjectToVehicle(DynamicObject:id, vehicleid, Float:x, Float:y, Float:z, Float:rx, Float:ry, Float:rz)
{
	return UNUSED(x, y, z, rx, ry, rz), AttachTo(id, INVALID_STREAMER_ID, INVALID_PLAYER_ID, vehicleid);
}

stock AttachDynamicObjectToPlayer(DynamicObject:id, playerid, Float:x, Float:y, Float:z, Float:rx, Float:ry, Float:rz)
{
	return UNUSED(x, y, z, rx, ry, rz), AttachTo(id, INVALID_STREAMER_ID, playerid, INVALID_VEHICLE_ID);
}
