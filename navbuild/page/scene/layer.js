// The chunks of the ground, the collision or the moves: which are in view, and fetching those, the nearest first.

import { showError } from "../notices.js";
import { distanceToBounds } from "../vector.js";
import { castRay, decodeChunks, rayMeetsBounds } from "./geometry.js";

/** @import { Chunk, Point } from "../types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { Model, Renderer } from "./renderer.js" */

/** Chunks within this many metres of the eye are fine, and the others coarse. */
export const FINE_RANGE = 650;

/**
 * Where a layer's chunks come from.
 * @typedef {object} Source
 * @property {(chunks: number[], isFine: boolean) => Promise<ArrayBuffer>} fetch
 * @property {number} fineFaces The faces that one request for fine chunks stops at.
 * @property {number} coarseFaces Likewise for coarse ones. With 0, distant chunks are not drawn.
 * @property {boolean} [marksReach]
 */

/** @typedef {{geometry: Geometry, model: Model, source: Source}} Loaded */
/** @typedef {{number: number, chunk: Chunk, distance: number, fine?: Loaded, coarse?: Loaded}} Slot */

export class Layer {
  /** @type {Slot[]} */
  #inView = [];
  #isFetching = false;
  #isDisposed = false;
  /** @type {Source | null} A source that has failed is not asked again. */
  #failed = null;
  #renderer;
  /** @type {Slot[]} */
  #slots = [];
  #onArrival;

  /**
   * @param {Renderer} renderer
   * @param {Source} source When it is replaced, the old chunks are drawn until the new ones come.
   * @param {() => void} onArrival
   */
  constructor(renderer, source, onArrival) {
    this.source = source;
    this.#renderer = renderer;
    this.#onArrival = onArrival;
  }

  /** @param {Chunk[]} chunks All of the layer's, in the order of their numbers. */
  setChunks(chunks) {
    this.#slots = chunks.map((chunk, number) => ({ number, chunk, distance: 0 }));
  }

  /**
   * Finds the chunks in view, fetches some that are missing, and frees fine ones that are far behind.
   * @param {Camera} camera
   * @param {[number, number]} heights Chunks that lie wholly outside them are not in view.
   * @returns {{faces: number, missing: number}} The faces in view, and how many of those are still to come.
   */
  update(camera, [low, high]) {
    const isInFrustum = camera.frustum();
    const isInView = (/** @type {Chunk} */ chunk) => chunk.min[2] <= high && chunk.max[2] >= low && isInFrustum(chunk);
    for (const slot of this.#slots) {
      slot.distance = distanceToBounds(slot.chunk, camera.eye);
      if (
        slot.fine &&
        slot.distance > 2 * FINE_RANGE &&
        (slot.coarse || !isInView(slot.chunk) || !this.source.coarseFaces)
      ) {
        this.#put(slot, "fine", undefined);
      }
    }
    this.#inView = this.#slots
      .filter((slot) => this.#batchSize(slot) > 0 && isInView(slot.chunk))
      .sort((a, b) => a.distance - b.distance);
    const missing = this.#inView.filter(
      (slot) => this.#failed !== this.source && slot[levelOf(slot)]?.source !== this.source,
    );
    if (missing.length > 0 && !this.#isFetching) void this.#fetch(missing);
    return { faces: facesOf(this.#inView), missing: facesOf(missing) };
  }

  /** The chunks to draw, the nearest first. */
  shown() {
    return this.#inView.flatMap((slot) => {
      const loaded = slot[levelOf(slot)] ?? slot.fine ?? slot.coarse;
      return loaded ? [{ chunk: slot.chunk, ...loaded }] : [];
    });
  }

  /**
   * The first hit among the chunks that are drawn. Its time is infinite if there is none.
   * @param {Point} origin
   * @param {Point} direction
   * @param {(time: number, tag: number) => boolean} counts
   */
  cast(origin, direction, counts) {
    let best = { time: Infinity, tag: 0 };
    for (const { chunk, geometry } of this.shown()) {
      const hit = rayMeetsBounds(chunk, origin, direction, best.time)
        ? castRay(geometry, origin, direction, counts)
        : best;
      if (hit.time < best.time) best = hit;
    }
    return best;
  }

  dispose() {
    this.#isDisposed = true;
    for (const slot of this.#slots) {
      this.#put(slot, "fine", undefined);
      this.#put(slot, "coarse", undefined);
    }
  }

  /** @param {Slot} slot */
  #batchSize(slot) {
    return levelOf(slot) === "fine" ? this.source.fineFaces : this.source.coarseFaces;
  }

  /** @param {Slot[]} missing */
  async #fetch(missing) {
    const { source } = this;
    const level = levelOf(missing[0]);
    let room = this.#batchSize(missing[0]);
    const batch = missing.filter(
      (slot) => levelOf(slot) === level && (room -= slot.chunk.faces) + slot.chunk.faces > 0,
    );
    this.#isFetching = true;
    try {
      const buffer = await source.fetch(
        batch.map((slot) => slot.number),
        level === "fine",
      );
      if (this.#isDisposed) return;
      decodeChunks(buffer).forEach((geometry, index) => {
        this.#put(batch[index], level, { geometry, source, model: this.#renderer.upload(geometry) });
      });
    } catch (error) {
      this.#failed = source;
      showError(error);
    }
    this.#isFetching = false;
    this.#onArrival();
  }

  /**
   * @param {Slot} slot
   * @param {"fine" | "coarse"} level
   * @param {Loaded | undefined} loaded
   */
  #put(slot, level, loaded) {
    slot[level]?.model.dispose();
    slot[level] = loaded;
  }
}

/** @param {Slot} slot */
const levelOf = (slot) => (slot.distance <= FINE_RANGE ? "fine" : "coarse");

/** @param {Slot[]} slots */
const facesOf = (slots) => slots.reduce((sum, slot) => sum + slot.chunk.faces, 0);
