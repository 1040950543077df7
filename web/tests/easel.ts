// A renderer in a page, with images and a way to read its pixels, for the tests of drawing a game.

import type { Vec2 } from "carom";
import type { Page } from "playwright-core";

export const RENDERERS = ["CanvasRenderer", "WebGLRenderer"] as const;

/** The view is 640 × 480 around the origin, on black. */
export function easel(page: Page, kind: (typeof RENDERERS)[number]) {
  return page.evaluateHandle((kind) => {
    /** An image of squares of this many pixels, in rows of colours. */
    function squares(side: number, ...rows: string[][]): OffscreenCanvas {
      const context = new OffscreenCanvas(side * rows[0].length, side * rows.length).getContext("2d")!;
      rows.forEach((row, y) =>
        row.forEach((color, x) => {
          context.fillStyle = color;
          context.fillRect(side * x, side * y, side, side);
        }),
      );
      return context.canvas;
    }
    const images: Record<string, CanvasImageSource> = {
      flag: squares(8, ["red", "lime"], ["blue", "yellow"]).transferToImageBitmap(),
    };
    const [world, camera, surface] = [new carom.World(), new carom.Camera(), document.createElement("canvas")];
    Object.assign(surface, { width: 640, height: 480 });
    Object.assign(camera, { width: 640, height: 480, center: [0, 0] });
    const stage = {
      ...{ world, camera, surface, images, squares },
      renderer: new carom[kind](surface, { background: "black", images }),
      /** Draws a frame, and gives its red, green, blue and alpha. */
      pixels(this: void): Uint8ClampedArray {
        stage.renderer.draw(world, camera);
        const copy = new OffscreenCanvas(640, 480).getContext("2d", { willReadFrequently: true })!;
        copy.drawImage(surface, 0, 0);
        return copy.getImageData(0, 0, 640, 480).data;
      },
      /** Draws a frame, and gives the colours at points of the world, such as "f00". Mixed ones have more digits. */
      at(this: void, ...points: Vec2[]): string {
        const pixels = stage.pixels();
        const digits = (value: number) => (value === 255 ? "f" : value === 0 ? "0" : `(${value})`);
        const colors = points.map((point) => {
          const [x, y] = camera.toScreen(point).map(Math.floor);
          return [...pixels.subarray(4 * (640 * y + x), 4 * (640 * y + x) + 3)].map(digits).join("");
        });
        return colors.join(" ");
      },
    };
    return stage;
  }, kind);
}
