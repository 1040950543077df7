// Takes a frame's steps, however many its speed asks for, and stops short of hanging the page.
//
// A frame is taken in as few slices as are known to fit in the time allowed. The engine spends a force on one slice, so
// the forces that `update` gave are given again for each of the others. Those that `beforeStep` gives are held back
// until their step is taken, and act for just that.

import type { Force } from "./body.js";
import { World } from "./world.js";

/** The real milliseconds that a frame may spend on steps, beyond those that it always takes. */
const ALLOWANCE = 50;
/** Browsers blur their clocks by up to this many milliseconds. */
const CLOCK_BLUR = 1;
/** However slow they are, a frame may take an eighth of a second of steps, or four, but no more than these. */
const SURE_STEPS = { together: 10_000, singly: 256 };
/** A slice can't be cut short, and a world can turn slow at any step. So none is more than this many times as long. */
const LONGEST_SLICE = 8;

/** The simulated seconds that a frame may always cover. */
function sureSeconds(dt: number, mostSteps: number): number {
  return Math.min(Math.max(0.125, 4 * dt), mostSteps * dt);
}

export class Pace {
  stopped = false;
  /** The forces that `beforeStep` gave, if it has been called for the step to come. */
  #prepared: Force[] | undefined;
  /** The simulated seconds that fit in the allowance, going by the last slices. */
  #affordable = 0;
  /** Whether the last frame covered less than was wanted. */
  #behind = false;

  constructor(
    private readonly world: World,
    private readonly update: ((elapsed: number) => void) | undefined,
    private readonly beforeStep: (() => void) | undefined,
  ) {}

  advance(wanted: number): void {
    const sure = sureSeconds(this.world.dt, SURE_STEPS[this.beforeStep ? "singly" : "together"]);
    // A world that can't keep up is asked for less, so that `update` is told the truth.
    const planned = this.#behind ? Math.min(wanted, Math.max(sure, this.#affordable)) : wanted;
    const forces = this.update ? this.world.core.forcesGivenBy(() => this.update?.(planned)) : [];
    const start = performance.now();
    let [left, done] = [planned, 0];
    while (!this.stopped) {
      const longest = Math.min(Math.max(sure, this.#affordable), LONGEST_SLICE * sure);
      const covered = this.#slice(Math.min(left, longest), done > 0 ? forces : []);
      [left, done] = [left - covered, done + covered];
      const spent = performance.now() - start;
      if (done > 0) this.#affordable = (done * ALLOWANCE) / Math.max(spent, CLOCK_BLUR);
      // A planned frame is given some grace, since steps vary.
      if (left <= 0 || (done >= sure && spent > (this.#behind ? 2 : 1) * ALLOWANCE)) break;
    }
    this.#behind = planned < wanted || left > 0;
  }

  /** Returns how much of `seconds` it covered. */
  #slice(seconds: number, forces: readonly Force[]): number {
    const { world, beforeStep } = this;
    for (const { body, force, torque } of forces) {
      if (!world.contains(body)) continue;
      body.applyForce(force);
      body.applyTorque(torque);
    }
    // A frame of no time has no step to prepare, but must still spend its forces.
    if (!beforeStep || seconds === 0) {
      world.run(seconds);
      return seconds;
    }
    // No slice is longer than a step, so none takes two.
    const covered = Math.min(seconds, world.dt);
    const held = this.#prepared ?? world.core.forcesGivenBy(beforeStep, true);
    if (this.stopped) return 0;
    this.#prepared = undefined;
    if (World.advancePushing(world, covered, held) === 0) this.#prepared = held;
    return covered;
  }
}
