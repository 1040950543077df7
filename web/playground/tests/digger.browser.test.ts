// Digger played in Chromium, by mouse, touch and keyboard.
import { expect, test } from "vitest";
import type { App } from "../src/app";
import type { DiggerView } from "../src/games/digger/view";
import { type Device, DEVICES, shownScore } from "./player";
import { PHONE, visit } from "./site";

const KEYS = { left: "ArrowLeft", right: "ArrowRight", jump: "Space", use: "e", home: "h", dig: "x", build: "c" };
type Pad = keyof typeof KEYS;

/** Runs in the page. */
function summary(app: App) {
  const { hero, player, driving, score, tools, buttons } = (app.session!.game as DiggerView).rules;
  const [x] = player.position;
  const still = hero.ground !== null && hero.velocity[0] === 0;
  const held = (["left", "right", "jump"] as const).filter((button) => buttons.held(button));
  return { x, still, driving, score, blocks: tools.blocks, held };
}

async function start(device: Device) {
  const user = await visit("#game=digger", device === "touch" ? PHONE : {});
  const { mouse, keyboard } = user.page;
  const screen = await user.page.context().newCDPSession(user.page);
  const touch = (
    type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel",
    ...points: { x: number; y: number }[]
  ) => screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  const place = async (pad: Pad) => {
    const { x, y, width, height } = (await user.page.locator(`[data-pad=${pad}]`).boundingBox())!;
    return { x: x + width / 2, y: y + height / 2 };
  };
  const until = async (holds: (state: ReturnType<typeof summary>) => boolean) => {
    while (!holds(await user.read(summary))) await user.frames(1);
  };
  /** Holds a button until something is so, or else only taps it. */
  const hold = async (pad: Pad, holds?: Parameters<typeof until>[0]) => {
    const at = await place(pad);
    if (device === "mouse") await mouse.move(at.x, at.y);
    await (device === "keyboard"
      ? keyboard.down(KEYS[pad])
      : device === "mouse"
        ? mouse.down()
        : touch("touchStart", at));
    if (holds) await until(holds);
    await (device === "keyboard" ? keyboard.up(KEYS[pad]) : device === "mouse" ? mouse.up() : touch("touchEnd"));
  };
  /** Stands the hero on the camp's ground, and waits for the camera, which glides in real time at any game speed. */
  const standAt = async (x: number) => {
    await user.read((app, x) => (app.session!.game as DiggerView).rules.hero.appear([x, 29.5]), x);
    await until(({ still }) => still);
    await user.cameraAtRest();
  };
  return { user, touch, place, until, hold, standAt };
}

test.each(DEVICES)("digger by %s: the hero scores, digs, builds, drives, goes home and lifts off", async (device) => {
  const { user, until, hold, standAt } = await start(device);
  await hold("left", ({ score }) => score > 0);
  expect(await shownScore(user)).toBeGreaterThan(0);
  await user.read((app) => (app.activity.loop.speed = 4));

  await standAt(23.5);
  if (device === "keyboard") {
    await hold("build");
    await until(({ blocks }) => blocks === 9);
    await hold("dig");
  } else {
    const tap = async () => {
      const at = await user.at([22.5, 29.5]);
      await (device === "mouse" ? user.page.mouse.click(...at) : user.page.touchscreen.tap(...at));
    };
    await tap();
    await until(({ blocks }) => blocks === 9);
    await tap();
  }
  await until(({ blocks }) => blocks === 10);

  await standAt(47);
  await hold("use");
  await until(({ driving }) => driving);
  await hold("right", ({ x }) => x > 60);
  await hold("home");
  await until(({ x, still, driving }) => x < 44 && still && !driving);

  await user.read((app) => ((app.session!.game as DiggerView).rules.stars = []));
  await standAt(41);
  await hold("use");
  await user.page.getByText("Lift-off!").waitFor();
  expect(await user.page.locator(".score").nth(1).innerText()).toMatch(/Best\s+[1-9]/);
});

test("digger: fingers hold buttons at once, slide between them, and are let go when cancelled", async () => {
  const { touch, place, until } = await start("touch");
  const [left, right, jump] = [await place("left"), await place("right"), await place("jump")];
  await touch("touchStart", right, jump);
  await until(({ held }) => held.join() === "right,jump");
  await touch("touchMove", left, jump);
  await until(({ held }) => held.join() === "left,jump");
  await touch("touchCancel");
  await until(({ held }) => held.length === 0);
});

test("digger: a pointer held under the hero digs a whole shaft", async () => {
  const { user, until, standAt } = await start("mouse");
  await user.read((app) => (app.activity.loop.speed = 4));
  await standAt(15.5);
  await user.drag([15.5, 30.5], [15.5, 30.5]);
  await until(({ blocks }) => blocks >= 20);
});

test("digger: two keys hold one button, and losing the focus lets go", async () => {
  const { user, until } = await start("keyboard");
  await user.page.keyboard.down("d");
  await user.page.keyboard.press("ArrowRight");
  await user.simulate(0.1);
  expect((await user.read(summary)).held).toEqual(["right"]);
  await user.page.evaluate(() => dispatchEvent(new Event("blur")));
  await until(({ held, still }) => held.length === 0 && still);
});
