// What lessons draw over their bodies. Places are in the world's units, and `pixel` is a CSS pixel in those.
import type { Body, Context2D, Vec2 } from "carom";
import { label, line, stroke, traceArrow } from "../games/paint";
import { length } from "../vector";
import { FAINT, INK } from "./lesson";

/** Where a body is drawn, which is between two steps. */
export const seenAt = (body: Body): Vec2 => body.interpolated_pose.position;

export function caption(context: Context2D, pixel: number, words: string, at: Vec2, color = INK): void {
  label(context, words, at, 14 * pixel, color);
}

export function dashes(context: Context2D, pixel: number, points: readonly Vec2[], color = FAINT): void {
  context.setLineDash([4 * pixel, 6 * pixel]);
  line(context, points, color, 1.25 * pixel);
  context.setLineDash([]);
}

export function arrow(context: Context2D, pixel: number, from: Vec2, reach: Vec2, color = INK): void {
  if (length(reach) < 2 * pixel) return;
  context.beginPath();
  traceArrow(context, from, reach, pixel);
  stroke(context, color, 2 * pixel);
}

/** Points along a curve, as its parameter goes from 0 to 1. */
export function curve(at: (share: number) => Vec2): Vec2[] {
  return Array.from({ length: 121 }, (_, step) => at(step / 120));
}
