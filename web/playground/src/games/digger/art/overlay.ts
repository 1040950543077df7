// What lies over the bodies: cracks, flying chips, the dark of the deep, and pointers to the goal.
import type { Camera, Context2D, Vec2 } from "carom";
import { add, angleOf, clamp, scale, subtract } from "../../../vector";
import { disc } from "../../paint";
import { GROUND } from "../camp";
import type { Digger } from "../rules";
import { type Cell, middleOf } from "../terrain";
import type { Tools } from "../tools";
import { box, fill, pen, placed } from "./brush";
import { STAR_COLOR, starShape } from "./things";

const CRACKS = "M0 0 l.14 -.16 l.04 -.24 M0 0 l-.2 -.06 l-.2 -.2 M0 0 l-.06 .2 l-.2 .2 M0 0 l.2 .12 l.22 .03";

export function drawCursor(context: Context2D, [x, y]: Cell, color: string): void {
  pen(context, `M${x + 0.05} ${y + 0.05} h.9 v.9 h-.9 z`, color, 0.05);
}

export function drawDigging(context: Context2D, { queue, progress }: Tools): void {
  for (const cell of queue) drawCursor(context, cell, "#ffffff90");
  if (queue.length === 0) return;
  placed(context, ...middleOf(queue[0]), 0, 0.3 + 0.8 * progress, () => pen(context, CRACKS, "#1a1026c0", 0.07));
}

/** It gets darker with depth, except around the hero's lamp. */
export function drawDarkness(context: Context2D, { visible: { min, max } }: Camera, [x, y]: Vec2): void {
  const dark = 0.8 * clamp((y - GROUND - 4) / 24, 0, 1);
  if (dark === 0) return;
  const gradient = context.createRadialGradient(x, y, 3, x, y, 12);
  gradient.addColorStop(0, "rgb(8 6 24 / 0)");
  gradient.addColorStop(1, `rgb(8 6 24 / ${dark})`);
  box(context, [min[0], min[1], max[0] - min[0], max[1] - min[1]], gradient);
}

/** Points to each star that is out of view, and at last to the rocket. */
export function drawCompass(context: Context2D, camera: Camera, { stars, rocket }: Digger): void {
  const { min, max } = camera.visible;
  // In CSS pixels from the middle. They keep clear of the scoreboard, and of the buttons on a narrow screen.
  const { width, height } = camera;
  const [across, above, below] = [width / 2 - 30, height / 2 - 85, height / 2 - (width < 520 ? 170 : 30)];
  for (const { position } of stars.length > 0 ? stars : [rocket]) {
    if (position.every((value, axis) => value > min[axis] && value < max[axis])) continue;
    const way = subtract(position, camera.center);
    const reach = Math.min(across / Math.abs(way[0]), (way[1] < 0 ? above : below) / Math.abs(way[1]));
    const [x, y] = add(camera.center, scale(way, reach / camera.scale));
    const size = 15 / camera.scale;
    placed(context, x, y, angleOf(way), size, () => fill(context, "M1.6 0 L1 -.45 Q1.2 0 1 .45 z", "#fff"));
    placed(context, x, y, 0, size, () => {
      disc(context, [0, 0], 1, "#10141cb0");
      if (stars.length > 0) placed(context, 0, 0.03, 0, 0.65, () => starShape(context, STAR_COLOR));
      else fill(context, "M0 -.75 Q.45 -.3 .28 .25 L.5 .6 H-.5 L-.28 .25 Q-.45 -.3 0 -.75", "#fff");
    });
  }
}

/** Bursts of chips. They are only a picture, so each one's place is a formula of its age. */
export class Chips {
  private static readonly SECONDS = 0.5;
  private bursts: { at: Vec2; color: string; time: number }[] = [];

  add(at: Vec2, color: string, time: number): void {
    this.bursts.push({ at, color, time });
  }

  draw(context: Context2D, now: number): void {
    this.bursts = this.bursts.filter(({ time }) => now - time < Chips.SECONDS);
    for (const { at, color, time } of this.bursts) {
      const age = now - time;
      for (let chip = 0; chip < 9; chip++) {
        const [angle, flown] = [2.4 * chip + 7 * time, 0.2 + (1.5 + (chip % 3)) * age];
        const [x, y] = add(at, [flown * Math.cos(angle), flown * Math.sin(angle) + age * (12 * age - 3)]);
        const size = 0.24 * (1 - age / Chips.SECONDS);
        placed(context, x, y, angle + 9 * age, size, () => box(context, [-0.5, -0.5, 1, 1], color));
      }
    }
  }
}
