// Two carts meet on a track. Momentum is kept, and they part at `e` times the speed at which they met.
import type { BodyDefinition } from "carom";
import { add } from "../vector";
import { BLUE, GREY, ORANGE, type Lesson } from "./lesson";
import { Log } from "./log";
import { arrow, caption, seenAt } from "./marks";

/** The velocities before, and the seconds that it runs. */
const [U1, U2] = [2, -1];
const SECONDS = 2.2;

const sideOf = (mass: number) => 0.6 * Math.cbrt(mass);

export const collision: Lesson<"m1" | "m2" | "e"> = {
  knobs: {
    m1: { term: "orangeMass", symbol: "m₁", unit: "kg", min: 0.5, max: 10, step: 0.5, start: 1 },
    m2: { term: "blueMass", symbol: "m₂", unit: "kg", min: 0.5, max: 10, step: 0.5, start: 3 },
    e: { term: "restitution", symbol: "e", unit: "", min: 0, max: 1, step: 0.05, start: 0.8 },
  },
  formulas: ["m₁v₁ + m₂v₂ = m₁u₁ + m₂u₂", "v₂ − v₁ = e (u₁ − u₂)"],
  pose: 0.55,

  scene({ m1, m2, e }) {
    // Each has its face at the middle after a second.
    const cart = (color: string, mass: number, speed: number): BodyDefinition => ({
      shape: { type: "box", size: [sideOf(mass), sideOf(mass)], corner_radius: 0.05 },
      position: [-speed - (Math.sign(speed) * sideOf(mass)) / 2, sideOf(mass) / 2],
      velocity: [speed, 0],
      fixed_rotation: true,
      restitution: e,
      friction: 0,
      mass,
      color,
    });
    return {
      view: { y: "up", min: [-5.5, -1], max: [6.5, 2.8] },
      bodies: [
        cart(ORANGE, m1, U1),
        cart(BLUE, m2, U2),
        { type: "static", shape: { type: "box", size: [60, 0.1] }, position: [0, -0.07], color: GREY },
      ],
    };
  },

  observe(world, { m1, m2, e }) {
    const carts = world.bodies.slice(0, 2);
    const log = new Log("velocity", "m/s", ["orange", "blue"]);
    const reducedMass = (m1 * m2) / (m1 + m2);
    const impulse = (1 + e) * reducedMass * (U1 - U2);
    const lost = 0.5 * (1 - e * e) * reducedMass * (U1 - U2) ** 2;
    const energy = world.energy.kinetic;
    let after: { v1: number; v2: number; lost: number } | undefined;
    return {
      measure() {
        const [v1, v2] = carts.map((cart) => cart.velocity[0]);
        if (v1 !== U1) after = { v1, v2, lost: energy - world.energy.kinetic };
        log.write(world.time, { orange: v1, blue: v2 });
        return world.time > SECONDS;
      },
      readings: () => [
        { term: "orangeAfter", unit: "m/s", decimals: 3, formula: U1 - impulse / m1, measured: after?.v1 },
        { term: "blueAfter", unit: "m/s", decimals: 3, formula: U2 + impulse / m2, measured: after?.v2 },
        { term: "energyLost", unit: "J", decimals: 3, formula: lost, measured: after?.lost },
      ],
      graph: () => log.graph(),
      draw(context, pixel) {
        carts.forEach((cart, which) => {
          const [[x], [speed], color] = [seenAt(cart), cart.velocity, [ORANGE, BLUE][which]];
          const words = `${after ? "v" : "u"}${"₁₂"[which]} = ${Number(speed.toFixed(2))}`.replace("-", "−");
          const height = which === 0 ? 1.6 : -0.5;
          arrow(context, pixel, [x, height], [0.5 * speed, 0], color);
          caption(context, pixel, words, add([x, height], [0, Math.sign(height) * 18 * pixel]), color);
        });
      },
    };
  },
};
