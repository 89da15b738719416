// Follows the mesh's file and the walker's virtual world, and notices when navbuild has stopped.

import { latest } from "./latest.js";
import { showNews, showProblem, wordsOf } from "./notices.js";
import { fetchStatus, fetchSummary } from "./server.js";
import { walkerWorld } from "./walker.js";

/** @import { Store } from "./store.js" */

/** Milliseconds between two looks at the file. */
const INTERVAL = 1000;

/**
 * Shows the ground of the walker's world, where a saved state gives worlds their own.
 * @param {Store} store
 */
export function followWorld(store) {
  const follow = latest(async (isStale) => {
    const [{ mesh }, world] = [store.state, walkerWorld(store.state)];
    if (mesh.world === (mesh.ownWorlds.includes(world) ? world : -1)) return;
    const fresh = await fetchSummary(world);
    if (!isStale()) store.set({ mesh: fresh });
  });
  store.watch(["mesh", "walker"], follow);
}

/** @param {Store} store */
export function followFile(store) {
  let wasOutOfTouch = false;
  const look = async () => {
    try {
      const { version, problem } = await fetchStatus();
      const isNew = version !== store.state.mesh.version;
      // Questions that failed meanwhile are asked again when the mesh is replaced.
      if (isNew || wasOutOfTouch) store.set({ mesh: await fetchSummary(walkerWorld(store.state)) });
      if (isNew) showNews("The file has changed. This is the new one.");
      showProblem("file", problem && `The file has changed, and this is still the old mesh: ${problem}`);
      wasOutOfTouch = false;
    } catch (error) {
      showProblem("file", wordsOf(error));
      wasOutOfTouch = true;
    }
    setTimeout(look, INTERVAL);
  };
  setTimeout(look, INTERVAL);
}
