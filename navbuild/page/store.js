// The state of the page, and who is told when it changes.

/** @import { State } from "./types.js" */

export class Store {
  /** @type {{keys: (keyof State)[] | null, listener: (state: State) => void}[]} */
  #watchers = [];

  /** @param {State} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    const old = this.state;
    const state = (this.state = { ...old, ...changes });
    for (const { keys, listener } of this.#watchers) {
      if (!keys || keys.some((key) => state[key] !== old[key])) listener(this.state);
    }
  }

  /**
   * Calls the listener now, and after each change to one of the keys. `null` stands for all of them.
   * @param {(keyof State)[] | null} keys
   * @param {(state: State) => void} listener
   */
  watch(keys, listener) {
    this.#watchers.push({ keys, listener });
    listener(this.state);
  }
}
