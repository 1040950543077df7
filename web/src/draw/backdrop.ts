// What lies under the bodies: the background, and whatever the program draws on it.

import type { Camera, Context2D } from "../camera.js";
import type { World } from "../world.js";
import { backgroundOf, type DrawOptions } from "./style.js";

export function drawBackdrop(context: Context2D, world: World, camera: Camera, options: DrawOptions): void {
  const { width, height } = context.canvas;
  context.save();
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.fillStyle = backgroundOf(world, options);
  context.fillRect(0, 0, width, height);
  context.restore();
  if (!options.drawUnder) return;
  context.save();
  try {
    camera.apply(context);
    if (options.pixelated) context.imageSmoothingEnabled = false;
    context.beginPath();
    options.drawUnder(context, camera);
  } finally {
    context.restore();
  }
}
