// Measures the heights of the ground in view, so that the colour ramp and the cut suit a room as well as a map.

import { byAxis, distanceToBounds } from "../vector.js";

/** @import { Bounds, Point } from "../types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Geometry } from "./geometry.js" */

/** @typedef {{ramp: [number, number], all: [number, number]}} Heights Ranges in whole metres. */

const SAMPLES = 8000;
/** Metres. A shorter ramp would spend every colour on the kerbs of a level street. */
const MIN_RANGE = 6;
/** The share of the samples that lies beyond each end of the ramp, so that one tower does not take most of it. */
const OUTLIERS = 0.02;

/**
 * @param {Geometry[]} chunks
 * @param {Camera} camera
 * @param {number} cut
 * @returns {Heights | null} `null` if no vertex is in view.
 */
export function heightsInView(chunks, camera, cut) {
  const total = chunks.reduce((sum, { vertices }) => sum + vertices.length / 4, 0);
  const [stride, isInView, range] = [4 * Math.ceil(total / SAMPLES), camera.frustum(), 4 * camera.pose.distance + 30];
  /** @type {number[]} */
  const heights = [];
  for (const { vertices } of chunks) {
    for (let index = 0; index < vertices.length; index += stride) {
      /** @type {Point} */
      const point = [vertices[index], vertices[index + 1], vertices[index + 2]];
      const isNear = point.every((value, axis) => Math.abs(value - camera.eye[axis]) < range);
      if (isNear && isInView({ min: point, max: point })) heights.push(point[2]);
    }
  }
  if (heights.length === 0) return null;
  heights.sort((a, b) => a - b);
  const shown = heights.filter((height, index) => height <= cut || index === 0);
  /** @type {(sorted: number[], outliers: number) => [number, number]} */
  const rangeOf = (sorted, outliers) => {
    const skipped = Math.floor(sorted.length * outliers);
    const low = Math.floor(sorted[skipped]);
    return [low, Math.max(Math.ceil(sorted[sorted.length - 1 - skipped]), low + MIN_RANGE)];
  };
  return { ramp: rangeOf(shown, OUTLIERS), all: rangeOf(heights, 0) };
}

/**
 * The height of the main floor in a box: the lowest that has half as much ground as the largest, which may be a roof.
 * @param {Geometry[]} chunks
 * @param {Bounds} bounds
 * @returns {number | undefined} `undefined` if the box holds no ground.
 */
export function mainFloor(chunks, bounds) {
  /** @type {Map<number, number>} Twice the square metres at each height, to half a metre. */
  const sizes = new Map();
  for (const { vertices, indices, counts } of chunks) {
    for (let index = 0; index < counts.triangles; index += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => byAxis((axis) => vertices[4 * indices[index + corner] + axis]));
      if (distanceToBounds(bounds, a) > 0.1) continue;
      const [height, size] = [Math.round(2 * a[2]) / 2, (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])];
      sizes.set(height, (sizes.get(height) ?? 0) + size);
    }
  }
  const largest = Math.max(...sizes.values());
  return [...sizes].sort((a, b) => a[0] - b[0]).find(([, size]) => size >= largest / 2)?.[0];
}
