// Pressure is the momentum that atoms bring to each metre of the piston in each second.
//
// Discs that cover a share η of the area A leave each other less room, which the scaled-particle theory (Helfand,
// Frisch and Lebowitz, 1961) allows for by dividing the ideal pressure by (1 − η)².
import type { Vec2 } from "carom";
import { disc } from "../games/paint";
import { atoms, COUNT, WARMTH } from "./atoms";
import { ORANGE, type Lesson } from "./lesson";
import { Log } from "./log";

const [LENGTH, WIDTH, RADIUS] = [9, 4, 0.025];
/** The seconds for which a hit is marked, and after which the mean means something. */
const [FLASH, SETTLING] = [0.2, 0.3];

export const piston: Lesson<"count" | "kT" | "area"> = {
  knobs: {
    count: COUNT,
    kT: WARMTH,
    area: { term: "area", symbol: "A", unit: "m²", min: 12, max: 32, step: 1, start: 24 },
  },
  formulas: ["P₀ = N kT / A", "P ≈ P₀ / (1 − η)²"],
  pose: 0.6,

  scene({ count, kT, area }) {
    const reach = area / WIDTH;
    return {
      view: { y: "up" },
      bounds: { min: [0, 0], max: [LENGTH, WIDTH] },
      bodies: [
        {
          type: "static",
          shapes: [
            { type: "box", size: [0.4, WIDTH], offset: [0.2, 0] },
            { type: "box", size: [LENGTH - reach - 0.4, 0.3], offset: [(LENGTH - reach + 0.4) / 2, 0] },
          ],
          position: [reach, WIDTH / 2],
          color: "#8391a7",
        },
        ...atoms({ count, kT, mass: 1, radius: RADIUS, size: [reach, WIDTH] }),
      ],
    };
  },

  observe(world, { count, kT, area }) {
    const [face] = world.bodies;
    const log = new Log("pressure", "N/m", ["measured", "formula"]);
    // No centre comes within a radius of a wall.
    const length = area / WIDTH - 2 * RADIUS;
    const covered = (count * Math.PI * RADIUS ** 2) / ((WIDTH - 2 * RADIUS) * length);
    const ideal = (count * kT) / area;
    const real = ((count * kT) / (WIDTH * length)) * (1 - covered) ** -2;
    let [impulse, time] = [0, 0];
    let flashes: { time: number; point: Vec2 }[] = [];
    const pressure = () => (time > SETTLING ? impulse / (WIDTH * time) : undefined);
    return {
      measure() {
        const hits = world.events.filter(({ a, b }) => a === face || b === face);
        time = world.time;
        for (const hit of hits) impulse += hit.impulse;
        flashes = [...flashes.filter((flash) => flash.time > time - FLASH), ...hits];
        const measured = pressure();
        if (measured !== undefined) log.write(time, { measured, formula: real });
        return false;
      },
      readings: () => [
        { term: "idealPressure", unit: "N/m", decimals: 1, formula: ideal, measured: pressure() },
        { term: "realPressure", unit: "N/m", decimals: 1, formula: real, measured: pressure() },
      ],
      graph: () => log.graph(),
      draw(context, pixel) {
        for (const flash of flashes) disc(context, flash.point, 5 * pixel * (1 - (time - flash.time) / FLASH), ORANGE);
      },
    };
  },
};
