// The tool that places obstacles.

import { choices } from "../controls.js";
import { box } from "../dom.js";
import { newEdit, pointOf, pointValues } from "../edits.js";
import { circle, Figures, ring } from "../scene/figures.js";
import { rounded } from "../text.js";
import { add, radians, raised } from "../vector.js";
import { isInWalkersWorld } from "../walker.js";
import { changeEdit, editList } from "./edit-list.js";

/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */
/** @import { Colour, Edit, Point, Tool } from "../types.js" */
/** @import { Entry } from "./edit-list.js" */

/** @type {Colour} */
const ORANGE = [255, 140, 40];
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
      const height = edit.values.sizeZ;
      const point = raised(pointOf(edit, "centre"), -height / 2);
      const base = outline(edit, point);
      // An obstacle that the walker does not meet is only an outline.
      if (!refusal && isInWalkersWorld(store.state, edit.values.world)) figures.prism(base, height, ORANGE, 0.7);
      figures.segments([...ring(base), ...ring(base.map((corner) => raised(corner, height)))], [255, 190, 120], 1.5);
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

/**
 * @param {Edit} edit
 * @param {Point} middle Of its base.
 */
function outline({ verb, values: { radius, sizeX, sizeY, heading } }, middle) {
  if (verb === "cylinder") return circle(middle, radius, 24);
  const [sin, cos] = [Math.sin(radians(heading)), Math.cos(radians(heading))];
  const signs = [
    [1, 1],
    [-1, 1],
    [-1, -1],
    [1, -1],
  ];
  return signs.map(([x, y]) => add(add(middle, [cos, sin, 0], (x * sizeX) / 2), [-sin, cos, 0], (y * sizeY) / 2));
}
