// What a lesson is: a scene that depends on a few knobs, and a way to measure it beside a formula.
// A lesson needs only the package, so it runs in Node too. Its words are in language/lessons/.
import type { Context2D, Scene, World } from "carom";
import type { Term } from "../language/lessons/english";

export interface Knob {
  term: Term;
  /** As the formulas have it. */
  symbol: string;
  unit: string;
  min: number;
  max: number;
  step: number;
  start: number;
  /** The quantity that a setting stands for, if it is not the setting itself. */
  meaning?: (setting: number) => number;
}

export interface Reading {
  term: Term;
  unit: string;
  decimals: number;
  formula: number;
  /** Until there is something to measure, it is missing. */
  measured: number | undefined;
}

export interface Graph {
  term: Term;
  unit: string;
  /** What runs along the bottom, if it isn't time. */
  along?: { term: Term; unit: string };
  xs: readonly number[];
  /** Shows only this much of the end of `xs`. */
  span?: number;
  series: Partial<Record<Term, readonly number[]>>;
}

/** Watches one run. What it reports changes only in `measure`. */
export interface Observer {
  /** Runs at the start, and after each step. Returns true once there is nothing more to see. */
  measure(): boolean;
  readings(): Reading[];
  graph(): Graph;
  /** Draws over the bodies, in the world's units. `pixel` is the size of a CSS pixel in those. */
  draw?(context: Context2D, pixel: number): void;
}

export interface Lesson<Name extends string = string> {
  knobs: Record<Name, Knob>;
  /** One to a line. */
  formulas: string[];
  /** The seconds that it runs for its picture in the gallery. */
  pose: number;
  scene(settings: Record<Name, number>): Scene;
  observe(world: World, settings: Record<Name, number>): Observer;
}

export const EARTH = 9.8;
/** The plots' first two, so that a body has its line's colour. */
export const [ORANGE, BLUE] = ["#ffa94d", "#4dabf7"];
export const [INK, FAINT, GREY, STAGE] = ["#e8ecf4", "#9aa6bc", "#475569", "#10141c"];

export const GRAVITY: Knob = { term: "gravity", symbol: "g", unit: "m/s²", min: 1, max: 25, step: 0.1, start: EARTH };

export const radians = (degrees: number) => (degrees * Math.PI) / 180;
