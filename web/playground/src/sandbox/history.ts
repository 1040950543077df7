// The last few seconds of a world's energy and momentum, for the plots.
import type { Region, World } from "carom";

/** Simulated seconds that are kept. */
export const SPAN = 10;

export interface Sample {
  time: number;
  kinetic: number;
  potential: number;
  total: number;
  x: number;
  y: number;
}

export class History {
  readonly samples: Sample[] = [];
  /** The mass that gravity pulls on. */
  private weighed: number | undefined;

  constructor(private readonly world: World) {}

  /** Call after changing the bodies. */
  reweigh(): void {
    this.weighed = undefined;
  }

  /** Call each frame. */
  record(region: Region): void {
    const { samples, world } = this;
    const { time } = world;
    if (time - (samples.at(-1)?.time ?? -Infinity) < SPAN / 1000) return;
    const [x, y] = world.momentum;
    const { kinetic, potential: fromOrigin } = world.energy;
    const potential = fromOrigin - this.potentialAtFloor(region);
    samples.push({ time, kinetic, potential, total: kinetic + potential, x, y });
    while (samples[0].time < time - SPAN) samples.shift();
  }

  /** The engine measures height from the origin, which is often the ceiling. Lessons measure it from the floor. */
  private potentialAtFloor({ min, max }: Region): number {
    const { bodies, gravity } = this.world;
    this.weighed ??= bodies.reduce((sum, it) => sum + (it.type === "dynamic" ? it.mass * it.gravity_scale : 0), 0);
    const depth = (axis: 0 | 1) => Math.max(gravity[axis] * min[axis], gravity[axis] * max[axis]);
    return -this.weighed * (depth(0) + depth(1));
  }
}
