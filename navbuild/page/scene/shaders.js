// The GLSL of the things that are drawn: the ground, the collision, the moves, and the figures over them.
//
// Positions are taken relative to the eye before anything else, so that a room 3 km from the origin does not shimmer.

import { COLLISION_TAG, FLOOR_DEPTH, GROUND_TAG } from "./geometry.js";
import { FINE_RANGE } from "./layer.js";

const COMMON = `#version 300 es
precision highp float;
precision highp int;
uniform vec3 eye;
uniform mat3 axes;
uniform vec2 focus;
uniform float near;
uniform float cut;
uniform vec3 sky;
uniform float haze;

vec4 project(vec3 offset) {
  vec3 seen = offset * axes;
  return vec4(seen.xy * focus, seen.z - 2.0 * near, seen.z);
}

// Moves a point towards the eye, which changes its depth and not its place in the picture.
vec3 pulled(vec3 offset, float metres) {
  return offset * max(0.5, 0.999 - metres / length(offset));
}
`;

const CHUNK_VERTEX = `${COMMON}
layout(location = 0) in vec3 position;
layout(location = 1) in uint tag;
out vec3 offset;
`;

const FRAGMENT = `${COMMON}
in vec3 offset;
out vec4 pixel;

// 1 for level ground. The sun stands in the south-west, behind the usual camera. The normal faces the eye.
float light() {
  vec3 normal = cross(dFdx(offset), dFdy(offset));
  normal /= max(length(normal), 1e-20);
  return 0.62 + 0.38 * normal.z + 0.3 * dot(normal.xy, vec2(-0.8, -0.45));
}

vec3 hazy(vec3 colour) {
  return mix(colour, sky, 0.75 * smoothstep(haze, 8.0 * haze, length(offset)));
}
`;

export const GROUND = {
  vertex: `${CHUNK_VERTEX}
uniform int scheme;
uniform vec3 areaColours[32];
uniform vec3 islandColours[10];
uniform float lineOpacity;
uniform bool marksReach;
flat out vec3 base;
flat out vec4 tint;
flat out float skirtLight;

void main() {
  offset = position - eye;
  gl_Position = project(lineOpacity > 0.0 ? pulled(offset, 0.05) : offset);
  int island = int(tag >> ${GROUND_TAG.islandShift});
  base = scheme == 0 ? areaColours[tag & ${GROUND_TAG.areaMask}u] : islandColours[island == 0 ? 0 : 1 + (island - 1) % 9];
  // By height, the areas still differ in brightness, which makes the streets recognisable.
  if (scheme == 1) base = vec3(0.72 + 0.35 * areaColours[tag & ${GROUND_TAG.areaMask}u].g);
  if (!marksReach) tint = vec4(0.0);
  else tint = (tag & ${GROUND_TAG.reached}u) != 0u ? vec4(0.25, 0.85, 0.55, 0.62) : vec4(0.25, 0.27, 0.33, 0.8);
  // A riser is only a little darker than the ground, or every kerb would look like a wall.
  skirtLight = (tag & ${GROUND_TAG.riser}u) != 0u ? 0.85 : (tag & ${GROUND_TAG.skirt}u) != 0u ? 0.42 : 0.0;
}`,
  fragment: `${FRAGMENT}
uniform int scheme;
uniform vec3 heightColours[6];
uniform vec2 heights;
uniform float lineOpacity;
uniform float lineRange;
flat in vec3 base;
flat in vec4 tint;
flat in float skirtLight;

void main() {
  float z = offset.z + eye.z, shade = light();
  if (z > cut) discard;
  if (lineOpacity > 0.0) {
    pixel = vec4(0.03, 0.05, 0.08, lineOpacity * (1.0 - smoothstep(0.1, 1.0, length(offset) / (lineRange * ${FINE_RANGE}.0))));
    return;
  }
  float along = 5.0 * clamp((z - heights.x) / (heights.y - heights.x), 0.0, 0.9999);
  vec3 colour = base * (scheme == 1 ? mix(heightColours[int(along)], heightColours[int(along) + 1], fract(along)) : vec3(1.0));
  pixel = vec4(hazy(mix(colour, tint.rgb, tint.a) * (skirtLight > 0.0 ? skirtLight : shade)), 1.0);
}`,
};

export const COLLISION = {
  vertex: `${CHUNK_VERTEX}
uniform bool sinks;
flat out float water;

void main() {
  offset = position - eye;
  bool isWater = tag == ${COLLISION_TAG.water}u, isFloor = tag == ${COLLISION_TAG.floor}u;
  water = float(isWater);
  // Scaling about the eye lowers a floor, and keeps its place in the picture.
  float depth = !sinks ? 0.0 : isWater ? float(${FLOOR_DEPTH.water}) : isFloor ? float(${FLOOR_DEPTH.solid}) : 0.0;
  gl_Position = project(offset * (offset.z < 0.0 ? 1.0 + depth / max(-offset.z, 1.0) : 1.0));
}`,
  fragment: `${FRAGMENT}
flat in float water;

void main() {
  float shade = light();
  if (offset.z + eye.z > cut) discard;
  // The inside of a solid that the cut has opened is one dark colour, so it looks filled.
  vec3 solid = vec3(0.6, 0.59, 0.71) * (gl_FrontFacing ? shade : 0.4);
  pixel = vec4(hazy(mix(solid, vec3(0.11, 0.21, 0.33), water)), 1.0);
}`,
};

export const MOVE_RIBBONS = {
  vertex: `${CHUNK_VERTEX}
uniform int shownKinds;
uniform vec3 kindColours[4];
flat out vec3 colour;

void main() {
  offset = position - eye;
  // A ledge may be both a climb and a drop, and takes the colour of the first that is shown.
  int kinds = int(tag) & shownKinds;
  colour = kindColours[(kinds & 1) != 0 ? 0 : (kinds & 2) != 0 ? 1 : (kinds & 4) != 0 ? 2 : 3];
  gl_Position = kinds == 0 ? vec4(2.0, 2.0, 2.0, 1.0) : project(pulled(offset, 0.25));
}`,
  fragment: `${FRAGMENT}
uniform float opacity;
flat in vec3 colour;

void main() {
  if (offset.z + eye.z > cut) discard;
  pixel = vec4(colour, opacity * (1.0 - smoothstep(0.5, 1.0, length(offset) / ${FINE_RANGE}.0)));
}`,
};

export const FIGURES = {
  vertex: `${COMMON}
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 otherEnd;
// For a stroke, the pixels to the left of its line. For a solid, 0.
layout(location = 2) in float side;
layout(location = 3) in vec4 paint;
uniform vec2 halfSize;
out vec3 offset;
flat out vec4 colour;
flat out float isSolid;

// The projection of one end of a line, which is first cut where it passes behind the eye.
vec4 clipped(vec3 end, vec3 other) {
  float depth = dot(end, axes[2]), otherDepth = dot(other, axes[2]), least = 2.1 * near;
  if (depth < least && otherDepth > least) end = mix(end, other, (least - depth) / (otherDepth - depth));
  return project(pulled(end, 0.4));
}

void main() {
  offset = position - eye;
  colour = paint;
  isSolid = float(side == 0.0);
  gl_Position = project(offset);
  if (side == 0.0) return;
  vec4 here = clipped(offset, otherEnd - eye), there = clipped(otherEnd - eye, offset);
  vec2 along = (there.xy / there.w - here.xy / here.w) * halfSize;
  along /= max(length(along), 1e-9);
  gl_Position = here + vec4((vec2(-along.y, along.x) * side - 0.5 * along * abs(side)) / halfSize * here.w, 0.0, 0.0);
}`,
  fragment: `${FRAGMENT}
uniform float opacity;
flat in vec4 colour;
flat in float isSolid;

void main() {
  pixel = vec4(colour.rgb * mix(1.0, 0.25 + 0.75 * light(), isSolid), colour.a * opacity);
}`,
};
