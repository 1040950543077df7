// What is drawn in lines: the sling, ropes, paths, and the glow of a piece that bears too much.
import { shapePath, type Camera, type Joint, type Vec2, type World } from "carom";
import { add } from "../../../vector";
import { disc, line, ring, stroke } from "../../paint";
import { isOverloaded, partOf } from "../materials";
import { outline } from "../parts";
import { FORK } from "../sling";
import { INK } from "./surfaces";

type Context = CanvasRenderingContext2D;

/** `since` is the seconds since the last shot was let go, which left the pouch quivering. */
export function drawSling(context: Context, pouch: Vec2, since: number): void {
  const prongs = [-1, 1].map((side) => outline(0.05, 0, 0, 1.5, 0.5 * side, 1.95, 0.7 * side, 2.5, 0.72 * side, 3.25));
  for (const prong of prongs) line(context, prong, INK, 0.35);
  for (const prong of prongs) line(context, prong, "#a06c3f", 0.26);
  const twang = since < 0.8 ? 1.2 * Math.exp(-6 * since) * Math.cos(35 * since) : 0;
  const seat = add(pouch, [twang, 0]);
  for (const side of [-1, 1]) {
    const knot = add(FORK, [0.72 * side, 0.15]);
    line(context, [knot, add(seat, [0, -0.2])], side > 0 ? "#a83244" : "#d6455a", 0.12);
    line(context, [add(knot, [-0.12, 0]), add(knot, [0.12, 0])], "#d6455a", 0.18);
  }
  context.beginPath();
  context.ellipse(seat[0] - 0.08, seat[1] - 0.22, 0.5, 0.34, -0.4, 0, 2 * Math.PI);
  context.fillStyle = "#5b3a22";
  context.fill();
}

export function drawRopes(context: Context, ropes: readonly Joint[]): void {
  for (const { anchor_a, anchor_b } of ropes) {
    line(context, [anchor_a, anchor_b], INK, 0.12);
    line(context, [anchor_a, anchor_b], "#e3c98f", 0.06);
  }
}

/** Marks every third step of a path. */
export function drawDots(context: Context, path: readonly Vec2[], camera: Camera, style: "aim" | "trail"): void {
  const radius = Math.max(0.11, 2.4 / camera.scale);
  for (let step = 2; step < path.length; step += 3) {
    if (style === "trail") disc(context, path[step], 0.65 * radius, "#ffffff80");
    else {
      const size = radius * (1.15 - (0.45 * step) / path.length);
      disc(context, path[step], 1.35 * size, "#2a1d2499");
      disc(context, path[step], size, "white");
    }
  }
}

/** Shows where a drag began, since going back there calls it off. */
export function drawDrag(context: Context, camera: Camera, { from, to }: { from: Vec2; to: Vec2 }): void {
  const pixel = 1 / camera.scale;
  ring(context, camera.toWorld(from), 18 * pixel, "#ffffff80", 2 * pixel);
  line(context, [camera.toWorld(from), camera.toWorld(to)], "#ffffff59", 2 * pixel);
}

export function drawStrain(context: Context, world: World): void {
  for (const body of world.bodies) {
    const part = partOf(body);
    if (!part || !isOverloaded(part)) continue;
    const { position, angle } = body.interpolated_pose;
    const path = shapePath(body.shapes[0]);
    context.save();
    context.translate(position[0] + 0.03 * Math.sin(70 * world.time), position[1]);
    context.rotate(angle);
    context.fillStyle = `rgb(255 70 30 / ${0.15 + 0.4 * part.damage})`;
    context.fill(path);
    stroke(context, "#ff5a2e", 0.08, path);
    context.restore();
  }
}
