// The marker of a point of the state, which moves that point when it is dragged.

/** @import { Marker } from "../scene/markers.js" */
/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */
/** @import { Colour, PointKey } from "../types.js" */

/**
 * @param {Store} store
 * @param {Stage} stage
 * @param {PointKey} key
 * @param {string} label
 * @param {Colour} colour
 */
export function markPoint(store, stage, key, label, colour) {
  /** @type {Marker["move"]} */
  const move = (point) => store.set({ [key]: point });
  store.watch([key], ({ [key]: point }) => stage.show(key, null, point ? [{ label, colour, point, move }] : []));
}
