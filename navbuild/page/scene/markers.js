// Labels that stand on places of the picture. Those that can be moved are buttons, for the pointer and the keyboard.

import { byId, element } from "../dom.js";
import { cssColour } from "../text.js";

/** @import { Colour, Pixel, Point } from "../types.js" */
/** @import { Camera } from "./camera.js" */

/** @typedef {{label: string, point: Point, colour: Colour, move?: (point: Point) => void}} Marker */
/** @typedef {{marker: Marker, shown: HTMLElement, pixel: Pixel | null}} Entry */

/** @type {Record<string, Pixel>} */
const NUDGES = { ArrowLeft: [-8, 0], ArrowRight: [8, 0], ArrowUp: [0, -8], ArrowDown: [0, 8] };
/** Pixels: the shortest stalk, and how much longer one grows to lift its label over another. */
const [STALK, LABEL_HEIGHT] = [14, 23];
/** The most labels that stand over each other. */
const MAX_STACK = 5;

export class Markers {
  /** @type {Map<string, Entry[]>} */
  #groups = new Map();
  #pick;

  /** @param {(pixel: Pixel) => Point | undefined} pick */
  constructor(pick) {
    this.#pick = pick;
  }

  /**
   * Replaces a group of markers. Their elements are kept where possible, since one may be in the middle of a drag.
   * @param {string} group
   * @param {Marker[]} markers All or none of a group's can be moved.
   */
  show(group, markers) {
    const old = this.#groups.get(group) ?? [];
    old.slice(markers.length).forEach((entry) => entry.shown.remove());
    const entries = markers.map((marker, index) => Object.assign(old[index] ?? this.#add(marker), { marker }));
    for (const { marker, shown } of entries) {
      shown.textContent = marker.label;
      shown.style.setProperty("--colour", cssColour(marker.colour));
    }
    this.#groups.set(group, entries);
  }

  /** @param {Camera} camera */
  place(camera) {
    /** @type {{x: number, y: number, halfWidth: number}[]} */
    const labels = [];
    const entries = [...this.#groups.values()].flat();
    entries.forEach((entry) => (entry.pixel = camera.project(entry.marker.point)));
    // From the top of the picture down, so that a label is lifted clear of the feet above it too.
    for (const entry of entries.sort((a, b) => (a.pixel?.[1] ?? 0) - (b.pixel?.[1] ?? 0))) {
      const { pixel } = entry;
      entry.shown.hidden = !pixel || pixel.some((value, side) => value < -20 || value > camera.size[side] + 20);
      if (!pixel || entry.shown.hidden) continue;
      const label = { x: pixel[0], y: pixel[1] - STALK, halfWidth: 9 + 3.6 * entry.marker.label.length };
      const collides = () =>
        labels.some(
          ({ x, y, halfWidth }) =>
            Math.abs(x - label.x) < halfWidth + label.halfWidth && Math.abs(y - label.y) < LABEL_HEIGHT,
        );
      for (let stack = 1; stack < MAX_STACK && collides(); stack++) label.y -= LABEL_HEIGHT;
      labels.push(label, { x: pixel[0], y: pixel[1] + 4, halfWidth: 4 });
      entry.shown.style.transform = `translate(${pixel[0]}px, ${pixel[1]}px)`;
      // A long stalk passes behind the labels under it.
      entry.shown.style.zIndex = String(MAX_STACK - Math.round((pixel[1] - label.y) / LABEL_HEIGHT));
      entry.shown.style.setProperty("--stalk", `${pixel[1] - label.y}px`);
    }
  }

  /** @param {Marker} marker */
  #add(marker) {
    const shown = byId("markers").appendChild(
      element(marker.move ? "button" : "span", { className: "marker", hidden: true }),
    );
    /** @type {Entry} */
    const entry = { marker, shown, pixel: null };
    /** @type {(from: Pixel, by: Pixel) => void} */
    const move = (from, by) => {
      const point = this.#pick([from[0] + by[0], from[1] + by[1]]);
      if (point) entry.marker.move?.(point);
    };
    shown.onpointerdown = (down) => {
      const from = entry.pixel;
      if (!from || down.button !== 0) return;
      shown.setPointerCapture(down.pointerId);
      shown.onpointermove = (event) => move(from, [event.clientX - down.clientX, event.clientY - down.clientY]);
      shown.onlostpointercapture = () => (shown.onpointermove = null);
    };
    shown.onkeydown = (event) => {
      if (!entry.pixel || !Object.hasOwn(NUDGES, event.key)) return;
      event.preventDefault();
      move(entry.pixel, NUDGES[event.key]);
    };
    return entry;
  }
}
