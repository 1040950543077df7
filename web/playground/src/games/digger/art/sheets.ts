// Paints every sprite sheet, once for the page.
import { PIXELS, type Sheet, SHEETS } from "../sprites";
import { type Painter, placed } from "./brush";
import { GROUND_PAINTERS } from "./ground";
import { miner } from "./miner";
import { buggy, crate, gem, gondola, ledge, lift, rocket, star, wheel } from "./things";

const PAINTERS: Record<Sheet, Painter> = {
  ...GROUND_PAINTERS,
  ...{ hero: miner, gem, star, crate, ledge, lift, gondola, buggy, wheel, rocket },
};

let painted: Map<string, ImageBitmap> | undefined;

/** They are bitmaps because a renderer reads a canvas again in each frame. */
export function sheets(): Map<string, ImageBitmap> {
  return (painted ??= new Map((Object.keys(SHEETS) as Sheet[]).map((name) => [name, paint(name)])));
}

function paint(name: Sheet): ImageBitmap {
  const { size, frames } = SHEETS[name];
  const [width, height] = [size[0] * PIXELS, size[1] * PIXELS];
  const canvas = new OffscreenCanvas(frames * width, height);
  const context = canvas.getContext("2d")!;
  for (let frame = 0; frame < frames; frame++) {
    placed(context, (frame + 0.5) * width, height / 2, 0, PIXELS, () => {
      context.beginPath();
      context.rect(-size[0] / 2, -size[1] / 2, size[0], size[1]);
      context.clip();
      PAINTERS[name](context, frame);
    });
  }
  return canvas.transferToImageBitmap();
}
