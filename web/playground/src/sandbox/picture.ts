// Draws the bodies with one of the package's two renderers, and changes over when a crowd comes or goes.
import { CanvasRenderer, CaromError, fitCanvas, WebGLRenderer, type Camera, type Renderer, type World } from "carom";
import type { Stage } from "../stage";
import type { Settings } from "./settings";

/** From this many bodies, WebGL2 is the automatic choice. */
const CROWD = 1000;

export class Picture {
  /** The renderer in use. */
  kind: keyof Stage["bodies"] = "canvas";
  private readonly canvas: Renderer;
  /** Made when first needed; null if the browser has no WebGL2. */
  private webgl: Renderer | null | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly settings: Settings,
  ) {
    this.canvas = new CanvasRenderer(stage.bodies.canvas);
  }

  draw(world: World, camera: Camera, bounds: boolean): void {
    const { renderer: choice, highlights } = this.settings;
    const wantsWebGL = choice === "webgl" || (choice === "auto" && world.bodies.length >= CROWD);
    const renderer = (wantsWebGL && this.startWebGL()) || this.canvas;
    this.kind = renderer === this.canvas ? "canvas" : "webgl";
    this.stage.show(this.kind);
    fitCanvas(this.stage.bodies[this.kind], camera);
    Object.assign(renderer.options, { highlight: highlights, bounds });
    renderer.draw(world, camera);
  }

  dispose(): void {
    this.canvas.dispose();
    this.webgl?.dispose();
    this.stage.show(undefined);
  }

  private startWebGL(): Renderer | null {
    if (this.webgl !== undefined) return this.webgl;
    try {
      return (this.webgl = new WebGLRenderer(this.stage.bodies.webgl));
    } catch (error) {
      if (!(error instanceof CaromError)) throw error;
      return (this.webgl = null);
    }
  }
}
