// The tool that places obstacles.

import { choices } from "../controls.js";
import { box } from "../dom.js";
import { newEdit, pointOf, pointValues } from "../edits.js";
import { Figures } from "../scene/figures.js";
import { addShape, ORANGE } from "../scene/shapes.js";
import { rounded } from "../text.js";
import { raised } from "../vector.js";
import { isInWalkersWorld } from "../walker.js";
import { changeEdit, editList } from "./edit-list.js";

/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */
/** @import { Point, Tool } from "../types.js" */
/** @import { Entry } from "./edit-list.js" */

/** The metres of a new obstacle. A box is a gate. */
const [HEIGHT, BOX_SIDES, RADIUS] = [2, [4, 0.5], 1];

/**
 * @param {Store} store
 * @param {Stage} stage
 * @returns {Tool}
 */
export function obstacleTool(store, stage) {
  let shape = "box";
  const shapes = choices(
    "Shape",
    [
      ["box", "box"],
      ["cylinder", "cylinder"],
    ],
    (chosen) => shapes.show((shape = chosen)),
  );
  shapes.show(shape);

  /** @param {Entry[]} entries */
  const draw = (entries) => {
    const figures = new Figures();
    const markers = (store.state.hidden.includes("obstacles") ? [] : entries).map(({ edit, index, name, refusal }) => {
      const [height, centre] = [edit.values.sizeZ, pointOf(edit, "centre")];
      const point = raised(centre, -height / 2);
      const isMet = !refusal && isInWalkersWorld(store.state, edit.values.world);
      addShape(figures, { ...edit.values, centre, height }, ORANGE, isMet ? 0.7 : 0);
      const move = (/** @type {Point} */ to) =>
        changeEdit(store, index, pointValues("centre", rounded(raised(to, height / 2))));
      return { label: name, colour: ORANGE, point, move };
    });
    stage.show("obstacles", figures, markers);
  };

  return {
    name: "obstacle",
    pane: box("stack", shapes.row, editList(store, "obstacle", "For navbuild query, check, or why --edits", draw)),
    hint: () => "Click the ground to place an obstacle. Drag its label to move it.",
    click(point) {
      // A box is laid across the view.
      const [centre, heading] = [
        rounded(raised(point, HEIGHT / 2)),
        (15 * Math.round(stage.camera.pose.yaw / 15) + 360) % 180,
      ];
      const edit =
        shape === "box"
          ? newEdit("box", [...centre, ...BOX_SIDES, HEIGHT, heading])
          : newEdit("cylinder", [...centre, RADIUS, HEIGHT]);
      store.set({
        edits: [...store.state.edits, edit],
        hidden: store.state.hidden.filter((name) => name !== "obstacles"),
      });
    },
    clear() {},
  };
}
