// The kinds of link. The switches of the panel, the paths and the shaders take their names and colours from here.

/** @import { Colour } from "./types.js" */

/** @type {Record<string, {plural: string, colour: Colour}>} */
export const LINK_KINDS = {
  link: { plural: "Links", colour: [255, 214, 10] },
  door: { plural: "Doors", colour: [255, 255, 255] },
  climb: { plural: "Climbs", colour: [0, 225, 235] },
  vault: { plural: "Vaults", colour: [255, 110, 220] },
  drop: { plural: "Drops", colour: [70, 110, 255] },
  jump: { plural: "Jumps", colour: [200, 255, 60] },
};

/** The kinds that the bake finds, in the order of the bits of their tags. A city is full of them, so they start hidden. */
export const MOVES = ["climb", "vault", "drop", "jump"];
