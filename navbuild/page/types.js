// The shapes of the data that the modules share. Those that come from navbuild mirror `navbuild/src/viewer`.

/** @typedef {[number, number, number]} Point X east, Y north and Z up, in metres. */
/** @typedef {[number, number, number]} Colour Red, green and blue, from 0 to 255. */
/** @typedef {[number, number]} Pixel Right and down from the corner of the canvas, in CSS pixels. */
/** @typedef {{min: Point, max: Point}} Bounds */
/** @typedef {Bounds & {faces: number}} Chunk */
/** @typedef {Bounds & {size: number}} Place */
/** @typedef {{kind: string, from: Point, to: Point, oneWay: boolean, world: number, interior?: number | null}} Link */

/** @typedef {{radius?: number, sizeX?: number, sizeY?: number, heading?: number}} Outline A circle, or else a box. */

/**
 * An obstacle of a saved state, or with an area a volume.
 * @typedef {Outline & {name: string, centre: Point, height: number, world: number, area: number | null}} SavedShape
 */

/**
 * The defaults and limits of the walker's options.
 * @typedef {Record<"height" | "radius" | "maxRadius" | "maxClimb" | "maxDrop" | "maxJump", number>
 *   & {moveCosts: Record<string, number>}} Walker
 */

/**
 * @typedef {object} Summary
 * @property {number} version
 * @property {string} name
 * @property {number} world The virtual world whose ground this is, or -1 for that of all but `ownWorlds`.
 * @property {number[]} ownWorlds
 * @property {Record<string, Record<string, string>>} profiles The options of a saved state's profiles, by handle.
 * @property {Walker} walker
 * @property {Chunk[]} chunks
 * @property {Chunk[] | null} collisionChunks
 * @property {Place | null} outdoors
 * @property {Place[]} interiors
 * @property {number} islandCount
 * @property {Place[]} largestIslands
 * @property {Link[]} links
 * @property {SavedShape[]} shapes
 * @property {{name: string, colour: Colour, used: boolean}[]} areas
 * @property {Colour[]} islandColours
 * @property {Colour[]} heightColours
 */

/**
 * An answer of `navbuild query`.
 * @typedef {object} Answer
 * @property {string} status
 * @property {string} [message]
 * @property {number} [id]
 * @property {Point} [point]
 * @property {Point[]} [points]
 * @property {number} [length]
 * @property {{id: number, from: number, kind: string, apex?: number}[]} [links]
 * @property {Agent[]} [agents]
 */

/** @typedef {{id: number, point: Point, state: string, failure?: string}} Agent */
/** @typedef {{text: string, pins: {point: Point, label: string}[], blockedPath: Point[]}} Finding */
/** @typedef {{findings: Finding[], notes: string[]}} Explanation */
/** @typedef {{edits: string[], walk: string}} EditedWalk Lines of edits, and what follows `path` on its line. */

/**
 * An obstacle or a link of the user's.
 * @typedef {object} Edit
 * @property {"box" | "cylinder" | "link"} verb
 * @property {Record<string, number>} values By the keys of its form in `edits.js`.
 */

/**
 * @typedef {object} State
 * @property {Summary} mesh
 * @property {string} tool
 * @property {string} colour What the ground's colour stands for.
 * @property {number | null} cut Nothing above this height is drawn.
 * @property {string[]} hidden What is not drawn: walls, edges, obstacles, collision, and kinds of link or move.
 * @property {boolean} fly
 * @property {Record<string, string>} walker The options of a query that differ from their defaults.
 * @property {Edit[]} edits
 * @property {Point | null} start
 * @property {Point | null} goal
 * @property {Point | null} reach
 * @property {Point | null} point
 * @property {Point | null} crowd
 * @property {Point | null} crowdGoal
 * @property {number} crowdSize
 * @property {number} crowdSpeed
 */

/** @typedef {"start" | "goal" | "reach" | "point" | "crowd" | "crowdGoal"} PointKey */

/**
 * What a click on the ground does.
 * @typedef {object} Tool
 * @property {string} name
 * @property {HTMLElement} pane
 * @property {() => string} hint What to do next.
 * @property {(point: Point) => void} click
 * @property {() => void} clear
 */

export {};
