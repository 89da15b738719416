// The user's obstacles and links, as lines of `navbuild query` and of Pawn.

import { pawnFloat } from "./text.js";

/** @import { Edit, Point } from "./types.js" */

/**
 * A number of an edit. One with `usual` is an option of its line, which is left out when it has that value.
 * @typedef {{key: string, label: string, usual?: number, type?: "integer" | "switch"}} Field
 */

/** @type {(prefix: string, label: string) => Field[]} */
const pointFields = (prefix, label) => [..."XYZ"].map((axis) => ({ key: prefix + axis, label: `${label} ${axis}` }));
/** @type {Field} */
const WORLD = { key: "world", label: "World (-1: all)", usual: -1, type: "integer" };

/**
 * The fields are in the order of both the line and the native's parameters.
 * @type {Record<Edit["verb"], {native: string, fields: Field[]}>}
 */
export const FORMS = {
  box: {
    native: "A3D_CreateWalkObstacleBox",
    fields: [
      ...pointFields("centre", "Centre"),
      ...pointFields("size", "Size"),
      { key: "heading", label: "Heading" },
      WORLD,
    ],
  },
  cylinder: {
    native: "A3D_CreateWalkObstacleCylinder",
    fields: [
      ...pointFields("centre", "Centre"),
      { key: "radius", label: "Radius" },
      { key: "sizeZ", label: "Height" },
      WORLD,
    ],
  },
  link: {
    native: "A3D_CreateWalkLink",
    fields: [
      ...pointFields("from", "From"),
      ...pointFields("to", "To"),
      { key: "oneway", label: "One-way", usual: 0, type: "switch" },
      { key: "cost", label: "Cost", usual: 1 },
      WORLD,
    ],
  },
};

/**
 * @param {Edit["verb"]} verb
 * @param {number[]} numbers Those of its line. The options get their usual values.
 * @returns {Edit}
 */
export const newEdit = (verb, numbers) => ({
  verb,
  values: Object.fromEntries(FORMS[verb].fields.map(({ key, usual }, index) => [key, usual ?? numbers[index]])),
});

/** @type {(edit: Edit, prefix: string) => Point} */
export const pointOf = ({ values }, prefix) => [values[`${prefix}X`], values[`${prefix}Y`], values[`${prefix}Z`]];

/** @type {(prefix: string, point: Point) => Record<string, number>} */
export const pointValues = (prefix, [x, y, z]) => ({ [`${prefix}X`]: x, [`${prefix}Y`]: y, [`${prefix}Z`]: z });

/** @param {Edit} edit */
export function editLine({ verb, values }) {
  const words = FORMS[verb].fields.flatMap(({ key, usual, type }) => {
    if (usual === undefined) return values[key];
    return values[key] === usual ? [] : `${key}=${type === "switch" ? "on" : values[key]}`;
  });
  return [verb, ...words].join(" ");
}

/** @param {Edit} edit */
export function editPawn({ verb, values }) {
  const { native, fields } = FORMS[verb];
  const given = fields.slice(0, fields.findLastIndex(({ key, usual }) => values[key] !== usual) + 1);
  const words = given.map(({ key, type }) => {
    if (type === "switch") return values[key] ? "true" : "false";
    return type === "integer" ? values[key] : pawnFloat(values[key]);
  });
  return `${native}(${words.join(", ")});`;
}

/**
 * @param {string} line As `editLine` writes it.
 * @returns {Edit | null}
 */
export function editFromLine(line) {
  const [verb, ...words] = line.trim().split(/\s+/);
  if (verb !== "box" && verb !== "cylinder" && verb !== "link") return null;
  const edit = newEdit(verb, words.map(Number));
  for (const [key, value] of words.map((word) => word.split("="))) {
    if (Object.hasOwn(edit.values, key)) edit.values[key] = Number({ on: 1, off: 0 }[value] ?? value);
  }
  return Object.values(edit.values).every(Number.isFinite) ? edit : null;
}
