// What the painters of sprites are given.
import type { Region, Shape } from "carom";

/** What a picture shows. */
export interface Subject {
  shapes: readonly Shape[];
  /** Round the shapes, in the body's frame. */
  box: Region;
  /** From 0, for none, to 3. */
  wear: number;
  /** Whether a robot is afraid, or a seed is spent. */
  upset: boolean;
}

/** Paints in the body's frame, in metres, with y up. */
export type Painter = (context: CanvasRenderingContext2D, subject: Subject) => void;
