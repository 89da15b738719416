// Keeps a stream of changes, as from a drag, from queueing up questions.

import { showError } from "./notices.js";

/**
 * Returns a function that starts the task. While the task runs, further calls make it run once more afterwards.
 * @param {(isStale: () => boolean) => Promise<void>} task
 */
export function latest(task) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await task(() => isWanted).catch(showError);
    }
    isRunning = false;
  };
}
