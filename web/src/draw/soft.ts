// How soft bodies and currents look, as shapes in the frame of a body.

import type { Body } from "../body.js";
import type { Shape, Vec2 } from "../geometry.js";
import type { SoftBody } from "../soft-body.js";
import { placement } from "../values.js";
import { STYLE } from "./style.js";

/** A shape in its body's colour, or else in black, and how much of that to lay on. */
export interface Coat {
  readonly shape: Shape;
  readonly opacity: number;
  readonly isShade?: boolean;
}

/** A soft body as it is now, in the frame of one of its parts. */
export function softCoats(soft: SoftBody, part: Body): Coat[] {
  const [{ position, angle }, radius] = [part.interpolated_pose, soft.thickness / 2];
  const unturn = placement([0, 0], -angle);
  return soft.outlines.flatMap(({ points: placed, closed, shape: square }): Coat[] => {
    const points = placed.map(([x, y]) => unturn([x - position[0], y - position[1]]));
    const inside: Shape = { type: "polygon", points };
    if (soft.type === "cloth") {
      // A check shows the folds.
      const check = closed && square % 2 === 1 ? [{ shape: inside, opacity: STYLE.checkShade, isShade: true }] : [];
      return [{ shape: closed ? inside : { type: "chain", points }, opacity: 1 }, ...check];
    }
    const ends = closed ? [...points.slice(1), points[0]] : points.slice(1);
    const rim = ends.map((b, at): Coat => ({ shape: { type: "capsule", a: points[at], b, radius }, opacity: 1 }));
    if (!closed) return rim;
    // A spot shows it roll.
    const spot: Shape = { type: "circle", radius: STYLE.spotRadius * radius, offset: points[0] };
    return [
      { shape: inside, opacity: STYLE.gasOpacity },
      ...rim,
      { shape: spot, opacity: STYLE.markShade, isShade: true },
    ];
  });
}

/** Three chevrons in the middle of a fluid, that point the way that it flows. */
export function currentCoats(body: Body, [x, y]: Vec2): Coat[] {
  const { min, max } = body.bounding_box;
  const size = STYLE.chevron * Math.min(max[0] - min[0], max[1] - min[1]);
  const place = placement(body.localPoint([(min[0] + max[0]) / 2, (min[1] + max[1]) / 2]), Math.atan2(y, x));
  return [-1.5, 0, 1.5].map((along) => {
    const points = [-1, 0, 1].map((side) => place([size * (along + 1 - Math.abs(side)), size * side]));
    return { shape: { type: "chain", points }, opacity: 0.5 };
  });
}
