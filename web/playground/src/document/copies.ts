// How many bodies the entries of a scene's `bodies` make. They are the first bodies of its world, in their order.
import type { BodyEntry, Scene } from "carom";

export function copiesOf({ fill, repeat }: BodyEntry): number {
  if (!repeat) return fill?.count ?? 1;
  const rows = repeat.rows ?? 1;
  return rows * repeat.count + ((repeat.row_growth ?? 0) * rows * (rows - 1)) / 2;
}

/** It takes a scene with mistakes too, and then means little. */
export function countListed({ bodies }: Scene): number {
  const entries = (Array.isArray(bodies) ? bodies : []) as readonly (BodyEntry | null)[];
  return entries.reduce((sum, entry) => sum + copiesOf(entry ?? {}), 0);
}
