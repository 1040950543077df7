// The lessons as a class meets them.
import Papa from "papaparse";
import { expect, test } from "vitest";
import { LESSON_NAMES } from "../src/lessons";
import { PHONE, testInBoth, visit, type Visit } from "./site";

const firstRow = (user: Visit) => user.page.locator(".results tbody tr:first-child td").allTextContents();

async function finish(user: Visit): Promise<void> {
  await user.until(({ lesson, paused }) => lesson!.trial.finished && paused);
  await user.frames();
}

testInBoth("a slider runs the experiment again, and its value goes into the link", async (visit) => {
  const user = await visit();
  await user.pick("atwood");
  await user.page.getByRole("slider", { name: "Orange mass m₁" }).press("End");
  await finish(user);
  // 9.8 × (5 − 2) / (5 + 2).
  expect(await firstRow(user)).toEqual(["4.200", "4.200", "0.00%"]);
  expect(await user.share()).toBe("#lesson=atwood,m1:5");

  await user.until(() => location.hash.endsWith("m1:5"));
  await user.reload();
  await finish(user);
  expect((await firstRow(user))[1]).toBe("4.200");
});

test("a finished lesson runs again from Play or its button, and a paused one stays paused as a slider moves", async () => {
  const user = await visit("#lesson=atwood,m1:5");
  for (const button of ["Play", "Run again"]) {
    await finish(user);
    await user.read((app) => Object.assign(window, { first: app.world }) && 0);
    await user.press(button);
    await user.until((app) => app.world !== Reflect.get(window, "first") && app.world.time > 0);
  }
  await user.pick("kepler");
  await user.press("Pause");
  await user.page.getByRole("slider").first().press("Home");
  await user.press("Step");
  expect(await user.read((app) => [app.paused, Math.round(600 * app.world.time)])).toEqual([true, 10]);
});

test("a lesson opens as a scene that does the same, and Back returns to it", async () => {
  const user = await visit("#lesson=atwood,m1:3");
  await user.press("Open as a scene");
  await user.simulate(0.2);
  const [title, fall] = await user.read(({ title, world }) => [title, world.bodies[0].velocity[1] / world.time]);
  expect([title, fall]).toEqual(["Atwood's machine", expect.closeTo(-9.8 / 5, 3)]);
  await user.travel(-1);
  await user.until((app) => app.lesson?.setup.settings.m1 === 3);
});

test("the distribution exports against speed", async () => {
  const user = await visit("#lesson=maxwell");
  const [headings, ...rows] = Papa.parse<number[]>((await user.download("Export as CSV")).text, {
    dynamicTyping: true,
    skipEmptyLines: true,
  }).data;
  expect(headings[0]).toBe("Speed (m/s)");
  expect(rows.reduce((sum, row) => sum + row[1] * 2 * rows[0][0], 0)).toBeCloseTo(1, 1);
});

test.each([
  ["upright", PHONE.viewport!],
  ["sideways", { width: 844, height: 290 }],
])("on a phone held %s every lesson fits, is in Chinese, and has sliders that a tap moves", async (_, viewport) => {
  const user = await visit("", { ...PHONE, viewport, locale: "zh-CN" });
  for (const name of LESSON_NAMES) {
    await user.read((app, value) => app.go({ kind: "lesson", value }), name);
    await user.page
      .getByRole("slider")
      .first()
      .tap({ position: { x: 10, y: 10 } });
    await user.until(() => location.hash.includes(":"));
    const notes = user.page.locator(".notes");
    expect(await notes.evaluate((it) => it.scrollWidth - it.clientWidth), name).toBe(0);
    expect((await notes.innerText()).replace(/arctan/, ""), name).not.toMatch(/[a-z]{4}/);
  }
});

testInBoth("the engine's errors are in the reader's language, and follow a switch", async (visit) => {
  const user = await visit();
  await user.rewrite('{"bodies": [{"shape": {"type": "circle", "raduis": 1}}]}');
  await user.until((app) => app.workbench!.problem !== undefined);
  await user.frames();
  expect(await user.page.locator("#verdict").textContent()).toContain('did you mean "radius"?');
  await user.press("中文");
  expect(await user.page.locator("#verdict").textContent()).toMatch(/^第 1 行第 \d+ 列.*radius/);
});
