// What is drawn over the bodies: trails, velocity arrows, the selection and a ramp in the making.
import { colorOf, shapePath, type Body, type Camera, type SoftBody, type Vec2, type World } from "carom";
import { line, stroke, traceArrow } from "../games/paint";
import { isFluid, isSoft, partsOf, thingsIn, type Thing } from "../things";
import { add, length, scale, subtract } from "../vector";
import type { Settings } from "./settings";

/** In a larger crowd only this many bodies get one, evenly picked: more would hide the scene. */
const MOST = { trails: 150, arrows: 1000 };
const TRAIL_SECONDS = 1.5;
/** A trail fades in this many steps, each one stroke. */
const TRAIL_BANDS = 6;
/** An arrow reaches where its body would be after this long. */
const ARROW_SECONDS = 0.15;

export class Overlay {
  private readonly context: CanvasRenderingContext2D;
  private trails = new Map<Thing, { time: number; at: Vec2 }[]>();

  constructor(
    canvas: HTMLCanvasElement,
    private readonly settings: Settings,
  ) {
    this.context = canvas.getContext("2d")!;
  }

  draw(world: World, camera: Camera, selected: Thing | undefined, sketch: readonly Vec2[]): void {
    const { context, settings } = this;
    const pixel = 1 / camera.scale;
    context.resetTransform();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    camera.apply(context);
    // First, as it rubs out what is under it.
    if (selected && isSoft(selected)) this.outlineSoft(selected, pixel);
    if (settings.trails) this.drawTrails(world, pixel);
    else this.trails.clear();
    if (settings.arrows) this.drawArrows(world, pixel);
    line(context, sketch, "#ffffff", 3 * pixel);
    if (selected && !isSoft(selected)) this.outline(selected, pixel);
  }

  private drawTrails(world: World, pixel: number): void {
    const { context } = this;
    const { time } = world;
    this.trails = new Map(some(world, MOST.trails).map((body) => [body, this.trails.get(body) ?? []]));
    for (const [body, trail] of this.trails) {
      const at = isSoft(body) ? shownCenter(body) : body.interpolated_pose.position;
      // One point a step; in slow motion the newest one follows the body between steps.
      if (trail.at(-1)?.time === time) trail.pop();
      trail.push({ time, at });
      while (trail[0].time < time - TRAIL_SECONDS) trail.shift();
      const color = colorOf(partsOf(body)[0]);
      const points = trail.map((point) => point.at);
      const edge = (band: number) => Math.floor((band * (points.length - 1)) / TRAIL_BANDS);
      for (let band = 0; band < TRAIL_BANDS; band++) {
        context.globalAlpha = (0.8 * (band + 1)) / TRAIL_BANDS;
        line(context, points.slice(edge(band), edge(band + 1) + 1), color, 2 * pixel);
      }
    }
    context.globalAlpha = 1;
  }

  private drawArrows(world: World, pixel: number): void {
    const { context } = this;
    context.beginPath();
    for (const body of some(world, MOST.arrows)) {
      const reach = scale(body.velocity, ARROW_SECONDS);
      if (length(reach) < 3 * pixel) continue;
      const from = shownCenter(body);
      traceArrow(context, from, reach, pixel);
    }
    stroke(context, "#10141c80", 4 * pixel);
    stroke(context, "#ffffff", 1.75 * pixel);
  }

  private outline(body: Body, pixel: number): void {
    const { context } = this;
    const { position, angle } = body.interpolated_pose;
    context.translate(...position);
    context.rotate(angle);
    for (const path of body.shapes.map(shapePath)) {
      stroke(context, "#ffffff38", 10 * pixel, path);
      stroke(context, "#ffffff", 2.5 * pixel, path);
    }
  }

  /** Draws its picture a little too large, and then rubs out the picture itself, which leaves the edge. */
  private outlineSoft(soft: SoftBody, pixel: number): void {
    const { context } = this;
    const { outlines, thickness } = soft;
    const [edges, inside] = [new Path2D(), new Path2D()];
    for (const { points, closed } of outlines) {
      const path = new Path2D();
      for (const point of points) path.lineTo(...point);
      if (closed) path.closePath();
      edges.addPath(path);
      if (closed) inside.addPath(path);
    }
    // A cloth is drawn only as far as the centres of its beads.
    const width = soft.type === "cloth" ? pixel : thickness;
    stroke(context, "#ffffff38", width + 12 * pixel, edges);
    stroke(context, "#ffffff", width + 4 * pixel, edges);
    context.globalCompositeOperation = "destination-out";
    stroke(context, "#000000", width, edges);
    context.fillStyle = "#000000";
    context.fill(inside);
    context.globalCompositeOperation = "source-over";
  }
}

/** Its centre of mass as it is drawn, between the last two steps. */
function shownCenter(thing: Thing): Vec2 {
  if (!isSoft(thing)) return add(thing.center_of_mass, subtract(thing.interpolated_pose.position, thing.position));
  const moments = thing.parts.map((part) => scale(shownCenter(part), part.mass));
  return scale(moments.reduce(add), 1 / thing.mass);
}

/** The things that move, thinned out to about `most`. */
function some(world: World, most: number): Thing[] {
  const things = thingsIn(world);
  const stride = Math.ceil(things.length / most);
  return things.filter((thing, index) => index % stride === 0 && thing.type !== "static" && !isFluid(thing));
}
