// The engine's numbers as the values that users read. From the engine, NaN means unset.

import type { Vec2 } from "./geometry.js";

/** Frozen, so that `body.position[0] = 5` fails instead of changing a copy. */
export function vec2(x: number, y: number): Vec2 {
  return Object.freeze([x, y] as const);
}

export function given(value: number): number | undefined {
  return Number.isNaN(value) ? undefined : value;
}

export function givenVec2(x: number, y: number): Vec2 | undefined {
  return Number.isNaN(x) ? undefined : vec2(x, y);
}
