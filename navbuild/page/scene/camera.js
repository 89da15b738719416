// A perspective camera that looks at a target.

import { WORLD_EXTENT } from "../text.js";
import { add, byAxis, clamp, cornersOf, dot, lerp, radians, subtract } from "../vector.js";

/** @import { Bounds, Pixel, Point } from "../types.js" */

/**
 * @typedef {object} Pose
 * @property {Point} target
 * @property {number} yaw The game's heading: degrees anticlockwise from north.
 * @property {number} pitch Degrees below the horizon.
 * @property {number} distance Metres from the eye to the target.
 */

/** The tangent of half the angle of view across the shorter side of the canvas. */
const SPREAD = Math.tan(radians(22.5));
const MIN_DISTANCE = 1;

/** A camera never changes. Each move gives the pose of the next one. */
export class Camera {
  /**
   * @param {Pose} pose
   * @param {Pixel} size Of the canvas.
   */
  constructor({ target, yaw, pitch, distance }, size) {
    /** @type {Pose} */
    this.pose = {
      target: byAxis((axis) => clamp(target[axis], -WORLD_EXTENT, WORLD_EXTENT)),
      yaw: yaw - 360 * Math.round(yaw / 360),
      pitch: clamp(pitch, -89, 90),
      distance: clamp(distance, MIN_DISTANCE, WORLD_EXTENT),
    };
    this.size = size;
    const [sinYaw, cosYaw] = [Math.sin(radians(yaw)), Math.cos(radians(yaw))];
    const [sinPitch, cosPitch] = [Math.sin(radians(this.pose.pitch)), Math.cos(radians(this.pose.pitch))];
    /** @type {Point} */
    this.right = [cosYaw, sinYaw, 0];
    /** @type {Point} */
    this.up = [-sinYaw * sinPitch, cosYaw * sinPitch, cosPitch];
    /** @type {Point} */
    this.forward = [-sinYaw * cosPitch, cosYaw * cosPitch, -sinPitch];
    this.eye = add(this.pose.target, this.forward, -this.pose.distance);
    /** The focal length in pixels. */
    this.focus = Math.max(Math.min(...size), 1) / 2 / SPREAD;
    /** Nothing nearer is drawn. It grows with the distance, which keeps the depth buffer precise at every scale. */
    this.near = this.pose.distance / 50;
  }

  /** @returns {Pixel} */
  get middle() {
    return [this.size[0] / 2, this.size[1] / 2];
  }

  /**
   * @param {Point} point
   * @returns {Pixel | null} `null` behind the camera.
   */
  project(point) {
    const offset = subtract(point, this.eye);
    const depth = dot(offset, this.forward);
    if (depth < this.near) return null;
    const [[x, y], scale] = [this.middle, this.focus / depth];
    return [x + dot(offset, this.right) * scale, y - dot(offset, this.up) * scale];
  }

  /**
   * The direction through a pixel, scaled to a depth of one metre.
   * @param {Pixel} pixel
   */
  ray([right, down]) {
    const [x, y] = this.middle;
    return add(add(this.forward, this.right, (right - x) / this.focus), this.up, (y - down) / this.focus);
  }

  /** Returns a test of whether any of a box may be in view. */
  frustum() {
    const [across, high] = this.middle.map((pixels) => pixels / this.focus);
    const inwards = [-1, 1].flatMap((sign) => [
      add(this.forward, this.right, sign / across),
      add(this.forward, this.up, sign / high),
    ]);
    const planes = [this.forward, ...inwards].map((normal) => ({ normal, offset: dot(normal, this.eye) }));
    return (/** @type {Bounds} */ { min, max }) =>
      planes.every(
        ({ normal, offset }) =>
          dot(
            normal,
            byAxis((axis) => (normal[axis] > 0 ? max : min)[axis]),
          ) >= offset,
      );
  }

  /**
   * @param {Point} offset
   * @returns {Pose}
   */
  shifted(offset) {
    return { ...this.pose, target: add(this.pose.target, offset) };
  }

  /**
   * Turns round the target, or in flight round the eye.
   * @param {number} yaw
   * @param {number} pitch
   * @param {boolean} isFlying
   * @returns {Pose}
   */
  turned(yaw, pitch, isFlying) {
    const next = new Camera({ ...this.pose, yaw: this.pose.yaw + yaw, pitch: this.pose.pitch + pitch }, this.size);
    return isFlying ? next.shifted(subtract(this.eye, next.eye)) : next.pose;
  }

  /**
   * Multiplies the distance to a point, which keeps its place in the picture.
   * @param {number} factor
   * @param {Point} point
   * @returns {Pose}
   */
  zoomed(factor, point = this.pose.target) {
    const distance = clamp(this.pose.distance * factor, MIN_DISTANCE, WORLD_EXTENT);
    return { ...this.pose, distance, target: lerp(point, this.pose.target, distance / this.pose.distance) };
  }

  /**
   * The same picture, with the target at the depth of a point.
   * @param {Point} point
   * @returns {Pose}
   */
  focusedOn(point) {
    const distance = clamp(dot(subtract(point, this.eye), this.forward), MIN_DISTANCE, WORLD_EXTENT);
    return { ...this.pose, distance, target: add(this.eye, this.forward, distance) };
  }

  /**
   * The pose in this direction that just shows a whole box.
   * @param {Bounds} bounds
   * @returns {Pose}
   */
  framing(bounds) {
    const [middle, corners] = [lerp(bounds.min, bounds.max, 0.5), cornersOf(bounds)];
    // Each pair of the frustum's sides is pushed in until it touches a corner.
    const [across, high] = [this.right, this.up].map((axis, side) => {
      const slope = (0.9 * this.middle[side]) / this.focus;
      const [low, top] = [-1, 1].map((sign) =>
        Math.max(
          ...corners.map((corner) =>
            dot(subtract(corner, middle), add(add([0, 0, 0], axis, sign), this.forward, -slope)),
          ),
        ),
      );
      return { shift: (top - low) / 2, distance: (top + low) / 2 / slope };
    });
    const target = add(add(middle, this.right, across.shift), this.up, high.shift);
    const distance = Math.max(across.distance, high.distance);
    // The target slides along the line of sight, back to the box's own height.
    const slide = this.forward[2] < -0.1 ? (middle[2] - target[2]) / this.forward[2] : 0;
    return { ...this.pose, target: add(target, this.forward, slide), distance: distance + slide };
  }
}
