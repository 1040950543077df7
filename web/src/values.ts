// Numbers and pairs, as users read and give them. From the engine, NaN means unset.

import type { Vec2, Vec2Like } from "./geometry.js";

/** Frozen, so that `body.position[0] = 5` fails instead of changing a copy. */
export function vec2(x: number, y: number): Vec2 {
  return Object.freeze([x, y] as const);
}

/** The words of one of the engine's records, as numbers. */
export function numbersOf(words: BigUint64Array): Float64Array {
  return new Float64Array(words.buffer, words.byteOffset, words.length);
}

export function given(value: number): number | undefined {
  return Number.isNaN(value) ? undefined : value;
}

export function givenVec2(x: number, y: number): Vec2 | undefined {
  return Number.isNaN(x) ? undefined : vec2(x, y);
}

/** For what is used too often to check. */
export function pairOf(point: Vec2Like): Vec2 {
  return "x" in point ? [point.x, point.y] : point;
}

/** Maps points given around a shape, or a body, to the frame that it is placed in. */
export function placement([x, y]: Vec2 = [0, 0], angle = 0): (point: Vec2) => Vec2 {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return ([u, v]) => [x + cos * u - sin * v, y + sin * u + cos * v];
}
