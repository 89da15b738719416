// Keeps the state and the camera in the address, after its #. What cannot be read there gets its default.

import { editFromLine, editLine } from "./edits.js";
import { MOVES } from "./link-kinds.js";
import { findPoint, WORLD_EXTENT } from "./text.js";
import { clamp } from "./vector.js";
import { isWalkerOption } from "./walker.js";

/** @import { Pose } from "./scene/camera.js" */
/** @import { PointKey, State } from "./types.js" */

export const MAX_CROWD = 500;
export const COLOUR_SCHEMES = ["area", "height", "island"];
/** @type {PointKey[]} */
const POINTS = ["start", "goal", "reach", "point", "crowd", "crowdGoal"];
const DEFAULTS = { tool: "path", colour: "area", crowdSize: 40, crowdSpeed: 1.55 };

/** @returns {{state: Omit<State, "mesh">, pose: Pose | null}} */
export function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  /** @param {string} key */
  const number = (key) => {
    const value = parseFloat(given.get(key) ?? "");
    return Math.abs(value) <= WORLD_EXTENT ? value : null;
  };
  const [start, goal, reach, point, crowd, crowdGoal] = POINTS.map((key) => findPoint(given.get(key) ?? ""));
  const [target, yaw, pitch, distance] = [
    findPoint(given.get("at") ?? ""),
    number("yaw"),
    number("pitch"),
    number("distance"),
  ];
  const state = {
    tool: given.get("tool") ?? DEFAULTS.tool,
    colour: COLOUR_SCHEMES.find((scheme) => scheme === given.get("colour")) ?? DEFAULTS.colour,
    cut: number("cut"),
    hidden: [...given.getAll("hide"), ...MOVES.filter((kind) => !given.getAll("show").includes(kind))],
    fly: given.has("fly"),
    walker: Object.fromEntries([...given].filter(([key, value]) => isWalkerOption(key) && /^[\w.,+-]+$/.test(value))),
    edits: given.getAll("edit").flatMap((line) => editFromLine(line) ?? []),
    crowdSize: Math.round(clamp(number("crowdSize") ?? DEFAULTS.crowdSize, 1, MAX_CROWD)),
    crowdSpeed: number("crowdSpeed") ?? DEFAULTS.crowdSpeed,
    ...{ start, goal, reach, point, crowd, crowdGoal },
  };
  return { state, pose: target && { target, yaw: yaw ?? 0, pitch: pitch ?? 55, distance: distance ?? 60 } };
}

/**
 * @param {State} state
 * @param {Pose} pose
 */
export function writeAddress(state, { target, yaw, pitch, distance }) {
  const short = (/** @type {number} */ value) => String(Number(value.toFixed(2)));
  const pairs = [
    ["at", target.map(short).join()],
    ...Object.entries({ yaw, pitch, distance }).map(([key, value]) => [key, short(value)]),
    ...Object.entries(DEFAULTS).flatMap(([key, usual]) => {
      const value = state[/** @type {keyof DEFAULTS} */ (key)];
      return value === usual ? [] : [[key, String(value)]];
    }),
    ...(state.cut === null ? [] : [["cut", String(state.cut)]]),
    ...(state.fly ? [["fly", "on"]] : []),
    ...state.hidden.flatMap((name) => (MOVES.includes(name) ? [] : [["hide", name]])),
    ...MOVES.flatMap((kind) => (state.hidden.includes(kind) ? [] : [["show", kind]])),
    ...POINTS.flatMap((key) => (state[key] ? [[key, state[key].join()]] : [])),
    ...Object.entries(state.walker),
    ...state.edits.map((edit) => ["edit", editLine(edit)]),
  ];
  history.replaceState(null, "", `#${String(new URLSearchParams(pairs)).replaceAll("%2C", ",")}`);
}
