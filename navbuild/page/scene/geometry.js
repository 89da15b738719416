// The triangles of one chunk, as `navbuild/src/viewer/chunk.rs` sends them, and rays against them.

/** @import { Bounds, Point } from "../types.js" */

/**
 * @typedef {object} Geometry
 * @property {Float32Array} vertices X, Y, Z and a tag for each.
 * @property {Uint32Array} tags The same memory as integers.
 * @property {Uint32Array} indices Those of the triangles, then of the walls, then of the other edges.
 * @property {{triangles: number, walls: number, edges: number}} counts How many indices each has.
 */

/** The parts of the tag of a vertex of the ground. */
export const GROUND_TAG = { areaMask: 31, reached: 32, skirt: 64, riser: 128, islandShift: 8 };
/** The tags of the vertices of the collision, other than that of steep faces. */
export const COLLISION_TAG = { floor: 1, water: 2 };
/** Metres under a floor of the collision, or under water, within which the mesh is still drawn and picked. */
export const FLOOR_DEPTH = { solid: 0.6, water: 2 };

/** @param {ArrayBuffer} buffer */
export function decodeChunks(buffer) {
  /** @type {Geometry[]} */
  const chunks = [];
  for (let offset = 0; offset < buffer.byteLength;) {
    const [words, triangles, walls, edges] = new Uint32Array(buffer, offset, 4);
    // Each chunk gets memory of its own, so that dropping the chunk frees that memory.
    const own = buffer.slice(offset + 16, (offset += 16 + 4 * (words + triangles + walls + edges)));
    const [vertices, tags] = [new Float32Array(own, 0, words), new Uint32Array(own, 0, words)];
    chunks.push({ vertices, tags, indices: new Uint32Array(own, 4 * words), counts: { triangles, walls, edges } });
  }
  return chunks;
}

/**
 * Whether a ray meets a box within `most` times its direction, by the slab method.
 * @param {Bounds} bounds
 * @param {Point} origin
 * @param {Point} direction
 * @param {number} most
 */
export function rayMeetsBounds({ min, max }, origin, direction, most) {
  let [entry, exit] = [0, most];
  for (const axis of [0, 1, 2]) {
    const [a, b] = [min[axis] - 1, max[axis] + 1].map((side) => (side - origin[axis]) / direction[axis]);
    [entry, exit] = [Math.max(entry, Math.min(a, b)), Math.min(exit, Math.max(a, b))];
  }
  return !(entry > exit);
}

/**
 * The first triangle that a ray meets within a range of times its direction, by the method of Möller and Trumbore.
 * @param {Geometry} geometry
 * @param {Point} origin
 * @param {Point} direction
 * @param {(time: number, tag: number) => boolean} counts Whether a hit counts.
 */
export function castRay({ vertices, tags, indices, counts: { triangles } }, [x, y, z], [dx, dy, dz], counts) {
  let best = { time: Infinity, tag: 0 };
  for (let index = 0; index < triangles; index += 3) {
    const a = 4 * indices[index],
      b = 4 * indices[index + 1],
      c = 4 * indices[index + 2];
    const ux = vertices[b] - vertices[a],
      uy = vertices[b + 1] - vertices[a + 1],
      uz = vertices[b + 2] - vertices[a + 2];
    const vx = vertices[c] - vertices[a],
      vy = vertices[c + 1] - vertices[a + 1],
      vz = vertices[c + 2] - vertices[a + 2];
    const px = dy * vz - dz * vy,
      py = dz * vx - dx * vz,
      pz = dx * vy - dy * vx;
    const tx = x - vertices[a],
      ty = y - vertices[a + 1],
      tz = z - vertices[a + 2];
    const determinant = ux * px + uy * py + uz * pz;
    const u = (tx * px + ty * py + tz * pz) / determinant;
    // The slack keeps a ray along a shared edge from missing both triangles.
    if (!(u >= -1e-6 && u <= 1 + 1e-6)) continue;
    const qx = ty * uz - tz * uy,
      qy = tz * ux - tx * uz,
      qz = tx * uy - ty * ux;
    const v = (dx * qx + dy * qy + dz * qz) / determinant;
    const time = (vx * qx + vy * qy + vz * qz) / determinant;
    if (v >= -1e-6 && u + v <= 1 + 1e-6 && time < best.time && counts(time, tags[a + 3]))
      best = { time, tag: tags[a + 3] };
  }
  return best;
}
