import { type Body, CaromError, type Scene, World } from "carom";
import { expect, test } from "vitest";
import { CAUSES, TERMS } from "../src/causes.js";
import { ball, listedErrors, refusal } from "./support.js";

/** What a caller without TypeScript can pass. */
const bad = (value: unknown) => value as never;
const hinge = { type: "hinge", anchor: [0, 0] } as const;

const mistakes: [field: string, call: (world: World, body: Body) => unknown][] = [
  ["shape.radius", (world) => world.add(ball(-1, [0, 0]))],
  ["shape.radius", (world) => world.add(ball(bad("5"), [0, 0]))],
  ["position[1]", (world) => world.add(ball(1, [0, NaN]))],
  ["restitution", (world) => world.add(ball(1, [0, 0], { restitution: 2 }))],
  ["name", (world) => world.add(ball(1, [0, 0], { name: "taken" }))],
  ["body", (world) => world.add(bad(undefined))],
  ["fill", (world) => world.add(bad({ ...ball(1, [0, 0]), fill: { count: 2 } }))],
  ["[1].mass", (world) => world.addAll([ball(1, [5, 0]), ball(1, [9, 0], { mass: 0 })])],
  ["position", (_, body) => (body.position = bad({ x: 1 }))],
  ["position", (_, body) => (body.position = { x: 1, y: NaN })],
  ["position.y", (world) => world.add({ ...ball(1, [0, 0]), position: { x: 1, y: NaN } })],
  ["shape.radius", (_, body) => (body.shape = { type: "circle", radius: bad("5") })],
  ["sprite", (_, body) => (body.sprite = bad({ image: "hero" }))],
  ["sprite.size", (_, body) => (body.sprite = { image: "hero", size: [0, 1] })],
  ["sprite.frame", (_, body) => (body.sprite = { image: "hero", size: [1, 1], frame: bad([0, 0]) })],
  ["draw_order", (_, body) => (body.draw_order = NaN)],
  ["velocity", (_, body) => (body.velocity = [Infinity, 0])],
  ["mass", (_, body) => (body.mass = bad("5"))],
  ["radius", (_, body) => (body.radius = 0)],
  ["friction", (_, body) => (body.friction = NaN)],
  ["type", (_, body) => (body.type = bad("solid"))],
  ["sensor", (_, body) => (body.sensor = bad("no"))],
  ["layers", (_, body) => (body.layers = 1.5)],
  ["color", (_, body) => (body.color = bad(5))],
  ["shapes[0].size[0]", (_, body) => (body.shapes = [{ type: "box", size: [NaN, 1] }])],
  ["point", (_, body) => body.applyImpulse([1, 0], [NaN, 0])],
  ["gravity", (world) => (world.gravity = bad(9.8))],
  ["dt", (world) => (world.dt = 0)],
  ["bounds", (world) => (world.bounds = { min: [5, 5], max: [0, 0] })],
  ["bounds.max", (world) => (world.bounds = { min: [0, 0], max: bad("far") })],
  ["record", (world) => (world.record = [bad("hit")])],
  ["elapsed", (world) => world.advance(NaN)],
  ["type", (world) => world.on(bad("collision"), () => {})],
  ["body", (world) => world.remove(bad("taken"))],
  ["body", (world) => world.remove(new World().add(ball(1, [0, 0])))],
  ["a", (world) => world.addJoint({ ...hinge, a: "nobody" })],
  ["b", (world, body) => world.addJoint({ ...hinge, a: body, b: body })],
  ["limits", (world, body) => world.addJoint({ ...hinge, a: body, limits: [1, -1] })],
  ["snapshot", (world) => world.restore(new World().snapshot())],
  ["seconds", (world) => world.predict(bad("1"), [])],
];

test.each(mistakes)("a wrong %s is named, and leaves the world as it was (%#)", (field, call) => {
  const scene: Scene = { gravity: [0, 10], bodies: [ball(1, [0, 0], { name: "taken" })] };
  const [world, untouched] = [new World(scene), new World(scene)];
  const error = refusal(() => call(world, world.bodies[0]));
  expect([error.field, error.line]).toEqual([field, undefined]);
  expect(error.message).toContain(field);
  world.step();
  untouched.step();
  expect(world.toJSON()).toEqual(untouched.toJSON());
});

test("a removed body stays removed when another takes its place", () => {
  const world = new World();
  const gone = world.add(ball(1, [0, 0]));
  world.remove(gone);
  world.add(ball(1, [0, 0]));
  for (const use of [
    () => (gone.mass = 1),
    () => gone.wake(),
    () => gone.applyForce([1, 0]),
    () => world.remove(gone),
  ]) {
    expect(refusal(use).message).toContain("removed");
  }
});

test("a scene's text gives the line, the column and the field of its fault", () => {
  const error = refusal(() => World.parse('{\n  "bodies": [{ "shape": { "type": "circle", "radius": -1 } }]\n}'));
  expect(error).toMatchObject({ field: "bodies[0].shape.radius", line: 2, column: 55 });
  expect(refusal(() => new World(bad({ gravty: [0, 1] }))).message).toMatch(/did you mean.*gravity/);
  expect(refusal(() => World.parse("")).message).toContain("empty");
});

test("a scene file reads as people save it", () => {
  const text =
    '\ufeff{ // a comment\r\n "title": "弹球", "bodies": [{ "shape": { "type": "Circle", "radius": 1, } },] }';
  for (const source of [text, Buffer.from(text, "utf8"), Buffer.from(text, "utf16le")]) {
    expect(World.parse(source).toJSON()).toMatchObject({ title: "弹球", bodies: [{ shape: { type: "circle" } }] });
  }
});

test("an object that contains itself is refused", () => {
  const scene: { bodies: unknown[] } = { bodies: [] };
  scene.bodies.push(scene);
  expect(refusal(() => new World(bad(scene))).message).toContain("nested too deeply");
});

test("writing into a vector that was read fails instead of vanishing", () => {
  const body = new World().add(ball(1, [0, 0]));
  expect(() => Object.assign(body.position, [5])).toThrow(TypeError);
});

test("a world that was disposed of says so", () => {
  const world = new World();
  const body = world.add(ball(1, [0, 0]));
  world.dispose();
  world.dispose();
  for (const use of [() => world.step(), () => body.position]) expect(refusal(use).message).toContain("disposed");
});

test("an error has a code and values, whether the engine, the scene reader or the package made it", () => {
  const body = new World().add(ball(1, [0, 0]));
  const said = (call: () => unknown) => [refusal(call).code, refusal(call).values];
  expect(said(() => (body.radius = -1))).toEqual(["not_positive", { field: "radius", value: -1 }]);
  expect(said(() => World.parse('{ "gravty": [0, 10] }'))).toEqual([
    "unknown_field",
    { word: "gravty", advice: "did_you_mean", meant: "gravity" },
  ]);
  expect(said(() => new World(bad({ view: { y: 1 } })))).toEqual([
    "wrong_type",
    { expected: "keyword", known: ["down", "up"], found: "literal", given: "1" },
  ]);
  expect(said(() => (body.layers = bad([1, 2])))).toEqual([
    "wrong_argument",
    { field: "layers", expected: "whole_up_to", max: 0xffffffff, found: "given_list", length: 2 },
  ]);
});

test("a program's own error has the code custom", () => {
  expect(new CaromError("no", "a")).toMatchObject({ code: "custom", values: { detail: "no" }, field: "a" });
});

test.each([
  ["### From the npm package", CAUSES],
  ["### In the npm package's errors", TERMS],
])("the manual lists just what the package has under %s", (heading, table) => {
  const names = (english: string) => english.match(/(?<=\{)\w+(?=\})/g) ?? [];
  const rows = Object.entries(table).map(([code, english]) => ({ code, values: names(english), english }));
  expect(listedErrors(heading)).toEqual(rows);
});

test("no two causes share a code", () => {
  const codes = listedErrors("## Codes").map(({ code }) => code);
  expect(codes).toEqual([...new Set(codes)]);
  expect(codes.length).toBeGreaterThan(Object.keys(CAUSES).length);
});
