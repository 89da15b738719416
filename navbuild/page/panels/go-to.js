// The panel that moves the camera to coordinates, an interior or an island.

import { button } from "../controls.js";
import { box, byId, element, paragraph } from "../dom.js";
import { showError } from "../notices.js";
import { frame, reveal, revealInterior } from "../scene/reveal.js";
import { query } from "../server.js";
import { findCoordinates, squareMetres, WORLD_EXTENT } from "../text.js";
import { distanceToBounds, lerp } from "../vector.js";

/** @import { Shortcuts } from "../scene/keys.js" */
/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */
/** @import { Place, Point, Summary } from "../types.js" */

/**
 * @param {Store} store
 * @param {Stage} stage
 * @returns {Shortcuts}
 */
export function addGoTo(store, stage) {
  const placeholder = "X, Y, Z, or a line from /save";
  const input = element("input", { type: "text", placeholder, ariaLabel: "Coordinates to go to", spellcheck: false });
  const mistake = paragraph("bad");
  const go = async () => {
    const found = findCoordinates(input.value);
    mistake.textContent = found
      ? ""
      : `That needs X and Y, or X, Y and Z, each within ${WORLD_EXTENT} m of the origin.`;
    if (!found) return;
    /** @type {Point} */
    const point = [found[0], found[1], found[2] ?? (await groundHeight(store.state.mesh, found[0], found[1]))];
    store.set({ point });
    reveal(store, stage, [point]);
    stage.canvas.focus();
  };
  input.onkeydown = (event) => void (event.key === "Enter" && go().catch(showError));

  const list = element("select", { ariaLabel: "Interior or island to go to" });
  list.onchange = () => {
    const { interiors, largestIslands } = store.state.mesh;
    const place = [...interiors, ...largestIslands][list.selectedIndex - 1];
    if (!place) return;
    store.set({ fly: false, cut: null });
    if (interiors.includes(place)) revealInterior(store, stage, place);
    else frame(stage, place);
  };
  store.watch(["mesh"], ({ mesh }) => {
    const first = element("option", {}, mesh.interiors.length > 0 ? "An interior or an island…" : "An island…");
    list.replaceChildren(
      first,
      ...group("Interiors", mesh.interiors, (place) => interiorName(mesh, place)),
      ...group("Largest islands", mesh.largestIslands, (_, rank) => `Island ${rank + 1}`),
    );
  });
  // The same place can be chosen again once the list has been left.
  list.onblur = () => (list.selectedIndex = 0);

  byId("go-to").append(
    box(
      "row",
      input,
      button("Go", () => go().catch(showError)),
    ),
    mistake,
    list,
  );
  const focus = () => {
    Object.assign(input.closest("details") ?? {}, { open: true });
    input.focus();
    input.select();
  };
  return { g: focus };
}

/** @type {(label: string, places: Place[], nameOf: (place: Place, index: number) => string) => HTMLElement[]} */
function group(label, places, nameOf) {
  const options = places.map((place, index) => {
    const [x, y] = lerp(place.min, place.max, 0.5);
    const where = [x, y, place.min[2]].map(Math.round).join(", ");
    return element("option", {}, `${nameOf(place, index)}: ${squareMetres(place.size)} at ${where}`);
  });
  return places.length > 0 ? [element("optgroup", { label }, ...options)] : [];
}

/**
 * Only a door that leads into an interior tells the game's number for it.
 * @type {(mesh: Summary, place: Place) => string}
 */
function interiorName({ links }, place) {
  const door = links.find((link) => link.interior && distanceToBounds(place, link.to) < 2);
  return door ? `Interior ${door.interior}` : "Interior";
}

/**
 * The height of the low ground outdoors at a place. The nearest ground may lie well to one side at first, so the
 * question is asked again from the height of its answer.
 * @type {(mesh: Summary, x: number, y: number) => Promise<number>}
 */
async function groundHeight(mesh, x, y) {
  let z = mesh.outdoors?.min[2] ?? 0;
  for (let round = 0; round < 6; round++) {
    const [{ point }] = await query(mesh, [`nearest ${x} ${y} ${z} radius=0 reach=500`]);
    z = point?.[2] ?? z;
  }
  return Math.round(z * 100) / 100;
}
