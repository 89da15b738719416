// The kinds of link. The switches of the panel, the legend and the paths take their names and colours from here.

/** @import { Colour } from "./types.js" */

/** @type {Record<string, {plural: string, colour: Colour}>} */
export const LINK_KINDS = { link: { plural: "Links", colour: [255, 214, 10] } };
