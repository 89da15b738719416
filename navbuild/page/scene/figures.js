// Builds the triangles of what is drawn over the ground: strokes of a width in pixels, and upright solids.

import { add, distance, lerp, radians, raised, subtract } from "../vector.js";

/** @import { Colour, Point } from "../types.js" */

/** A position, the other end of its stroke, the pixels to the side of that stroke, and a colour with its opacity. */
export const FLOATS_PER_VERTEX = 11;
/** @type {Colour} */
const CASING = [11, 16, 24];

export class Figures {
  /** @type {number[]} */
  solids = [];
  /** @type {number[]} */
  strokes = [];
  isTranslucent = false;

  /**
   * @param {[Point, Point][]} segments
   * @param {Colour} colour
   * @param {number} width In pixels.
   */
  segments(segments, [red, green, blue], width) {
    const [paint, half] = [[red / 255, green / 255, blue / 255, 1], width / 2];
    for (const [a, b] of segments) {
      // Seen from the other end, left and right change places.
      const corners = [
        [...a, ...b, half],
        [...a, ...b, -half],
        [...b, ...a, half],
        [...b, ...a, -half],
      ];
      for (const corner of [0, 1, 2, 0, 2, 3]) this.strokes.push(...corners[corner], ...paint);
    }
  }

  /**
   * Segments with a dark rim, which show on ground of any colour.
   * @param {[Point, Point][]} segments
   * @param {Colour} colour
   * @param {number} width
   */
  rimmed(segments, colour, width) {
    this.segments(segments, CASING, width + 2.5);
    this.segments(segments, colour, width);
  }

  /**
   * @param {Point[]} base A convex outline.
   * @param {number} height
   * @param {Colour} colour
   * @param {number} opacity
   */
  prism(base, height, [red, green, blue], opacity = 1) {
    this.isTranslucent ||= opacity < 1;
    const top = base.map((corner) => raised(corner, height));
    const sides = ring(base).flatMap(([a, b]) => [a, b, raised(b, height), a, raised(b, height), raised(a, height)]);
    const lid = legs(top.slice(1)).flatMap((leg) => [top[0], ...leg]);
    for (const corner of [...sides, ...lid]) {
      this.solids.push(...corner, 0, 0, 0, 0, red / 255, green / 255, blue / 255, opacity);
    }
  }
}

/** @type {(points: Point[]) => [Point, Point][]} */
export const legs = (points) => points.slice(1).map((point, index) => [points[index], point]);

/** @type {(points: Point[]) => [Point, Point][]} */
export const ring = (points) => legs([...points, points[0]]);

/** @type {(centre: Point, radius: number, sides: number) => Point[]} */
export const circle = (centre, radius, sides) =>
  Array.from({ length: sides }, (_, side) => {
    const angle = radians((360 * side) / sides);
    return add(centre, [Math.cos(angle), Math.sin(angle), 0], radius);
  });

/**
 * The dashes along some segments, at most 200 on each.
 * @param {[Point, Point][]} segments
 * @returns {[Point, Point][]}
 */
export const dashes = (segments) =>
  segments.flatMap(([a, b]) => {
    const count = Math.min(Math.ceil(distance(a, b) / 0.9), 200);
    const at = (/** @type {number} */ dash) => lerp(a, b, dash / count);
    return Array.from(
      { length: count },
      (_, dash) => /** @type {[Point, Point]} */ ([at(dash + 0.25), at(dash + 0.75)]),
    );
  });

/**
 * The arc that stands for a link, with an arrowhead if the link is one-way.
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} isOneWay
 */
export function arc(from, to, isOneWay) {
  const [length, [east, north]] = [distance(from, to), subtract(to, from)];
  const at = (/** @type {number} */ part) => raised(lerp(from, to, part), Math.min(length, 16) * part * (1 - part));
  const segments = legs(Array.from({ length: 13 }, (_, step) => at(step / 12)));
  if (!isOneWay || length === 0) return segments;
  const [size, angle] = [Math.min(length / 4, 0.7), Math.atan2(north, east)];
  for (const side of [-0.5, 0.5])
    segments.push([to, add(at(1 - size / length), [-Math.sin(angle), Math.cos(angle), 0], side * size)]);
  return segments;
}

/**
 * A cross of two door frames, which stands for one end of a door. A line between the ends would reach into the sky.
 * @param {Point} foot
 */
export function doorway(foot) {
  const [east, north, west, south] = circle(foot, 0.5, 4);
  return [
    [east, west],
    [north, south],
  ].flatMap(([a, b]) => ring([a, b, raised(b, 2), raised(a, 2)]));
}
