// The bodies that one pointer holds. The engine pulls each in proportion to its own mass, so a single bead could
// hardly lift a soft body. That is held by a handful of its parts instead, which keep their places round the pointer.

import type { Body } from "./body.js";
import type { SoftBody } from "./soft-body.js";
import type { Vec2 } from "./geometry.js";
import type { World } from "./world.js";

/** This share of the parts follows a hand closely, and leaves the rest to wobble. */
const HANDFUL = 1 / 4;

/** Each held body, and the way from the pointer to where it is held. */
export type Grip = Map<Body, Vec2>;

/** A soft body's parts, from the nearest to a point. */
export function partsFrom(soft: SoftBody, [x, y]: Vec2): Body[] {
  const apart = ({ position }: Body) => Math.hypot(position[0] - x, position[1] - y);
  return [...soft.parts].sort((a, b) => apart(a) - apart(b));
}

/** Grabs a body at a point, and with a part of a soft body those around it that `isFree` allows. */
export function grip(world: World, body: Body, point: Vec2, isFree: (body: Body) => boolean): Grip {
  const soft = world.softBodyOf(body);
  if (!soft) {
    world.grab(body, point);
    return new Map([[body, [0, 0]]]);
  }
  const parts = partsFrom(soft, point);
  const handful = new Set([body, ...parts.slice(0, Math.ceil(HANDFUL * parts.length)).filter(isFree)]);
  for (const part of handful) world.grab(part, part.position);
  return new Map([...handful].map((part) => [part, [part.position[0] - point[0], part.position[1] - point[1]]]));
}
