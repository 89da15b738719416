// The three layers of one version of the mesh, and which of them are shown.

import { MOVES } from "../link-kinds.js";
import { showError } from "../notices.js";
import { fetchCollision, fetchGround, fetchMoveChunks, fetchMoves } from "../server.js";
import { add } from "../vector.js";
import { COLLISION_TAG, FLOOR_DEPTH } from "./geometry.js";
import { Layer } from "./layer.js";

/** @import { EditedWalk, Point, Summary } from "../types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Source } from "./layer.js" */
/** @import { Renderer } from "./renderer.js" */

export class Layers {
  #mesh;
  #ground;
  #collision;
  #moves;
  /** @type {"unasked" | "asked" | "known"} The list of the chunks of moves is fetched when moves are first shown. */
  #moveChunks = "unasked";
  /** @type {Layer[]} */
  #shown = [];
  #onArrival;

  /**
   * @param {Renderer} renderer
   * @param {Summary} mesh
   * @param {() => void} onArrival
   */
  constructor(renderer, mesh, onArrival) {
    /** @type {(fetch: typeof fetchMoves, fineFaces: number) => Source} */
    const nearOnly = (fetch, fineFaces) => ({ fetch: (chunks) => fetch(mesh, chunks), fineFaces, coarseFaces: 0 });
    this.#mesh = mesh;
    this.#ground = new Layer(renderer, this.#groundSource(null), onArrival);
    this.#collision = new Layer(renderer, nearOnly(fetchCollision, 80000), onArrival);
    this.#moves = new Layer(renderer, nearOnly(fetchMoves, 20000), onArrival);
    this.#ground.setChunks(mesh.chunks);
    this.#collision.setChunks(mesh.collisionChunks ?? []);
    this.#onArrival = onArrival;
  }

  /** @param {EditedWalk | null} reach */
  markReach(reach) {
    if (reach || this.#ground.source.marksReach) this.#ground.source = this.#groundSource(reach);
  }

  /**
   * Fetches what is in view, and returns the share of that which has come.
   * @param {Camera} camera
   * @param {[number, number]} heights
   * @param {string[]} hidden
   */
  update(camera, heights, hidden) {
    const showsMoves = MOVES.some((kind) => !hidden.includes(kind));
    if (showsMoves && this.#moveChunks === "unasked") void this.#listMoves();
    this.#shown = [
      this.#ground,
      hidden.includes("collision") ? [] : this.#collision,
      showsMoves ? this.#moves : [],
    ].flat();
    const counts = this.#shown.map((layer) => layer.update(camera, heights)).filter(({ faces }) => faces > 0);
    if (this.#moveChunks === "asked") counts.push({ faces: 1, missing: 1 });
    return 1 - counts.reduce((sum, { faces, missing }) => sum + missing / faces / counts.length, 0);
  }

  /** The chunks to draw of each layer. */
  drawn() {
    const [ground, collision, moves] = [this.#ground, this.#collision, this.#moves].map((layer) =>
      this.#shown.includes(layer) ? layer.shown() : [],
    );
    return { ground, collision, moves };
  }

  /**
   * What a ray from the eye meets first. The tag is that of the ground there, or `null` on bare collision.
   * @param {Camera} camera
   * @param {Point} ray
   * @param {number} cut
   */
  cast({ eye, near }, ray, cut) {
    const isDrawn = (/** @type {number} */ time) => time >= near && eye[2] + ray[2] * time <= cut;
    const ground = this.#ground.cast(eye, ray, isDrawn);
    /** @type {(time: number, tag: number) => boolean} */
    const covers = (time, tag) => {
      const depth =
        tag === COLLISION_TAG.water ? FLOOR_DEPTH.water : tag === COLLISION_TAG.floor ? FLOOR_DEPTH.solid : 0;
      return isDrawn(time) && time + depth / Math.max(Math.abs(ray[2]), 1e-3) < ground.time;
    };
    const cover = this.#shown.includes(this.#collision) ? this.#collision.cast(eye, ray, covers).time : Infinity;
    if (cover < Infinity) return { point: add(eye, ray, cover), tag: null };
    return ground.time < Infinity ? { point: add(eye, ray, ground.time), tag: ground.tag } : null;
  }

  dispose() {
    [this.#ground, this.#collision, this.#moves].forEach((layer) => layer.dispose());
  }

  async #listMoves() {
    this.#moveChunks = "asked";
    await fetchMoveChunks(this.#mesh).then((chunks) => this.#moves.setChunks(chunks), showError);
    this.#moveChunks = "known";
    this.#onArrival();
  }

  /**
   * @param {EditedWalk | null} reach
   * @returns {Source}
   */
  #groundSource(reach) {
    return {
      fetch: (chunks, isFine) => fetchGround(this.#mesh, chunks, isFine, reach),
      fineFaces: reach ? 4000 : 6000,
      coarseFaces: reach ? 12000 : 30000,
      marksReach: reach !== null,
    };
  }
}
