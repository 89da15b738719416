// The tool that drops a crowd, and sends it places.

import { MAX_CROWD } from "../address.js";
import { button, caption, choices, numberInput, showNumber, swatch } from "../controls.js";
import { box, element, paragraph } from "../dom.js";
import { latest } from "../latest.js";
import { wordsOf } from "../notices.js";
import { circle, Figures } from "../scene/figures.js";
import { capitalised } from "../text.js";
import { markPoint } from "./point-marker.js";
import { Simulation } from "./simulation.js";

/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */
/** @import { Agent, Colour, Tool } from "../types.js" */

/** @type {Record<string, {words: string, colour: Colour}>} By an agent's state. */
const STATES = {
  walking: { words: "walking", colour: [70, 170, 255] },
  link: { words: "on a link", colour: [255, 214, 10] },
  blocked: { words: "blocked", colour: [255, 70, 70] },
  arrived: { words: "arrived", colour: [255, 176, 208] },
  idle: { words: "standing", colour: [235, 240, 245] },
};
/** The most seconds of one step, so that a slow frame or a hidden page slows the crowd and does not make it leap. */
const MAX_STEP = 0.25;

/**
 * @param {Store} store
 * @param {Stage} stage
 * @returns {Tool}
 */
export function crowdTool(store, stage) {
  const [tally, remark] = [element("div", { className: "wrap", id: "tally" }), paragraph("bad")];
  let isPaused = false;

  /** @type {(agents: Agent[], radius: number) => void} */
  const show = (agents, radius) => {
    const [figures, { mesh, crowdSize }] = [new Figures(), store.state];
    for (const { point, state } of agents)
      figures.prism(circle(point, radius, 10), mesh.walker.height, STATES[state].colour);
    stage.show("agents", figures);
    const counts = Object.entries(STATES).map(([state, look]) => ({
      ...look,
      count: agents.filter((it) => it.state === state).length,
    }));
    tally.replaceChildren(
      ...counts.flatMap(({ count, words, colour }) => (count ? box("check", swatch(colour), `${count} ${words}`) : [])),
    );
    const isShort = agents.length > 0 && agents.length < crowdSize;
    const failure = agents.find((agent) => agent.failure)?.failure?.replaceAll("_", " ");
    remark.textContent = failure
      ? `The order has failed: ${failure}.`
      : isShort
        ? `There is room for only ${agents.length} here.`
        : "";
  };

  const run = latest(async (isStale) => {
    const { state } = store;
    show([], 0);
    if (!state.crowd) return;
    const simulation = new Simulation(state, state.crowd);
    try {
      await simulation.drop();
      for (let last = performance.now(), isNew = true; !isStale(); isNew = false) {
        await new Promise(requestAnimationFrame);
        const seconds = Math.min((performance.now() - last) / 1000, MAX_STEP);
        last = performance.now();
        if (isPaused && !isNew) continue;
        const agents = await simulation.step(store.state, seconds);
        if (agents.length === 0)
          throw new Error("navbuild has dropped this crowd for newer ones. Remove it, and drop another");
        show(agents, simulation.radius);
      }
    } catch (error) {
      remark.textContent = `${capitalised(wordsOf(error)).replace(/\.$/, "")}.`;
    }
  });

  const size = numberInput(
    { min: "1", max: String(MAX_CROWD), step: "1", className: "short", ariaLabel: "Agents" },
    (crowdSize) => store.set({ crowdSize }),
  );
  const gaits = choices(
    "Gait",
    [
      [1.55, "walk"],
      [5.64, "jog"],
      [9.27, "sprint"],
    ],
    (crowdSpeed) => store.set({ crowdSpeed }),
  );
  const pause = button("Pause", () => (pause.ariaPressed = String((isPaused = !isPaused))));
  pause.ariaPressed = "false";
  const wander = button("Wander", () => store.set({ crowdGoal: null }));
  const clear = () => store.set({ crowd: null, crowdGoal: null });
  const actions = box("wrap", pause, wander, button("Remove", clear));
  store.watch(["crowd", "crowdGoal", "crowdSize", "crowdSpeed"], (state) => {
    showNumber(size, state.crowdSize);
    gaits.show(state.crowdSpeed);
    actions.hidden = tally.hidden = !state.crowd;
    wander.disabled = !state.crowdGoal;
  });
  store.watch(["mesh", "crowd", "crowdSize", "walker"], run);
  markPoint(store, stage, "crowdGoal", "Crowd's goal", STATES.walking.colour);
  return {
    name: "crowd",
    pane: box("stack", box("row", caption("Agents"), size), gaits.row, tally, remark, actions),
    hint: () =>
      store.state.crowd ? "Click to send the crowd there. Esc removes it." : "Click the ground to drop a crowd.",
    click: (point) => store.set(store.state.crowd ? { crowdGoal: point } : { crowd: point, crowdGoal: null }),
    clear,
  };
}
