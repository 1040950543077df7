// A built-in scene's text, as this reader in this window gets it. Whatever is shared or saved starts from this.
import type { Vec2 } from "carom";
import { text } from "../language";
import { DEFAULT_SCENE, SCENES } from "../scenes";
import { readScene } from "./dialect";
import { patch } from "./patch";
import { roomFor } from "./room";

/** An upright phone keeps this part of the opening scene's width, which has all its balls. */
const NARROWEST = 0.55;

/** The title is in the reader's language, and the opening scene's walls are the window's. */
export function builtInText(name: string, window: Vec2 | undefined): string {
  const source = SCENES.get(name)!;
  const { bounds, view } = readScene(source);
  return patch(source, (scene) => {
    const translated = text.scenes[name]?.title;
    if (translated) scene.set("title", translated);
    if (name !== DEFAULT_SCENE || !bounds || !window) return;
    const { min, max } = roomFor(window, bounds, view?.y ?? "down", NARROWEST);
    scene.field("bounds")!.set("min", min);
    scene.field("bounds")!.set("max", max);
  });
}
