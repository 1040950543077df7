// A planet goes round a sun on an ellipse, sweeps equal areas in equal times, and has a period that only its
// semi-major axis sets.
import type { Vec2 } from "carom";
import { line, polygon } from "../games/paint";
import { length } from "../vector";
import { BLUE, type Lesson } from "./lesson";
import { Log } from "./log";
import { curve, dashes, seenAt } from "./marks";

/** The orbit is cut into this many equal times. */
const WEDGES = 12;
const SUN: Vec2 = [0, 0];

export const kepler: Lesson<"a" | "e" | "GM"> = {
  knobs: {
    a: { term: "axis", symbol: "a", unit: "m", min: 1.5, max: 3, step: 0.1, start: 2.5 },
    e: { term: "eccentricity", symbol: "e", unit: "", min: 0, max: 0.8, step: 0.05, start: 0.6 },
    GM: { term: "sun", symbol: "GM", unit: "m³/s²", min: 5, max: 40, step: 1, start: 20 },
  },
  formulas: ["T = 2π √(a³ / GM)", "dA/dt = π a² √(1 − e²) / T"],
  pose: 5.3,

  scene({ a, e, GM }) {
    const nearest = a * (1 - e);
    return {
      view: { y: "up", min: [-a * e - 3.2, -3.2], max: [-a * e + 3.2, 3.2] },
      // The planet turns fastest as it passes the sun, and the step is short enough for that.
      dt: 1 / 3000,
      bodies: [
        {
          shape: { type: "circle", radius: 0.08 },
          position: [nearest, 0],
          velocity: [0, Math.sqrt((GM * (1 + e)) / nearest)],
          color: BLUE,
        },
        { type: "static", shape: { type: "circle", radius: 0.16 }, attractor_strength: GM, color: "#ffd43b" },
      ],
    };
  },

  observe(world, { a, e, GM }) {
    const [planet] = world.bodies;
    const log = new Log("distance", "m", ["planet"]);
    const [period, b] = [2 * Math.PI * Math.sqrt(a ** 3 / GM), a * Math.sqrt(1 - e * e)];
    const ellipse = curve((share) => [a * (Math.cos(2 * Math.PI * share) - e), b * Math.sin(2 * Math.PI * share)]);
    /** The path of the first lap, in its equal times. */
    const wedges: Vec2[][] = [];
    let [last, swept, furthest] = [planet.position, 0, 0];
    const found: { period?: number; sweep?: number; furthest?: number } = {};
    let lapBegan = 0;
    return {
      measure() {
        const [{ time, dt }, here] = [world, planet.position];
        if (time < period) (wedges[Math.floor((WEDGES * time) / period)] ??= [last]).push(here);
        swept += (last[0] * here[1] - last[1] * here[0]) / 2;
        if (time > 0) found.sweep = swept / time;
        furthest = Math.max(furthest, length(here));
        if (here[1] < 0) found.furthest = furthest;
        if (last[1] < 0 && here[1] >= 0) {
          const crossed = time - (dt * here[1]) / (here[1] - last[1]);
          [found.period, lapBegan] = [crossed - lapBegan, crossed];
        }
        last = here;
        log.write(time, { planet: length(here) });
        return false;
      },
      readings: () => [
        { term: "period", unit: "s", decimals: 3, formula: period, measured: found.period },
        { term: "sweep", unit: "m²/s", decimals: 3, formula: (Math.PI * a * b) / period, measured: found.sweep },
        { term: "furthest", unit: "m", decimals: 3, formula: a * (1 + e), measured: found.furthest },
      ],
      graph: () => ({ ...log.graph(), span: 20 }),
      draw(context, pixel) {
        wedges.forEach((path, index) => polygon(context, [SUN, ...path], index % 2 ? "#4dabf714" : "#4dabf748"));
        dashes(context, pixel, ellipse);
        line(context, [SUN, seenAt(planet)], BLUE, 1.5 * pixel);
      },
    };
  },
};
