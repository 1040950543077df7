// The geometry of shapes as they are drawn, for both renderers and the camera.

import type { Body } from "../body.js";
import type { Shape, Vec2 } from "../geometry.js";
import { placement } from "../values.js";

export const TURN = 2 * Math.PI;
/** A rounded corner of a polygon is drawn in steps of this angle at most. */
const CORNER_STEP = TURN / 48;

/** Whether a shape is a line, with no inside. */
export function isThin(shape: Shape): boolean {
  return shape.type === "segment" || shape.type === "arc" || shape.type === "chain";
}

/** The angle at which an arc starts, and how far it sweeps toward greater angles. */
export function span({ from = 0, to = TURN }: { from?: number; to?: number }): [start: number, sweep: number] {
  const turn = to - from;
  return [from, turn >= TURN - 1e-9 ? TURN : turn - TURN * Math.floor(turn / TURN)];
}

const at = (points: readonly Vec2[], index: number) => points[(index + points.length) % points.length];

/** A polygon's outline and then its holes, which wind the other way so that any rule of filling leaves them empty. */
export function ringsOf({ points, holes = [], corner_radius }: Shape & { type: "polygon" }): (readonly Vec2[])[] {
  const winding = windingOf(points);
  const rings = [points, ...holes.map((hole) => (windingOf(hole) === winding ? [...hole].reverse() : hole))];
  return rings.map((ring) => rounded(ring, winding, corner_radius));
}

/** 1 or -1, by which way round the points go. */
function windingOf(points: readonly Vec2[]): number {
  return Math.sign(points.reduce((sum, [x, y], i) => sum + x * at(points, i + 1)[1] - y * at(points, i + 1)[0], 0));
}

/** A ring of a polygon that winds this way, with the polygon's convex corners rounded off inside the points given. */
function rounded(given: readonly Vec2[], winding: number, radius = 0): readonly Vec2[] {
  const points = given.filter(([x, y], index) => x !== at(given, index + 1)[0] || y !== at(given, index + 1)[1]);
  if (radius === 0) return points;
  return points.flatMap(([x, y], index): Vec2[] => {
    const [before, after] = [at(points, index - 1), at(points, index + 1)];
    const heading = Math.atan2(y - before[1], x - before[0]);
    const bend = winding * (Math.atan2(after[1] - y, after[0] - x) - heading);
    const turn = (bend + 2 * TURN) % TURN;
    if (turn < 1e-9 || turn >= Math.PI) return [[x, y]];
    const centre = placement([x, y], heading)([-radius * Math.tan(turn / 2), winding * radius]);
    const steps = Math.ceil(turn / CORNER_STEP);
    return Array.from({ length: steps + 1 }, (_, step) =>
      placement(centre, heading + (winding * turn * step) / steps)([0, -winding * radius]),
    );
  });
}

/** Calls `each` with discs, in the world, whose hull holds the body. */
export function extent(body: Body, each: (x: number, y: number, radius: number) => void): void {
  const { position, radius } = body;
  if (radius !== undefined) return each(...position, radius);
  const toWorld = placement(position, body.angle);
  for (const shape of body.shapes) {
    const toBody = placement(shape.offset, shape.angle);
    for (const point of landmarks(shape)) each(...toWorld(toBody(point)), "radius" in shape ? shape.radius : 0);
  }
}

function landmarks(shape: Shape): readonly Vec2[] {
  if ("points" in shape) return shape.points;
  if ("a" in shape) return [shape.a, shape.b];
  if (shape.type !== "box") return [[0, 0]];
  return [-0.5, 0.5].flatMap((u) => [-0.5, 0.5].map((v): Vec2 => [u * shape.size[0], v * shape.size[1]]));
}
