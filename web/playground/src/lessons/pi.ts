// A heavy block drives a light one against a wall (Galperin, "Playing pool with π", 2003). Energy keeps the point
// (√M V, √m v) on a circle, and each pair of hits turns it by the same angle, so the hits measure out a half turn.
import type { BodyDefinition, Vec2 } from "carom";
import { disc, label, line, ring } from "../games/paint";
import { add, scale } from "../vector";
import { BLUE, GREY, INK, ORANGE, type Lesson } from "./lesson";
import { Log } from "./log";
import { caption } from "./marks";

const DIAGRAM = { center: [6.6, 3.3] as Vec2, radius: 1.3 };
/** It runs on for this many seconds after the last hit. */
const AFTERWARDS = 1;

export const pi: Lesson<"ratio" | "speed"> = {
  knobs: {
    ratio: { term: "massRatio", symbol: "M/m", unit: "", min: 0, max: 6, step: 1, start: 4, meaning: (k) => 10 ** k },
    speed: { term: "speed", symbol: "V", unit: "m/s", min: 0.5, max: 3, step: 0.1, start: 1.2 },
  },
  formulas: ["N = ⌈π / arctan √(m/M)⌉ − 1"],
  pose: 2.6,

  scene({ ratio, speed }) {
    const block = (side: number, x: number): BodyDefinition => ({
      shape: { type: "box", size: [side, side] },
      position: [x + side / 2, side / 2],
      fixed_rotation: true,
      restitution: 1,
      friction: 0,
    });
    const fixed = { type: "static", color: GREY } as const;
    return {
      view: { y: "up", min: [-0.5, -0.3], max: [8.8, 5] },
      bodies: [
        { ...block(0.5, 1.5), mass: 1, color: ORANGE },
        { ...block(0.5 + 0.16 * Math.log10(ratio), 3.5), mass: ratio, velocity: [-speed, 0], color: BLUE },
        { ...fixed, shape: { type: "box", size: [0.3, 2.2] }, position: [-0.15, 1] },
        { ...fixed, shape: { type: "box", size: [60, 0.1] }, position: [29.7, -0.07] },
      ],
    };
  },

  observe(world, { ratio, speed }) {
    const [light, heavy] = world.bodies;
    const log = new Log("hits", "", ["measured"]);
    const formula = Math.ceil(Math.PI / Math.atan(1 / Math.sqrt(ratio)) - 1e-9) - 1;
    // Many hits fall within one step, so the velocities between them come from their impulses.
    let [v, V] = [0, -speed];
    const place = () => add(DIAGRAM.center, scale([V, v / Math.sqrt(ratio)], DIAGRAM.radius / speed));
    const path = [place()];
    let lastHit = 0;
    return {
      measure() {
        for (const { a, b, impulse, time } of world.events) {
          const atHeavy = a === heavy || b === heavy;
          [v, V] = atHeavy ? [v - impulse, V + impulse / ratio] : [v + impulse, V];
          path.push(place());
          lastHit = time;
        }
        log.write(world.time, { measured: path.length - 1 });
        const [slow, fast] = [light.velocity[0], heavy.velocity[0]];
        return slow >= 0 && fast >= slow && world.time > lastHit + AFTERWARDS;
      },
      readings: () => [{ term: "hits", unit: "", decimals: 0, formula, measured: path.length - 1 }],
      graph: () => log.graph(),
      draw(context, pixel) {
        const { center, radius } = DIAGRAM;
        label(context, String(path.length - 1), [2.4, 3.4], 1.2, INK);
        line(context, path, `${ORANGE}a0`, pixel);
        ring(context, center, radius, GREY, 1.5 * pixel);
        disc(context, path.at(-1)!, 4 * pixel, INK);
        caption(context, pixel, "V√M", add(center, [radius + 24 * pixel, 0]), BLUE);
        caption(context, pixel, "v√m", add(center, [0, radius + 12 * pixel]), ORANGE);
      },
    };
  },
};
