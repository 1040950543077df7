// Paints the prizes, the platforms and the machines.
import type { Context2D } from "carom";
import { disc, ring } from "../../paint";
import { WHEEL } from "../camp";
import { STARS } from "../rules";
import { box, fill, oval, pen, placed } from "./brush";
import { head } from "./miner";

export const GEM_COLORS = ["#ffc933", "#2fe08a", "#ff4d79", "#7ae7ff"];
export const STAR_COLOR = "#ffe14d";
const GEM_CUTS = [
  "M-.26 .02 l.1 -.2 l.24 -.06 l.2 .16 l-.02 .2 l-.18 .11 l-.26 -.03 z",
  "M-.2 -.17 l.11 -.12 h.18 l.11 .12 v.34 l-.11 .12 h-.18 l-.11 -.12 z",
  "M0 -.32 l.26 .32 l-.26 .32 l-.26 -.32 z",
  "M-.32 -.08 l.15 -.17 h.34 l.15 .17 l-.32 .38 z",
];
const [WOOD, DARK_WOOD, IRON] = ["#dba463", "#8a5a2b", "#3b4252"];

function glow(context: Context2D, radius: number, color: string): void {
  const gradient = context.createRadialGradient(0, 0, 0, 0, 0, radius);
  gradient.addColorStop(0.3, `${color}90`);
  gradient.addColorStop(1, `${color}00`);
  disc(context, [0, 0], radius, gradient);
}

export function gem(context: Context2D, kind: number): void {
  const cut = GEM_CUTS[kind];
  glow(context, 0.5, GEM_COLORS[kind]);
  pen(context, cut, "#2b1a3390", 0.08);
  fill(context, cut, GEM_COLORS[kind]);
  context.clip(new Path2D(cut));
  fill(context, "M.5 -.3 L-.3 .5 H.5 z", "#2b1a3335");
  placed(context, -0.02, -0.03, 0, 0.5, () => fill(context, cut, "#ffffff70"));
  oval(context, -0.09, -0.1, 0.04, 0.04, "#fff");
}

/** Of radius 1. */
export function starShape(context: Context2D, color: string): void {
  const path = "M0 -.85 L.26 -.33 L.81 -.26 L.41 .14 L.5 .69 L0 .43 L-.5 .69 L-.41 .14 L-.81 -.26 L-.26 -.33 z";
  pen(context, path, color, 0.25);
  fill(context, path, color);
}

export function star(context: Context2D): void {
  glow(context, 1, "#fff3b0");
  placed(context, 0, 0.01, 0, 0.66, () => starShape(context, "#f59f00"));
  placed(context, 0, 0, 0, 0.54, () => starShape(context, STAR_COLOR));
  placed(context, 0, 0, 0, 0.26, () => starShape(context, "#fffbe0"));
}

export function crate(context: Context2D): void {
  box(context, [-0.48, -0.48, 0.96, 0.96], DARK_WOOD, 0.06);
  box(context, [-0.43, -0.43, 0.86, 0.86], WOOD, 0.03);
  box(context, [-0.3, -0.3, 0.6, 0.6], "#b47b3e");
  pen(context, "M-.1 -.29 v.58 M.1 -.29 v.58", DARK_WOOD, 0.025);
  pen(context, "M-.3 .3 L.3 -.3", WOOD, 0.14);
  for (const x of [-0.36, 0.36]) for (const y of [-0.36, 0.36]) oval(context, x, y, 0.025, 0.025, IRON);
}

export function ledge(context: Context2D): void {
  pen(context, "M-1.3 -.3 l.3 .3 l.3 -.3 M.7 -.3 l.3 .3 l.3 -.3", DARK_WOOD, 0.09);
  box(context, [-1.5, -0.5, 3, 0.28], DARK_WOOD, 0.06);
  for (let plank = 0; plank < 4; plank++) box(context, [0.745 * plank - 1.47, -0.5, 0.705, 0.2], WOOD, 0.04);
}

export function lift(context: Context2D): void {
  box(context, [-1.45, -0.25, 2.9, 0.5], IRON, 0.1);
  box(context, [-1.45, -0.25, 2.9, 0.13], "#c3cedb", 0.05);
  for (let stripe = 0; stripe < 6; stripe++) {
    fill(context, `M${0.44 * stripe - 1.3} .17 l.18 -.22 h.22 l-.18 .22 z`, "#ffd43b");
  }
}

export function gondola(context: Context2D): void {
  pen(context, `M-1 0 Q-1 ${-WHEEL.hang} 0 ${-WHEEL.hang} T1 0`, "#f8f0e0", 0.06);
  disc(context, [0, -WHEEL.hang], 0.14, "#ffd43b");
  box(context, [-1.1, -0.125, 2.2, 0.36], "#e8504a", [0.04, 0.04, 0.25, 0.25]);
  box(context, [-1.1, -0.125, 2.2, 0.11], "#f8f0e0", 0.04);
}

export function buggy(context: Context2D, driven: number): void {
  box(context, [-0.48, -0.7, 0.2, 0.6], IRON, 0.09);
  if (driven) {
    box(context, [-0.27, -0.46, 0.38, 0.4], "#f8f0e0", 0.1);
    placed(context, -0.08, -0.4, 0, 1, () => head(context));
  }
  pen(context, "M.5 -.2 l-.18 -.2 m-.07 .08 l.13 -.16", IRON, 0.06);
  pen(context, "M-.8 -.2 L-.55 -.9 Q-.48 -1.06 -.3 -1.06 H.1 Q.3 -1.06 .4 -.9 L.78 -.2", "#e9eef5", 0.1);
  box(context, [-1.3, -0.5, 0.45, 0.3], "#8fa3b8", 0.06);
  pen(context, "M-1.3 -.38 h-.15 l-.1 -.12 M-1.2 .28 H1.2", IRON, 0.12);
  fill(context, "M-1.48 -.3 H-.6 L-.4 -.14 H.3 L.55 -.34 L1.3 -.22 Q1.52 -.18 1.5 .08 L1.35 .28 H-1.35 z", "#ff8a1f");
  fill(context, "M-1.43 -.04 H1.5 V.06 H-1.41 z", "#fff4e0");
  fill(context, "M-1.38 .17 H1.43 L1.35 .28 H-1.35 z", "#d9620b");
  oval(context, 1.4, -0.13, 0.09, 0.08, "#fffbe0");
}

export function wheel(context: Context2D): void {
  disc(context, [0, 0], 0.45, "#272b36");
  for (let tread = 0; tread < 12; tread++) {
    placed(context, 0, 0, (tread * Math.PI) / 6, 1, () => {
      box(context, [-0.075, 0.4, 0.15, 0.1], "#272b36", 0.03);
      if (tread % 4 === 0) pen(context, "M0 0 v.22", "#c3cedb", 0.1);
    });
  }
  ring(context, [0, 0], 0.25, "#e9eef5", 0.07);
  disc(context, [0, 0], 0.08, "#ff8a1f");
}

export function rocket(context: Context2D, found: number): void {
  const hull = "M0 -2.95 C1.3 -1.7 1.25 .8 .72 2.2 H-.72 C-1.25 .8 -1.3 -1.7 0 -2.95";
  fill(
    context,
    "M-.9 .7 Q-1.8 1.5 -1.55 3 H-1.35 Q-1.25 2.2 -.6 2 H.6 Q1.25 2.2 1.35 3 H1.55 Q1.8 1.5 .9 .7",
    "#e8504a",
  );
  fill(context, "M-.45 2.1 l-.15 .5 h1.2 l-.15 -.5", IRON);
  pen(context, hull, "#a93a3a", 0.07);
  fill(context, hull, "#f8f5ee");
  context.clip(new Path2D(hull));
  box(context, [-2, -3, 4, 1.15], "#e8504a");
  box(context, [-2, 1.95, 4, 0.3], "#e8504a");
  fill(context, "M0 -2.95 C.8 -1.7 .8 .8 .4 2.2 H2 V-3", "#2b1a3320");
  disc(context, [0, -1], 0.48, "#8fa3b8");
  disc(context, [0, -1], 0.36, "#3aa0e8");
  pen(context, "M-.22 -1.02 q.02 -.18 .2 -.2", "#ffffffb0", 0.07);
  box(context, [-0.78, -0.22, 1.56, 0.58], IRON, 0.29);
  for (let slot = 0; slot < STARS; slot++) {
    placed(context, 0.46 * (slot - 1), 0.08, 0, 0.21, () => starShape(context, slot < found ? STAR_COLOR : "#6b768c"));
  }
  box(context, [-0.36, 0.7, 0.72, 1.25], found === STARS ? STAR_COLOR : "#b6c2d2", [0.36, 0.36, 0, 0]);
}
