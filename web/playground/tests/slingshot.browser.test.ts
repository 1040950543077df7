// The slingshot game played in Chromium, by mouse, touch and keyboard.
import type { Vec2 } from "carom";
import { expect, test } from "vitest";
import type { App } from "../src/app";
import type { SlingshotView } from "../src/games/slingshot/view";
import { DEVICES, shownScore, start, type Device } from "./player";
import type { Visit } from "./site";

const shotsLeft = (app: App) => (app.session!.game as SlingshotView).rules.sling.waiting.length;
const pull = (app: App) => (app.session!.game as SlingshotView).aiming.pull;
const sees = ({ session }: App, x: number) => session!.camera.visible.min[0] < x && x < session!.camera.visible.max[0];

/** Two places on the page, of which the second is a full pull from the first for a shot 12° above the horizon. */
const FROM: Vec2 = [300, 300];
const TO: Vec2 = [300 - 188, 300 + 40];

/** Fingers on the page and not in the world, which moves under them. Each call gives those that are down. */
async function fingers(user: Visit) {
  const screen = await user.page.context().newCDPSession(user.page);
  return (type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel", ...points: Vec2[]) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
}

async function shoot(user: Visit, device: Device): Promise<void> {
  const { mouse, keyboard } = user.page;
  if (device === "mouse") {
    await mouse.move(...FROM);
    await mouse.down();
    await mouse.move(...TO, { steps: 3 });
    await mouse.up();
  } else if (device === "touch") {
    const touch = await fingers(user);
    await touch("touchStart", FROM);
    await touch("touchMove", TO);
    await touch("touchEnd");
  } else {
    await keyboard.down("ArrowRight");
    await user.until((app) => (app.session!.game as SlingshotView).aiming.aim.power === 1);
    await keyboard.up("ArrowRight");
    // While time stands still, a key that is slow to come up doesn't repeat.
    await user.read((app) => (app.activity.loop.speed = 0));
    for (let degrees = 25; degrees > 12; degrees--) await keyboard.press("ArrowDown");
    await keyboard.press("Space");
    await user.read((app) => (app.activity.loop.speed = 6));
  }
}

test.each(DEVICES)("slingshot by %s: a shot clears the hut, and the next level can be tried again", async (device) => {
  const { user } = await start("slingshot", device);
  const command = async (key: string, name: string) => {
    const button = user.page.getByRole("button", { name, exact: true });
    await (device === "keyboard" ? user.page.keyboard.press(key) : device === "touch" ? button.tap() : button.click());
    await user.frames();
  };
  await user.simulate(1);
  await shoot(user, device);
  await user.page.getByText("2 shots left: +3,000").waitFor();
  const score = await shownScore(user);
  expect(score).toBeGreaterThanOrEqual(2 * 1000 + 3000);

  await user.page.getByRole("button", { name: "Next level" }).waitFor();
  await command("Enter", "Next level");
  expect(await user.page.locator("#level").innerText()).toBe("2/7");
  // The keys keep their aim, so one press draws the sling and another lets go.
  if (device === "keyboard") for (const key of ["Space", "Space"]) await user.page.keyboard.press(key);
  else await shoot(user, device);
  await user.until((app, score) => (app.session!.game as SlingshotView).rules.score > score, score);
  await command("Backspace", "Try again");
  expect([await shownScore(user), await user.read(shotsLeft)]).toEqual([score, 4]);
  await command("l", "Look at the targets");
  await user.until((app) => app.session!.camera.center[0] > 17);
});

test("on a phone, the camera goes to the sling, shows the field during a pull, follows the shot and comes back", async () => {
  const { user } = await start("slingshot", "touch");
  const [sling, hut] = [0, 17];
  await user.until((app) => app.session!.camera.visible.max[0] < 15);
  expect(await user.read(sees, sling)).toBe(true);
  const touch = await fingers(user);
  await touch("touchStart", FROM);
  await touch("touchMove", [200, 400]);
  await user.until(sees, hut);
  expect(await user.read(sees, sling)).toBe(true);
  await user.read((app) => (app.activity.loop.speed = 1));
  await touch("touchEnd");
  await user.until((app) => app.session!.camera.target === (app.session!.game as SlingshotView).rules.sling.last);
  await user.read((app) => (app.activity.loop.speed = 6));
  await user.until((app) => app.session!.camera.visible.max[0] < 15);
});

test("a tap, a cancelled touch and a second finger don't shoot, and a held key shoots once", async () => {
  const { user } = await start("slingshot", "touch");
  const touch = await fingers(user);
  await touch("touchStart", FROM);
  await touch("touchEnd");
  await touch("touchStart", FROM);
  await touch("touchMove", TO);
  await user.until(pull);
  const first = await user.read(pull);
  await touch("touchStart", TO, [200, 500]);
  await touch("touchMove", TO, [100, 550]);
  await user.frames();
  expect(await user.read(pull)).toEqual(first);
  await touch("touchCancel");
  await user.simulate(0.2);
  expect([await user.read(pull), await user.read(shotsLeft)]).toEqual([undefined, 3]);

  await user.page.keyboard.press("ArrowUp");
  for (let repeat = 0; repeat < 5; repeat++) await user.page.keyboard.down("Space");
  await user.simulate(2);
  expect(await user.read(shotsLeft)).toBe(2);
});

test("the last level leads to the end, and to a new game", async () => {
  const { user } = await start("slingshot", "mouse");
  await user.read((app) => {
    const { rules, world } = app.session!.game as SlingshotView;
    rules.start(6);
    for (const robot of rules.robots) world.remove(robot);
  });
  await user.press("Finish");
  await user.page.getByText("You scored 6,000").waitFor();
  await user.page.getByText("Play again").click();
  expect(await shownScore(user)).toBe(0);
  expect(await user.page.locator(".score").last().innerText()).toMatch(/Best\s+6,000/);
});
