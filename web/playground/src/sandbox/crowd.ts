// The ball count slider. It adds and removes loose balls, and shrinks them all when they wouldn't fit.
import type { Body, BodyDefinition, Region } from "carom";
import type { Builder } from "../document/builder";
import { isFluid } from "../things";
import { length, polar } from "../vector";
import { roundBody } from "./rounding";
import type { Tuning } from "./tuning";

export const MAX_BALLS = 10_000;
/** The part of the region that balls may cover, unless the scene's own cover more. */
const FULL = 0.4;

export class Crowd {
  /** The sizes and speeds of the scene's own balls, which new ones take in turn. */
  private readonly models: { radius: number; speed: number }[];
  private readonly ownArea: number;
  /** The balls' present size, as a part of their full size. */
  private shrink = 1;
  private listed: { bodies?: readonly Body[]; balls: Body[] } = { balls: [] };

  constructor(
    private readonly builder: Builder,
    private readonly tuning: Tuning,
  ) {
    this.models = this.balls.slice(0, 200).map((ball) => ({ radius: ball.radius!, speed: length(ball.velocity) }));
    this.ownArea = areaOf(this.balls.map((ball) => ball.radius!));
  }

  /** The dynamic circles that no joint holds, and that are no part of something larger. */
  get balls(): readonly Body[] {
    const { bodies, joints } = this.builder.world;
    if (this.listed.bodies !== bodies) {
      const jointed = new Set(joints.flatMap(({ a, b }) => [a, b]));
      const isBall = (body: Body) => body.type === "dynamic" && body.radius && !jointed.has(body) && !isFluid(body);
      const balls = this.builder.bodies.filter(isBall);
      this.listed = { bodies, balls };
    }
    return this.listed.balls;
  }

  resize(count: number, { min, max }: Region): void {
    const { builder, balls } = this;
    const [width, height] = [max[0] - min[0], max[1] - min[1]];
    const kept = balls.slice(0, count);
    for (const ball of balls.slice(count)) builder.remove(ball);

    const plain = { radius: Math.min(width, height) / 40, speed: 0 };
    const model = (place: number) => this.models[place % this.models.length] ?? plain;
    const added = Array.from({ length: count - kept.length }, (_, index) => model(kept.length + index));
    const fullSize = [...kept.map((ball) => ball.radius! / this.shrink), ...added.map(({ radius }) => radius)];
    const shrink = Math.min(Math.sqrt(Math.max(FULL * width * height, this.ownArea) / areaOf(fullSize)), 1);
    if (shrink !== this.shrink) {
      kept.forEach((ball, index) => {
        const [radius, density] = [fullSize[index] * shrink, ball.density].map((it) => Number(it.toPrecision(6)));
        builder.change(ball, (it) => Object.assign(it, { radius, density }));
      });
    }
    this.shrink = shrink;

    for (const { radius: full, speed } of added) {
      const radius = Math.min(full * shrink, width / 4, height / 4);
      const anywhere = (axis: 0 | 1) => min[axis] + radius + Math.random() * (max[axis] - min[axis] - 2 * radius);
      const ball: BodyDefinition = {
        shape: { type: "circle", radius },
        position: [anywhere(0), anywhere(1)],
        velocity: polar(2 * Math.PI * Math.random(), speed),
      };
      builder.add({ ...roundBody(ball, radius / 50), ...this.tuning.material });
    }
  }
}

function areaOf(radii: readonly number[]): number {
  return radii.reduce((area, radius) => area + Math.PI * radius * radius, 0);
}
