// Tells what a drag is for, by the way that it sets off.
import type { Vec2 } from "carom";
import { dot, length } from "../vector";

/** A finger strays this many CSS pixels without meaning to. */
export const SLOP = 10;
/** A drag within 35° of an axis is along it. A slanting one is not, as the cost of a mistake is on that side. */
const ALIGNED = Math.cos((35 * Math.PI) / 180);

export type Heading = "forward" | "backward" | "across";

/** Which way a drag of `offset` CSS pixels goes on a unit `axis`, or nothing while it may still be a tap. */
export function heading(offset: Vec2, axis: Vec2): Heading | undefined {
  if (length(offset) < SLOP) return undefined;
  const cosine = dot(offset, axis) / length(offset);
  return cosine > ALIGNED ? "forward" : cosine < -ALIGNED ? "backward" : "across";
}
