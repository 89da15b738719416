// The tool that places links. It also draws the links and doors of the mesh and of a saved state.

import { box, paragraph } from "../dom.js";
import { newEdit, pointOf, pointValues } from "../edits.js";
import { LINK_KINDS } from "../link-kinds.js";
import { arc, doorway, Figures } from "../scene/figures.js";
import { isInWalkersWorld } from "../walker.js";
import { changeEdit, editList } from "./edit-list.js";

/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */
/** @import { Colour, Link, Point, State, Tool } from "../types.js" */
/** @import { Entry } from "./edit-list.js" */

/** @type {Colour} That of a link in another virtual world. */
const GREY = [140, 148, 160];

/**
 * @param {Store} store
 * @param {Stage} stage
 * @returns {Tool}
 */
export function linkTool(store, stage) {
  const { colour } = LINK_KINDS.link;
  /** @type {Point | null} The first end of a link that is being placed. */
  let first = null;
  const setFirst = (/** @type {Point | null} */ point) => {
    first = point;
    stage.show("new link", null, point ? [{ label: "From here", colour, point }] : []);
  };
  store.watch(["tool"], () => setFirst(null));
  store.watch(["mesh", "hidden", "walker"], (state) => stage.show("baked links", figuresOf(state, state.mesh.links)));

  /** @param {Entry[]} entries */
  const draw = (entries) => {
    const shown = store.state.hidden.includes("link") ? [] : entries;
    const links = shown.map(({ edit }) => {
      const [from, to] = [pointOf(edit, "from"), pointOf(edit, "to")];
      return { kind: "link", from, to, oneWay: edit.values.oneway !== 0, world: edit.values.world };
    });
    const markers = shown.flatMap(({ edit, index, name }) =>
      ["from", "to"].map((end) => ({
        label: end === "from" ? name : "to",
        colour,
        point: pointOf(edit, end),
        move: (/** @type {Point} */ point) => changeEdit(store, index, pointValues(end, point)),
      })),
    );
    stage.show("links", figuresOf(store.state, links), markers);
  };

  const about =
    "A link joins two places: a ladder, a lift, a teleport. To bake one in, copy its line to a file for --links.";
  return {
    name: "link",
    pane: box(
      "stack",
      paragraph("faint", about),
      editList(store, "link", "For a --links file, or navbuild query", draw),
    ),
    hint: () => (first ? "Now click where the link leads." : "Click the ground where a link starts."),
    click(point) {
      const from = first;
      setFirst(from ? null : point);
      if (!from) return;
      const { edits, hidden } = store.state;
      store.set({
        edits: [...edits, newEdit("link", [...from, ...point])],
        hidden: hidden.filter((name) => name !== "link"),
      });
    },
    clear: () => setFirst(null),
  };
}

/**
 * @param {State} state
 * @param {Link[]} links
 */
function figuresOf(state, links) {
  const figures = new Figures();
  for (const { kind, from, to, oneWay, world } of links.filter((link) => !state.hidden.includes(link.kind))) {
    const segments = kind === "door" ? [from, to].flatMap(doorway) : arc(from, to, oneWay);
    figures.rimmed(segments, isInWalkersWorld(state, world) ? LINK_KINDS[kind].colour : GREY, 2.5);
  }
  return figures;
}
