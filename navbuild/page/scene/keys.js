// Steers the camera by keys that are held, and runs the shortcuts.

import { add, radians } from "../vector.js";

/** @import { Store } from "../store.js" */
/** @import { Point } from "../types.js" */
/** @import { Stage } from "./stage.js" */

/** @typedef {Record<string, () => void>} Shortcuts By the `key` of their event, letters in lower case. */

/** The keys that decrease and increase each motion. They are named by position, so they suit every layout. */
const MOTIONS = {
  right: ["KeyA", "KeyD"],
  ahead: ["KeyS", "KeyW"],
  up: ["KeyQ", "KeyE"],
  yaw: ["ArrowRight", "ArrowLeft"],
  pitch: ["ArrowUp", "ArrowDown"],
};
const DEGREES_PER_SECOND = 80;
/** Seconds of motion that a tap gives, and the most that one frame gives. */
const [TAP, MAX_FRAME] = [0.03, 0.1];

/**
 * @param {Store} store
 * @param {Stage} stage
 * @param {Shortcuts} shortcuts
 */
export function steerByKeys(store, stage, shortcuts) {
  /** @type {Set<string>} */
  const held = new Set();
  let [isFast, lastTime, frame] = [false, 0, 0];

  /** @param {number} seconds */
  const move = (seconds) => {
    const [{ camera }, { fly }] = [stage, store.state];
    const [right, ahead, up, yaw, pitch] = Object.values(MOTIONS).map(
      ([less, more]) => (Number(held.has(more)) - Number(held.has(less))) * seconds,
    );
    /** @type {Point} */
    const forward = fly ? camera.forward : [-Math.sin(radians(camera.pose.yaw)), Math.cos(radians(camera.pose.yaw)), 0];
    const speed = Math.max(0.7 * camera.pose.distance, 5) * (isFast ? 4 : 1);
    stage.moveTo(camera.shifted(add(add([0, 0, up * speed], camera.right, right * speed), forward, ahead * speed)));
    stage.moveTo(stage.camera.turned(yaw * DEGREES_PER_SECOND, pitch * DEGREES_PER_SECOND, fly));
  };
  const keepMoving = () => {
    const now = performance.now();
    frame = held.size > 0 ? requestAnimationFrame(keepMoving) : 0;
    if (frame) move(Math.min((now - lastTime) / 1000, MAX_FRAME));
    lastTime = now;
  };

  addEventListener("keydown", (event) => {
    isFast = event.shiftKey;
    if (!isForStage(event, stage)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    // With another alphabet, a letter's shortcut is on the key that has that letter in English.
    const shortcut = [key, event.code.replace(/^(Key|Digit)/, "").toLowerCase()].find((name) =>
      Object.hasOwn(shortcuts, name),
    );
    if (Object.values(MOTIONS).flat().includes(event.code)) {
      if (held.size === 0 && !store.state.fly) stage.focus();
      if (!held.has(event.code)) {
        held.add(event.code);
        move(TAP);
        lastTime = performance.now();
        frame ||= requestAnimationFrame(keepMoving);
      }
    } else if (shortcut) {
      shortcuts[shortcut]();
    } else {
      return;
    }
    event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    isFast = event.shiftKey;
    held.delete(event.code);
  });
  addEventListener("blur", () => held.clear());
}

/**
 * Whether a key is not meant for the browser, or for the control that has the focus.
 * @param {KeyboardEvent} event
 * @param {Stage} stage
 */
function isForStage(event, stage) {
  const { target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  if (target === stage.canvas || !(target instanceof Element) || target === document.body) return true;
  const takesText = target.closest("dialog, select, input[type=text], input[type=number]");
  return !takesText && event.key !== "Enter" && (event.key.length === 1 || !target.matches("input[type=range]"));
}
