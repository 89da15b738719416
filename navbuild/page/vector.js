// Arithmetic on points.

/** @import { Bounds, Point } from "./types.js" */

/** @type {(a: Point, b: Point, times?: number) => Point} */
export const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];

/** @type {(a: Point, b: Point) => Point} */
export const subtract = (a, b) => add(a, b, -1);

/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(...subtract(a, b));

/** @type {(a: Point, b: Point, fraction: number) => Point} */
export const lerp = (a, b, fraction) => add(a, subtract(b, a), fraction);

/** @type {(point: Point, metres: number) => Point} */
export const raised = (point, metres) => add(point, [0, 0, metres]);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(degrees: number) => number} */
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** @type {(of: (axis: number) => number) => Point} */
export const byAxis = (of) => [of(0), of(1), of(2)];

/** @type {(bounds: Bounds, point: Point) => number} */
export const distanceToBounds = ({ min, max }, point) =>
  distance(
    point,
    byAxis((axis) => clamp(point[axis], min[axis], max[axis])),
  );

/** @type {(bounds: Bounds) => Point[]} */
export const cornersOf = ({ min, max }) =>
  Array.from({ length: 8 }, (_, corner) => byAxis((axis) => ((corner >> axis) & 1 ? max : min)[axis]));

/** @type {(points: Point[], margin: number) => Bounds} */
export const boundsAround = (points, margin) => ({
  min: byAxis((axis) => points.reduce((least, point) => Math.min(least, point[axis]), Infinity) - margin),
  max: byAxis((axis) => points.reduce((most, point) => Math.max(most, point[axis]), -Infinity) + margin),
});
