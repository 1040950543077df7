// What a press on the stage is meant for.
import type { Body, Vec2, World } from "carom";
import { isFluid, wholeOf, type Thing } from "../things";

/**
 * The things within `reach` of a point, with the likeliest last. A fluid is where other things are, so it counts only
 * near its edge, and an invisible one only while it is `selected`, as its outline then shows that edge.
 */
export function thingsNear(world: World, position: Vec2, reach: number, selected?: Thing): Thing[] {
  const bodies = world.overlapping({ type: "circle", radius: reach }, { position }, { sensors: true });
  const atEdge = (fluid: Body) => (fluid.visible || fluid === selected) && fluid.nearest(position).distance >= -reach;
  return [
    ...bodies.filter(isFluid).filter(atEdge),
    ...world.soft_bodies.filter((soft) => soft.covers(position)),
    ...bodies.filter((body) => !isFluid(body)).map((body) => wholeOf(body, world)),
  ];
}
