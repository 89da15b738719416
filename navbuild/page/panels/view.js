// The panel that chooses the colours, the cut, and what is drawn.

import { COLOUR_SCHEMES } from "../address.js";
import { checkbox, choices, numberInput, showNumber, swatch } from "../controls.js";
import { box, byId, element, paragraph } from "../dom.js";
import { LINK_KINDS } from "../link-kinds.js";
import { cutAbove } from "../scene/reveal.js";
import { toCentimetres, WORLD_EXTENT } from "../text.js";

/** @import { Shortcuts } from "../scene/keys.js" */
/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */
/** @import { Summary } from "../types.js" */

/**
 * @param {Store} store
 * @param {Stage} stage
 * @returns {Shortcuts}
 */
export function addViewPanel(store, stage) {
  const colours = choices(
    "Colour",
    COLOUR_SCHEMES.map((scheme) => [scheme, scheme]),
    (colour) => store.set({ colour }),
  );
  store.watch(["colour"], (state) => colours.show(state.colour));
  const cut = cutControls(store, stage);
  byId("view").append(colours.row, cut.row, ...layerSwitches(store));
  return cut.shortcuts;
}

/**
 * @param {Store} store
 * @param {Stage} stage
 */
function cutControls(store, stage) {
  const setCut = (/** @type {number} */ height) => store.set({ cut: toCentimetres(height) });
  /** The first cut takes away the floor in the middle of the picture if others lie under it, and else what is above it. */
  const firstCut = () => {
    const middle = stage.pick(stage.camera.middle)?.point[2] ?? stage.camera.pose.target[2];
    const lowest = stage.heights.ramp[0];
    return middle > cutAbove(lowest) + 1 ? middle - 0.5 : cutAbove(middle);
  };
  const toggle = () => (store.state.cut === null ? setCut(firstCut()) : store.set({ cut: null }));
  const shift = (/** @type {number} */ metres) => () =>
    setCut(store.state.cut === null ? firstCut() : store.state.cut + metres);

  const { input, label } = checkbox(toggle, "Cut above");
  label.title = "Cuts away the floors above a height (C)";
  const slider = element("input", { type: "range", className: "grow", step: "0.1", ariaLabel: "Height of the cut" });
  slider.oninput = () => setCut(slider.valueAsNumber);
  const limits = { min: String(-WORLD_EXTENT), max: String(WORLD_EXTENT) };
  const height = numberInput(
    { ...limits, className: "short", required: false, placeholder: "Z", ariaLabel: "Z of the cut" },
    setCut,
  );
  const show = () => {
    const [{ cut }, [low, high]] = [store.state, stage.heights.all];
    // The range holds still under the pointer, although cutting changes what is in view.
    if (!slider.matches(":active"))
      Object.assign(slider, { min: Math.min(low, cut ?? low), max: Math.max(high + 3, cut ?? high) });
    slider.value = String(cut ?? slider.max);
    input.checked = cut !== null;
    if (cut === null) height.value = "";
    else showNumber(height, cut);
  };
  store.watch(["cut"], show);
  stage.addEventListener("settle", () => document.activeElement !== height && show());
  return { row: box("row", label, slider, height), shortcuts: { c: toggle, PageUp: shift(1), PageDown: shift(-1) } };
}

/** @type {(mesh: Summary, name: string) => boolean} */
function isMissing({ collisionChunks, links, walker }, name) {
  const { maxClimb, maxDrop, maxJump } = walker;
  const limit = { climb: maxClimb, vault: maxClimb, drop: maxDrop, jump: maxJump }[name];
  if (name === "door") return links.every((link) => link.kind !== "door");
  return name === "collision" ? !collisionChunks : limit === 0;
}

/** @param {Store} store */
function layerSwitches(store) {
  const kinds = Object.entries(LINK_KINDS).map(([kind, { plural, colour }]) => [kind, [swatch(colour), plural]]);
  /** @type {Record<string, (Node | string)[]>} */
  const labels = {
    walls: ["Walls"],
    edges: ["Polygons"],
    collision: ["Collision"],
    obstacles: ["Obstacles"],
    ...Object.fromEntries(kinds),
  };
  const switches = Object.entries(labels).map(([name, words]) => {
    const { input, label } = checkbox(
      (isShown) => {
        const others = store.state.hidden.filter((other) => other !== name);
        store.set({ hidden: isShown ? others : [...others, name] });
      },
      ...words,
    );
    store.watch(["hidden", "mesh"], ({ hidden, mesh }) => {
      input.disabled = isMissing(mesh, name);
      input.checked = !input.disabled && !hidden.includes(name);
    });
    return label;
  });
  const note = paragraph("faint", "To see the collision too, add --world world.db to the command.");
  store.watch(["mesh"], ({ mesh }) => (note.hidden = mesh.collisionChunks !== null));
  return [box("wrap", ...switches), note];
}
