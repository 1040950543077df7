// The plots beside a running scene.
import Papa from "papaparse";
import { expect, test } from "vitest";
import { PHONE, testInBoth, visit, type Visit } from "./site";

/** A ball of mass 2 that coasts at 5, well above the floor. */
const COASTING = JSON.stringify({
  title: "Coasting",
  view: { min: [0, 0], max: [100, 60] },
  bodies: [{ name: '=1+1,"球"', shape: { type: "circle", radius: 4 }, position: [20, 10], velocity: [3, 4], mass: 2 }],
});

/** Paused at the start, with the plots shown. */
async function coasting(user: Visit): Promise<Visit> {
  await user.open(COASTING);
  for (const button of ["Pause", "Reset", "Plots"]) await user.press(button);
  return user;
}

const readings = async (user: Visit, title: string) => {
  await user.frames();
  return user.page.locator(`figure[aria-label=${title}] dd`).allTextContents();
};

testInBoth("the plots show a change that is made while paused, and a line under another", async (visit) => {
  const user = await coasting(await visit());
  expect([await readings(user, "Energy"), await readings(user, "Momentum")]).toEqual([
    ["25.00", "0.00", "25.00"],
    ["6.000", "8.000"],
  ]);
  const widths = await user.read(() =>
    [...document.querySelectorAll("polyline")].map((line) => parseFloat(getComputedStyle(line).strokeWidth)),
  );
  expect(widths[0]).toBeGreaterThan(widths[2] + 2);

  await user.press("World");
  await user.page.getByRole("slider", { name: "Gravity", exact: true }).fill("1");
  // m g h, with g = 3 and the floor 50 below.
  expect(await readings(user, "Energy")).toEqual(["25.0", "300.0", "325.0"]);
});

testInBoth("the plots follow one body through a Reset, and export it with its name as text", async (visit) => {
  const user = await coasting(await visit());
  await user.page.keyboard.press("]");
  await user.page.getByLabel("What to plot").selectOption({ label: '=1+1,"球"' });
  for (const button of ["Reset", "Step", "Step"]) await user.press(button);
  expect(await readings(user, "Velocity")).toEqual(["3.000", "4.000", "5.000"]);

  const { name, text } = await user.download("Export as CSV");
  const [headings, ...rows] = Papa.parse<number[]>(text, { dynamicTyping: true, skipEmptyLines: true }).data;
  expect([name, ...headings.slice(0, 2)]).toEqual(["Coasting.csv", "Time (s)", `'=1+1,"球": Position: x`]);
  expect(rows.map(([time]) => Math.round(60 * time))).toEqual([0, 1, 2]);
  for (const [time, x] of rows) expect(x).toBeCloseTo(20 + 3 * time, 9);
});

test("a body that has fallen off the stage is left out, and the plots say so", async () => {
  const user = await coasting(await visit());
  await user.read(({ world }) => {
    world.gravity = [0, 100];
    world.add({ shape: { type: "circle", radius: 1 }, mass: 2, gravity_scale: 0, velocity: [1, 0] });
    world.run(30);
  });
  expect(await readings(user, "Energy")).toEqual(["1.000", "0.000", "1.000"]);
  expect(await user.page.getByText("Leaves out a body").isVisible()).toBe(true);
});

test.each([
  [1280, 800],
  [390, 760],
  [844, 290],
  [844, 390],
])("at %i × %i the stage, a plot and a slider are all in view at once", async (width, height) => {
  const user = await visit("", { ...(width < 1000 ? PHONE : {}), viewport: { width, height } });
  for (const button of ["Plots", "World"]) await user.press(button);
  for (const [selector, least] of [
    ["#stage", 150],
    [".plot .frame", 50],
    ["#gravity", 20],
  ] as const) {
    const seen = await user.read((_, selector) => {
      const element = document.querySelector(selector)!;
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const onTop = element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
      return onTop && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight ? bottom - top : 0;
    }, selector);
    expect(seen, selector).toBeGreaterThan(least);
  }
});

test("the restitution slider leaves the friction slider where it is", async () => {
  const user = await coasting(await visit());
  await user.press("World");
  await user.page.locator("#restitution").fill("90");
  await user.press("Reset");
  expect(await user.page.locator("#friction").inputValue()).toBe("50");
  expect(await user.read(({ world }) => world.bodies[0].toJSON())).toMatchObject({ restitution: 0.9, friction: 0.5 });
});
