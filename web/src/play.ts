// `play`: the loop, a renderer and dragging, put together on one canvas.

import { Camera, fitCanvas, resize } from "./camera.js";
import * as check from "./check.js";
import { type Dragging, dragging, type DragOptions } from "./dragging.js";
import { CanvasRenderer } from "./draw/canvas.js";
import type { DrawOptions, Renderer } from "./draw/style.js";
import { WebGLRenderer } from "./draw/webgl.js";
import { CaromError, refusal } from "./error.js";
import { type Loop, loop, type LoopOptions } from "./loop.js";
import { World } from "./world.js";

/** From this many bodies, WebGL2 is worth giving up the 2D context for. */
const CROWD = 1500;

/** How `play` runs and shows a world. */
export interface PlayOptions extends DrawOptions, LoopOptions {
  /**
   * Makes the bounds follow the canvas, with one CSS pixel (or `scale` of them) to a unit of length.
   * Otherwise the camera frames the world, and again at each resize.
   */
  walls?: boolean | { scale: number };
  /** Your own camera. It is given the canvas's size, and moves only to `follow`. With `walls`, the bounds are what it shows. */
  camera?: Camera;
  /** The default, `"auto"`, takes WebGL2 for a world that starts as a crowd, unless `draw` is given. */
  renderer?: "auto" | "canvas" | "webgl";
  /** Whether and how bodies can be dragged. On by default. */
  drag?: boolean | DragOptions;
  /** Called after each frame is drawn. The context draws in world units, and is `null` with WebGL2. */
  draw?: (context: CanvasRenderingContext2D | null, camera: Camera) => void;
}

/** A world that is playing on a canvas. */
export interface Player extends Loop {
  readonly camera: Camera;
  readonly renderer: Renderer;
  readonly dragging: Dragging;
  /** For an `OffscreenCanvas`, which can't know them: its size on the page in CSS pixels, and `devicePixelRatio`. */
  resize(width: number, height: number, pixelRatio?: number): void;
}

/** Runs a world on a canvas, sharp at any screen density, with dragging and throwing. */
export function play(
  world: World,
  canvas: HTMLCanvasElement | OffscreenCanvas | null,
  options: PlayOptions = {},
): Player {
  if (!(world instanceof World)) throw check.notA("world", "World", world);
  if (typeof canvas?.getContext !== "function") throw check.wrong("canvas", "canvas", canvas);
  const {
    walls,
    camera: own,
    renderer: kind,
    drag,
    draw,
    update,
    beforeStep,
    ...look
  } = check.object("options", options);
  check.object("options", options, [
    ...(["walls", "camera", "renderer", "drag", "draw", "update", "beforeStep"] as const),
    ...(["background", "highlight", "spin", "joints", "bounds", "images", "pixelated", "drawUnder"] as const),
  ]);
  check.optional(check.callback, "draw", draw);
  const scale = typeof walls === "object" ? check.number("walls.scale", walls?.scale) : 1;
  if (scale <= 0) throw check.wrong("walls.scale", "positive", scale);
  const count = () => world.core.engine.body_count();
  const camera = own ?? new Camera();
  const renderer = chooseRenderer(canvas, kind ?? "auto", !draw && count() >= CROWD, {
    bounds: !walls,
    ...look,
  });

  function layOut(): void {
    if (walls) return followCanvas(world, camera, own ? undefined : scale);
    if (own) return;
    const { center } = camera;
    camera.frame(world);
    if (camera.target) camera.center = center;
  }

  const offscreen = !("clientWidth" in canvas);
  /** The size that `resize` gave. */
  let told: { width: number; height: number } | undefined;
  const fit = () => (told ? resize(camera, told.width, told.height) : fitCanvas(canvas, camera));

  let wasEmpty = count() === 0;
  const paint = (elapsed: number) => {
    // With nothing to frame at the start, wait for the first bodies.
    const filled = wasEmpty && count() > 0;
    if (filled) wasEmpty = false;
    if (fit() || filled) layOut();
    camera.update(elapsed);
    renderer.draw(world, camera);
    if (!draw) return;
    const context = renderer instanceof CanvasRenderer ? renderer.context : null;
    context?.save();
    try {
      if (context) camera.apply(context);
      draw(context, camera);
    } finally {
      context?.restore();
    }
  };

  // A canvas that is not on show yet has no size to give the walls.
  if (fit() || (offscreen ? canvas.width : canvas.clientWidth) > 0) layOut();
  const running = loop(world, paint, { update, beforeStep });
  const hand = dragging(world, canvas, camera, typeof drag === "object" ? drag : {});
  hand.enabled = drag !== false;
  const stopLoop = running.stop.bind(running);
  return Object.assign(running, {
    camera,
    renderer,
    dragging: hand,
    resize(width: number, height: number, pixelRatio = 1) {
      if (!offscreen) throw refusal("needless_resize", "canvas");
      for (const [field, value] of Object.entries({ width, height, pixelRatio })) {
        if (check.number(field, value) < 0) throw check.wrong(field, "not_negative", value);
      }
      // A canvas that is not on show keeps its size.
      if (width * height * pixelRatio === 0) return;
      const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * pixelRatio)));
      if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
      told = { width, height };
      if (fit()) layOut();
    },
    stop() {
      stopLoop();
      hand.stop();
      renderer.dispose();
    },
  });
}

function chooseRenderer(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  kind: string,
  crowd: boolean,
  options: DrawOptions,
): Renderer {
  if (check.oneOf("renderer", kind, ["auto", "canvas", "webgl"]) !== "auto") {
    return kind === "webgl" ? new WebGLRenderer(canvas, options) : new CanvasRenderer(canvas, options);
  }
  // The browser may lack WebGL2, and a canvas that was used before keeps its first kind of context.
  const [first, second] = crowd ? [WebGLRenderer, CanvasRenderer] : [CanvasRenderer, WebGLRenderer];
  try {
    return new first(canvas, options);
  } catch (error) {
    if (!(error instanceof CaromError)) throw error;
    return new second(canvas, options);
  }
}

/** Puts the walls at the canvas's edges. With a `scale`, the camera is moved to have the origin in a corner. */
function followCanvas(world: World, camera: Camera, scale: number | undefined): void {
  const region = scale
    ? ({ min: [0, 0], max: [camera.width / scale, camera.height / scale] } as const)
    : camera.visible;
  let shown = region;
  // Where a body is too big for the canvas, the bounds grow until it fits, and are shown smaller.
  for (let growth = 1.25; ; growth *= 1.25) {
    try {
      world.bounds = { ...world.bounds, ...shown };
      break;
    } catch (error) {
      if (!(error instanceof CaromError) || growth > 1e6) throw error;
      const grow = (axis: number) => region.min[axis] + (region.max[axis] - region.min[axis]) * growth;
      shown = { min: region.min, max: [grow(0), grow(1)] };
    }
  }
  if (scale) {
    camera.y = world.view.y ?? "down";
    camera.fit(shown);
  }
}
