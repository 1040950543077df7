// The merge game's rules, with no browser.
import { expect, test } from "vitest";
import { HEIGHT, Merge, RADII, WIDTH } from "../src/games/merge/rules";
import { polar, add } from "../src/vector";
import { seeded } from "./random";

function run(game: Merge, seconds: number): void {
  for (let step = 0; step < seconds / game.world.dt; step++) {
    game.update();
    game.world.step();
  }
}

const tiers = (game: Merge) => game.world.bodies.map((ball) => ball.user).sort();

test("two alike become one of the next size, and two unlike stay", () => {
  const game = new Merge();
  for (const tier of [2, 2]) game.add(tier, [100, HEIGHT - 50 - 150 * game.world.bodies.length]);
  for (const tier of [0, 1]) game.add(tier, [330, HEIGHT - 50 - 150 * tier]);
  run(game, 2);
  expect(tiers(game)).toEqual([0, 1, 3]);
  expect(game.world.bodies.at(-1)!.radius).toBe(RADII[3]);
  expect(game.score).toBe((3 * 4) / 2);
});

test.each([
  ["born touching", 0.99, 0],
  ["meeting at one instant", 1.5, 200],
])("three %s make exactly one merge", (_, spacing, speed) => {
  const game = new Merge();
  let merges = 0;
  game.onMerge = () => merges++;
  for (const corner of [0, 1, 2]) {
    const angle = (2 * Math.PI * corner) / 3;
    const position = add([200, 100], polar(angle, (spacing * 2 * RADII[1]) / Math.sqrt(3)));
    game.add(1, position).velocity = polar(angle, -speed);
  }
  run(game, 2);
  expect(merges).toBe(1);
  expect(tiers(game)).toEqual([1, 2]);
});

test("a ball can't be dropped until the last has cleared the hand", () => {
  const game = new Merge(seeded(0));
  game.drop(100);
  game.drop(300);
  expect(game.world.bodies).toHaveLength(1);
  run(game, 0.5);
  game.drop(300);
  expect(game.world.bodies).toHaveLength(2);
});

test("balls dropped at one place as fast as they come don't touch on the way down", () => {
  // The largest tier that is dropped.
  const game = new Merge(() => 0.99);
  while (game.world.time < 0.7) {
    game.drop(200);
    run(game, game.world.dt);
  }
  expect([game.score, ...tiers(game)]).toEqual([0, 0, 3, 3]);
});

test("random play scores, throws nothing out, and ends with the jar full", () => {
  const random = seeded(1);
  const game = new Merge(random);
  let highest = Infinity;
  while (!game.over && game.world.time < 1800) {
    game.drop(WIDTH * random());
    run(game, 0.1);
    for (const ball of game.world.bodies) highest = Math.min(highest, ball.position[1]);
  }
  expect(game.over).toBe(true);
  expect(game.score).toBeGreaterThan(300);
  expect(highest).toBeGreaterThan(-HEIGHT / 2);
  const covered = game.world.bodies.reduce((area, ball) => area + Math.PI * ball.radius! ** 2, 0);
  expect(covered / (WIDTH * HEIGHT)).toBeGreaterThan(0.55);
});
