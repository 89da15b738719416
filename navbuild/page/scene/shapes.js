// The figures of obstacles and volumes, and the display of those that a saved state holds.

import { capitalised } from "../text.js";
import { add, distance, radians, raised } from "../vector.js";
import { isInWalkersWorld } from "../walker.js";
import { circle, Figures, ring } from "./figures.js";

/** @import { Store } from "../store.js" */
/** @import { Colour, Outline, Point } from "../types.js" */
/** @import { Stage } from "./stage.js" */

/** @type {Colour} */
export const ORANGE = [255, 140, 40];
/** A state may hold 100,000 shapes, so only the nearest are drawn, and only the nearest of those are named. */
const [MAX_DRAWN, MAX_NAMED] = [2000, 12];
/** Metres from the middle of the view within which a shape is named. */
const NAMING_RANGE = 60;

/**
 * @param {Figures} figures
 * @param {Outline & {centre: Point, height: number}} shape
 * @param {Colour} colour
 * @param {number} opacity At 0 only the rims are drawn.
 */
export function addShape(figures, { centre, height, ...outline }, colour, opacity) {
  const base = corners(outline, raised(centre, -height / 2));
  if (opacity > 0) figures.prism(base, height, colour, opacity);
  const rim = /** @type {Colour} */ (colour.map((part) => (part * 3 + 2 * 255) / 5));
  figures.segments([...ring(base), ...ring(base.map((corner) => raised(corner, height)))], rim, 1.5);
}

/**
 * @param {Outline} outline
 * @param {Point} middle
 */
function corners({ radius, sizeX = 0, sizeY = 0, heading = 0 }, middle) {
  if (radius !== undefined) return circle(middle, radius, 24);
  const [sin, cos] = [Math.sin(radians(heading)), Math.cos(radians(heading))];
  const signs = [
    [1, 1],
    [-1, 1],
    [-1, -1],
    [1, -1],
  ];
  return signs.map(([x, y]) => add(add(middle, [cos, sin, 0], (x * sizeX) / 2), [-sin, cos, 0], (y * sizeY) / 2));
}

/**
 * @param {Store} store
 * @param {Stage} stage
 */
export function showSavedShapes(store, stage) {
  let shown = "";
  const show = () => {
    const [{ mesh, hidden }, { target }] = [store.state, stage.camera.pose];
    const present = hidden.includes("obstacles") ? [] : mesh.shapes;
    const nearest = present
      .filter(({ world }) => isInWalkersWorld(store.state, world))
      .map((shape) => ({ shape, away: distance(shape.centre, target) }))
      .sort((a, b) => a.away - b.away)
      .slice(0, MAX_DRAWN);
    const named = nearest.slice(0, MAX_NAMED).filter(({ away }) => away < NAMING_RANGE);
    // Markers that are made anew lose the focus.
    const key = `${mesh.version} ${named.length} ${nearest.map(({ shape }) => shape.name + shape.world)}`;
    if (key === shown) return;
    shown = key;
    const colourOf = (/** @type {number | null} */ area) => (area === null ? ORANGE : mesh.areas[area].colour);
    const figures = new Figures();
    nearest.forEach(({ shape }) => addShape(figures, shape, colourOf(shape.area), shape.area === null ? 0.7 : 0.25));
    const markers = named.map(({ shape }) => ({
      label: capitalised(shape.name),
      colour: colourOf(shape.area),
      point: raised(shape.centre, shape.height / 2),
    }));
    stage.show("saved shapes", figures, markers);
  };
  store.watch(["mesh", "hidden", "walker"], show);
  stage.addEventListener("settle", show);
}
