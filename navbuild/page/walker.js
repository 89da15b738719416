// The walker's options. The panel, the address and every query take them from the table here.

import { MOVES } from "./link-kinds.js";
import { capitalised } from "./text.js";

/** @import { State, Summary } from "./types.js" */

/**
 * An option of a query line. A mesh whose range for it is empty does not offer it.
 * @typedef {object} WalkerOption
 * @property {string} key
 * @property {"slider" | "number" | "integer" | "switch"} control
 * @property {string} label
 * @property {string} help
 * @property {(mesh: Summary) => string} usual Its value when it is left out.
 * @property {(mesh: Summary) => [number, number]} [range]
 */

/** @type {(key: string, help: string, most: "maxClimb" | "maxDrop" | "maxJump") => WalkerOption} */
const moveLimit = (key, help, most) => ({
  key,
  control: "slider",
  label: capitalised(key),
  help,
  usual: () => "0",
  range: (mesh) => [0, mesh.walker[most]],
});

/** @type {WalkerOption[]} */
export const WALKER_OPTIONS = [
  {
    key: "radius",
    control: "slider",
    label: "Radius",
    help: "Metres that the walker keeps from walls",
    usual: (mesh) => String(mesh.walker.radius),
    range: (mesh) => [0, mesh.walker.maxRadius],
  },
  moveLimit("climb", "The highest ledge or fence that the walker gets over, in metres", "maxClimb"),
  moveLimit("drop", "The deepest fall that the walker takes, in metres", "maxDrop"),
  moveLimit("jump", "The widest gap that the walker jumps, in metres", "maxJump"),
  { key: "links", control: "switch", label: "Takes links", help: "Those made by hand", usual: () => "on" },
  { key: "doors", control: "switch", label: "Takes doors", help: "Teleports into interiors", usual: () => "off" },
  {
    key: "world",
    control: "integer",
    label: "World",
    help: "Its virtual world",
    usual: () => "0",
    range: () => [-(2 ** 31), 2 ** 31 - 1],
  },
  ...MOVES.map(
    (kind) =>
      /** @type {WalkerOption} */ ({
        key: `cost.${kind}`,
        control: "number",
        label: "Cost",
        help: `Extra metres for a ${kind}`,
        usual: (mesh) => String(mesh.walker.moveCosts[kind]),
        range: ({ walker }) => [0, walker.maxClimb + walker.maxDrop + walker.maxJump > 0 ? 10000 : 0],
      }),
  ),
];

/** The options that the table lacks. All but the first come only with a profile of a saved state. */
const WITHOUT_A_ROW = ["avoid", "reach", "simplify", "budget", "max_points"];

/** @param {string} key */
export const isWalkerOption = (key) =>
  WITHOUT_A_ROW.includes(key) || /^cost\.\w+$/.test(key) || WALKER_OPTIONS.some((option) => option.key === key);

/**
 * The words that follow a query's numbers.
 * @param {State} state
 */
export const walkerWords = ({ walker }) => Object.entries(walker).map((pair) => pair.join("="));

/** @param {State} state */
export const walkerRadius = ({ walker, mesh }) => Number(walker.radius ?? mesh.walker.radius);

/** @param {Pick<State, "walker">} state */
export const walkerWorld = ({ walker }) => Number(walker.world ?? 0) | 0;

/**
 * Whether the walker meets a thing of this virtual world.
 * @param {State} state
 * @param {number} world
 */
export const isInWalkersWorld = (state, world) => world === -1 || world === walkerWorld(state);
