// The `data` of definitions, which goes to the objects made from them and never to the engine.

import type { Loose } from "./geometry.js";
import type { BodyEntry } from "./scene.js";

type Entry = Pick<Loose<BodyEntry>, "data" | "fill" | "repeat">;

/** An entry may be anything, until the engine has passed it. */
const hasData = (entry: unknown) => (entry as Entry | null | undefined)?.data !== undefined;

/** A list of entries, or one, as the engine is to see it. */
export function withoutData(entries: unknown): unknown {
  if (Array.isArray(entries)) return entries.some(hasData) ? entries.map(strip) : entries;
  return strip(entries);
}

function strip(entry: unknown): unknown {
  // A `Body` can stand for its own definition, and leaves its data out itself.
  return hasData(entry) && !("toJSON" in (entry as object)) ? { ...(entry as object), data: undefined } : entry;
}

/** Gives each entry's data to all that was made from it. `made` is called only if there is any. */
export function handOutData(entries: readonly Entry[] | undefined, made: () => readonly { data?: unknown }[]): void {
  if (!entries?.some(hasData)) return;
  const items = made();
  let next = 0;
  for (const entry of entries) {
    const end = next + countOf(entry);
    for (; next < end; next++) if (hasData(entry)) items[next].data = entry.data;
  }
}

function countOf({ fill, repeat, toJSON }: Entry & { toJSON?: unknown }): number {
  if (toJSON) return 1;
  if (!repeat) return fill?.count ?? 1;
  const rows = repeat.rows ?? 1;
  return rows * (repeat.count + ((repeat.row_growth ?? 0) * (rows - 1)) / 2);
}
