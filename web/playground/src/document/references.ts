// Keeps joints, pair rules, pins and the like pointing at the same bodies when others are removed or renamed.
import type { Scene } from "carom";
import type { Value } from "./patch";

/** In a soft body's `pins`, and in any top-level list but `bodies`, these fields name a body or give its place. */
const FIELDS = ["a", "b", "body"];

export type Reference = string | number;
type Moved = (old: Reference) => Reference | undefined;

const isReference = (value: unknown): value is Reference => typeof value === "string" || typeof value === "number";

/** Rewrites each reference as `moved` says, and takes out whatever refers to a body for which it gives `undefined`. */
export function redirect(scene: Scene, text: Value, moved: Moved): void {
  for (const [name, list] of Object.entries(scene)) {
    if (name !== "bodies" && Array.isArray(list)) redirectItems(list, text.field(name)!, moved);
  }
  scene.soft_bodies?.forEach((entry, index) => {
    const written = text.field("soft_bodies")!.items[index];
    if ("pins" in entry && entry.pins) redirectItems(entry.pins, written.field("pins")!, moved);
    if ("parts" in entry && entry.parts) redirectParts(entry.parts, written.field("parts")!, moved);
  });
}

function redirectItems(list: readonly unknown[], text: Value, moved: Moved): void {
  list.forEach((item, index) => {
    for (const field of FIELDS) {
      const old = (item as Record<string, unknown> | null)?.[field];
      if (!isReference(old)) continue;
      const next = moved(old);
      if (next === undefined) text.items[index].replace([]);
      else if (next !== old) text.items[index].set(field, next);
    }
  });
}

/** A part that is gone leaves a `null`, so that the others keep their places in the ring or the grid. */
function redirectParts(parts: readonly (Reference | null)[], text: Value, moved: Moved): void {
  parts.forEach((old, index) => {
    const next = old === null ? old : (moved(old) ?? null);
    if (next !== old) text.items[index].replace([next]);
  });
}
