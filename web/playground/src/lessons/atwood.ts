// Two weights on one rope. The difference of their weights has to move the sum of their masses.
import type { BodyDefinition, Vec2 } from "carom";
import { add, length } from "../vector";
import { BLUE, GRAVITY, ORANGE, type Lesson } from "./lesson";
import { Log } from "./log";
import { caption, dashes, seenAt } from "./marks";

/** It ends when they have moved this far, or after this many seconds. */
const [TRAVEL, LONGEST] = [1.5, 15];
const WHEELS: [Vec2, Vec2] = [
  [-0.6, 2.5],
  [0.6, 2.5],
];

const sideOf = (mass: number) => 0.35 * Math.cbrt(mass);

export const atwood: Lesson<"m1" | "m2" | "g"> = {
  knobs: {
    m1: { term: "orangeMass", symbol: "m₁", unit: "kg", min: 0.5, max: 5, step: 0.1, start: 2.2 },
    m2: { term: "blueMass", symbol: "m₂", unit: "kg", min: 0.5, max: 5, step: 0.1, start: 2 },
    g: GRAVITY,
  },
  formulas: ["a = g (m₁ − m₂) / (m₁ + m₂)", "T = 2 g m₁m₂ / (m₁ + m₂)"],
  pose: 1.8,

  scene({ m1, m2, g }) {
    const [anchor_a, anchor_b] = WHEELS.map(([x]): Vec2 => [x, 0]);
    const weight = ([x]: Vec2, mass: number, color: string): BodyDefinition => ({
      shape: { type: "box", size: [sideOf(mass), sideOf(mass)], corner_radius: 0.04 },
      position: [x, -sideOf(mass) / 2],
      mass,
      color,
    });
    return {
      view: { y: "up", min: [-2, -2.4], max: [2, 2.8] },
      gravity: [0, -g],
      bodies: [weight(anchor_a, m1, ORANGE), weight(anchor_b, m2, BLUE)],
      joints: [{ type: "pulley", a: 0, b: 1, anchor_a, anchor_b, wheels: WHEELS }],
    };
  },

  observe(world, { m1, m2, g }) {
    const [[left, right], [rope]] = [world.bodies, world.joints];
    const log = new Log("velocity", "m/s", ["orange", "blue"]);
    const start = left.position[1];
    let found: { acceleration: number; tension: number } | undefined;
    const [acceleration, tension] = [(g * (m1 - m2)) / (m1 + m2), (2 * g * m1 * m2) / (m1 + m2)];
    return {
      measure() {
        const { time } = world;
        if (time > 0) found = { acceleration: -left.velocity[1] / time, tension: length(rope.reaction_force) };
        log.write(time, { orange: left.velocity[1], blue: right.velocity[1] });
        return Math.abs(left.position[1] - start) >= TRAVEL || time > LONGEST;
      },
      readings: () => [
        { term: "acceleration", unit: "m/s²", decimals: 3, formula: acceleration, measured: found?.acceleration },
        { term: "tension", unit: "N", decimals: 3, formula: tension, measured: found?.tension },
      ],
      graph: () => log.graph(),
      draw(context, pixel) {
        dashes(context, pixel, [
          [-1.6, 0],
          [1.6, 0],
        ]);
        caption(context, pixel, `${m1} kg`, add(seenAt(left), [-sideOf(m1) / 2 - 28 * pixel, 0]), ORANGE);
        caption(context, pixel, `${m2} kg`, add(seenAt(right), [sideOf(m2) / 2 + 28 * pixel, 0]), BLUE);
      },
    };
  },
};
