// Brings a place into view, and cuts away what covers it.

import { boundsAround } from "../vector.js";
import { Camera } from "./camera.js";
import { mainFloor } from "./heights.js";

/** @import { Store } from "../store.js" */
/** @import { Bounds, Point } from "../types.js" */
/** @import { Stage } from "./stage.js" */

/** Metres above a floor at which a cut leaves the floor, and takes the ceiling. */
const CUT_HEIGHT = 1.7;
/** Metres of ground that are shown round a place. */
const SURROUNDINGS = 12;

/** @param {number} floor */
export const cutAbove = (floor) => Math.round((floor + CUT_HEIGHT) * 10) / 10;

/**
 * @param {Stage} stage
 * @param {Bounds} bounds
 */
export function frame(stage, bounds) {
  const { pose, size } = stage.camera;
  stage.glideTo(new Camera({ ...pose, pitch: Math.max(pose.pitch, 50) }, size).framing(bounds));
}

/**
 * @param {Store} store
 * @param {Stage} stage
 * @param {Point[]} points
 */
export function reveal(store, stage, points) {
  const [bounds, { min, max }] = [boundsAround(points, SURROUNDINGS), boundsAround(points, 0)];
  store.set({ cut: null, fly: false });
  frame(stage, { min: [bounds.min[0], bounds.min[1], min[2]], max: [bounds.max[0], bounds.max[1], max[2]] });
  const cut = cutAbove(max[2]);
  const isCovered = (/** @type {Point} */ point) => {
    const pixel = stage.camera.project(point);
    return pixel && (stage.pick(pixel)?.point[2] ?? -Infinity) > cut;
  };
  stage.addEventListener("settle", () => points.some(isCovered) && store.set({ cut }), { once: true });
}

/**
 * @param {Store} store
 * @param {Stage} stage
 * @param {Bounds} interior
 */
export function revealInterior(store, stage, interior) {
  frame(stage, interior);
  const open = () => {
    const floor = mainFloor(stage.groundInView(), interior);
    if (floor !== undefined) store.set({ cut: cutAbove(floor) });
  };
  stage.addEventListener("settle", open, { once: true });
}
