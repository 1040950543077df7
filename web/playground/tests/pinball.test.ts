// Pinball's table and rules, with no browser.
import type { Vec2 } from "carom";
import { expect, test } from "vitest";
import { Pinball } from "../src/games/pinball/rules";
import { HEIGHT, LANE_X, WIDTH } from "../src/games/pinball/table";
import { distance } from "../src/vector";
import { seeded } from "./random";

function run(game: Pinball, seconds: number, each = () => {}): void {
  for (let step = 0; step < seconds / game.world.dt; step++) {
    game.update();
    game.world.step();
    each();
  }
}

/** Under the dome, between the side walls and above the apron, or else in the drain's mouth. */
function onTable([x, y]: Vec2): boolean {
  if (y < WIDTH / 2) return distance([x, y], [WIDTH / 2, WIDTH / 2]) < WIDTH / 2;
  if (x > LANE_X) return x < WIDTH && y < HEIGHT;
  const fromSide = Math.min(x, LANE_X - x);
  return fromSide > 0 && (y > HEIGHT ? fromSide > 160 : fromSide > 185 || y < 905 + (80 * fromSide) / 185);
}

test.each([0.01, 0.5, 2])("a pull of %f s sends the ball through the gate, and it can't come back", (seconds) => {
  const game = new Pinball();
  run(game, 1);
  game.input.plunger = true;
  run(game, seconds);
  game.input.plunger = false;
  const ball = game.ball;
  run(game, 1.5);
  while (game.ball === ball && game.world.time < 120) {
    expect(game.waiting).toBe(false);
    run(game, 0.1);
  }
  expect(game.ballsLeft).toBe(2);
});

test("a full pull scores on the ball's first trip, with no flipping", () => {
  const game = new Pinball();
  run(game, 0.5);
  game.input.plunger = true;
  run(game, 2);
  game.input.plunger = false;
  run(game, 3);
  expect(game.score).toBeGreaterThan(0);
});

test("a flipper sends a ball from its middle to the top half of the table", () => {
  const game = new Pinball();
  game.ball!.position = [190, 874];
  run(game, 0.05);
  game.input.left = true;
  let highest = HEIGHT;
  run(game, 0.6, () => (highest = Math.min(highest, game.ball!.position[1])));
  expect(highest).toBeLessThan(HEIGHT / 2);
});

test("the three top lanes raise the multiplier, and the third drain ends the game", () => {
  const game = new Pinball();
  const dropAt = (position: Vec2) => {
    Object.assign(game.ball!, { position, velocity: [0, 600] });
    run(game, 0.1);
  };
  for (const lane of game.table.rollovers) dropAt([lane.position[0], 90]);
  expect([game.score, game.multiplier]).toEqual([3 * 500, 2]);
  for (let ball = 0; ball < 3; ball++) dropAt([LANE_X / 2, HEIGHT - 30]);
  expect([game.over, game.ball]).toEqual([true, undefined]);
});

test("in an hour of random flipping no ball leaves the table except by the drain, and none sticks", () => {
  const random = seeded(0);
  const balls = 1e6;
  const game = new Pinball(balls);
  const { world, input } = game;
  let [lastBall, servedAt, longestBall] = [game.ball, 0, 0];
  run(game, 3600, () => {
    for (const button of ["left", "right"] as const) if (random() < 5 * world.dt) input[button] = !input[button];
    if (random() < 2 * world.dt) input.plunger = !input.plunger;
    const { position } = game.ball!;
    if (!onTable(position)) throw new Error(`the ball is at ${position.join(", ")} after ${world.time} s`);
    if (game.ball !== lastBall) [lastBall, servedAt] = [game.ball, world.time];
    longestBall = Math.max(longestBall, world.time - servedAt);
  });
  expect(balls - game.ballsLeft).toBeGreaterThan(100);
  expect(longestBall).toBeLessThan(180);
  expect(game.score).toBeGreaterThan(0);
});
