// The slingshot game's rules, with no browser.
import type { Body } from "carom";
import { expect, test } from "vitest";
import { LIFETIME, POOL } from "../src/games/slingshot/debris";
import { LEVELS, type Level } from "../src/games/slingshot/levels";
import { MATERIALS, partOf, type Kind } from "../src/games/slingshot/materials";
import { block, boulder, guard } from "../src/games/slingshot/parts";
import { BONUS, Slingshot } from "../src/games/slingshot/rules";
import { distance, subtract } from "../src/vector";

/** A way to win each level: the degrees and the power of each shot in turn, until no robot is left. */
// prettier-ignore
const SOLUTIONS: Record<Level["name"], [number, number][]> = {
  hut: [[12, 1]],
  towers: [[30, 1], [21, 0.92], [9, 1]],
  bridge: [[24, 1]],
  gale: [[30, 1], [9, 1]],
  cave: [[60, 0.92], [27, 1], [42, 0.84], [63, 0.92]],
  temple: [[21, 1], [36, 1]],
  foundry: [[27, 0.76], [45, 1], [51, 0.76], [12, 1]],
};

const NAMES = LEVELS.map(({ name }) => name);
const open = (name: Level["name"]) => new Slingshot(NAMES.indexOf(name));
const aim = (degrees: number, power: number) => ({ angle: (degrees * Math.PI) / 180, power });
const all = (game: Slingshot, kind: Kind) => game.world.bodies.filter((body) => partOf(body)?.kind === kind);
const damageOf = (body: Body) => partOf(body)!.damage;

function step(game: Slingshot): void {
  game.update();
  game.world.step();
}

function run(game: Slingshot, seconds: number): void {
  for (let steps = 0; steps < seconds / game.world.dt; steps++) step(game);
}

/** Takes the shots, and waits for all to be still after each. */
function play(game: Slingshot, shots = SOLUTIONS[game.level.name]): void {
  run(game, 2);
  for (const [degrees, power] of shots) {
    game.shoot(aim(degrees, power));
    do step(game);
    while (!game.settled);
  }
  step(game);
}

/** A list that fills with what breaks, and why. */
function breakages(game: Slingshot): string[] {
  const broken: string[] = [];
  game.onHappening = (it) => it.type === "break" && broken.push(`${it.kind} by ${it.cause}`);
  return broken;
}

test.each(NAMES)("%s stands untouched for ten seconds", (name) => {
  const game = open(name);
  const pieces = game.world.bodies.filter((body) => partOf(body) && body.type === "dynamic");
  const places = pieces.map((body) => body.position);
  run(game, 10);
  pieces.forEach((body, at) => expect(distance(body.position, places[at])).toBeLessThan(0.01));
  expect(pieces.filter((body) => damageOf(body) > 0 || !body.sleeping)).toEqual([]);
  expect(game.world.joints).toHaveLength(game.level.ropes?.length ?? 0);
  expect([game.state, game.score]).toEqual(["playing", 0]);
});

test("each level can be won within its shots, for a bonus on those left, and the last ends the game", () => {
  const game = new Slingshot();
  let expected = 0;
  game.onHappening = (it) => it.type === "break" && (expected += it.points);
  for (const name of NAMES) {
    play(game);
    expect([game.level.name, game.state]).toEqual([name, "won"]);
    expected += BONUS * game.sling.waiting.length;
    expect(game.score).toBe(expected);
    game.proceed();
  }
  expect(game.state).toBe("finished");
});

test.each(["bridge", "temple"] as const)("%s falls when its stone column is overloaded", (name) => {
  const game = open(name);
  const broken = breakages(game);
  play(game);
  expect(broken.find((it) => it.startsWith("stone"))).toBe("stone by load");
});

test("a block bears a weight under its strength for good, and creaks and gives under a greater one", () => {
  const game = new Slingshot();
  const limit = MATERIALS.wood.strength / -game.world.gravity[1];
  const [light, heavy] = [0.8, 1.2].map((share, place) => {
    game.world.add({ ...boulder(4 + 3 * place, 1, 0.5), density: undefined, mass: share * limit });
    return game.world.add(block("wood", 4 + 3 * place, 0, 1));
  });
  run(game, 0.4);
  expect(damageOf(heavy)).toBeGreaterThan(0);
  expect(game.world.contains(heavy)).toBe(true);
  run(game, 2);
  expect([damageOf(light), game.world.contains(heavy)]).toEqual([0, false]);
});

test("a shot goes through clay, slowed by just the impulse that breaks it, and only cracks stone", () => {
  const game = new Slingshot();
  const [clay, stone] = (["clay", "stone"] as const).map((kind, place) =>
    game.world.add({ ...block(kind, 3 + 3 * place, 0, 1, 5), type: "static" }),
  );
  game.shoot(aim(0, 1));
  step(game);
  const shot = game.sling.last!;
  const [speed] = shot.velocity;
  while (game.world.contains(clay)) step(game);
  expect(shot.velocity[0]).toBeCloseTo(speed - (MATERIALS.clay.tolerance + MATERIALS.clay.toughness) / shot.mass);
  run(game, 1);
  expect(damageOf(stone)).toBeGreaterThan(0);
  expect(game.world.contains(stone)).toBe(true);
});

test("a helmet comes off in place of a blow", () => {
  const game = new Slingshot();
  const robot = game.world.add(guard(6, 0));
  game.world.add({ shape: { type: "circle", radius: 0.1 }, mass: 1, position: [4.5, 1.2], velocity: [15, 0] });
  run(game, 0.2);
  expect([robot.shapes.length, all(game, "helmet").length, damageOf(robot)]).toEqual([1, 1, 0]);
});

test("shards move as their part of the piece did, and go back to their pool", () => {
  const game = new Slingshot();
  const plank = game.world.add({ ...block("wood", 6, 8, 3, 0.35), velocity: [5, 0], angular_velocity: 10 });
  game.debris.shatter(plank, "red");
  expect(game.debris.live.size).toBe(6);
  for (const { position, velocity } of game.debris.live.keys()) {
    const [x, y] = subtract(position, plank.position);
    expect(distance(velocity, [5 - 10 * y, 10 * x])).toBeLessThan(1.5 * Math.SQRT2);
  }
  const count = game.world.bodies.length;
  for (let again = 0; again < POOL; again++) game.debris.shatter(plank, "red");
  expect([game.debris.live.size, game.world.bodies.length]).toEqual([POOL, count]);
  game.world.remove(plank);
  run(game, LIFETIME + 0.1);
  expect(game.debris.pool.filter((shard) => shard.enabled)).toEqual([]);
});

test.each(["hut", "gale", "cave"] as const)("in %s a shot follows its aim line", (name) => {
  const game = open(name);
  run(game, 1);
  const { hash } = game.world;
  const path = game.sling.path(aim(48, 0.88));
  expect(game.world.hash).toBe(hash);
  expect(path.length).toBeGreaterThan(45);
  game.shoot(aim(48, 0.88));
  for (const point of path) {
    step(game);
    expect(distance(game.sling.last!.position, point)).toBeLessThan(1e-6);
  }
});

test("the aim line ends at what the shot would hit", () => {
  const [, height] = open("hut").sling.path(aim(-20, 0.5)).at(-1)!;
  expect(height).toBeGreaterThan(0.45);
  expect(height).toBeLessThan(0.65);
});

test("the wind holds a shot back", () => {
  const [still, windy] = [open("hut"), open("gale")].map(({ sling }) => sling.path(aim(45, 1)).at(-1)!);
  expect(still[0] - windy[0]).toBeGreaterThan(1);
});

test("a shot that is let go while the sling reloads is taken when it can be", () => {
  const game = new Slingshot();
  for (const left of [2, 2]) {
    game.shoot(aim(80, 0.5));
    step(game);
    expect(game.sling.waiting).toHaveLength(left);
  }
  run(game, 1);
  expect(game.sling.waiting).toHaveLength(1);
});

test("a level is lost with its last shot, and another attempt starts as the first did, with the score it had", () => {
  const game = new Slingshot();
  play(game);
  game.proceed();
  const { score } = game;
  const shots = game.level.shots.map((_, at): [number, number] => (at === 0 ? [20, 1] : [80, 0.3]));
  play(game, shots);
  const { hash } = game.world;
  expect(game.state).toBe("lost");
  expect(game.score).toBeGreaterThan(score);
  game.proceed();
  expect([game.state, game.level.name, game.score]).toEqual(["playing", "towers", score]);
  play(game, shots);
  expect(game.world.hash).toBe(hash);
});
