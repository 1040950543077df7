// A block sinks until the liquid that it has pushed aside weighs as much as it does.
import { clamp } from "../vector";
import { EARTH, INK, ORANGE, STAGE, type Lesson } from "./lesson";
import { Log } from "./log";
import { arrow, dashes, seenAt } from "./marks";

const [WIDTH, TANK, DEPTH] = [2.6, 3, 2.2];
/** It has come to rest once it has been slower than this for this many seconds. */
const REST = { speed: 5e-4, seconds: 1 };
/** The length of a force's arrow, in metres for each kilogram that it would hold. */
const ARROW = 1 / 2600;

export const floating: Lesson<"block" | "liquid" | "height"> = {
  knobs: {
    block: { term: "blockDensity", symbol: "ρ", unit: "kg/m³", min: 100, max: 1500, step: 20, start: 600 },
    liquid: { term: "liquidDensity", symbol: "ρ₀", unit: "kg/m³", min: 700, max: 1400, step: 20, start: 1000 },
    height: { term: "blockHeight", symbol: "h", unit: "m", min: 0.4, max: 1.4, step: 0.1, start: 1 },
  },
  formulas: ["d = h ρ / ρ₀"],
  pose: 3,

  scene: ({ block, liquid, height }) => ({
    view: { y: "up" },
    gravity: [0, -EARTH],
    bounds: { min: [-TANK, -DEPTH], max: [TANK, 2] },
    bodies: [
      { shape: { type: "box", size: [WIDTH, height] }, position: [0, height / 2 + 0.2], density: block, color: ORANGE },
      {
        shape: { type: "box", size: [2 * TANK, DEPTH] },
        position: [0, -DEPTH / 2],
        fluid: { density: liquid, linear_drag: 1.5 },
        color: "#339af0",
      },
    ],
  }),

  observe(world, { block, liquid, height }) {
    const [body] = world.bodies;
    const log = new Log("draught", "m", ["measured", "formula"]);
    const formula = height * Math.min(block / liquid, 1);
    let [measured, lastMoved] = [0, 0];
    return {
      measure() {
        measured = clamp(height / 2 - body.position[1], 0, height);
        if (Math.abs(body.velocity[1]) > REST.speed) lastMoved = world.time;
        log.write(world.time, { measured, formula });
        return world.time > lastMoved + REST.seconds;
      },
      readings: () => [{ term: "draught", unit: "m", decimals: 3, formula, measured }],
      graph: () => log.graph(),
      draw(context, pixel) {
        const [x, y] = seenAt(body);
        const mark = y - height / 2 + formula;
        dashes(
          context,
          pixel,
          [
            [x - WIDTH / 2, mark],
            [x + WIDTH / 2, mark],
          ],
          STAGE,
        );
        arrow(context, pixel, [x - 0.1, y], [0, -ARROW * body.mass], INK);
        arrow(
          context,
          pixel,
          [x + 0.1, y - (height - measured) / 2],
          [0, ARROW * liquid * WIDTH * measured],
          "#1864ab",
        );
      },
    };
  },
};
