// Dust, rings and points, which show for a moment where something happened.
import type { Camera } from "carom";
import { add, polar } from "../../../vector";
import { disc, label, ring } from "../../paint";
import { BLAST, type Happening } from "../rules";
import { INK } from "./surfaces";

type Placed = Extract<Happening, { at: unknown }>;

const SECONDS = { dust: 0.5, points: 1.2 };

export class Effects {
  private shown: (Placed & { time: number })[] = [];

  add(happening: Placed, time: number): void {
    this.shown.push({ ...happening, time });
  }

  clear(): void {
    this.shown = [];
  }

  draw(context: CanvasRenderingContext2D, camera: Camera, now: number): void {
    this.shown = this.shown.filter(({ time }) => now - time < SECONDS.points);
    for (const effect of this.shown) {
      const age = (now - effect.time) / SECONDS.dust;
      if (age < 1) drawDust(context, effect, age);
    }
    for (const effect of this.shown) {
      if (effect.type !== "break" || effect.points === 0) continue;
      const age = (now - effect.time) / SECONDS.points;
      const robot = effect.kind === "tin";
      const size = Math.max(robot ? 0.75 : 0.42, (robot ? 17 : 11) / camera.scale);
      const at = add(effect.at, [0, 0.5 + 1.3 * Math.sqrt(age)]);
      context.globalAlpha = 1 - age ** 3;
      label(context, `+${effect.points}`, add(at, [0.05 * size, -0.07 * size]), size, INK);
      label(context, `+${effect.points}`, at, size, robot ? "#ffe066" : "white");
      context.globalAlpha = 1;
    }
  }
}

/** `age` runs from 0 to 1. */
function drawDust(context: CanvasRenderingContext2D, effect: Placed, age: number): void {
  const { type, at } = effect;
  const robot = type === "break" && effect.kind === "tin";
  const reach = type === "burst" ? 0.8 * BLAST.radius : robot ? 1.3 : 0.8;
  const spread = reach * (1 - (1 - age) ** 3);
  const color = type === "bounce" ? "#f0b3ff" : type === "burst" || robot ? "#ffec9e" : "#fff8ec";
  context.globalAlpha = 0.8 * (1 - age);
  if (type === "burst" || type === "bounce" || robot) ring(context, at, 1.25 * spread, color, 0.2 * (1 - age));
  for (let puff = 0; puff < 9; puff++) {
    const center = add(at, polar(2.4 * puff + at[0], spread * (0.45 + 0.07 * puff)));
    disc(context, center, reach * (0.3 - 0.02 * puff) * (1 - 0.5 * age), color);
  }
  context.globalAlpha = 1;
}
