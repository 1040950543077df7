// The engine's errors in Chinese.
import { type Body, CaromError, World } from "carom";
import { init } from "carom/fetch";
import { expect, test } from "vitest";
import { ball, listedErrors, refusal } from "../../tests/support";
import { inChinese } from "../src/language/errors";
import { CAUSES } from "../src/language/errors/causes";
import { TERMS } from "../src/language/errors/terms";

/** What a caller without TypeScript can pass. */
const bad = (value: unknown) => value as never;
const BALL = '"shape": {"type": "circle", "radius": 1}';
const body = (fields: string) => `{"bodies": [{${fields}}]}`;
const shape = (fields: string) => body(`"type": "static", "shape": {${fields}}`);
const joint = (fields: string) => `{"bodies": [{"name": "door", ${BALL}}], "joints": [{${fields}}]}`;
const soft = (fields: string) => `{"soft_bodies": [{${fields}}]}`;

test.each([
  ["## Codes", CAUSES],
  ["## Terms", TERMS],
])("every row under %s in the manual has Chinese, with all of its values", (heading, table) => {
  const names = (template: string) => (template.match(/(?<=\{)\w+(?=\})/g) ?? []).sort();
  const chinese = Object.entries(table).map(([code, template]) => [code, names(template)]);
  const listed = listedErrors(heading).map(({ code, values }) => [code, values.sort()]);
  expect(Object.fromEntries(chinese)).toEqual(Object.fromEntries(listed));
  for (const template of Object.values(table)) expect(template).toMatch(/\p{Script=Han}|\{/u);
});

/** The error has this code and the values that the manual gives it, and its Chinese leaves out none of them. */
function expectChinese(error: CaromError, code: string): void {
  const chinese = inChinese(error);
  expect(error.code).toBe(code);
  const row = listedErrors("## Codes").find((row) => row.code === code)!;
  expect(Object.keys(error.values)).toEqual(expect.arrayContaining(row.values));
  expect(chinese).toMatch(/\p{Script=Han}/u);
  expect(chinese).not.toMatch(/undefined|\{\w+\}|[a-z]+,? [a-z]{2}/i);
  expect(chinese).toContain(error.field ?? "");
  for (const value of Object.values(error.values).flat()) {
    if (typeof value === "string" && !(value in TERMS)) expect(chinese).toContain(value);
  }
}

const scenes: [code: string, source: string | Uint8Array][] = [
  ["empty_file", ""],
  ["not_unicode", Uint8Array.of(0x7b, 0xe9, 0x20, 0x7d)],
  ["character_cut_off", Uint8Array.of(0x7b, 0xe7)],
  ["file_cut_off", '{"bodies": ['],
  ["nested_too_deeply", "[".repeat(99)],
  ["later_version", '{"version": 9}'],
  ["version_zero", '{"version": 0}'],
  ["unclosed_comment", "{} /*"],
  ["trailing_text", "{}}"],
  ["control_character", '{"title": "一\n二"}'],
  ["bad_escape", '{"title": "C:\\games"}'],
  ["wrong_quotes", "{“dt”: 1}"],
  ["wrong_punctuation", '{"dt"：1}'],
  ["unquoted_field", "{dt: 1}"],
  ["missing_colon", '{"dt" 1}'],
  ["missing_comma", '{"dt": 1 "sleep": true}'],
  ["mismatched_bracket", '{"gravity": [1}'],
  ["bad_number", '{"dt": .5}'],
  ["non_finite_number", '{"dt": NaN}'],
  ["not_a_value", '{"sleep": True}'],
  ["unknown_field", '{"gravty": [0, 1]}'],
  ["unknown_field", '{"view": {"茶壶": 1}}'],
  ["unknown_keyword", shape('"type": "cirlce"')],
  ["unknown_keyword", joint('"type": "teapot"')],
  ["unknown_keyword", '{"record": ["all_of_it"]}'],
  ["missing_field", body("")],
  ["duplicate_field", '{"dt": 1, "dt": 2}'],
  ["conflicting_fields", body(`${BALL}, "mass": 1, "density": 1`)],
  ["field_of_other_type", shape('"type": "box", "radius": 1')],
  ["wrong_type", "[]"],
  ["wrong_type", '{"gravity": 9.8}'],
  ["wrong_type", '{"dt": "1"}'],
  ["wrong_type", '{"sleep": {}}'],
  ["wrong_type", '{"title": 1}'],
  ["wrong_type", '{"steps": 1.5}'],
  ["wrong_type", '{"bodies": {}}'],
  ["wrong_type", '{"view": {"y": 1}}'],
  ["wrong_type", body(`${BALL}, "fill": 5`)],
  ["wrong_type", joint('"a": true')],
  ["not_two_numbers", '{"gravity": [1]}'],
  ["too_many_layers", body(`${BALL}, "mask": 1e10`)],
  ["inside_out_rectangle", '{"view": {"min": [1, 1], "max": [0, 0]}}'],
  ["no_body_at", joint('"type": "hinge", "a": 3')],
  ["no_body_named", joint('"type": "hinge", "a": "窗户"')],
  ["misspelt_body", joint('"type": "hinge", "a": "dor"')],
  ["too_many", body(`${BALL}, "fill": {"count": 1e9}`)],
  ["fill_too_crowded", body(`${BALL}, "fill": {"count": 99, "min": [0, 0], "max": [5, 5]}`)],
  ["crossed_range", body(`${BALL}, "fill": {"count": 1, "scale": [2, 1]}`)],
  ["not_positive", shape('"type": "circle", "radius": -1')],
  ["out_of_range", body(`${BALL}, "restitution": 2`)],
  ["no_mass", body('"shape": {"type": "arc", "radius": 1}')],
  ["inside_out_bounds", '{"bounds": {"min": [1, 1], "max": [0, 0]}}'],
  ["too_big_for_bounds", `{"bounds": {"min": [0, 0], "max": [1, 1]}, "bodies": [{${BALL}}]}`],
  ["crossed_outline", shape('"type": "polygon", "points": [[0, 0], [2, 2], [2, 0], [0, 1]]')],
  ["static_body_moves", body(`${BALL}, "type": "static", "velocity": [1, 0]`)],
  ["joined_to_itself", joint('"type": "hinge", "a": 0, "b": 0, "anchor": [0, 0]')],
  ["only_for_types", soft(`"type": "cloth", "pressure": 1, "body": {"shape": {"type": "box", "size": [1, 1]}}`)],
  ["rigid_only", soft(`"type": "skin", "body": {${BALL}, "fill": {"count": 1}}`)],
  ["cloth_shape", soft(`"type": "cloth", "body": {${BALL}}`)],
];

test.each(scenes)("a scene's %s is said in Chinese (%#)", (code, source) => {
  const error = refusal(() => World.parse(source));
  expectChinese(error, code);
  expect(inChinese(error)).toContain(`第 ${error.line} 行第 ${error.column} 列：`);
});

const calls: [code: string, call: (world: World, body: Body) => unknown][] = [
  ["not_positive", (_, body) => (body.radius = 0)],
  ["name_taken", (world) => world.add(ball(1, [0, 0], { name: "list" }))],
  ["not_grabbed", (world, body) => world.drag(body, [0, 0])],
  ["wrong_type", (_, body) => (body.shape = bad({ type: "circle", radius: "5" }))],
  ["wrong_argument", (_, body) => (body.mass = bad("5"))],
  ["wrong_argument", (_, body) => (body.position = bad([1, 2, 3]))],
  ["wrong_argument", (_, body) => (body.type = bad(() => {}))],
  ["wrong_argument", (_, body) => (body.layers = 1.5)],
  ["wrong_argument", (_, body) => (body.sensor = bad({}))],
  ["wrong_argument", (world) => world.remove(bad(null))],
  ["out_of_range", (world) => world.predict(-1, [])],
  ["read_only", (world) => Object.assign(world, { bodies: [] })],
  ["not_a_property", (_, body) => Object.assign(body, { angularVelocity: 1 })],
  ["many_bodies", (world) => world.add(bad({ fill: { count: 2 } }))],
  ["no_such_body", (world) => world.addJoint({ type: "hinge", anchor: [0, 0], a: "nobody" })],
  ["not_in_world", (_, body) => new World().remove(body)],
  ["disposed", (world) => [world.dispose(), world.step()]],
  ["foreign_snapshot", (world) => world.restore(new World().snapshot())],
];

test.each(calls)("a call's %s is said in Chinese (%#)", (code, call) => {
  const world = new World({ bodies: [ball(1, [0, 0], { name: "list" })] });
  expectChinese(
    refusal(() => call(world, world.bodies[0])),
    code,
  );
});

test("the message has the place, the path and the cause, as the English has", () => {
  const said = (call: () => unknown) => inChinese(refusal(call));
  const world = new World({ bodies: [ball(1, [0, 0], { name: "list" })] });
  expect(said(() => World.parse('{\n  "gravty": 1}'))).toBe(
    '第 2 行第 3 列：gravty：未知字段 "gravty"：是不是想写 "gravity"？',
  );
  expect(said(() => world.add(ball(-1, [0, 0])))).toBe("shape.radius：radius 必须大于 0，实际为 -1");
  expect(said(() => (world.bodies[0].sensor = bad([])))).toBe("sensor 必须是 true 或 false，实际为有 0 项的列表");
  expect(said(() => world.add(ball(1, [0, 0], { name: "list" })))).toBe('name：名称 "list" 已被占用');
});

test("a term within a term is said too", async () => {
  const error = (await init(new Response("", { status: 404 })).catch((error: unknown) => error)) as CaromError;
  expect(inChinese(error)).toBe("source：无法加载 carom.wasm：响应的状态码是 404");
});

test("a code from a later version, or a program's own error, keeps its words", () => {
  expect(inChinese(Object.assign(new CaromError("too hot"), { code: "too_hot" }))).toBe("too hot");
  expect(inChinese(new CaromError("太热了"))).toBe("太热了");
});
