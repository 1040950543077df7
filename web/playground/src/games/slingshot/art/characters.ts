// Pictures of the seeds and the robots.
import type { Vec2 } from "carom";
import { add, polar } from "../../../vector";
import { disc, line, polygon, ring, stroke } from "../../paint";
import { HELMET, MATERIALS } from "../materials";
import type { Painter } from "./painter";
import { INK, solid } from "./surfaces";

type Context = CanvasRenderingContext2D;

/** A seed looks to the right, where the robots are, and sleeps once it is spent. */
function face(context: Context, asleep: boolean): void {
  const curve = (center: Vec2, radius: number) => {
    context.beginPath();
    context.arc(...center, radius, Math.PI + 0.35, -0.35);
    stroke(context, INK, 0.04);
  };
  for (const x of [-0.05, 0.22]) {
    if (asleep) curve([x, 0.07], 0.08);
    else {
      disc(context, [x, 0.06], 0.115, "white");
      disc(context, [x + 0.035, 0.06], 0.068, INK);
      disc(context, [x + 0.055, 0.09], 0.022, "white");
    }
  }
  for (const x of [-0.18, 0.32]) disc(context, [x, -0.12], 0.06, "#ff7a7a77");
  curve([0.09, -0.1], asleep ? 0.05 : 0.1);
}

const conker: Painter = (context, { shapes, upset }) => {
  line(context, [polar(1.7, 0.4), polar(1.7, 0.58)], "#3f7a45", 0.06);
  for (const side of [-1, 1]) {
    context.beginPath();
    context.ellipse(-0.07 + 0.14 * side, 0.63, 0.16, 0.075, 0.5 * side, 0, 2 * Math.PI);
    context.fillStyle = "#8fd65c";
    context.fill();
    stroke(context, "#2f6238", 0.025);
  }
  solid(context, shapes[0], "#9c4722", () => disc(context, [0.1, -0.04], 0.35, "#f2cf9b"));
  face(context, upset);
};

const flint: Painter = (context, { shapes, upset }) => {
  solid(context, shapes[0], "#5d7396", () => {
    polygon(context, [[0, 0], polar(Math.PI / 3), polar((2 * Math.PI) / 3), polar(Math.PI)], "#ffffff24");
    for (const x of [-0.3, -0.12, 0.06]) disc(context, [x, 0.46], 0.15, "#74b552");
  });
  face(context, upset);
};

const puffball: Painter = (context, { upset }) => {
  const tufts = Array.from({ length: 12 }, (_, tuft) => polar((tuft * Math.PI) / 6, 0.38));
  for (const at of tufts) disc(context, at, 0.16, INK);
  for (const at of tufts) disc(context, at, 0.125, "#ffe58a");
  disc(context, [0, 0], 0.38, "#fff6d1");
  face(context, upset);
};

const helmet: Painter = (context, { shapes }) =>
  solid(context, shapes.at(-1)!, "#ffb52e", () => {
    context.fillStyle = "#d9821a";
    context.fillRect(-0.1, 0.2, 0.2, 0.7);
    context.fillRect(-0.6, 0.24, 1.2, 0.13);
  });

const tin: Painter = (context, subject) => {
  const { shapes, upset, wear } = subject;
  line(context, [polar(1.2, 0.5), polar(1.25, 0.8)], INK, 0.05);
  disc(context, polar(1.25, 0.8), 0.08, "#ff5d5d");
  // The key that winds it up.
  line(context, [polar(0, 0.5), polar(0, 0.68)], "#c9932b", 0.08);
  for (const y of [-0.11, 0.11]) ring(context, [0.72, y], 0.085, "#e8b339", 0.06);
  solid(context, shapes[0], MATERIALS.tin.color, () => {
    context.beginPath();
    context.roundRect(-0.41, -0.13, 0.74, 0.38, 0.12);
    context.fillStyle = "#1d2b3a";
    context.fill();
    for (const x of [-0.22, 0.12]) {
      const glow = upset || wear > 0 ? "#ff8a6b" : "#d8ff7a";
      if (upset) ring(context, [x, 0.06], 0.09, glow, 0.05);
      else
        line(
          context,
          [
            [x - 0.05, 0.06],
            [x + 0.05, 0.06],
          ],
          glow,
          0.12,
        );
    }
    for (const x of [-0.22, -0.1, 0.02, 0.14]) {
      line(context, [add([x, -0.3], [0, 0.05]), add([x, -0.3], [0, upset ? -0.09 : -0.03])], "#1d2b3a", 0.06);
    }
    for (const x of [-0.38, 0.38]) for (const y of [-0.37, 0.37]) disc(context, [x, y], 0.035, "#2e7783");
  });
  if (shapes.at(-1)!.user === HELMET) helmet(context, subject);
};

export const CHARACTERS = { conker, flint, puffball, tin, helmet };
