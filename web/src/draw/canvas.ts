// The Canvas 2D renderer.

import type { Body } from "../body.js";
import { type Camera, downward } from "../camera.js";
import { CaromError } from "../error.js";
import type { Shape } from "../geometry.js";
import type { World } from "../world.js";
import { Glow } from "./glow.js";
import { traceBounds, traceJoints } from "./lines.js";
import { isThin, roundedOutline, span, TURN } from "./outline.js";
import { backgroundOf, paintOf, type DrawOptions, opacityOf, type Renderer, STYLE } from "./style.js";

/** A shape's outline in its body's frame. Fill it, or stroke it if it is a segment, an arc or a chain. */
export function shapePath(shape: Shape): Path2D {
  const placed = new Path2D();
  const frame = new DOMMatrix().translate(...(shape.offset ?? [0, 0])).rotate(((shape.angle ?? 0) * 360) / TURN);
  placed.addPath(trace(shape), frame);
  return placed;
}

function trace(shape: Shape): Path2D {
  const path = new Path2D();
  switch (shape.type) {
    case "circle":
      path.arc(0, 0, shape.radius, 0, TURN);
      break;
    case "box":
      path.roundRect(-shape.size[0] / 2, -shape.size[1] / 2, ...shape.size, shape.corner_radius ?? 0);
      break;
    case "capsule": {
      const heading = Math.atan2(shape.b[1] - shape.a[1], shape.b[0] - shape.a[0]);
      path.arc(...shape.a, shape.radius, heading + TURN / 4, heading - TURN / 4);
      path.arc(...shape.b, shape.radius, heading - TURN / 4, heading + TURN / 4);
      path.closePath();
      break;
    }
    case "polygon":
      for (const point of roundedOutline(shape.points, shape.corner_radius)) path.lineTo(...point);
      path.closePath();
      break;
    case "segment":
      path.moveTo(...shape.a);
      path.lineTo(...shape.b);
      break;
    case "arc": {
      const [start, sweep] = span(shape);
      path.arc(0, 0, shape.radius, start, start + sweep);
      break;
    }
    case "chain":
      for (const point of shape.points) path.lineTo(...point);
      if (shape.closed) path.closePath();
  }
  return path;
}

interface Outline {
  path: Path2D;
  thin: boolean;
}

/** What is kept about a body between frames. */
interface Look {
  color: string;
  opacity: number;
  moves: boolean;
  /** A ball's radius, or 0 for a body that has outlines. */
  radius: number;
  outlines: readonly Outline[];
}

const NO_OUTLINES: readonly Outline[] = [];

/** Draws with Canvas 2D, which suits up to a few thousand bodies and lets you draw on top. */
export class CanvasRenderer implements Renderer {
  /** The canvas's context. */
  readonly context: CanvasRenderingContext2D;
  readonly options: DrawOptions;
  readonly #glow = new Glow();
  readonly #outlines = new WeakMap<readonly Shape[], readonly Outline[]>();
  #looks: Look[] = [];
  #revision = -1;

  constructor(canvas: HTMLCanvasElement | OffscreenCanvas, options: DrawOptions = {}) {
    const context = (canvas as HTMLCanvasElement).getContext("2d");
    if (!context) throw new CaromError("canvas already has a context that is not 2D", "canvas");
    this.context = context;
    this.options = { ...options };
  }

  draw(world: World, camera: Camera): void {
    const { context, options } = this;
    const { width, height } = context.canvas;
    if (this.#revision !== world.core.revision) {
      this.#looks = world.bodies.map((body) => this.#look(body));
      this.#revision = world.core.revision;
    }
    context.save();
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.fillStyle = backgroundOf(world, options);
    context.fillRect(0, 0, width, height);
    context.lineCap = context.lineJoin = "round";
    this.#drawBodies(world, camera);

    context.globalAlpha = 1;
    context.setTransform(width / camera.width, 0, 0, height / camera.height, 0, 0);
    if (options.bounds ?? true) traceBounds(world, camera, this.#line);
    if (options.joints ?? true) traceJoints(world, camera, this.#line);
    context.restore();
  }

  dispose(): void {
    this.#looks = [];
    this.#revision = -1;
  }

  #look(body: Body): Look {
    const radius = body.radius ?? 0;
    let outlines = NO_OUTLINES;
    if (radius === 0) {
      const { shapes } = body;
      outlines = this.#outlines.get(shapes) ?? shapes.map((it) => ({ path: shapePath(it), thin: isThin(it) }));
      this.#outlines.set(shapes, outlines);
    }
    return { color: paintOf(body), opacity: opacityOf(body), moves: body.type !== "static", radius, outlines };
  }

  #drawBodies(world: World, camera: Camera): void {
    const { context, options } = this;
    const { width, height } = context.canvas;
    const across = (camera.scale * width) / camera.width;
    const down = (downward(camera) * camera.scale * height) / camera.height;
    const glow = options.highlight ? this.#glow.update(world) : undefined;
    const { poses } = world;
    context.lineWidth = STYLE.lineWidth / camera.scale;
    for (let index = 0; index < this.#looks.length; index++) {
      const look = this.#looks[index];
      // A context keeps single precision, so the camera's position is taken off here.
      const x = width / 2 + across * (poses[3 * index] - camera.center[0]);
      const y = height / 2 + down * (poses[3 * index + 1] - camera.center[1]);
      const reach = look.radius * across;
      if (reach > 0 && (x < -reach || y < -reach || x > width + reach || y > height + reach)) continue;
      const cos = Math.cos(poses[3 * index + 2]);
      const sin = Math.sin(poses[3 * index + 2]);
      context.setTransform(across * cos, down * sin, -across * sin, down * cos, x, y);
      this.#paint(look, look.color, look.opacity);
      if (glow && glow[index] > 0) this.#paint(look, "white", STYLE.glow * glow[index] * look.opacity);
      if ((options.spin ?? true) && look.moves && look.radius * camera.scale >= STYLE.leastMarkedRadius) {
        context.globalAlpha = STYLE.markShade * look.opacity;
        context.fillStyle = "black";
        this.#disc(STYLE.markDistance * look.radius, STYLE.markRadius * look.radius);
      }
    }
  }

  #paint({ radius, outlines }: Look, color: string, opacity: number): void {
    const { context } = this;
    context.globalAlpha = opacity;
    context.fillStyle = color;
    if (radius > 0) return this.#disc(0, radius);
    context.strokeStyle = color;
    for (const { path, thin } of outlines) {
      if (thin) context.stroke(path);
      else context.fill(path);
    }
  }

  #disc(x: number, radius: number): void {
    this.context.beginPath();
    this.context.arc(x, 0, radius, 0, TURN);
    this.context.fill();
  }

  readonly #line = (x0: number, y0: number, x1: number, y1: number, width: number, color: string): void => {
    const { context } = this;
    context.strokeStyle = color;
    context.lineWidth = width;
    context.beginPath();
    context.moveTo(x0, y0);
    // A line of no length is a dot, which browsers would otherwise leave out.
    context.lineTo(x1 + 1e-3, y1);
    context.stroke();
  };
}
