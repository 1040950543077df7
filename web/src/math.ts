// The engine's trigonometry. Browsers differ in the last digits of `Math.sin`, and these give the same bits in all.

import { start } from "#module";
import { angle_of, direction } from "../generated/carom_wasm.js";
import * as check from "./check.js";

/** The sine, with the same bits on every machine. */
export function sin(angle: number): number {
  start();
  return direction(check.number("angle", angle), true);
}

/** The cosine, with the same bits on every machine. */
export function cos(angle: number): number {
  start();
  return direction(check.number("angle", angle), false);
}

/** The angle of the direction `[x, y]`, from −π to π, with the same bits on every machine. */
export function atan2(y: number, x: number): number {
  start();
  return angle_of(check.number("x", x), check.number("y", y));
}
