// Numbers and points as people write and read them.

/** @import { Colour, Point } from "./types.js" */

/** Metres from the origin at which the library's world ends. */
export const WORLD_EXTENT = 20000;

/** @type {(metres: number) => number} */
export const toCentimetres = (metres) => Math.round(metres * 100) / 100 + 0;

/** @type {(point: Point) => Point} */
export const rounded = ([x, y, z]) => [toCentimetres(x), toCentimetres(y), toCentimetres(z)];

/**
 * Pawn takes a number with no decimal point for an integer, and cannot read every exponent.
 * @param {number} value
 */
export const pawnFloat = (value) => value.toFixed(4).replace(/0{1,3}$/, "");

/** @param {Point} point */
export const pawnPoint = (point) => point.map(pawnFloat).join(", ");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} size */
export const squareMetres = (size) => `${Math.round(size).toLocaleString("en")} m²`;

/** @param {Colour} colour */
export const cssColour = (colour) => `rgb(${colour.join(" ")})`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Finds two or three coordinates in what was typed or pasted. In a longer line of Pawn, or one from `/save`, they are
 * the first three floats in a row.
 * @param {string} text
 * @returns {number[] | null}
 */
export function findCoordinates(text) {
  const code = text.replaceAll("−", "-").split("//")[0];
  const words = code.match(/(?<![\w.])[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi) ?? [];
  const isFloat = words.map((word) => word.includes("."));
  const floats = words.findIndex((_, index) => isFloat[index] && isFloat[index + 1] && isFloat[index + 2]);
  const first = words.length <= 3 ? 0 : floats;
  const found = first < 0 ? [] : words.slice(first, first + 3).map(Number);
  return found.length >= 2 && found.every((value) => Math.abs(value) <= WORLD_EXTENT) ? found : null;
}

/**
 * @param {string} text
 * @returns {Point | null}
 */
export function findPoint(text) {
  const found = findCoordinates(text);
  return found?.length === 3 ? [found[0], found[1], found[2]] : null;
}
