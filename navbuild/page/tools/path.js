// The tool that finds a path between two points, and says why when there is none.

import { button, copyButton, pointField } from "../controls.js";
import { box, element, paragraph } from "../dom.js";
import { editLine } from "../edits.js";
import { latest } from "../latest.js";
import { LINK_KINDS } from "../link-kinds.js";
import { arc, doorway, Figures, legs } from "../scene/figures.js";
import { reveal } from "../scene/reveal.js";
import { explain, query } from "../server.js";
import { capitalised, counted, pawnPoint } from "../text.js";
import { walkerWords } from "../walker.js";
import { showExplanation } from "./explanation.js";
import { markPoint } from "./point-marker.js";

/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */
/** @import { Answer, Colour, EditedWalk, Explanation, Point, State, Tool } from "../types.js" */

/** @type {Colour} */
const PATH = [255, 64, 84];
/** @type {Record<string, string>} */
const FAILURES = {
  partial: "The goal is cut off.",
  start_off_mesh: "The start is off the mesh.",
  goal_off_mesh: "The goal is off the mesh.",
};

/**
 * @param {Store} store
 * @param {Stage} stage
 * @returns {Tool}
 */
export function pathTool(store, stage) {
  const [verdict, reasons] = [
    element("p", { role: "status", id: "verdict" }),
    element("div", { className: "stack", id: "reasons" }),
  ];
  const line = element("code", { id: "path-line" });
  /** @type {Answer | null} */
  let path = null;
  /** @type {State | null} The state whose path has failed. */
  let failed = null;

  /** @param {Explanation | null} explanation */
  const showReasons = (explanation) =>
    showExplanation(store, stage, reasons, explanation, () => stage.show("path", path && figuresOf(path)));
  const findReasons = latest(async (isStale) => {
    const walk = failed && walkOf(failed);
    if (!failed || !walk) return;
    const explanation = await explain(failed.mesh, walk);
    if (!isStale()) showReasons(explanation);
  });
  const findPath = latest(async (isStale) => {
    const { state } = store;
    const walk = walkOf(state);
    path = (walk && (await query(state.mesh, [...walk.edits, `path ${walk.walk}`])).at(-1)) ?? null;
    failed = path && Object.hasOwn(FAILURES, path.status) && !isStale() ? state : null;
    result.hidden = !path;
    line.textContent = walk ? `path ${walk.walk}` : "";
    verdict.className = path?.status === "complete" ? "good" : "bad";
    verdict.textContent = path ? verdictOf(path) : "";
    copyPoints.disabled = !path?.points?.length;
    showReasons(null);
    if (failed) reasons.append(paragraph("faint", "Finding out why…"));
    void findReasons();
  });

  const clear = () => store.set({ start: null, goal: null });
  const showAll = () => {
    const { start, goal } = store.state;
    if (start && goal) reveal(store, stage, [start, goal, ...(path?.points ?? [])]);
  };
  const copyPoints = copyButton("Copy points", () =>
    (path?.points ?? []).map((point) => `{${pawnPoint(point)}}`).join(",\n"),
  );
  copyPoints.title = "The rows of a Pawn array";
  const copyLine = copyButton("Copy line", () => line.textContent);
  copyLine.title = "For navbuild query, or the file of navbuild check";
  const swap = button("Swap", () => store.set({ start: store.state.goal, goal: store.state.start }));
  const result = box(
    "stack",
    box("card stack", verdict, reasons),
    box("wrap", button("Show all of it", showAll), swap, button("Clear", clear)),
    line,
    box("wrap", copyLine, copyPoints),
  );
  result.hidden = true;

  markPoint(store, stage, "start", "Start", [98, 214, 138]);
  markPoint(store, stage, "goal", "Goal", [255, 120, 130]);
  store.watch(["mesh", "start", "goal", "walker", "edits"], findPath);
  return {
    name: "path",
    pane: box("stack", pointField(store, "start", "Start"), pointField(store, "goal", "Goal"), result),
    hint() {
      if (!store.state.start) return "Click the ground where a walk starts.";
      return store.state.goal ? "Drag Start or Goal, or click a new goal. Esc clears." : "Now click where it ends.";
    },
    click: (point) => store.set(store.state.start ? { goal: point } : { start: point }),
    clear,
  };
}

/**
 * @param {State} state
 * @returns {EditedWalk | null}
 */
function walkOf(state) {
  const { start, goal, edits } = state;
  return start && goal && { edits: edits.map(editLine), walk: [...start, ...goal, ...walkerWords(state)].join(" ") };
}

/** @param {Answer} path */
function verdictOf({ status, message, length = 0, points = [], links = [] }) {
  if (message) return `${capitalised(message)}.`;
  if (status !== "complete") return FAILURES[status] ?? status;
  const kinds = Object.keys(LINK_KINDS).flatMap((kind) => {
    const count = links.filter((link) => link.kind === kind).length;
    return count > 0 ? [counted(count, kind)] : [];
  });
  return `The walk succeeds: ${[`${length.toFixed(1)} m`, counted(points.length, "point"), ...kinds].join(", ")}.`;
}

/** @param {Answer} path */
function figuresOf({ points = [], links = [] }) {
  const [figures, linked] = [new Figures(), new Set(links.map((link) => link.from))];
  figures.rimmed(
    legs(points).filter((_, index) => !linked.has(index)),
    PATH,
    4,
  );
  for (const { from, kind, apex } of links) {
    figures.rimmed(
      crossing(kind, points[from], points[from + 1], apex),
      LINK_KINDS[kind].colour,
      kind === "door" ? 3 : 5,
    );
  }
  return figures;
}

/** @type {(kind: string, from: Point, to: Point, apex?: number) => [Point, Point][]} */
function crossing(kind, from, to, apex) {
  if (kind === "door") return [from, to].flatMap(doorway);
  return apex === undefined ? arc(from, to, true) : legs([from, [from[0], from[1], apex], [to[0], to[1], apex], to]);
}
