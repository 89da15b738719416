// A crowd that runs in navbuild, by lines of the query language.

import { editLine } from "../edits.js";
import { query } from "../server.js";
import { distance } from "../vector.js";
import { walkerRadius, walkerWords } from "../walker.js";

/** @import { Agent, Point, State } from "../types.js" */

/** Random places that are drawn for each agent. Those too near to another agent are passed over. */
const TRIES = 4;
/** Metres that strolls reach beyond the circle in which the crowd was dropped. */
const STROLL = 15;

export class Simulation {
  /** @type {number[]} */
  #agents = [];
  /** @type {{line: string, id: number | undefined}[]} The edits that navbuild has for this crowd. */
  #edits = [];
  /** The last order, without an agent's id. */
  #order = "";
  /** Tells navbuild this crowd from those of other pages. */
  #number = crypto.getRandomValues(new Uint32Array(1))[0];
  #state;
  #centre;
  #spread;

  /**
   * @param {State} state The crowd keeps its mesh, walker and size.
   * @param {Point} centre
   */
  constructor(state, centre) {
    this.#state = state;
    this.#centre = centre;
    this.radius = Math.max(walkerRadius(state), 0.1);
    this.#spread = 1 + 3 * this.radius * Math.sqrt(state.crowdSize);
  }

  /** Puts as many agents round the centre as have room there. */
  async drop() {
    const [{ crowdSize, edits }, options] = [this.#state, walkerWords(this.#state).join(" ")];
    await this.#syncEdits(edits.map(editLine));
    const draw = (/** @type {number} */ seed) =>
      `random ${this.#centre.join(" ")} ${this.#spread} seed=${seed} ${options}`;
    /** @type {Point[]} */
    const places = [];
    // One request for each try keeps the requests small, whatever the walker's options.
    for (let round = 0; round < TRIES && places.length < crowdSize; round++) {
      for (const { point, message } of await this.#run(
        Array.from({ length: crowdSize }, (_, index) => draw(round * crowdSize + index)),
      )) {
        if (!point) throw new Error(message ?? "there is no room for this walker near that point");
        if (places.length < crowdSize && places.every((other) => distance(other, point) > 2.1 * this.radius))
          places.push(point);
      }
    }
    const answers = await this.#run(places.map((place) => `agent ${place.join(" ")} ${options}`));
    this.#agents = answers.flatMap(({ id }) => id ?? []);
  }

  /**
   * Follows the edits, the goal and the speed of the state, and advances the clock.
   * @param {State} state
   * @param {number} seconds
   * @returns {Promise<Agent[]>} Empty if navbuild has forgotten the crowd.
   */
  async step({ edits, crowdGoal, crowdSpeed }, seconds) {
    await this.#syncEdits(edits.map(editLine));
    const [verb, values] = crowdGoal
      ? ["send", crowdGoal]
      : ["wander", [...this.#centre, this.#spread + STROLL, "rest=2"]];
    const order = `${values.join(" ")} speed=${crowdSpeed}`;
    const orders = order === this.#order ? [] : this.#agents.map((id) => `${verb} ${id} ${order}`);
    this.#order = order;
    const answers = await this.#run([...orders, `step ${seconds}`]);
    const [agents, refusal] = [answers.at(-1)?.agents ?? [], answers.find((answer) => answer.message)];
    if (refusal && agents.length > 0) throw new Error(refusal.message);
    return agents;
  }

  /** @param {string[]} lines */
  async #syncEdits(lines) {
    const gone = this.#edits.filter(({ line }) => !lines.includes(line));
    const added = lines.filter((line) => !this.#edits.some((edit) => edit.line === line));
    if (gone.length + added.length === 0) return;
    const answers = await this.#run([...added, ...gone.flatMap(({ id }) => (id === undefined ? [] : `remove ${id}`))]);
    this.#edits = [
      ...this.#edits.filter((edit) => !gone.includes(edit)),
      ...added.map((line, at) => ({ line, id: answers[at].id })),
    ];
  }

  /** @param {string[]} lines */
  #run(lines) {
    return query(this.#state.mesh, lines, this.#number);
  }
}
