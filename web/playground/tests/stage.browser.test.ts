// Playing with a scene, in Chromium.
import type { Body } from "carom";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { LESSON_NAMES } from "../src/lessons";
import { PHONE, visit, type Visit } from "./site";

/** One still ball in the middle of a room with no gravity. */
const STILL = JSON.stringify({
  title: "Still",
  bounds: { min: [0, 0], max: [1000, 600], restitution: 1 },
  bodies: [{ name: "ball", shape: { type: "circle", radius: 40 }, position: [500, 300], restitution: 1 }],
});

async function stillRoom(options = {}): Promise<Visit> {
  const user = await visit("", options);
  await user.open(STILL);
  return user;
}

test("it opens on seven balls that move and stay inside, in a room that follows the window", async () => {
  const user = await visit();
  const positions = () => user.read((app) => app.world.bodies.map((ball) => ball.position));
  const before = await positions();
  expect(before).toHaveLength(7);
  await user.simulate(0.5);
  expect(await positions()).not.toEqual(before);

  for (const width of [800, 500]) {
    await user.page.setViewportSize({ width, height: 500 });
    await user.frames(3);
    const { min, max } = await user.read((app) => app.world.bounds!);
    const [[left, top], [right, bottom]] = [await user.at(min), await user.at(max)];
    const { y, height } = (await user.page.locator("#stage").boundingBox())!;
    expect([left, right, top, bottom].map((side) => Math.abs(Math.round(side)))).toEqual([0, width, y, y + height]);
    await user.until(({ world: { bodies, bounds } }) =>
      bodies.every(({ position, radius }) =>
        position.every((at, axis) => at > bounds!.min[axis] + radius! - 1 && at < bounds!.max[axis] - radius! + 1),
      ),
    );
  }
});

test("pause holds the world, step takes one step, reset goes back, and slow motion slows the loop", async () => {
  const user = await visit();
  await user.press("Pause");
  const steps = await user.read((app) => app.world.steps);
  await user.frames(5);
  await user.press("Step");
  expect(await user.read((app) => app.world.steps)).toBe(steps + 1);
  await user.press("Reset");
  expect(await user.read((app) => app.world.bodies[0].position)).toEqual([120, 100]);
  await user.press("Slow motion");
  await user.page.keyboard.press("Space");
  await user.until((app) => app.world.steps > 0);
  expect(await user.read((app) => app.activity.loop.speed)).toBe(0.2);
});

test("the gallery has every file in scenes/, and each one runs", async () => {
  const files = readdirSync(new URL("../../../scenes", import.meta.url)).filter((file) => file.endsWith(".json"));
  const names = files.map((file) => file.replace(".json", ""));
  const user = await visit();
  await user.page.keyboard.press("g");
  const cards = names.length + LESSON_NAMES.length + 5;
  await user.until((_, count) => document.querySelectorAll(".card canvas").length === count, cards);
  await user.page.locator("[data-name=cradle]").click();
  await user.until((app) => app.name === "cradle" && !app.dialog);
  await user.page.goBack();
  await user.until((app) => app.name === "bouncing");

  for (const name of names) {
    await user.read((_, name) => (location.hash = `scene=${name}`), name);
    await user.until((app, name) => app.name === name && app.world.steps > 0, name);
  }
});

test("a drag throws a ball, by mouse and by touch", async () => {
  const speed = (user: Visit) => user.read((app) => app.world.bodies[0].velocity[0]);
  const mouse = await stillRoom();
  const phone = await stillRoom(PHONE);
  // The world is held between the steps of the gesture, so that a slow machine throws like a fast one.
  for (const user of [mouse, phone]) {
    await user.read((app) => (app.activity.loop.speed = 0));
    if (user === mouse) await user.drag([500, 300], [600, 300]);
    else {
      await user.touch("touchStart", [500, 300]);
      await user.touch("touchMove", [600, 300]);
    }
    await user.frames();
    await user.read((app) => app.world.step());
    await (user === mouse ? user.page.mouse.up() : user.touch("touchEnd"));
    await user.read((app) => app.world.advance(0.05));
    expect(await speed(user)).toBeGreaterThan(100);
  }
});

test("a click adds each shape, any of them can be dragged, and a drawn ramp holds a ball up", async () => {
  const user = await stillRoom();
  const { page } = user;
  const last = () => user.read((app) => app.world.bodies.at(-1)!.toJSON());
  const tools = { Ball: "circle", Box: "box", Capsule: "capsule", Polygon: "polygon", Star: "polygon" };
  for (const [index, [name, type]] of Object.entries(tools).entries()) {
    const x = 150 + 170 * index;
    await page.getByRole("radio", { name }).check();
    await page.mouse.click(...(await user.at([x, 150])));
    expect((await last()).shape?.type).toBe(type);
    await user.drag([x, 150], [x, 70]);
    await user.until((app) => app.world.bodies.at(-1)!.position[1] < 100);
    await page.mouse.up();
    await user.read((app) => app.world.remove(app.world.bodies.at(-1)!));
  }

  await page.getByRole("radio", { name: "Draw a ramp" }).check();
  await user.drag([300, 400], [700, 400]);
  await page.mouse.up();
  expect(await last()).toMatchObject({ type: "static", shape: { type: "chain" } });
  await page.getByRole("radio", { name: "Bowl" }).check();
  await user.drag([400, 400], [400, 450]);
  await page.mouse.up();
  expect((await last()).position![1]).toBeCloseTo(450, -1);
  await user.read((app) => (app.world.gravity = [0, 2000]));
  await user.until((app) => app.world.bodies[0].velocity[1] < 0);
  expect(await user.read((app) => app.world.bodies[0].position[1])).toBeLessThan(450);

  await page.mouse.click(...(await user.at([150, 100])));
  expect((await last()).shape?.type).toBe("arc");
});

test("gravity, restitution, friction and the ball count change while it runs, and a crowd goes to WebGL2", async () => {
  const user = await visit();
  await user.press("World");
  const slide = (name: string, to: number) => user.page.getByRole("slider", { name, exact: true }).fill(String(to));
  await slide("Gravity", 10);
  await slide("Gravity's direction", 54);
  await slide("Restitution", 100);
  await slide("Friction", 25);
  expect(await user.read((app) => app.world.gravity)).toEqual([600, 0]);
  const surfaces = await user.read((app) => app.world.bodies.map((ball) => [ball.restitution, ball.friction]));
  expect(surfaces).toEqual(Array(7).fill([1, 0.25]));

  await slide("Balls", 22);
  await user.until((app) => app.world.bodies.length === 1000 && app.sandbox!.picture.kind === "webgl");
  await slide("Balls", 3);
  await user.until((app) => app.world.bodies.length === 3 && app.sandbox!.picture.kind === "canvas");
  expect(await user.read((app) => app.world.bodies[0].radius)).toBeCloseTo(70);
});

test("a WebGL context that is lost while another scene is on comes back for the next crowd", async () => {
  const user = await visit();
  const crowd = JSON.stringify({
    bodies: [{ shape: { type: "circle", radius: 1 }, repeat: { count: 1000, step: [3, 0] } }],
  });
  await user.drop(crowd);
  await user.until((app) => app.sandbox!.picture.kind === "webgl");
  await user.drop('{ "bodies": [] }');
  await user.until((app) => app.world.bodies.length === 0);
  const asked = await user.read(async ({ stage: { bodies } }) => {
    const control = bodies.webgl.getContext("webgl2")!.getExtension("WEBGL_lose_context")!;
    const lost = new Promise<Event>((resolve) => bodies.webgl.addEventListener("webglcontextlost", resolve));
    control.loseContext();
    const { defaultPrevented } = await lost;
    await new Promise(requestAnimationFrame);
    control.restoreContext();
    return defaultPrevented;
  });
  expect(asked).toBe(true);
  await user.drop(crowd);
  await user.until(({ stage: { bodies }, sandbox, world }) => {
    sandbox!.picture.draw(world, sandbox!.camera, false);
    const copy = new OffscreenCanvas(bodies.webgl.width, bodies.webgl.height).getContext("2d")!;
    copy.drawImage(bodies.webgl, 0, 0);
    return (
      new Set(new Uint32Array(copy.getImageData(0, 0, copy.canvas.width, copy.canvas.height).data.buffer)).size > 2
    );
  });
});

test("a clicked body can be edited, and a wrong value is refused by name", async () => {
  const user = await stillRoom();
  await user.page.mouse.click(...(await user.at([500, 300])));
  const radius = user.page.getByLabel("Radius");
  expect(await user.page.getByLabel("Name").inputValue()).toBe("ball");
  await radius.fill("75");
  await radius.press("Enter");
  await radius.fill("-1");
  await radius.press("Enter");
  expect(await user.page.getByRole("alert").textContent()).toContain("radius");
  expect(await user.read((app) => app.world.bodies[0].radius)).toBe(75);
  await user.press("Remove");
  expect(await user.read((app) => app.world.bodies.length)).toBe(0);
});

test("arrows, trails and highlights show what the bodies do", async () => {
  const user = await stillRoom();
  const { page } = user;
  await user.read((app) => (app.world.bodies[0].velocity = [300, 400]));
  for (const key of ["v", "t"]) {
    expect(await user.painted()).toBe(0);
    await page.keyboard.press(key);
    await user.simulate(0.2);
    expect(await user.painted()).toBeGreaterThan(20);
    await page.keyboard.press(key);
    await user.frames();
  }

  await page.keyboard.press("p");
  await user.read(({ world }) => {
    do world.step();
    while (!world.bodies[0].was_hit);
  });
  const brightness = async () => {
    await user.frames();
    return user.read(({ stage, activity, world }) => {
      const [x, y] = activity.camera.toScreen(world.bodies[0].interpolated_pose.position);
      const copy = new OffscreenCanvas(1, 1).getContext("2d")!;
      copy.drawImage(stage.bodies.canvas, -x, -y);
      return copy.getImageData(0, 0, 1, 1).data.reduce((sum, part) => sum + part);
    });
  };
  const lit = await brightness();
  await page.keyboard.press("h");
  expect(await brightness()).toBeLessThan(lit);
});

test("the keyboard alone adds, selects, pushes and removes a body, and picks from the gallery", async () => {
  const user = await stillRoom();
  const { keyboard } = user.page;
  for (const key of ["2", "Enter", "[", "ArrowRight"]) await keyboard.press(key);
  const box = await user.read((app) => (app.sandbox!.selected as Body).toJSON());
  expect(box.shape?.type).toBe("box");
  expect(box.velocity![0]).toBeGreaterThan(0);
  await keyboard.press("Delete");
  expect(await user.read((app) => app.world.bodies.length)).toBe(1);

  await keyboard.press("g");
  await user.page.locator("dialog[open]").waitFor();
  // From this scene's own card, past its three buttons.
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await keyboard.press(key);
  await user.until((app) => app.name === "pool" && document.activeElement?.id === "stage");
});

test("the wheel and a pinch zoom about where they are, and a pinch adds nothing", async () => {
  const user = await stillRoom(PHONE);
  const scale = () => user.read((app) => app.activity.camera.scale);
  const [whole, [x, y]] = [await scale(), await user.at([200, 100])];
  await user.page.mouse.move(Math.round(x), Math.round(y));
  await user.page.mouse.wheel(0, -400);
  await user.until((app, whole) => app.activity.camera.scale > whole, whole);
  expect((await user.at([200, 100]))[0]).toBeCloseTo(x, -0.5);

  await user.touch("touchStart", [100, 100], [400, 100]);
  await user.touch("touchMove", [100, 100], [160, 100]);
  await user.touch("touchEnd");
  await user.frames();
  expect(await scale()).toBeCloseTo(whole);
  expect(await user.read((app) => app.world.bodies.length)).toBe(1);
});

test("the arrow keys drive the car both ways", async () => {
  const user = await visit("#scene=car");
  for (const [key, sign] of [
    ["ArrowLeft", -1],
    ["ArrowRight", 1],
  ] as const) {
    await user.page.keyboard.down(key);
    await user.until(({ world }, sign) => world.joints.every((wheel) => wheel.motor!.speed * sign > 0), sign);
    await user.until(({ world }, sign) => world.find("car")!.velocity[0] * sign > 20, sign);
    await user.page.keyboard.up(key);
  }
  expect(await user.read(({ world }) => world.joints.map((wheel) => Math.abs(wheel.motor!.speed)))).toEqual([0, 0]);
});

test("the arrow keys still drive the car after a click on the ground, and move the ground only while paused", async () => {
  const user = await visit("#scene=car");
  const { keyboard, mouse } = user.page;
  const ground = () => user.read(({ world }) => world.bodies[0].position);
  await mouse.click(...(await user.at([640, 680])));
  await user.until((app) => app.sandbox!.selected === app.world.bodies[0]);
  await keyboard.press("ArrowUp");
  await keyboard.down("ArrowLeft");
  await user.until(({ world }) => world.joints.every((wheel) => wheel.motor!.speed < 0));
  await keyboard.up("ArrowLeft");
  expect([await ground(), await user.read((app) => app.name)]).toEqual([[0, 0], "car"]);
  for (const key of ["p", "ArrowRight"]) await keyboard.press(key);
  expect((await ground())[0]).toBeGreaterThan(0);
});

test("it follows the browser into Chinese, fits a phone, and remembers a switch to English", async () => {
  const user = await visit("", { ...PHONE, locale: "zh-CN" });
  const { page } = user;
  expect([await page.title(), await page.getAttribute("html", "lang")]).toEqual(["七个弹跳的小球 · Carom", "zh-Hans"]);
  for (const tab of ["世界", "物体", "图表", "编辑器"]) {
    await user.press(tab);
    const outside = await page.evaluate(() =>
      [...document.querySelectorAll("button, input")].filter((it) => it.getBoundingClientRect().right > 390),
    );
    expect(outside).toEqual([]);
  }
  await user.press("EN");
  await page.reload();
  await user.started();
  expect(await page.title()).toBe("Seven bouncing balls · Carom");
});
