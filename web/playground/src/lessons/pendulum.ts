// A pendulum's period is 2π √(L / g) for small swings. For any swing it is that over the arithmetic-geometric mean of
// 1 and cos ½θ, as Gauss found.
import type { Vec2 } from "carom";
import { polar } from "../vector";
import { GRAVITY, ORANGE, radians, type Lesson } from "./lesson";
import { Log } from "./log";
import { curve, dashes } from "./marks";

const hanging = (angle: number, length: number): Vec2 => polar(angle - Math.PI / 2, length);

function arithmeticGeometricMean(a: number, b: number): number {
  return Math.abs(a - b) < 1e-12 ? a : arithmeticGeometricMean((a + b) / 2, Math.sqrt(a * b));
}

export const pendulum: Lesson<"length" | "swing" | "g"> = {
  knobs: {
    length: { term: "length", symbol: "L", unit: "m", min: 0.5, max: 2, step: 0.1, start: 1.5 },
    swing: { term: "swing", symbol: "θ", unit: "°", min: 5, max: 120, step: 5, start: 45 },
    g: GRAVITY,
  },
  formulas: ["T₀ = 2π √(L / g)", "T = T₀ (1 + θ²/16 + 11θ⁴/3072 + …)"],
  pose: 0.25,

  scene({ length, swing, g }) {
    const position = hanging(radians(swing), length);
    return {
      view: { y: "up", min: [-2.2, -2.2], max: [2.2, swing > 90 ? 1.2 : 0.2] },
      gravity: [0, -g],
      dt: 1 / 600,
      bodies: [{ shape: { type: "circle", radius: 0.1 }, position, fixed_rotation: true, color: ORANGE }],
      joints: [{ type: "rod", a: 0, anchor_a: position, anchor_b: [0, 0], length }],
    };
  },

  observe(world, { length, swing, g }) {
    const [bob] = world.bodies;
    const log = new Log("angle", "°", ["measured", "smallSwing"]);
    const small = 2 * Math.PI * Math.sqrt(length / g);
    const exact = small / arithmeticGeometricMean(1, Math.cos(radians(swing) / 2));
    const arc = curve((share) => hanging(radians(swing) * (2 * share - 1), length));
    /** The times at which it passed the bottom. */
    const passes: number[] = [];
    let last = radians(swing);
    const period = () => (passes.length > 1 ? 2 * (passes.at(-1)! - passes.at(-2)!) : undefined);
    return {
      measure() {
        const [{ time, dt }, [x, y]] = [world, bob.position];
        const angle = Math.atan2(x, -y);
        if (angle < 0 !== last < 0) passes.push(time - (dt * angle) / (angle - last));
        last = angle;
        log.write(time, { measured: angle / radians(1), smallSwing: swing * Math.cos((2 * Math.PI * time) / small) });
        return false;
      },
      readings: () => [
        { term: "smallPeriod", unit: "s", decimals: 3, formula: small, measured: period() },
        { term: "period", unit: "s", decimals: 3, formula: exact, measured: period() },
      ],
      graph: () => ({ ...log.graph(), span: 10 }),
      draw: (context, pixel) => dashes(context, pixel, arc),
    };
  },
};
