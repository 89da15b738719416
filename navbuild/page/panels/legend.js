// The legend of the colours, and the readout of what is under the pointer.

import { swatch } from "../controls.js";
import { box, byId } from "../dom.js";
import { GROUND_TAG } from "../scene/geometry.js";
import { pixelOf } from "../scene/pointer.js";
import { cssColour, squareMetres } from "../text.js";

/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */
/** @import { Colour, Pixel, State } from "../types.js" */

const NAMED_ISLANDS = 4;
/** @type {[Colour, string][]} The colours are those that `shaders.js` gives to level ground of middling brightness. */
const REACH = [
  [[100, 205, 145], "can be reached"],
  [[84, 90, 98], "cannot"],
];

/**
 * @param {Store} store
 * @param {Stage} stage
 */
export function addLegend(store, stage) {
  const show = () => byId("legend").replaceChildren(...entries(store.state, stage.heights.ramp));
  store.watch(["mesh", "colour", "reach"], show);
  stage.addEventListener("settle", show);

  /** @param {Pixel} pixel */
  const readOut = (pixel) => {
    const hit = stage.pick(pixel);
    const where = hit?.point.map((value) => value.toFixed(2)).join(", ");
    byId("readout").textContent = hit && `${where} · ${describe(store.state, hit.tag)}`;
  };
  stage.canvas.addEventListener("pointermove", (event) => event.buttons === 0 && readOut(pixelOf(stage, event)));
  stage.canvas.addEventListener("pointerleave", () => (byId("readout").textContent = ""));
  stage.addEventListener("settle", () => stage.canvas.matches(":focus-visible") && readOut(stage.camera.middle));
}

/** @type {(state: State, tag: number | null) => string} */
const describe = ({ mesh }, tag) =>
  tag === null
    ? "collision"
    : `${mesh.areas[tag & GROUND_TAG.areaMask].name} · island ${(tag >>> GROUND_TAG.islandShift) + 1}`;

/** @type {(colour: Colour, name: string) => HTMLElement} */
const entry = (colour, name) => box("row", swatch(colour), name);

/**
 * @param {State} state
 * @param {[number, number]} ramp
 */
function entries({ mesh, colour, reach }, [low, high]) {
  if (reach) return REACH.map((pair) => entry(...pair));
  if (colour === "area") return mesh.areas.filter((area) => area.used).map((area) => entry(area.colour, area.name));
  if (colour === "island") {
    const named = mesh.largestIslands.slice(0, NAMED_ISLANDS);
    const others = mesh.islandCount - named.length;
    const rest = others > 0 ? [box("row", `and ${others.toLocaleString("en")} smaller`)] : [];
    return [...named.map(({ size }, rank) => entry(mesh.islandColours[rank], squareMetres(size))), ...rest];
  }
  const ramp = box("ramp");
  ramp.style.background = `linear-gradient(to right, ${mesh.heightColours.map(cssColour).join()})`;
  return [box("row", `${low} m`, ramp, `${high} m`)];
}
