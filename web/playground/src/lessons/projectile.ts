// A thrown ball keeps its speed across, and falls as any other does.
import type { Vec2 } from "carom";
import { disc } from "../games/paint";
import { polar } from "../vector";
import { BLUE, GRAVITY, GREY, ORANGE, radians, type Lesson } from "./lesson";
import { Log } from "./log";
import { arrow, curve, dashes, seenAt } from "./marks";

const RADIUS = 0.3;
/** It leaves a dot once in this many steps. */
const STROBE = 24;

export const projectile: Lesson<"speed" | "angle" | "g"> = {
  knobs: {
    speed: { term: "speed", symbol: "v", unit: "m/s", min: 4, max: 15, step: 0.5, start: 14 },
    angle: { term: "angle", symbol: "θ", unit: "°", min: 10, max: 85, step: 1, start: 50 },
    g: { ...GRAVITY, min: 3 },
  },
  formulas: ["R = v² sin 2θ / g", "H = v² sin²θ / 2g"],
  pose: 1.5,

  scene({ speed, angle, g }) {
    // The picture keeps its scale as the speed and the angle change.
    const most = 15 ** 2 / Math.min(g, GRAVITY.start);
    const ground = { shape: { type: "box", size: [4 * most, 0.2] }, position: [0, -RADIUS - 0.1] } as const;
    return {
      view: { y: "up", min: [-1, -1], max: [most + 1, most / 2 + 1] },
      gravity: [0, -g],
      dt: 1 / 240,
      bodies: [
        { shape: { type: "circle", radius: RADIUS }, velocity: polar(radians(angle), speed), color: ORANGE },
        { type: "static", ...ground, color: GREY },
      ],
    };
  },

  observe(world, { speed, angle, g }) {
    const [ball] = world.bodies;
    const log = new Log("velocity", "m/s", ["across", "upward"]);
    const [across, upward] = polar(radians(angle), speed);
    const [time, height] = [(2 * upward) / g, upward ** 2 / (2 * g)];
    const parabola = curve((share) => [across * time * share, 4 * height * share * (1 - share)]);
    const dots: Vec2[] = [];
    let top = 0;
    let landing: { time: number; range: number } | undefined;
    let hasPeaked = false;
    return {
      measure() {
        const [[hit], { position, velocity }] = [world.events, ball];
        if (hit) landing = { time: hit.time, range: hit.point[0] };
        else log.write(world.time, { across: velocity[0], upward: velocity[1] });
        if (world.steps % STROBE === 0) dots.push(position);
        [top, hasPeaked] = [Math.max(top, position[1]), position[1] < top];
        return landing !== undefined;
      },
      readings: () => [
        { term: "range", unit: "m", decimals: 2, formula: across * time, measured: landing?.range },
        { term: "height", unit: "m", decimals: 2, formula: height, measured: hasPeaked ? top : undefined },
        { term: "flightTime", unit: "s", decimals: 3, formula: time, measured: landing?.time },
      ],
      graph: () => log.graph(),
      draw(context, pixel) {
        dashes(context, pixel, parabola);
        for (const dot of dots) disc(context, dot, 2.5 * pixel, ORANGE);
        if (landing) return;
        arrow(context, pixel, seenAt(ball), [0.25 * ball.velocity[0], 0], ORANGE);
        arrow(context, pixel, seenAt(ball), [0, 0.25 * ball.velocity[1]], BLUE);
      },
    };
  },
};
