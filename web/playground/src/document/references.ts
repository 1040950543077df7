// Keeps joints, pair rules and the like pointing at the same bodies when others are removed or renamed.
import type { Scene } from "carom";
import type { Value } from "./patch";

/** In any top-level list but `bodies`, these fields name a body or give its place. */
const FIELDS = ["a", "b", "body"];

export type Reference = string | number;

/** Rewrites each reference as `moved` says, and takes out whatever refers to a body for which it gives `undefined`. */
export function redirect(scene: Scene, text: Value, moved: (old: Reference) => Reference | undefined): void {
  for (const [name, list] of Object.entries(scene)) {
    if (name === "bodies" || !Array.isArray(list)) continue;
    list.forEach((item: Record<string, unknown> | null, index) => {
      for (const field of FIELDS) {
        const old = item?.[field];
        if (typeof old !== "string" && typeof old !== "number") continue;
        const [next, written] = [moved(old), text.field(name)!.items[index]];
        if (next === undefined) written.replace([]);
        else if (next !== old) written.set(field, next);
      }
    });
  }
}
