// A hoop and a disc roll down two like slopes. With I = k m r², a share k / (1 + k) of the energy goes into spin.
// Friction has to supply that spin, and where it is too weak the body slides.
import type { BodyDefinition, Vec2 } from "carom";
import { disc } from "../games/paint";
import { add, dot, polar } from "../vector";
import { BLUE, EARTH, GREY, INK, ORANGE, radians, STAGE, type Lesson } from "./lesson";
import { Log } from "./log";
import { dashes, seenAt } from "./marks";

const [COURSE, RADIUS, LANE] = [7, 0.4, 1.3];
const K = { hoop: 1, disc: 1 / 2 };

/** From a distance down the slope and a height over the lower lane. */
const place = (slope: number, down: number, over: number): Vec2 =>
  add(polar(-slope, down), polar(Math.PI / 2 - slope, over));

export const race: Lesson<"slope" | "friction" | "mass"> = {
  knobs: {
    slope: { term: "slope", symbol: "θ", unit: "°", min: 5, max: 40, step: 1, start: 15 },
    friction: { term: "friction", symbol: "μ", unit: "", min: 0, max: 1, step: 0.02, start: 0.6 },
    mass: { term: "hoopMass", symbol: "m", unit: "kg", min: 1, max: 20, step: 1, start: 1 },
  },
  formulas: ["a = g sin θ / (1 + I / m r²)", "a ≥ g (sin θ − μ cos θ)"],
  pose: 2.1,

  scene({ slope: degrees, friction, mass }) {
    const slope = radians(degrees);
    const lane = (over: number, k: number, mass: number, color: string): BodyDefinition[] => [
      {
        shape: { type: "circle", radius: RADIUS },
        position: place(slope, 0, over + RADIUS),
        inertia: k * mass * RADIUS ** 2,
        mass,
        friction,
        color,
      },
      {
        type: "static",
        shape: { type: "box", size: [COURSE + 2, 0.12] },
        position: place(slope, COURSE / 2 + 0.4, over - 0.06),
        angle: -slope,
        color: GREY,
        friction,
      },
    ];
    const [end, top] = [place(slope, COURSE + 1.4, 0), place(slope, -0.6, LANE + 1)];
    return {
      view: { y: "up", min: [-0.8, end[1] - 0.3], max: [end[0] + LANE * Math.sin(slope) + 0.2, top[1] + 0.2] },
      gravity: [0, -EARTH],
      bodies: [...lane(LANE, K.hoop, mass, ORANGE), ...lane(0, K.disc, 1, BLUE)],
    };
  },

  observe(world, { slope: degrees, friction }) {
    const slope = radians(degrees);
    const [hoop, , solid] = world.bodies;
    const log = new Log("distance", "m", ["hoop", "disc"]);
    const downhill = polar(-slope);
    const formula = (k: number) =>
      EARTH * Math.max(Math.sin(slope) / (1 + k), Math.sin(slope) - friction * Math.cos(slope));
    let measured: (number | undefined)[] = [];
    return {
      measure() {
        const { time } = world;
        const gone = { hoop: dot(hoop.position, downhill), disc: dot(solid.position, downhill) };
        if (time > 0) measured = [hoop, solid].map((body) => dot(body.velocity, downhill) / time);
        log.write(time, gone);
        return Math.max(gone.hoop, gone.disc) >= COURSE;
      },
      readings: () => [
        { term: "hoopAcceleration", unit: "m/s²", decimals: 3, formula: formula(K.hoop), measured: measured[0] },
        { term: "discAcceleration", unit: "m/s²", decimals: 3, formula: formula(K.disc), measured: measured[1] },
      ],
      graph: () => log.graph(),
      draw(context, pixel) {
        dashes(context, pixel, [place(slope, COURSE, -0.3), place(slope, COURSE, LANE + 1)]);
        const [center, { angle }] = [seenAt(hoop), hoop.interpolated_pose];
        disc(context, center, 0.84 * RADIUS, STAGE);
        disc(context, add(center, polar(angle, 0.92 * RADIUS)), 0.09 * RADIUS, INK);
      },
    };
  },
};
