// The three stacked canvases that scenes and games take turns on. A canvas keeps its first kind of context, and a
// page may have only a few WebGL contexts, so they are made once.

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

  /** Shows one of the two canvases for bodies, or neither. */
  show(kind: keyof Stage["bodies"] | undefined): void {
    this.bodies.canvas.hidden = kind !== "canvas";
    this.bodies.webgl.hidden = kind !== "webgl";
  }
}
