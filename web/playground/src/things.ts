// What a person takes for one thing: a rigid body, or a soft body with all of its parts.
import { SoftBody, type Body, type World } from "carom";
import { sum } from "d3-array";

export type Thing = Body | SoftBody;

export const isSoft = (thing: Thing): thing is SoftBody => thing instanceof SoftBody;

export const isDynamic = (thing: Thing): boolean => isSoft(thing) || thing.type === "dynamic";

/** Whether it is a region of water or wind. */
export const isFluid = (thing: Thing): boolean => !isSoft(thing) && thing.sensor && thing.fluid !== undefined;

export const partsOf = (thing: Thing): readonly Body[] => (isSoft(thing) ? thing.parts : [thing]);

export const wholeOf = (body: Body, world: World): Thing => world.softBodyOf(body) ?? body;

export function energyOf(thing: Thing, world: World): { kinetic: number; potential: number } {
  const parts = partsOf(thing).map((part) => world.energyOf(part));
  return { kinetic: sum(parts, (it) => it.kinetic), potential: sum(parts, (it) => it.potential) };
}

/** By `world.bodies`, which is a new list whenever a body has come or gone. */
const lists = new WeakMap<readonly Body[], readonly Thing[]>();

/** The rigid bodies and then the soft ones. Unlike that of `world.bodies`, this order outlasts a restart. */
export function thingsIn({ bodies, soft_bodies }: World): readonly Thing[] {
  if (soft_bodies.length === 0) return bodies;
  if (!lists.has(bodies)) {
    const parts = new Set(soft_bodies.flatMap(partsOf));
    lists.set(bodies, [...bodies.filter((body) => !parts.has(body)), ...soft_bodies]);
  }
  return lists.get(bodies)!;
}
