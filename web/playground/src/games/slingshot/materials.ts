// What things are made of, and the state that each body carries in its `data`. Units are metres, kilograms and seconds.
import type { Body } from "carom";

export interface Material {
  density: number;
  friction: number;
  /** The impulse that a blow must pass to do any harm. */
  tolerance: number;
  /** The impulse beyond that, in one blow or many, that breaks it. */
  toughness: number;
  /** The force that it bears for each metre of its thickness. */
  strength: number;
  points: number;
  color: string;
}

/** The things that break. Only robots are made of tin. */
export const MATERIALS = {
  clay: { density: 2.5, friction: 0.7, tolerance: 2, toughness: 6, strength: 600, points: 50, color: "#d9694a" },
  wood: { density: 2, friction: 0.7, tolerance: 3, toughness: 14, strength: 600, points: 100, color: "#dba55e" },
  stone: { density: 5, friction: 0.8, tolerance: 25, toughness: 90, strength: 1100, points: 200, color: "#aab0bd" },
  tin: { density: 2, friction: 0.6, tolerance: 2, toughness: 6, strength: 70, points: 1000, color: "#6cc5cf" },
} satisfies Record<string, Material>;

export type Breakable = keyof typeof MATERIALS;
export type Seed = "conker" | "flint" | "puffball";
export type Kind = Breakable | Seed | "granite" | "cliff" | "iron" | "toadstool" | "helmet";

export interface Part {
  readonly kind: Kind;
  /** From 0 to 1, at which it breaks. */
  damage: number;
  /** The seconds for which the force on it has been more than it bears. */
  strain: number;
}

/** Debris lands on the terrain and passes through all else, so it never decides a level. */
export const LAYERS = { pieces: 1, terrain: 2, debris: 4 };

/** The `user` value of a robot's helmet, among its shapes. */
export const HELMET = 1;

export const newPart = (kind: Kind): Part => ({ kind, damage: 0, strain: 0 });

/** A blow is a large force too, but lasts only a step or two. */
export const isOverloaded = (part: Part) => part.strain > 0.04;

/** The ground and the debris have none. */
export const partOf = (body: Body) => body.data as Part | undefined;

export const isBreakable = (kind: Kind): kind is Breakable => kind in MATERIALS;
