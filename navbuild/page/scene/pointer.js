// Steers the camera by mouse and touch. A press that hardly moves is a click.

import { byId } from "../dom.js";
import { add, dot, subtract } from "../vector.js";

/** @import { Store } from "../store.js" */
/** @import { Pixel, Point } from "../types.js" */
/** @import { Stage } from "./stage.js" */

/** Pixels that a click may slip. */
const SLIP = 5;
const DEGREES_PER_PIXEL = { orbit: 0.3, flight: 0.15 };
/** A ray that is flatter than this meets the ground too far away to drag it by. */
const MIN_GRAB_SLOPE = 0.15;

/**
 * @param {Stage} stage
 * @param {MouseEvent} event
 * @returns {Pixel}
 */
export function pixelOf(stage, event) {
  const { left, top } = stage.canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/**
 * @param {Store} store
 * @param {Stage} stage
 * @param {(pixel: Pixel) => void} click
 */
export function steerByPointer(store, stage, click) {
  const { canvas } = stage;
  /** @type {Map<number, Pixel>} The pointers that are down. */
  const pointers = new Map();
  /** @type {{start: Pixel, held: Point, turns: boolean, isDrag: boolean} | null} */
  let press = null;

  /** @param {Pixel} pixel */
  const pointAt = (pixel) =>
    stage.pick(pixel)?.point ?? add(stage.camera.eye, stage.camera.ray(pixel), stage.camera.pose.distance);

  /** @type {(held: Point, pixel: Pixel) => void} Moves the camera so that a point comes under a pixel. */
  const pan = (held, pixel) => {
    const { camera } = stage;
    const [ray, offset] = [camera.ray(pixel), subtract(held, camera.eye)];
    const isSteep = ray[2] * Math.sign(offset[2]) > MIN_GRAB_SLOPE;
    const depth = isSteep ? offset[2] / ray[2] : dot(offset, camera.forward);
    const [east, north, up] = add(offset, ray, -depth);
    stage.moveTo(camera.shifted([east, north, store.state.fly ? up : 0]));
  };

  /** @type {(factor: number, pixel: Pixel) => void} */
  const zoom = (factor, pixel) => {
    const point = pointAt(pixel);
    stage.moveTo(stage.camera.focusedOn(point));
    stage.moveTo(stage.camera.zoomed(factor, point));
  };

  /** @type {(still: Pixel, from: Pixel, to: Pixel) => void} Two fingers zoom, turn and tilt. */
  const pinch = (still, from, to) => {
    const [before, after] = [from, to].map(([x, y]) => ({
      length: Math.max(Math.hypot(x - still[0], y - still[1]), 1),
      angle: (Math.atan2(y - still[1], x - still[0]) * 180) / Math.PI,
    }));
    const tilt = ((to[1] - from[1]) * DEGREES_PER_PIXEL.orbit) / 2;
    stage.moveTo(stage.camera.turned(after.angle - before.angle, tilt, false));
    stage.moveTo(stage.camera.zoomed(before.length / after.length));
  };

  canvas.onpointerdown = (event) => {
    const start = pixelOf(stage, event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, start);
    const isOther = event.button === 2 || event.shiftKey || event.ctrlKey;
    const turns = event.button !== 1 && isOther !== store.state.fly;
    if (!store.state.fly) stage.focus();
    press = pointers.size === 1 ? { start, turns, held: pointAt(start), isDrag: event.button !== 0 } : null;
  };
  canvas.onpointermove = (event) => {
    const [from, to, { fly }] = [pointers.get(event.pointerId), pixelOf(stage, event), store.state];
    if (!from) return;
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId);
    if (other) return pinch(other[1], from, to);
    if (!press || !(press.isDrag ||= Math.hypot(to[0] - press.start[0], to[1] - press.start[1]) > SLIP)) return;
    canvas.classList.add("dragged");
    if (!press.turns) return pan(press.held, to);
    const rate = DEGREES_PER_PIXEL[fly ? "flight" : "orbit"];
    stage.moveTo(stage.camera.turned((from[0] - to[0]) * rate, (to[1] - from[1]) * rate, fly));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    canvas.classList.remove("dragged");
    if (press && !press.isDrag && event.type === "pointerup") click(press.start);
    press = null;
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33) * (event.ctrlKey ? 4 : 1);
    zoom(Math.exp(Math.max(-1, Math.min(pixels / 500, 1))), pixelOf(stage, event));
  };
  byId("stage").addEventListener("wheel", onWheel, { passive: false });
}
