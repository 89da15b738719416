// The walker's options. The panel, the address and every query take them from the table here.

/** @import { State, Summary } from "./types.js" */

/**
 * An option of a query line, with the value that it has when it is left out. One with `range` is a number, which has a
 * slider if it is in metres. Any other is `on` or `off`.
 * @typedef {object} WalkerOption
 * @property {string} key
 * @property {string} label
 * @property {string} help
 * @property {(mesh: Summary) => string} usual
 * @property {(mesh: Summary) => [number, number]} [range]
 * @property {boolean} [inMetres]
 */

/** @type {WalkerOption[]} */
export const WALKER_OPTIONS = [
  {
    key: "radius",
    label: "Radius",
    help: "Metres that the walker keeps from walls",
    usual: (mesh) => String(mesh.walker.radius),
    range: (mesh) => [0, mesh.walker.maxRadius],
    inMetres: true,
  },
  {
    key: "world",
    label: "World",
    help: "The walker's virtual world",
    usual: () => "0",
    range: () => [-(2 ** 31), 2 ** 31 - 1],
  },
  { key: "links", label: "Takes links", help: "Whether the walker takes links", usual: () => "on" },
];

/** @param {string} key */
export const isWalkerOption = (key) =>
  key === "avoid" || /^cost\.\w+$/.test(key) || WALKER_OPTIONS.some((option) => option.key === key);

/**
 * The words that follow a query's numbers.
 * @param {State} state
 */
export const walkerWords = ({ walker }) => Object.entries(walker).map((pair) => pair.join("="));

/** @param {State} state */
export const walkerRadius = ({ walker, mesh }) => Number(walker.radius ?? mesh.walker.radius);

/**
 * Whether the walker meets a thing of this virtual world.
 * @param {State} state
 * @param {number} world
 */
export const isInWalkersWorld = ({ walker }, world) => world === -1 || world === Number(walker.world ?? 0);
