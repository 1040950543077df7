// Atoms that start at one speed share their energy out by hits, until their speeds have Maxwell's distribution.
import { sum } from "d3-array";
import { disc } from "../games/paint";
import { length } from "../vector";
import { atoms, COUNT, WARMTH } from "./atoms";
import type { Lesson } from "./lesson";
import { seenAt } from "./marks";

const [LENGTH, WIDTH, RADIUS] = [9, 5, 0.06];
/** The histogram has this many bins, up to this many times the speed that they start with. */
const [BINS, TOP] = [31, 3];
/** A sample at time t weighs t to this power in the means, so the start fades from them while the noise shrinks. */
const FADING = 3;

export const maxwell: Lesson<"count" | "kT" | "mass"> = {
  knobs: {
    count: { ...COUNT, min: 200, max: 800, start: 400 },
    kT: { ...WARMTH, start: 2, min: 0.5, max: 10, step: 0.5 },
    mass: { term: "atomMass", symbol: "m", unit: "kg", min: 1, max: 10, step: 0.5, start: 2 },
  },
  formulas: ["f(v) = (m v / kT) exp(−m v² / 2kT)"],
  pose: 1.5,

  scene: ({ count, kT, mass }) => ({
    view: { y: "up" },
    bounds: { min: [0, 0], max: [LENGTH, WIDTH] },
    record: [],
    bodies: atoms({ count, kT, mass, radius: RADIUS, size: [LENGTH, WIDTH] }),
  }),

  observe(world, { count, kT, mass }) {
    const first = Math.sqrt((2 * kT) / mass);
    const bin = (TOP * first) / BINS;
    const xs = Array.from({ length: BINS }, (_, index) => (index + 0.5) * bin);
    const formula = xs.map((speed) => ((mass * speed) / kT) * Math.exp(-((speed / first) ** 2)));
    const measured = xs.map(() => 0);
    let [meanSpeed, fast] = [0, 0];
    return {
      measure() {
        const speeds = world.bodies.map((atom) => length(atom.velocity));
        const share = (FADING + 1) / (world.steps + FADING + 1);
        const blend = (mean: number, total: number) => mean + share * (total / count - mean);
        const counts = xs.map(() => 0);
        for (const speed of speeds) if (speed < TOP * first) counts[Math.floor(speed / bin)]++;
        counts.forEach((found, index) => (measured[index] = blend(measured[index], found / bin)));
        meanSpeed = blend(meanSpeed, sum(speeds));
        fast = blend(fast, 100 * speeds.filter((speed) => (speed / first) ** 2 > 2).length);
        return false;
      },
      readings: () => [
        { term: "meanSpeed", unit: "m/s", decimals: 3, formula: (first * Math.sqrt(Math.PI)) / 2, measured: meanSpeed },
        { term: "fastShare", unit: "%", decimals: 1, formula: 100 * Math.exp(-2), measured: fast },
      ],
      graph: () => {
        return {
          term: "distribution",
          unit: "s/m",
          along: { term: "speed", unit: "m/s" },
          xs,
          series: { measured, formula },
        };
      },
      draw(context) {
        for (const atom of world.bodies) {
          const heat = Math.min(length(atom.velocity) / (2 * first), 1);
          disc(context, seenAt(atom), 1.1 * RADIUS, `hsl(${220 + 170 * heat} 90% 66%)`);
        }
      },
    };
  },
};
