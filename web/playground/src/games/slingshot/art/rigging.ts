// What is drawn in lines: the sling, ropes, paths, and the glow of a piece that bears too much.
import { shapePath, type Camera, type Joint, type Vec2, type World } from "carom";
import { add } from "../../../vector";
import { disc, line, ring, stroke } from "../../paint";
import { partOf } from "../materials";
import { FORK } from "../sling";
import { INK } from "./surfaces";

type Context = CanvasRenderingContext2D;

/** For how long a piece glows after it was last overloaded. */
const GLOW_SECONDS = 0.05;

/** The shot sits between the back prong and the front one. `since` is the seconds since the last was let go. */
export function drawSling(context: Context, pouch: Vec2, since: number, side: "back" | "front"): void {
  const lean = side === "back" ? 1 : -1;
  const tip = add(FORK, [0.62 * lean, 0.15]);
  const twang = since < 0.8 ? 1.2 * Math.exp(-6 * since) * Math.cos(35 * since) : 0;
  const limb: Vec2[] = [[0, 1.5], [0.45 * lean, 1.95], [0.6 * lean, 2.5], add(tip, [0, 0.2])];
  if (side === "back") limb.unshift([0.05, 0]);
  line(context, side === "back" ? limb : limb.slice(1), INK, 0.33);
  if (side === "back")
    line(
      context,
      [
        [0, 1.5],
        [-0.45, 1.95],
      ],
      INK,
      0.33,
    );
  line(context, limb, side === "back" ? "#8a5a34" : "#a06c3f", 0.24);
  const seat = add(pouch, [twang - 0.3, -0.3]);
  line(context, [tip, seat], side === "back" ? "#9c2f3f" : "#d6455a", 0.11);
  line(context, [add(tip, [-0.12, 0]), add(tip, [0.12, 0])], "#d6455a", 0.17);
  if (side === "front") line(context, [add(seat, [-0.13, 0.2]), seat, add(seat, [0.2, -0.13])], "#5b3a22", 0.17);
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
    if (!part || world.time - part.strainedAt > GLOW_SECONDS) continue;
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
