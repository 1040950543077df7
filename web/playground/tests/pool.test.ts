// Pool's table and rules, with no browser.
import type { Vec2 } from "carom";
import { expect, test } from "vitest";
import { Pool, type Shot } from "../src/games/pool/rules";
import { addBall, BALL_RADIUS, FOOT_SPOT, HALF_LENGTH, HALF_WIDTH } from "../src/games/pool/table";
import { distance } from "../src/vector";
import { seeded } from "./random";

/** A shot straight across the table, at the far side pocket. */
const ACROSS: Shot = { angle: Math.PI / 2, speed: 1.5, tip: [0, -0.5] };
const BY_THE_POCKET: Vec2 = [0, 0.45];

function play(game: Pool, shot: Shot): void {
  game.shoot(shot);
  const deadline = game.world.time + 60;
  while (!game.ready && game.winner === undefined) {
    game.world.step();
    game.update();
    if (game.world.time > deadline) throw new Error("the balls never stopped");
  }
}

/** A game after the break, with the cue ball in the middle and only these other balls. */
function position(balls: Record<number, Vec2>): Pool {
  const game = new Pool();
  for (const ball of game.balls) if (ball !== game.cue) game.world.remove(ball);
  for (const [number, at] of Object.entries(balls)) addBall(game.world, Number(number), at);
  game.cue.position = [0, 0];
  game.breaking = false;
  return game;
}

test("the aim line is the shot, bit for bit, and aiming moves nothing", () => {
  const game = new Pool();
  const shot: Shot = { angle: 0.01, speed: 7, tip: [0.3, 0.4] };
  const before = game.world.hash;
  const { paths, events, contact } = game.aim(shot);
  expect(game.world.hash).toBe(before);
  expect(game.struckBy(contact!)!.user).toBe(1);

  game.shoot(shot);
  const firstDrop = events.find((event) => event.type === "enter")?.time ?? 2;
  let steps = 0;
  for (; game.world.time + 2 * game.world.dt < firstDrop; steps++) {
    game.world.step();
    for (const [ball, path] of paths) expect(ball.position).toEqual([path[3 * steps], path[3 * steps + 1]]);
  }
  expect(steps).toBeGreaterThan(10);
});

test("the aim line ends where each ball comes to rest, however long it rolls and whatever drops", () => {
  const random = seeded(3);
  const game = new Pool();
  let [longest, dropped] = [0, 0];
  for (let turn = 0; turn < 25 && game.ready; turn++) {
    const shot: Shot = { angle: turn && 7 * random(), speed: 9 - 4 * random(), tip: [random() - 0.5, random() - 0.5] };
    const { paths, start } = game.aim(shot);
    play(game, shot);
    longest = Math.max(longest, game.world.time - start);
    for (const [ball, path] of paths) {
      if (game.world.contains(ball)) expect(ball.position).toEqual([path.at(-3), path.at(-2)]);
      else dropped++;
    }
  }
  expect(longest).toBeGreaterThan(5);
  expect(dropped).toBeGreaterThan(2);
});

test("an aim line stays true while the player thinks", () => {
  const game = new Pool();
  play(game, { angle: 0.002, speed: 9, tip: [0.5, 0] });
  const shot: Shot = { angle: 0.1, speed: 3, tip: [0, 0] };
  const { paths } = game.aim(shot);
  for (let step = 0; step < 300; step++) game.world.step();
  for (const [ball, path] of game.aim(shot).paths) {
    expect(distance([path.at(-3)!, path.at(-2)!], [paths.get(ball)!.at(-3)!, paths.get(ball)!.at(-2)!])).toBe(0);
  }
});

test("a full break spreads the rack", () => {
  const game = new Pool();
  play(game, { angle: 0, speed: 9, tip: [0, 0] });
  expect(game.balls.filter(({ position }) => distance(position, FOOT_SPOT) < 0.3).length).toBeLessThan(8);
});

test("follow carries the cue ball on after a full hit, and draw brings it back", () => {
  const travel = (top: number) => {
    const game = position({ 1: [-0.7, 0], 8: [1, 0.5] });
    game.cue.position = [-0.85, 0];
    game.shoot({ angle: 0, speed: 1.5, tip: [0, top] });
    for (let step = 0; step < 40; step++) game.world.step();
    return game.cue.position[0] - (-0.7 - 2 * BALL_RADIUS);
  };
  expect(travel(1)).toBeGreaterThan(0.1);
  expect(travel(-1)).toBeLessThan(-0.05);
});

test("right-hand side spin sends the cue ball to the player's right off a cushion", () => {
  const game = position({ 8: [-1, 0.5] });
  game.cue.position = [1, 0];
  play(game, { angle: 0, speed: 1, tip: [1, 0] });
  // The player faces +x and +y is down the screen, so their right is +y.
  expect(game.cue.position[1]).toBeGreaterThan(0.05);
});

test("the first ball pocketed decides the groups, and keeps the turn", () => {
  const game = position({ 12: BY_THE_POCKET, 3: [1, 0], 13: [-1, 0], 8: [1, 0.3] });
  play(game, ACROSS);
  expect([game.groups, game.turn, game.foul, [...game.pocketed]]).toEqual([["stripes", "solids"], 0, undefined, [12]]);
});

test.each([
  ["scratch", { 3: [1, 0], 8: [1, 0.3] }, ACROSS],
  ["miss", { 3: [1, 0], 8: [1, 0.3] }, { ...ACROSS, speed: 0.3 }],
  ["wrongBall", { 12: BY_THE_POCKET, 3: [1, 0], 8: [1, 0.3] }, ACROSS],
] as const)("a %s gives the other player ball in hand", (foul, balls, shot) => {
  const game = position(balls);
  game.groups = ["solids", "stripes"];
  play(game, shot);
  expect([game.foul, game.turn, game.ballInHand]).toEqual([foul, 1, true]);
  game.place([-1, -0.3]);
  game.place([1, 0]);
  expect(game.cue.position).toEqual([-1, -0.3]);
});

test.each([
  ["after the player's group wins", 12, 0],
  ["too early loses", 3, 1],
])("pocketing the eight %s", (_, left, winner) => {
  const game = position({ 8: BY_THE_POCKET, [left]: [1, 0] });
  game.groups = ["solids", "stripes"];
  play(game, ACROSS);
  expect(game.winner).toBe(winner);
});

test("games of wild shots end, and every ball is on the cloth or in a pocket", () => {
  const random = seeded(2);
  for (let games = 0; games < 3; games++) {
    const game = new Pool();
    for (let shots = 0; game.winner === undefined && shots < 1000; shots++) {
      play(game, { angle: 2 * Math.PI * random(), speed: 3 + 6 * random(), tip: [random() - 0.5, random() - 0.5] });
      for (const { position } of game.balls) {
        expect(Math.max(Math.abs(position[0]) - HALF_LENGTH, Math.abs(position[1]) - HALF_WIDTH)).toBeLessThan(0.02);
      }
      expect(game.balls.filter((ball) => ball !== game.cue).length + game.pocketed.size).toBe(15);
    }
    expect(game.winner).toBeDefined();
  }
});
