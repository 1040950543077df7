import { type Body, World } from "carom";
import { expect, test } from "vitest";
import { ball, read, times } from "./support.js";

function running(scene = "bouncing"): World {
  const world = World.parse(read(`scenes/${scene}.json`));
  times(50, () => world.step());
  return world;
}

test("going back and replaying, with bodies added and removed, gives the hash of a straight run", () => {
  const play = (world: World) =>
    times(8, (step) => {
      if (step === 2) world.remove(world.bodies[1]);
      if (step === 4) world.add(ball(20, [600, 50]));
      world.step();
    });
  const [straight, world] = [running(), running()];
  play(straight);
  const [snapshot, removed] = [world.snapshot(), world.bodies[1]];
  play(world);
  const added = world.bodies.at(-1)!;
  world.restore(snapshot);
  expect([world.bodies[1] === removed, world.contains(removed), world.contains(added)]).toEqual([true, true, false]);
  play(world);
  expect(world.hash).toBe(straight.hash);
  expect(world.snapshot(snapshot)).toBe(snapshot);
});

test("a restore brings back how a body looked", () => {
  const world = new World();
  const body = world.add(ball(1, [0, 0]));
  const snapshot = world.snapshot();
  body.radius = 2;
  expect(body.shapes).toEqual([{ type: "circle", radius: 2 }]);
  world.restore(snapshot);
  expect(body.shapes).toEqual([{ type: "circle", radius: 1 }]);
});

test("the predicted shot is the shot, and trying it changes nothing", () => {
  const world = running();
  const [cue] = world.bodies;
  const shoot = () => (cue.velocity = [900, -300]);
  const before = world.save();
  const { paths, events } = world.predict(2, [cue], shoot);
  expect(world.save()).toBe(before);

  shoot();
  const [path, instants]: number[][] = [[], []];
  times(120, () => {
    world.step();
    path.push(...cue.position, cue.angle);
    instants.push(...world.events.map(({ time }) => time));
  });
  expect([...paths.get(cue)!]).toEqual(path);
  expect(instants.length).toBeGreaterThan(0);
  expect(events.map(({ time }) => time)).toEqual(instants);
});

test("a body that a trial adds is followed, and then gone, even if the trial throws", () => {
  const world = new World({ gravity: [0, 10] });
  let shell: Body | undefined;
  const { paths } = world.predict(1, [], () => (shell = world.add(ball(1, [0, 0]))));
  expect(paths.get(shell!)?.at(-2)).toBeCloseTo(10 / 2, 9);
  expect(() => world.predict(1, [], () => world.addAll([ball(1, [0, 0])])[1].wake())).toThrow(TypeError);
  expect([world.bodies.length, world.contains(shell!)]).toEqual([0, false]);
});

test.each(["pyramid", "bridge"])("a saved %s, and a clone, carry on bit for bit", (scene) => {
  const world = running(scene);
  const worlds = [world, World.parse(world.save()), world.clone()];
  for (const each of worlds) times(50, () => each.step());
  expect(worlds.map(({ hash }) => hash)).toEqual([world.hash, world.hash, world.hash]);
  expect(new World(world.toJSON()).joints).toHaveLength(world.joints.length);
});
