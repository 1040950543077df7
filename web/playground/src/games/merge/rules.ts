// The merge game. Drop balls into a jar; two alike that touch become the next size up. It ends when the jar overflows.
import { World, type Body, type Vec2 } from "carom";
import { clamp, midpoint } from "../../vector";

export const WIDTH = 400;
export const HEIGHT = 500;
/** The jar's rim is at y = 0, and balls are let go this far above it. */
export const DROP_Y = -56;
/** The radius of each tier. A ball's tier is its user value. */
export const RADII = [14, 20, 27, 35, 44, 54, 66, 79, 93, 110];
/** Seconds that a ball may stay above the rim. */
export const PATIENCE = 2.5;

const DROPPED_TIERS = 4;
/** Long enough for the largest ball that is dropped to fall clear of another as large. */
const RELOAD_SECONDS = 0.32;
/** How fast a merged ball swells to its new radius, in pixels a second. */
const GROWTH = 90;

export class Merge {
  readonly world = new World({
    gravity: [0, 1500],
    bounds: { min: [0, -HEIGHT], max: [WIDTH, HEIGHT], restitution: 0.15 },
  });
  score = 0;
  over = false;
  /** The tier in hand, and the one after it. */
  held = 0;
  next: number;
  /** Called with each ball that a merge makes, and the points for it. */
  onMerge: (position: Vec2, tier: number, points: number) => void = () => {};
  private loadedAt = 0;
  private secondsAboveRim = new Map<Body, number>();

  constructor(private readonly random: () => number = Math.random) {
    this.next = this.pick();
    this.world.on("begin", ({ a, b }) => {
      // When three touch at once, the first event removes two of them, and removed bodies' events are dropped.
      if (b && a.user === b.user) this.merge(a, b);
    });
  }

  get loaded(): boolean {
    return !this.over && this.world.time >= this.loadedAt;
  }

  /** How near the game is to its end, from 0 to 1. */
  get danger(): number {
    return Math.min(Math.max(0, ...this.secondsAboveRim.values()) / PATIENCE, 1);
  }

  /** Where the ball in hand would start, if let go as near to `x` as it fits. */
  start(x: number): Vec2 {
    return [clamp(x, RADII[this.held], WIDTH - RADII[this.held]), DROP_Y];
  }

  drop(x: number): void {
    if (!this.loaded) return;
    // A hand shakes a little. Without that, balls dropped at one place would balance in a tower.
    this.add(this.held, this.start(x)).velocity = [this.random() - 0.5, 0];
    [this.held, this.next] = [this.next, this.pick()];
    this.loadedAt = this.world.time + RELOAD_SECONDS;
  }

  add(tier: number, position: Vec2, radius = RADII[tier]): Body {
    const shape = { type: "circle", radius } as const;
    return this.world.add({ shape, position, user: tier, restitution: 0.15, friction: 0.25, angular_damping: 1.5 });
  }

  /** Call before each step. Grows the merged balls and watches the rim. */
  update(): void {
    const { bodies, dt } = this.world;
    const above = new Map<Body, number>();
    for (const ball of bodies) {
      const radius = ball.radius!;
      if (radius < RADII[ball.user]) ball.radius = Math.min(radius + GROWTH * dt, RADII[ball.user]);
      if (ball.position[1] < radius) above.set(ball, (this.secondsAboveRim.get(ball) ?? 0) + dt);
    }
    this.secondsAboveRim = above;
    this.over ||= this.danger === 1;
  }

  private merge(a: Body, b: Body): void {
    if (this.over) return;
    const tier = a.user + 1;
    const position = midpoint(a.position, b.position);
    const velocity = midpoint(a.velocity, b.velocity);
    this.world.remove(a);
    this.world.remove(b);
    // Two of the largest leave nothing behind.
    if (tier < RADII.length) this.add(tier, position, RADII[tier - 1]).velocity = velocity;
    const points = (tier * (tier + 1)) / 2;
    this.score += points;
    this.onMerge(position, tier, points);
  }

  private pick(): number {
    return Math.floor(this.random() * DROPPED_TIERS);
  }
}
