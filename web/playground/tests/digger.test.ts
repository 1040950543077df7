// Digger's rules, played in Node through its buttons.
import type { Body, Vec2 } from "carom";
import { expect, onTestFinished, test } from "vitest";
import type { Button } from "../src/games/digger/buttons";
import { BUGGY_START, FERRY, GROUND, HERO_START, HOIST, WHEEL } from "../src/games/digger/camp";
import { HALF_HEIGHT } from "../src/games/digger/hero";
import { Landscape } from "../src/games/digger/landscape";
import { DAY_SECONDS, Digger } from "../src/games/digger/rules";

/** Open turf in the camp, with nothing on it or in it. */
const LAWN = 16.5;

/** A game with the hero standing at `x`, on ground at `level`. */
function start(x = HERO_START[0], level = GROUND, seed = 1) {
  const game = new Digger(seed);
  const { world, hero, buttons } = game;
  onTestFinished(() => world.dispose());
  const step = (...held: Button[]) => {
    buttons.hold("test", held);
    game.update();
    buttons.endStep(world.dt);
    world.step();
  };
  const play = (seconds: number, ...held: Button[]) => {
    for (let left = Math.round(seconds / world.dt); left > 0; left--) step(...held);
  };
  const until = (holds: () => unknown, ...held: Button[]) => {
    const end = world.time + 60;
    while (!holds() && world.time < end) step(...held);
    expect(holds()).toBeTruthy();
  };
  const feet = () => hero.body.position[1] + HALF_HEIGHT;
  hero.appear([x, level - HALF_HEIGHT - 0.02]);
  play(0.2);
  return { game, world, hero, step, play, until, feet };
}

const crateAt = (game: Digger, x: number): Body => game.crates.find(({ position }) => Math.abs(position[0] - x) < 0.1)!;

test("the world holds over 50,000 tile bodies at once, and only the lifts stay awake", () => {
  const { world, play } = start();
  play(5);
  const tiles = world.bodies.filter((body) => body.data === "tile");
  expect(tiles.length).toBeGreaterThanOrEqual(50_000);
  expect(tiles.every((tile) => tile.type === "static" && tile.enabled && !tile.sensor && tile.sprite)).toBe(true);
  expect(world.stats.awake).toBeLessThan(12);
});

test("a seed decides the landscape, and each has enough ground and three stars", () => {
  expect(new Landscape(2).cells.join()).toBe(new Landscape(2).cells.join());
  expect(new Landscape(2).surface).not.toEqual(new Landscape(3).surface);
  for (let seed = 1; seed <= 8; seed++) {
    const { cells, stars } = new Landscape(seed);
    expect(cells.flat().filter(Boolean).length).toBeGreaterThanOrEqual(50_000);
    expect(stars.map(([x, y]) => cells[Math.floor(x)][Math.floor(y)])).toEqual([undefined, undefined, undefined]);
  }
});

test("a held jump clears two tiles, and the shortest tap clears one", () => {
  const { game, step, feet } = start();
  const height = (...held: Button[]) => {
    game.buttons.hold("tap", ["jump"]);
    game.buttons.lift("tap");
    return Math.max(...Array.from({ length: 60 }, () => (step(...held), GROUND - feet())));
  };
  expect(Math.floor(height())).toBe(1);
  expect(Math.floor(height("jump"))).toBe(2);
});

test.each([
  [0.05, true],
  [0.2, false],
])("a jump %f s after running off an edge works: %s", (late, works) => {
  const { hero, step, play, until } = start(36, GROUND - 10);
  until(() => !hero.ground, "right");
  play(late);
  step("jump");
  expect(hero.velocity[1] < 0).toBe(works);
});

test("a jump pressed just before landing is made on landing", () => {
  const { hero, step, play, until, feet } = start();
  hero.appear([HERO_START[0], GROUND - 3]);
  until(() => feet() > GROUND - 0.7);
  step("jump");
  play(0.15);
  expect(hero.velocity[1]).toBeLessThan(0);
});

test("the hero runs over the hills without leaving the ground or slowing", () => {
  const { hero, step, play } = start();
  play(0.5, "right");
  const from = hero.body.position[0];
  for (let steps = 0; steps < 1200; steps++) {
    step("right");
    expect(hero.ground).not.toBeNull();
  }
  expect(hero.body.position[0] - from).toBeCloseTo(20 * 7, 0);
});

test.each([
  ["hoist", HOIST.seconds, HOIST.to[1] - HOIST.from[1]],
  ["ferry", FERRY.seconds, FERRY.to[0] - FERRY.from[0]],
  ["gondolas", WHEEL.seconds, 2 * WHEEL.radius],
] as const)("the hero rides the %s for a whole round, without slipping", (name, seconds, span) => {
  const { game, world, hero, step, until } = start();
  const { body } = [game.lifts[name]].flat()[0];
  hero.appear([body.position[0], body.position[1] - 0.9]);
  until(() => hero.ground?.body === body);
  step();
  const [seat, from] = [body.localPoint(hero.body.position), hero.body.position];
  let farthest = 0;
  for (let steps = 0; steps < seconds / world.dt; steps++) {
    step();
    const [[x, y], now] = [hero.body.position, body.localPoint(hero.body.position)];
    expect(hero.ground?.body === body).toBe(true);
    expect(Math.hypot(now[0] - seat[0], now[1] - seat[1])).toBeLessThan(0.02);
    farthest = Math.max(farthest, Math.hypot(x - from[0], y - from[1]));
  }
  expect(farthest).toBeGreaterThan(0.9 * span);
});

test("the hero jumps up through a ledge, stands on it, and drops back down", () => {
  const { step, play, feet } = start(29.5);
  play(1, "jump");
  expect(feet()).toBeCloseTo(GROUND - 2, 1);
  step("down");
  play(1);
  expect(feet()).toBeCloseTo(GROUND, 1);
});

test("the hero drops through a lift that is sinking", () => {
  const { game, hero, step, play, until } = start();
  const { body } = game.lifts.hoist;
  hero.appear([body.position[0], body.position[1] - 0.8]);
  until(() => body.velocity[1] > 3);
  step("down");
  play(0.6);
  expect(hero.body.position[1]).toBeGreaterThan(body.position[1] + 1);
});

test("the wheel, a ledge and the ferry lead to the star in the sky", () => {
  const { game, hero, play, until, feet } = start(WHEEL.hub[0]);
  const { gondolas, ferry } = game.lifts;
  const { body } = gondolas[0];
  until(() => body.position[1] > GROUND - 1 && body.position[0] < WHEEL.hub[0] + 1.8);
  play(1, "jump");
  until(() => feet() < GROUND - 9 && body.position[0] > WHEEL.hub[0] + 1.5);
  play(0.7, "jump", "right");
  until(() => ferry.body.position[0] < FERRY.from[0] + 0.1);
  until(() => hero.ground?.body === ferry.body, "right");
  until(() => ferry.body.position[0] > FERRY.to[0] - 0.1);
  play(0.7, "jump", "right");
  until(() => hero.body.position[0] > 33.5, "right");
  play(1, "jump");
  expect(game.stars).toHaveLength(2);
});

test("the hero pushes a crate over the tiles' seams, and stands on it", () => {
  const { game, hero, play, until, feet } = start(23);
  const crate = crateAt(game, 24.5);
  until(() => crate.position[0] > 29, "right");
  expect(crate.angle).toBeCloseTo(0, 2);
  play(1);
  hero.appear([crate.position[0], GROUND - 1.6]);
  play(1);
  expect(hero.ground?.body === crate).toBe(true);
  expect(feet()).toBeCloseTo(GROUND - 0.94, 1);
});

test("the hero stays put on a crate, also off its middle", () => {
  const { hero, play } = start(24.7, GROUND - 0.94);
  play(5);
  expect(hero.body.position[0]).toBeCloseTo(24.7, 1);
});

test("a jump lifts a crate that lies on the hero's head", () => {
  const { game, play, feet } = start(LAWN);
  game.crates[0].position = [LAWN, GROUND - 2];
  play(1);
  play(0.25, "jump");
  expect(feet()).toBeLessThan(GROUND - 0.25);
});

test("a sleeping crate falls when the ground under it is dug", () => {
  const { game, play, until } = start(23);
  const crate = crateAt(game, 24.5);
  until(() => crate.sleeping);
  game.tools.dig([24, GROUND]);
  game.tools.dig([24, GROUND + 1]);
  play(1.5);
  expect(crate.position[1]).toBeCloseTo(GROUND + 2 - 0.47, 1);
});

test("the hero digs a shaft and a tunnel, and builds a tower to get out", () => {
  const { game, hero, play, until, feet } = start(LAWN + 0.4);
  until(() => feet() > GROUND + 1.9, "dig", "down");
  play(0.5);
  const [depth, blocks] = [Math.round(feet() - GROUND), game.tools.blocks];
  expect(blocks).toBe(10 + depth);
  until(() => hero.body.position[0] < LAWN - 3, "dig", "left");
  until(() => hero.body.position[0] > LAWN, "right");
  for (let row = 0; row < depth; row++) {
    play(0.1, "jump");
    play(0.7, "build");
  }
  expect(feet()).toBeLessThan(GROUND + 0.05);
  expect(game.terrain.at([Math.floor(LAWN), GROUND])).toBe("brick");
});

test("nothing is built in a body, in a lift's way, on the pad, out of reach or without a block", () => {
  const { game, hero, world } = start(23.5);
  const { tools } = game;
  const builds = (from: Vec2, cell: Vec2) => (hero.appear(from), tools.build(cell));
  expect(builds([23.5, 29.5], [23, 29])).toBe(false);
  expect(builds([23.5, 29.5], [24, 29])).toBe(false);
  expect(builds([23.5, 29.5], [23, 22])).toBe(false);
  expect(builds([32.5, 36.5], [32, 38])).toBe(false);
  expect(builds(HERO_START, [44, 27])).toBe(false);
  game.buggy.appear([23, 25]);
  expect(builds([23.5, 27.5], [23, 25])).toBe(false);
  expect(builds([23.5, 29.5], [22, 29])).toBe(true);
  expect(world.bodiesAt([22.5, 29.5]).map((body) => body.data)).toEqual(["tile"]);
  tools.blocks = 0;
  expect(builds([23.5, 29.5], [22, 28])).toBe(false);
});

test("a buried gem scores once it is dug out, and only once", () => {
  const { game, play, until, feet } = start(25.5);
  until(() => feet() > GROUND + 1.9, "dig", "down");
  expect(game.score).toBe(0);
  play(1);
  expect(game.score).toBe(10);
});

test.each([1, 2, 3])("the buggy drives over every seam and slope of landscape %i to the far star", (seed) => {
  const { game, hero, step, play } = start(BUGGY_START[0], GROUND, seed);
  const { chassis } = game.buggy;
  step("use");
  expect(hero.body.enabled).toBe(false);
  play(1, "right");
  const far = Math.max(...game.stars.map((star) => star.position[0]));
  while (chassis.position[0] < far + 2) {
    step("right");
    expect(chassis.velocity[0]).toBeGreaterThan(2);
    expect(Math.abs(game.buggy.tilt)).toBeLessThan(1.2);
  }
  expect(game.stars).toHaveLength(2);
  play(1, "left");
  step("use");
  play(2);
  expect(hero.body.enabled && hero.ground?.body?.data).toBe("tile");
});

test("the seams of level ground don't shake the buggy", () => {
  const { game, step, play, until } = start(18);
  const { chassis, wheels } = game.buggy;
  for (const crate of game.crates) crate.enabled = false;
  game.buggy.appear([18, GROUND - 1]);
  play(1);
  step("use");
  until(() => {
    for (const wheel of wheels) expect(wheel.position[1]).toBeCloseTo(GROUND - 0.5, 2);
    return chassis.position[0] > 48;
  }, "right");
});

test("a hop rights a buggy that lies on its roof", () => {
  const { game, step, play } = start(BUGGY_START[0]);
  const { chassis, wheels } = game.buggy;
  Object.assign(chassis, { position: [47, GROUND - 1.2], angle: Math.PI });
  wheels.forEach((wheel, index) => (wheel.position = [index ? 45.95 : 48.05, GROUND - 1.75]));
  play(2);
  expect(Math.abs(game.buggy.tilt)).toBeGreaterThan(2);
  step("use");
  step("jump");
  play(2);
  expect(game.buggy.tilt).toBeCloseTo(0, 1);
});

test("home brings the hero and the buggy back to a pad that can't be dug", () => {
  const { game, hero, step, play, feet } = start(BUGGY_START[0]);
  step("use");
  play(4, "right");
  step("home");
  play(2, "dig", "down");
  expect([hero.body.position[0], feet()]).toEqual([expect.closeTo(HERO_START[0], 1), expect.closeTo(GROUND, 1)]);
  expect(game.buggy.chassis.position[0]).toBeCloseTo(BUGGY_START[0], 0);
});

test("the rocket leaves only with all three stars, and doubles the score", () => {
  const { game, hero, step, play, until } = start(41);
  step("use");
  expect(game.launchedAt).toBeUndefined();
  play(4);
  for (const star of game.stars) {
    hero.appear(star.position);
    play(0.1);
  }
  step("home");
  until(() => game.beside === game.rocket, "left");
  const { score } = game;
  expect(score).toBeGreaterThanOrEqual(1500);
  step("use");
  until(() => game.over);
  expect(game.score).toBe(2 * score);
});

test("the game ends at sunset, and the buttons then do nothing", () => {
  const { game, world, hero, play } = start();
  world.run(DAY_SECONDS - 1);
  expect(game.over).toBe(false);
  play(1);
  play(1, "right");
  expect([game.over, hero.body.position[0]]).toEqual([true, expect.closeTo(HERO_START[0])]);
});
