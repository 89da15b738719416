// Shows what `navbuild why` says: its words in the panel, and its places in the picture.

import { button } from "../controls.js";
import { box, paragraph } from "../dom.js";
import { editFromLine } from "../edits.js";
import { dashes, Figures, legs } from "../scene/figures.js";
import { reveal } from "../scene/reveal.js";
import { distance } from "../vector.js";

/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */
/** @import { Colour, Explanation, Finding } from "../types.js" */

/** @type {Colour} */
const WHITE = [255, 255, 255];

/**
 * @param {Store} store
 * @param {Stage} stage
 * @param {HTMLElement} parent
 * @param {Explanation | null} explanation
 * @param {() => void} drawPath Draws the walker's own path, which lies over the dashed one.
 */
export function showExplanation(store, stage, parent, explanation, drawPath) {
  const { findings, notes } = explanation ?? { findings: [], notes: [] };
  /** @param {Finding} [finding] Only one is marked at a time, since several often lie in one doorway. */
  const mark = (finding) => {
    const [figures, { start, goal }] = [new Figures(), store.state];
    figures.rimmed(dashes(legs(finding?.blockedPath ?? [])), WHITE, 2);
    // The start and the goal have their own markers.
    const pins = finding?.pins.filter(({ point }) => [start, goal].every((end) => !end || distance(end, point) > 0.01));
    stage.show(
      "explanation",
      figures,
      pins?.map((pin) => ({ ...pin, colour: WHITE })),
    );
    drawPath();
  };
  /** @param {Finding} finding */
  const showButton = (finding) =>
    button("Show the place", () => {
      mark(finding);
      reveal(
        store,
        stage,
        finding.pins.map((pin) => pin.point),
      );
    });
  parent.replaceChildren(
    ...findings.flatMap((finding) => [
      paragraph("finding", finding.text),
      box("wrap", ...(finding.pins.length > 0 ? [showButton(finding)] : []), ...cures(store, finding.text)),
    ]),
    ...notes.map((note) => paragraph("faint", note)),
  );
  if (findings[0]?.blockedPath.length)
    parent.append(paragraph("faint", "The dashed line is the way that it would take otherwise."));
  mark(findings[0]);
}

/**
 * Buttons for the cures that a finding gives in the words of the query language.
 * @param {Store} store
 * @param {string} text
 */
function cures(store, text) {
  const buttons = [];
  const options = text.match(/^With ((?:\w+=\S+ )+)the walk succeeds/m)?.[1].trim();
  if (options) {
    const changes = Object.fromEntries(options.split(" ").map((pair) => pair.split("=")));
    buttons.push(button(`Allow ${options}`, () => store.set({ walker: { ...store.state.walker, ...changes } })));
  }
  const link = editFromLine(text.match(/\blink( -?[\d.]+){6}$/m)?.[0] ?? "");
  if (link) buttons.push(button("Add this link", () => store.set({ edits: [...store.state.edits, link] })));
  return buttons;
}
