// Soft bodies, fluids and the energy account on the stage.
import type { Vec2 } from "carom";
import { expect, test } from "vitest";
import type { App } from "../src/app";
import { readScene } from "../src/document/dialect";
import { testInBoth, visit, type Visit } from "./site";

const selected = (app: App) => app.sandbox!.selected?.name;

async function pausedAtStart(user: Visit): Promise<Visit> {
  for (const button of ["Pause", "Reset"]) await user.press(button);
  return user;
}

async function click(user: Visit, point: Vec2): Promise<void> {
  await user.page.mouse.click(...(await user.at(point)));
  await user.frames();
}

async function fill(user: Visit, label: string, value: string): Promise<void> {
  const { keyboard } = user.page;
  await user.page.getByLabel(label, { exact: true }).click();
  await keyboard.press("Control+a");
  await keyboard.type(value);
  await keyboard.press("Enter");
  await user.frames();
}

testInBoth("a soft body is selected, edited, renamed, stepped over and removed as one thing", async (visit) => {
  const user = await pausedAtStart(await visit("#scene=jelly"));
  await click(user, [110, 150]);
  expect(await user.read(selected)).toBe("ball");
  expect(await user.painted()).toBeGreaterThan(0);
  for (const [label, value] of Object.entries({ Stiffness: "900", Mass: "25", Name: "red" }))
    await fill(user, label, value);
  const [entry] = readScene(await user.text()).soft_bodies!;
  expect(entry).toMatchObject({ name: "red", stiffness: 900, pressure: 20_000, body: { mass: 25 } });
  expect(await user.read(selected)).toBe("red");

  const written = await user.text();
  for (const [label, value] of Object.entries({ Mass: "0", Pressure: "-1", Name: "star" })) {
    await fill(user, label, value);
    expect([await user.page.getByRole("alert").count(), await user.text()], label).toEqual([1, written]);
  }

  await user.press("Next body");
  expect(await user.read(selected)).toBe("cube");
  await user.press("Remove");
  await user.press("Reset");
  const names = await user.read(({ world }) => world.soft_bodies.map(({ name }) => name));
  expect(names).toEqual(["red", "star", "hammock", "flag"]);
});

test("a jelly is added by a click, carried while paused, and lifted and thrown by its middle", async () => {
  const user = await visit();
  await user.open(JSON.stringify({ gravity: [0, 1000], bounds: { min: [0, 0], max: [1280, 720] } }));
  await pausedAtStart(user);
  await user.page.keyboard.press("8");
  await click(user, [200, 715]);
  const where = ({ world }: App) => world.soft_bodies[0].position;
  await user.drag(await user.read(where), [400, 600]);
  await user.page.mouse.up();
  await user.press("Reset");
  expect(await user.read(where)).toEqual([expect.closeTo(400, -1), expect.closeTo(600, -1)]);

  await user.read(({ activity: { loop } }) => Object.assign(loop, { paused: false, speed: 0 }).speed);
  await user.drag([400, 600], [400, 200]);
  await user.read(({ world }) => world.run(2));
  expect((await user.read(where))[1]).toBeLessThan(300);
  await user.page.mouse.move(...(await user.at([900, 200])));
  await user.read(({ world }) => world.run(0.1));
  await user.page.mouse.up();
  await user.read(({ world }) => world.run(0.1));
  expect(await user.read(({ world }) => world.soft_bodies[0].velocity[0])).toBeGreaterThan(300);
});

test("a click in water adds a ball, and one at its surface selects it for editing", async () => {
  const user = await pausedAtStart(await visit("#scene=pond"));
  const count = await user.read(({ world }) => world.bodies.length);
  await click(user, [600, 550]);
  expect(await user.read(({ world }) => world.bodies.length)).toBe(count + 1);
  await click(user, [600, 362]);
  await fill(user, "Fluid density", "3");
  await fill(user, "Flow x", "40");
  expect(readScene(await user.text()).bodies![0].fluid).toEqual({ density: 3, linear_drag: 1.5, flow: [40, 0] });
});

test("the energy account is kept only while the plots are shown", async () => {
  const user = await visit("#scene=pond");
  const isKept = ({ world }: App) => world.energy_account !== null;
  expect(await user.read(isKept)).toBe(false);
  for (const button of ["Plots", "Reset"]) await user.press(button);
  await user.simulate(1);
  const [, , damping] = await user.page.locator('figure[aria-label="Energy account"] dd').allTextContents();
  expect(Number(damping)).toBeGreaterThan(0);
  await user.press("Plots");
  await user.simulate(0.1);
  expect(await user.read(isKept)).toBe(false);
});
