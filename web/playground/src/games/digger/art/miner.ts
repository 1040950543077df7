// Paints the hero, facing right, with its feet at y = 0.45.
import type { Context2D } from "carom";
import { MOVES } from "../sprites";
import { box, fill, oval, pen, placed } from "./brush";

/** The angles of the limbs from straight down, in radians, with forward positive. */
interface Stance {
  leg: number;
  arm: number;
  lean?: number;
  bob?: number;
  pick?: boolean;
}

/** Each is given the angle that its cycle has reached. */
const STANCES: Record<keyof typeof MOVES, (phase: number) => Stance> = {
  stand: (phase) => ({ leg: 0.1, arm: 0.1, bob: 0.012 * Math.cos(phase) }),
  run: (phase) => ({ leg: Math.sin(phase), arm: -Math.sin(phase), lean: 0.12, bob: 0.025 * Math.cos(2 * phase) }),
  rise: () => ({ leg: 0.9, arm: -1.1, bob: -0.03 }),
  fall: () => ({ leg: -0.5, arm: -2, lean: -0.08 }),
  dig: (phase) => ({ leg: 0.4, arm: 2.9 - 0.48 * phase, lean: 0.05 * phase - 0.08, pick: true }),
  push: (phase) => ({ leg: 0.7 * Math.sin(phase), arm: 1.8, lean: 0.16 }),
};

export function miner(context: Context2D, frame: number): void {
  const moves = Object.keys(MOVES) as (keyof typeof MOVES)[];
  const move = moves.find((move) => frame < MOVES[move][0] + MOVES[move][1])!;
  const [first, count] = MOVES[move];
  const { leg, arm, lean = 0, bob = 0, pick } = STANCES[move]((2 * Math.PI * (frame - first)) / count);

  const paintLeg = (x: number, angle: number, color: string) =>
    placed(context, x, 0.22, -angle, 1, () => {
      pen(context, "M0 0 v.14", color, 0.15);
      box(context, [-0.08, 0.13, 0.21, 0.11], "#3d2b24", [0.04, 0.08, 0.02, 0.02]);
    });
  paintLeg(0.06, -leg, "#0b6b66");
  paintLeg(-0.07, leg, "#12968f");
  placed(context, 0, bob, lean, 1, () => {
    box(context, [-0.33, -0.08, 0.2, 0.3], "#8a5a2b", 0.07);
    box(context, [-0.19, -0.08, 0.38, 0.3], "#f8f0e0", 0.1);
    box(context, [-0.19, 0.08, 0.38, 0.21], "#12968f", [0, 0, 0.08, 0.08]);
    pen(context, "M.1 -.03 v.13", "#12968f", 0.06);
    head(context);
    placed(context, -0.02, 0.02, -arm, 1, () => {
      if (pick) {
        pen(context, "M0 .15 v.5", "#8a5a2b", 0.06);
        fill(context, "M-.3 .5 Q0 .86 .3 .5 Q0 .64 -.3 .5", "#e3eaf3");
      }
      pen(context, "M0 0 v.13", "#ff8a1f", 0.12);
      oval(context, 0, 0.19, 0.07, 0.07, "#ffd2a6");
    });
  });
}

export function head(context: Context2D): void {
  oval(context, 0.02, -0.22, 0.23, 0.2, "#ffd2a6");
  box(context, [-0.22, -0.3, 0.13, 0.2], "#6b3b1f", 0.06);
  for (const x of [0.05, 0.17]) oval(context, x, -0.2, 0.025, 0.042, "#2b2233");
  oval(context, -0.02, -0.12, 0.045, 0.03, "#ff9f8a");
  pen(context, "M.08 -.11 q.04 .03 .08 0", "#a5523a", 0.022);
  fill(context, "M-.25 -.3 a.26 .24 0 0 1 .52 0 z", "#ffd43b");
  pen(context, "M-.26 -.3 h.57", "#f2a900", 0.06);
  box(context, [0.14, -0.49, 0.14, 0.14], "#495057", 0.04);
  oval(context, 0.26, -0.42, 0.045, 0.07, "#fffbe0");
}
