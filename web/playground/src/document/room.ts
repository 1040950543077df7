// Walls of a window's shape.
import type { Region, Vec2 } from "carom";
import { clamp } from "../vector";

/** Width over height. A window that is being dragged shut doesn't crush the room. */
const SHAPES = { least: 0.25, most: 6 };

/**
 * A room of the window's shape, with the floor and the left wall where they were. It is never lower than it was, and
 * keeps at least `share` of its width.
 */
export function roomFor([across, down]: Vec2, { min, max }: Region, y: "up" | "down", share: number): Region {
  const shape = clamp(across / down, SHAPES.least, SHAPES.most);
  const height = Math.max(max[1] - min[1], (share * (max[0] - min[0])) / shape);
  const tidy = (length: number) => Number(length.toPrecision(5));
  const right = min[0] + tidy(height * shape);
  const rise = tidy(height - (max[1] - min[1]));
  return y === "up" ? { min, max: [right, max[1] + rise] } : { min: [min[0], min[1] - rise], max: [right, max[1]] };
}
