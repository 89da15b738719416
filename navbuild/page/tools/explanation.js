// Shows what `navbuild why` says: its words in the panel, and its places in the picture.

import { button } from "../controls.js";
import { box, paragraph } from "../dom.js";
import { editFromLine } from "../edits.js";
import { dashes, Figures, legs } from "../scene/figures.js";
import { reveal } from "../scene/reveal.js";
import { distance } from "../vector.js";

/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */
/** @import { Colour, Explanation, Finding, Point } from "../types.js" */

/** @type {Colour} */
const WHITE = [255, 255, 255];

/**
 * @param {Store} store
 * @param {Stage} stage
 * @param {HTMLElement} parent
 * @param {Explanation | null} explanation
 */
export function showExplanation(store, stage, parent, explanation) {
  const { findings, notes } = explanation ?? { findings: [], notes: [] };
  parent.replaceChildren(
    ...findings.flatMap((finding) => [
      paragraph("finding", finding.text),
      box("wrap", ...actions(store, stage, finding)),
    ]),
    ...notes.map((note) => paragraph("faint", note)),
  );
  const [figures, blockedPath] = [new Figures(), findings[0]?.blockedPath ?? []];
  figures.rimmed(dashes(legs(blockedPath)), WHITE, 1.5);
  if (blockedPath.length > 0)
    parent.append(paragraph("faint", "The dashed line is the way that it would take otherwise."));
  // The start and the goal have their own markers.
  const isEnd = (/** @type {Point} */ point) =>
    [store.state.start, store.state.goal].some((end) => end && distance(end, point) < 0.01);
  const pins = findings.flatMap((finding) => finding.pins).filter((pin) => !isEnd(pin.point));
  stage.show(
    "explanation",
    figures,
    pins.map((pin) => ({ ...pin, colour: WHITE })),
  );
}

/**
 * @param {Store} store
 * @param {Stage} stage
 * @param {Finding} finding
 */
function actions(store, stage, { text, pins }) {
  const buttons = [];
  if (pins.length > 0)
    buttons.push(
      button("Show the place", () =>
        reveal(
          store,
          stage,
          pins.map((pin) => pin.point),
        ),
      ),
    );
  // A link that would cure the failure is told as its line.
  const cure = editFromLine(text.match(/\blink( -?[\d.]+){6}$/m)?.[0] ?? "");
  if (cure) buttons.push(button("Add this link", () => store.set({ edits: [...store.state.edits, cure] })));
  return buttons;
}
