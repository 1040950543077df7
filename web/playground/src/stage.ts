// The three stacked canvases that scenes and games take turns on. A canvas keeps its first kind of context, and a
// page may have only a few WebGL contexts, so they are made once.
import type { Vec2 } from "carom";

function layer(): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.ariaHidden = "true";
  return canvas;
}

export class Stage {
  /** Bodies are drawn on one of these two. */
  readonly bodies = { canvas: layer(), webgl: layer() };
  /** Holds arrows, trails and games, and takes the pointer. */
  readonly top = layer();
  readonly layers = [this.bodies.canvas, this.bodies.webgl, this.top];

  /** The size that it has with no panel open, in CSS pixels, once it is on the page. */
  get fullSize(): Vec2 | undefined {
    const main = this.top.closest("main");
    return main?.clientWidth && main.clientHeight ? [main.clientWidth, main.clientHeight] : undefined;
  }

  /** Shows one of the two canvases for bodies, or neither. */
  show(kind: keyof Stage["bodies"] | undefined): void {
    this.bodies.canvas.hidden = kind !== "canvas";
    this.bodies.webgl.hidden = kind !== "webgl";
  }
}
