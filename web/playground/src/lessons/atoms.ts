// A gas of hard discs, for the two lessons that have one. In two dimensions an atom's mean energy is kT.
import type { BodyDefinition, Vec2 } from "carom";
import { polar } from "../vector";
import { BLUE, type Knob } from "./lesson";

export const COUNT: Knob = { term: "atoms", symbol: "N", unit: "", min: 50, max: 500, step: 10, start: 300 };
export const WARMTH: Knob = { term: "temperature", symbol: "kT", unit: "J", min: 2, max: 30, step: 1, start: 12 };

/** Turning by this again and again spreads directions evenly. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

interface Gas {
  count: number;
  kT: number;
  mass: number;
  radius: number;
  /** Of its room, from the origin. */
  size: Vec2;
}

/** They start in rows, all at one speed. */
export function atoms({ count, kT, mass, radius, size: [width, height] }: Gas): BodyDefinition[] {
  const columns = Math.ceil(Math.sqrt((count * width) / height));
  const rows = Math.ceil(count / columns);
  return Array.from({ length: count }, (_, index) => ({
    shape: { type: "circle", radius },
    position: [(((index % columns) + 0.5) * width) / columns, ((Math.floor(index / columns) + 0.5) * height) / rows],
    velocity: polar((index + 0.5) * GOLDEN_ANGLE, Math.sqrt((2 * kT) / mass)),
    restitution: 1,
    friction: 0,
    color: BLUE,
    mass,
  }));
}
