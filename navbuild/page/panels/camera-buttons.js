// The buttons in the corner of the picture, and the line that says how to steer.

import { button } from "../controls.js";
import { byId, element } from "../dom.js";

/** @import { Shortcuts } from "../scene/keys.js" */
/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */

const ZOOM_STEP = 1.6;
const STEERING = {
  mouse: "Drag to move · right-drag to turn · scroll to zoom",
  touch: "One finger moves · two zoom and turn",
  flight: "W A S D to fly · Q E down and up · drag to look · F to stop",
};

/**
 * @param {Store} store
 * @param {Stage} stage
 * @returns {Shortcuts}
 */
export function addCameraButtons(store, stage) {
  /** @param {number} factor */
  const zoom = (factor) => () => {
    stage.focus();
    stage.glideTo(stage.camera.zoomed(factor));
  };
  const fromAbove = () => {
    stage.focus();
    const { pose } = stage.camera;
    stage.glideTo({ ...pose, yaw: 0, pitch: pose.yaw === 0 && pose.pitch === 90 ? 55 : 90 });
  };
  const wholeMap = () => {
    store.set({ cut: null, fly: false });
    stage.glideTo(stage.wholeMap());
  };
  const help = () => /** @type {HTMLDialogElement} */ (byId("help")).showModal();
  /** @type {[key: string, face: string, name: string, action: () => void][]} */
  const actions = [
    ["n", "", "From above, north up", fromAbove],
    ["+", "+", "Zoom in", zoom(1 / ZOOM_STEP)],
    ["-", "−", "Zoom out", zoom(ZOOM_STEP)],
    ["Home", "All", "Whole map", wholeMap],
    ["f", "Fly", "Fly", () => store.set({ fly: !store.state.fly })],
    ["?", "?", "Help", help],
  ];
  const buttons = actions.map(([key, face, name, action]) =>
    Object.assign(button(face, action), {
      ariaLabel: name,
      title: `${name} (${key.length > 1 ? key : key.toUpperCase()})`,
    }),
  );
  byId("camera-buttons").append(...buttons);

  const [compass, , , , fly] = buttons;
  const needle = compass.appendChild(element("span", { className: "needle" }, "N"));
  stage.addEventListener("move", () => (needle.style.rotate = `${stage.camera.pose.yaw}deg`));
  store.watch(["fly"], (state) => {
    fly.ariaPressed = String(state.fly);
    byId("steering").textContent =
      STEERING[state.fly ? "flight" : matchMedia("(pointer: coarse)").matches ? "touch" : "mouse"];
  });
  return { ...Object.fromEntries(actions.map(([key, , , action]) => [key, action])), "=": zoom(1 / ZOOM_STEP) };
}
