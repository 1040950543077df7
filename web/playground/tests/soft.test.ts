// Soft bodies and fluids in the sandbox: what counts as one thing, and the text that changes to them leave.
import { World, type Scene } from "carom";
import { describe, expect, test } from "vitest";
import type { Builder } from "../src/document/builder";
import { capture } from "../src/document/capture";
import { readScene } from "../src/document/dialect";
import { clearing } from "../src/sandbox/clearing";
import { Crowd } from "../src/sandbox/crowd";
import { thingsNear } from "../src/sandbox/picking";
import { Tuning } from "../src/sandbox/tuning";
import { thingsIn } from "../src/things";
import { ball, builtIn, described, open, restarted, ROOM } from "./building";

/** A lamp on a cord from a beam, and a skin on a spring. Its bodies have no names, so all is referred to by place. */
const HANGING: Scene = {
  bodies: [
    { shape: ball(5), position: [0, 90] },
    { type: "static", shape: ball(5) },
    { shape: ball(5), position: [100, 0] },
  ],
  soft_bodies: [
    {
      type: "rope",
      segments: 4,
      body: { shape: { type: "capsule", a: [0, 0], b: [100, 0], radius: 1 } },
      pins: [
        { point: [0, 0], body: 1 },
        { point: [100, 0], body: 2 },
      ],
    },
    { type: "skin", segments: 8, body: { shape: ball(20), position: [200, 0], density: 2 } },
  ],
  joints: [{ type: "spring", a: 7, b: 2, anchor_a: [215, 0], anchor_b: [100, 0], length: 90, stiffness: 5 }],
};

const captured = ({ world, text }: Builder) => open(capture(world, new Map(), text));

describe.each([
  ["jelly", () => open(builtIn("jelly.json"))],
  ["a hanging lamp", () => open(HANGING)],
])("%s", (_, written) => {
  test.each(["written", "captured"])("as %s: after each change, its text makes the world on the stage", (form) => {
    const builder = form === "written" ? written() : captured(written());
    const soft = (type: string) => builder.world.soft_bodies.find((it) => it.type === type)!;
    const changes = [
      () => builder.add({ shape: ball(4), position: [50, 50] }),
      () => builder.addSoftBody({ type: "skin", body: { shape: ball(30), position: [500, 90] } }),
      () => builder.add({ shape: ball(3), position: [70, 50] }),
      () => builder.change(soft("skin"), (it) => Object.assign(it, { pressure: 900, stiffness: 80, damping: 7 })),
      () => builder.change(builder.world.soft_bodies.at(-1)!, (it) => it.parts.forEach((part) => (part.mass = 2))),
      () => builder.change(soft("rope"), (it) => it.parts.forEach((part) => (part.color = "red"))),
      () => builder.move(soft("skin"), ([x, y]) => [x + 3, y - 2]),
      () => builder.remove(builder.bodies[0]),
      () => builder.remove(builder.bodies.at(-2)!),
      () => builder.remove(builder.bodies[0]),
      () => builder.remove(soft("rope")),
      () => builder.remove(soft("skin")),
    ];
    for (const make of changes) {
      make();
      expect(described(restarted(builder)), String(make)).toEqual(described(builder.world));
    }
  });

  test("a capture keeps a body that was added after the parts, and the parts stay one thing", () => {
    const builder = written();
    builder.add({ shape: ball(4), position: [50, 50] });
    builder.write();
    expect(described(captured(builder).world)).toEqual(described(builder.world));
  });
});

test("a moved beam takes along the whole of the cord that is pinned to it, and the lamp on that", () => {
  const builder = open(HANGING);
  builder.move(builder.bodies[1], () => [10, -20]);
  expect(builder.write()).toBe(false);
  expect(readScene(builder.text)).toMatchObject({
    bodies: [{ position: [0, 90] }, { position: [10, -20] }, { position: [110, -20] }],
    soft_bodies: [{ body: { position: [10, -20] }, pins: [{ point: [10, -20] }, { point: [110, -20] }] }, {}],
  });
});

test("a joint to a part follows the soft body's new name, and a name that is taken is refused", () => {
  const scene = readScene(builtIn("jelly.json"));
  const joints = [{ type: "rod", a: "ball-3", anchor_a: [0, 0], anchor_b: [0, 5] }] as const;
  const builder = open({ ...scene, joints });
  const [first, second] = builder.world.soft_bodies;
  builder.rename(first, "果冻");
  expect(builder.write()).toBe(false);
  expect(World.parse(builder.text).findSoftBody("果冻")).toBeDefined();
  expect(readScene(builder.text).joints![0].a).toBe("果冻-3");
  expect(() => builder.rename(second, "star")).toThrow("star");
  expect(restarted(builder).findSoftBody("cube")).toBeDefined();
});

test.each(["written", "captured"])("the sliders leave a %s soft body, and the wind, as they are", (form) => {
  const builder = form === "written" ? open(builtIn("jelly.json")) : captured(open(builtIn("jelly.json")));
  const others = (world: World) => world.bodies.filter(({ type }) => type === "dynamic").map((it) => it.toJSON());
  const before = others(builder.world);
  const tuning = new Tuning(builder, ROOM);
  const crowd = new Crowd(builder, tuning);
  tuning.setSurface("restitution", 0.9);
  tuning.setSurface("friction", 0.1);
  expect([crowd.balls.length, tuning.mixed.friction]).toEqual([0, false]);
  expect(others(restarted(builder))).toEqual(before);
  // New balls are about as dense as the red skin, whose mass is 10 and whose radius is 70.
  expect(tuning.material.density! / (10 / (Math.PI * 70 ** 2))).toBeCloseTo(1, 0);
});

test("a press finds a soft body anywhere on it, and an invisible wind only at the edge of its outline", () => {
  const world = World.parse(builtIn("jelly.json"));
  const at = (x: number, y: number, selected = "") => thingsNear(world, [x, y], 3, world.find(selected)).at(-1)?.name;
  expect(
    thingsIn(world)
      .map(({ name }) => name)
      .join(),
  ).toBe(",pole,wind,ball,cube,star,hammock,flag");
  expect([at(110, 150), at(178, 150), at(1070, 141), at(730, 470)]).toEqual(["ball", "ball", "flag", "hammock"]);
  expect([at(1085, 320), at(1085, 359), at(1085, 359, "wind")]).toEqual([undefined, undefined, "wind"]);
});

test("a press in water finds what floats there or nothing, and the water itself at its surface", () => {
  const world = World.parse(builtIn("pond.json"));
  const at = (x: number, y: number) => thingsNear(world, [x, y], 8).at(-1)?.name;
  expect([at(880, 640), at(600, 500), at(600, 365), at(330, 358)]).toEqual(["cork", undefined, "water", "boat"]);
});

test("a new jelly is put beside what is in its way, now or at the start, and water is not in its way", () => {
  const [now, start] = [0, 1].map(() => World.parse(builtIn("pond.json")));
  now.run(3);
  const position = clearing([640, 100], 60, now, start);
  for (const world of [now, start]) expect(world.overlapping(ball(60), { position })).toEqual([]);
  expect(clearing([500, 715], 60, now, start)).toEqual([500, 660]);
});
