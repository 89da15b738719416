// The requests to navbuild. `navbuild/src/viewer/routes.rs` is their other side.

/** @import { Answer, Chunk, EditedWalk, Explanation, Summary } from "./types.js" */

/** A failure that `following.js` deals with, so that the asker need not: navbuild has stopped, or has a newer mesh. */
export class OutOfTouch extends Error {}

/**
 * @param {string} name
 * @param {object} [question]
 */
async function request(name, question) {
  let response, body;
  try {
    response = await fetch(name, question && { method: "POST", body: JSON.stringify(question) });
    body = await response.arrayBuffer();
  } catch {
    throw new OutOfTouch("navbuild view has stopped. Start it again, and open the address that it prints.");
  }
  if (response.ok) return body;
  const reason = new TextDecoder().decode(body);
  throw [403, 409].includes(response.status) ? new OutOfTouch(reason) : new Error(reason);
}

/** @param {ArrayBuffer} body */
const json = (body) => JSON.parse(new TextDecoder().decode(body));

/** @type {(mesh: Summary, question: object) => Promise<ArrayBuffer>} */
const ask = ({ version, world }, question) => request("question", { version, world, ...question });

/** @type {(world: number) => Promise<Summary>} */
export const fetchSummary = (world) => request(`summary/${world}`).then(json);

/** @type {() => Promise<{version: number, problem: string | null}>} */
export const fetchStatus = () => request("status").then(json);

/** @type {(mesh: Summary, chunks: number[], fine: boolean, reach: EditedWalk | null) => Promise<ArrayBuffer>} */
export const fetchGround = (mesh, chunks, fine, reach) => ask(mesh, { ask: "ground", chunks, fine, reach });

/** @type {(mesh: Summary, chunks: number[]) => Promise<ArrayBuffer>} */
export const fetchCollision = (mesh, chunks) => ask(mesh, { ask: "collision", chunks });

/** @type {(mesh: Summary) => Promise<Chunk[]>} */
export const fetchMoveChunks = (mesh) => ask(mesh, { ask: "move_chunks" }).then(json);

/** @type {(mesh: Summary, chunks: number[]) => Promise<ArrayBuffer>} */
export const fetchMoves = (mesh, chunks) => ask(mesh, { ask: "moves", chunks });

/**
 * Answers lines of `navbuild query`. They follow the earlier lines of the crowd with that number, if one is given.
 * @type {(mesh: Summary, lines: string[], crowd?: number) => Promise<Answer[]>}
 */
export const query = (mesh, lines, crowd) => ask(mesh, { ask: "query", lines, crowd }).then(json);

/** @type {(mesh: Summary, walk: EditedWalk) => Promise<Explanation>} */
export const explain = (mesh, walk) => ask(mesh, { ask: "why", ...walk }).then(json);
