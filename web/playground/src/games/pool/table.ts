// A nine-foot pool table in metres, seen from above, with the origin in the middle of the cloth.
import { World, type Body, type Vec2 } from "carom";

export const HALF_LENGTH = 1.27;
export const HALF_WIDTH = 0.635;
export const BALL_RADIUS = 0.028575;
export const CUSHION_DEPTH = 0.05;
export const HEAD_SPOT: Vec2 = [-HALF_LENGTH / 2, 0];
export const FOOT_SPOT: Vec2 = [HALF_LENGTH / 2, 0];

/** How far a cushion's nose stops short of a corner and of the middle: mouths of 11.7 cm and 13 cm. */
const CORNER_GAP = 0.083;
const SIDE_GAP = 0.065;

/** The holes. A ball drops when its centre is over one. */
export const POCKETS = [-1, 1].flatMap((y): { position: Vec2; radius: number }[] => [
  { position: [-HALF_LENGTH - 0.016, y * (HALF_WIDTH + 0.016)], radius: 0.068 },
  { position: [0, y * (HALF_WIDTH + 0.058)], radius: 0.06 },
  { position: [HALF_LENGTH + 0.016, y * (HALF_WIDTH + 0.016)], radius: 0.068 },
]);

/** The six cushions' outlines, cut back at each end to make the pockets' jaws. */
export const CUSHIONS = [-1, 1].flatMap((side): Vec2[][] => {
  const [x, y, jaw] = [HALF_LENGTH, HALF_WIDTH, 0.062];
  const long = (half: number): Vec2[] => [
    [half * SIDE_GAP, side * y],
    [half * (x - CORNER_GAP), side * y],
    [half * (x - CORNER_GAP + jaw), side * (y + CUSHION_DEPTH)],
    [half * (SIDE_GAP - 0.012), side * (y + CUSHION_DEPTH)],
  ];
  const short: Vec2[] = [
    [side * x, CORNER_GAP - y],
    [side * x, y - CORNER_GAP],
    [side * (x + CUSHION_DEPTH), y - CORNER_GAP + jaw],
    [side * (x + CUSHION_DEPTH), CORNER_GAP - y - jaw],
  ];
  return [long(-1), long(1), short];
});

/** The cloth, cushions and pockets, without balls. The only sensors are the pockets. */
export function emptyTable(): World {
  const world = new World({ table: { gravity: 9.81, friction: 0.2, rolling_resistance: 0.014 } });
  for (const points of CUSHIONS) {
    world.add({ type: "static", shape: { type: "polygon", points }, restitution: 0.85, friction: 0.8 });
  }
  for (const { position, radius } of POCKETS) {
    // A sensor reports a ball's edge, so it is a ball's radius smaller than its hole.
    world.add({ type: "static", sensor: true, position, shape: { type: "circle", radius: radius - BALL_RADIUS } });
  }
  return world;
}

/** Adds a ball, with its number as its user value. The cue ball is 0. */
export function addBall(world: World, number: number, position: Vec2): Body {
  const shape = { type: "circle", radius: BALL_RADIUS } as const;
  return world.add({
    shape,
    position,
    user: number,
    mass: 0.17,
    restitution: 0.96,
    friction: 0.05,
    angular_damping: 1,
  });
}

/** Racks the fifteen balls: the eight in the middle, and one of each group in the back corners. */
export function rack(world: World): void {
  const rows = [[1], [9, 2], [3, 8, 10], [11, 4, 12, 5], [6, 13, 14, 7, 15]];
  // A tight rack takes the break as one impact, and spreads well. With gaps, the corner balls take nearly all of it.
  const pitch = 2 * BALL_RADIUS;
  rows.forEach((numbers, row) =>
    numbers.forEach((number, place) =>
      addBall(world, number, [FOOT_SPOT[0] + (row * pitch * Math.sqrt(3)) / 2, (place - row / 2) * pitch]),
    ),
  );
}
