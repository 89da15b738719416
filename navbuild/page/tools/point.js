// The tool that marks a point, to copy its coordinates.

import { button, copyButton, pointField } from "../controls.js";
import { box, element, paragraph } from "../dom.js";
import { pawnPoint } from "../text.js";
import { raised } from "../vector.js";
import { markPoint } from "./point-marker.js";

/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */
/** @import { Tool } from "../types.js" */

/** Metres from the ground to the position that the game gives a pedestrian. */
const PEDESTRIAN_HEIGHT = 1;

/**
 * @param {Store} store
 * @param {Stage} stage
 * @returns {Tool}
 */
export function pointTool(store, stage) {
  const clear = () => store.set({ point: null });
  const standing = element("code");
  const details = box(
    "stack",
    paragraph("faint", "A player or an NPC who stands there is a metre higher:"),
    standing,
    box(
      "wrap",
      copyButton("Copy that", () => standing.textContent),
      button("Clear", clear),
    ),
  );
  store.watch(["point"], ({ point }) => {
    details.hidden = !point;
    standing.textContent = point ? pawnPoint(raised(point, PEDESTRIAN_HEIGHT)) : "";
  });
  markPoint(store, stage, "point", "Point", [226, 232, 240]);
  return {
    name: "point",
    pane: box("stack", pointField(store, "point", "Point"), details),
    hint: () => "Click anywhere to get its coordinates.",
    click: (point) => store.set({ point }),
    clear,
  };
}
