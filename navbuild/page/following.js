// Follows the mesh's file, and notices when navbuild has stopped.

import { showNews, showProblem, wordsOf } from "./notices.js";
import { fetchStatus, fetchSummary } from "./server.js";

/** @import { Store } from "./store.js" */

/** Milliseconds between two looks at the file. */
const INTERVAL = 1000;

/** @param {Store} store */
export function followFile(store) {
  let wasOutOfTouch = false;
  const look = async () => {
    try {
      const { version, problem } = await fetchStatus();
      const isNew = version !== store.state.mesh.version;
      // Questions that failed meanwhile are asked again when the mesh is replaced.
      if (isNew || wasOutOfTouch) store.set({ mesh: await fetchSummary() });
      if (isNew) showNews("The mesh has been baked again. This is the new one.");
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
