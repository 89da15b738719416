// The tool that shades all the ground that can be reached from a point.

import { button, pointField } from "../controls.js";
import { box, element, paragraph } from "../dom.js";
import { editLine } from "../edits.js";
import { latest } from "../latest.js";
import { query } from "../server.js";
import { capitalised } from "../text.js";
import { walkerWords } from "../walker.js";
import { markPoint } from "./point-marker.js";

/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */
/** @import { Tool } from "../types.js" */

/**
 * @param {Store} store
 * @param {Stage} stage
 * @returns {Tool}
 */
export function reachTool(store, stage) {
  const mistake = element("p", { className: "bad", role: "status" });
  const shade = latest(async () => {
    const { mesh, reach } = store.state;
    const [edits, options] = [store.state.edits.map(editLine), walkerWords(store.state)];
    const answer = reach && (await query(mesh, [...edits, ["nearest", ...reach, ...options].join(" ")])).at(-1);
    const reason = answer?.message ?? "there is no room for this walker near that point";
    mistake.textContent = answer && !answer.point ? `${capitalised(reason)}.` : "";
    const start = answer?.point;
    stage.showReach(start ? { edits, walk: [...start, ...start, ...options].join(" ") } : null);
  });
  const clear = () => store.set({ reach: null });
  const clearButton = button("Clear", clear);
  store.watch(["reach"], (state) => (clearButton.disabled = !state.reach));
  store.watch(["mesh", "reach", "walker", "edits"], shade);
  markPoint(store, stage, "reach", "Reach", [100, 225, 160]);
  const about = "Green is where the walker can get to, with its radius and moves, among the obstacles and links.";
  return {
    name: "reach",
    pane: box(
      "stack",
      pointField(store, "reach", "From"),
      mistake,
      paragraph("faint", about),
      box("wrap", clearButton),
    ),
    hint: () =>
      store.state.reach
        ? "Change the walker or add an obstacle, and watch the green. Esc clears it."
        : "Click the ground to see all that can be reached from there.",
    click: (reach) => store.set({ reach }),
    clear,
  };
}
