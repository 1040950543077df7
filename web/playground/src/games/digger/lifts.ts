// The lifts: kinematic platforms whose place is a function of time. `moveTo` makes them carry their riders there.
import { type Body, cos, type Region, sin, type Vec2, type World } from "carom";
import { add, scale, subtract } from "../../vector";
import { FERRY, HOIST, UP, WHEEL } from "./camp";
import { sprite } from "./sprites";

const TURN = 2 * Math.PI;

export interface Lift {
  readonly body: Body;
  readonly path: (time: number) => Vec2;
  /** Nothing can be built here, since it would push its rider into the wall. */
  readonly clearance: Region;
}

export function addLifts(world: World): { hoist: Lift; ferry: Lift; gondolas: Lift[] } {
  const platform = (image: "lift" | "gondola", path: Lift["path"], one_way?: Vec2) =>
    world.add({
      type: "kinematic",
      shape: { type: "box", size: image === "lift" ? [2.9, 0.5] : [2.2, 0.25] },
      position: path(0),
      one_way,
      sprite: sprite(image),
      draw_order: 2,
    });

  /** It slows to a stop at each end. */
  const shuttle = ({ from, to, seconds }: typeof HOIST, one_way?: Vec2): Lift => {
    const path = (time: number) => add(from, scale(subtract(to, from), (1 - cos((TURN * time) / seconds)) / 2));
    const clearance = { min: subtract(from, [1.5, 1.5]), max: add(to, [1.5, 0.25]) };
    return { body: platform("lift", path, one_way), path, clearance };
  };

  const { hub, radius, hang, gondolas, seconds } = WHEEL;
  const gondola = (place: number): Lift => {
    const path = (time: number): Vec2 => {
      const angle = TURN * (time / seconds + place / gondolas);
      return add(hub, [radius * cos(angle), radius * sin(angle) + hang]);
    };
    const reach: Vec2 = [radius + hang, radius + hang];
    return {
      body: platform("gondola", path, UP),
      path,
      clearance: { min: subtract(hub, reach), max: add(hub, reach) },
    };
  };

  // A lift that sinks is one-way, so it can't crush what is under it.
  return {
    hoist: shuttle(HOIST, UP),
    ferry: shuttle(FERRY),
    gondolas: Array.from({ length: gondolas }, (_, place) => gondola(place)),
  };
}
