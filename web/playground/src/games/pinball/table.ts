// A pinball table in millimetres. The walls have no thickness and the world has no bounds: only exact impacts
// keep the ball in.
import { World, type BodyDefinition, type Shape, type Vec2 } from "carom";

export const WIDTH = 520;
export const HEIGHT = 1000;
export const BALL_RADIUS = 13.5;
/** The wall between the playfield and the plunger's lane. */
export const LANE_X = 480;
export const PLUNGER_REST: Vec2 = [500, 915];
export const BALL_START: Vec2 = [500, 880];
/** Flippers hang this far below level, and swing as far above it. */
export const FLIPPER_SWING = 0.52;

type Point = [number, number];
/** The playfield's lower half is the same on both sides: side 1 is the left, and -1 its mirror image. */
const mirror = (side: number, [x, y]: Point): Vec2 => [side > 0 ? x : LANE_X - x, y];
const chain = (side: number, ...points: Point[]): Shape => ({
  type: "chain",
  points: points.map((point) => mirror(side, point)),
});
const rail = (side: number, a: Point, b: Point, radius = 4): Shape => ({
  type: "capsule",
  a: mirror(side, a),
  b: mirror(side, b),
  radius,
});
/** Bumpers and slingshots add this many millimetres a second to a rebound. */
const KICKER = { restitution: 0.6, bumper: 600 };

export function buildTable() {
  // Gravity along a table tilted by 9°. The ball never sleeps, so it can't come to rest on top of a post.
  const world = new World({ gravity: [0, 1500], dt: 1 / 120, sleep: false });
  const fixed = (shape: Shape, more?: BodyDefinition) =>
    world.add({ type: "static", shape, restitution: 0.35, ...more });
  const bothSides = <T>(make: (side: number) => T) => [make(1), make(-1)];

  const walls = [
    fixed({ type: "arc", radius: 260, from: Math.PI, to: 2 * Math.PI }, { position: [260, 260] }),
    fixed(chain(1, [WIDTH, 260], [WIDTH, HEIGHT], [LANE_X, HEIGHT], [LANE_X, 300])),
    fixed(chain(1, [0, 260], [0, 905])),
    // The rebound rubber turns a launched ball back toward the top lanes.
    fixed({ type: "circle", radius: 14 }, { position: [110, 68], restitution: 0.33 }),
    ...bothSides((side) => [
      fixed(chain(side, [0, 375], [46, 455], [0, 495])),
      fixed(chain(side, [0, 632], [19, 668], [0, 682])),
      fixed(chain(side, [0, 905], [185, 985], [185, HEIGHT])),
      fixed(rail(side, [40, 700], [40, 808]), { restitution: 0.2 }),
      fixed(rail(side, [40, 808], [150, 872]), { restitution: 0.1 }),
      fixed(rail(side, [84, 705], [84, 785], 6)),
      fixed(rail(side, [84, 785], [134, 814], 6)),
    ]).flat(),
    ...[170, 230, 290, 350].map((x) => fixed(rail(1, [x, 105], [x, 155], 5), { restitution: 0.5 })),
  ];
  const bumperPlaces: Vec2[] = [
    [190, 265],
    [330, 265],
    [258, 365],
  ];

  return {
    world,
    walls,
    /** Lets the ball out of the lane, and never back in. */
    gate: fixed(chain(1, [LANE_X, 300], [WIDTH, 260]), { one_way: [-1, -1] }),
    bumpers: bumperPlaces.map((position) => fixed({ type: "circle", radius: 30 }, { position, ...KICKER })),
    slingshots: bothSides((side) => fixed(rail(side, [88, 712], [133, 808], 6), KICKER)),
    targets: bothSides((side) => [530, 570, 610].map((y) => fixed(rail(side, [1, y - 10], [1, y + 10], 7)))).flat(),
    rollovers: [200, 260, 320].map((x) => fixed({ type: "circle", radius: 8 }, { position: [x, 132], sensor: true })),
    drain: fixed({ type: "box", size: [110, 10] }, { position: [LANE_X / 2, HEIGHT + 20], sensor: true }),
    plunger: fixed({ type: "box", size: [34, 16] }, { type: "kinematic", position: PLUNGER_REST, restitution: 0 }),
    /** Left, then right. Each turns about its origin. */
    flippers: bothSides((side) =>
      fixed(
        { type: "capsule", a: [0, 0], b: [side * 68, 0], radius: 9 },
        { type: "kinematic", position: mirror(side, [151, 879]), angle: side * FLIPPER_SWING, restitution: 0.25 },
      ),
    ),
  };
}
