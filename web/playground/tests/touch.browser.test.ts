// The games and the sliders under real touches, on a phone held upright and sideways.
import type { Region } from "carom";
import { describe, expect, test } from "vitest";
import type { App } from "../src/app";
import { add } from "../src/vector";
import { fingersOn, PHONES, within } from "./fingers";
import { clearLevel, drain, driving, flipped, frozen, GAMES, launched, suspend, switchTo } from "./frozen";
import { visit } from "./site";

/** Runs in the page. The parts of a game that are off the screen, and the controls that a finger can't get at. */
function outOfReach({ session, stage }: App): string[] {
  const faults: string[] = [];
  const onScreen = (x: number, y: number) => x >= 0 && y >= 0 && x <= innerWidth && y <= innerHeight;
  for (const element of document.querySelectorAll("button, input, .score, .call, .how, #stage")) {
    if (!element.checkVisibility()) continue;
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    const name = element.ariaLabel ?? (element.id || element.className);
    if (!onScreen(left, top) || !onScreen(right, bottom)) faults.push(`${name} is off the screen`);
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`${name} overflows`);
    if (!element.matches("button, input")) continue;
    if (!element.contains(document.elementFromPoint(left + width / 2, top + height / 2)))
      faults.push(`${name} is covered`);
    if (Math.min(width, height) < 30) faults.push(`${name} is too small`);
  }
  const { region } = session!.game;
  if (typeof region === "function") return faults;
  const { left, top } = stage.top.getBoundingClientRect();
  for (const corner of Object.values(region satisfies Region) as Region["min"][]) {
    const [x, y] = session!.toScreen(corner);
    if (document.elementFromPoint(left + x, top + y) !== stage.top) faults.push("the field is cut off");
  }
  return faults;
}

describe.each(Object.entries(PHONES))("on a phone, %s", (_, phone) => {
  const { width, height } = phone.viewport!;

  test.each(["en-GB", "zh-CN"])("every game's field and controls are within reach in %s", async (locale) => {
    const { user, game } = await frozen("pool", { ...phone, locale });
    // Pool's scoreboard at its fullest: a foul on an open table, and then a whole group down.
    await game(({ rules }) => {
      Object.assign(rules, { breaking: false, foul: "wrongBall" });
      for (const number of [1, 2, 3, 4, 5, 6, 7]) rules.pocketed.add(number);
    });
    await user.frames();
    expect(await user.read(outOfReach)).toEqual([]);
    await game(({ rules }) => (rules.groups = ["solids", "stripes"]));
    await user.frames();
    expect(await user.read(outOfReach)).toEqual([]);

    for (const name of GAMES.slice(1)) {
      await switchTo(user, name);
      await user.page.keyboard.press("m");
      await user.frames();
      expect([name, await user.read(outOfReach)]).toEqual([name, []]);
    }
  });

  test("pinball: the page's corners launch and flip, with two fingers at once", async () => {
    const { user, game, play } = await frozen("pinball", phone);
    const fingers = await fingersOn(user);
    await fingers.press([10, height - 10]);
    await play(1);
    await fingers.lift();
    await play(0.2);
    expect(await game(launched)).toBe(true);

    await game(suspend);
    const seen = [];
    for (const move of [
      () => fingers.press([10, height - 10]),
      () => fingers.press([width - 10, 75], 1),
      () => fingers.lift(0),
      () => fingers.cancel(),
    ]) {
      await move();
      await play(0.2);
      seen.push((await game(flipped)).map(Number).join(""));
    }
    expect(seen).toEqual(["10", "11", "01", "00"]);
  });

  test("pool: only the first finger has the cue, and only a pull shoots", async () => {
    const { user, game } = await frozen("pool", phone);
    const fingers = await fingersOn(user);
    const cue = () => game(({ rules, cue }) => ({ ready: rules.ready, angle: cue.angle }));
    await fingers.swipe(await user.at([-1, 0]), await user.at([-1.06, 0.4]));
    expect(await cue()).toEqual({ ready: true, angle: expect.closeTo(-Math.atan2(0.4, 0.425), 1) as number });

    await game(({ cue }) => (cue.angle = 0));
    await fingers.press(await user.at([-0.9, 0]));
    await fingers.slide(await user.at([-1.3, 0]));
    await fingers.swipe(await user.at([0.5, 0.4]), await user.at([0.2, -0.4]), 1);
    expect(await cue()).toEqual({ ready: true, angle: 0 });
    await fingers.lift();
    expect(await game(({ rules }) => rules.cue.velocity)).toEqual([expect.toSatisfy((speed) => speed > 4), 0]);
  });

  test("a swipe that scrolls the panel leaves its sliders alone, while a tap or a sideways drag moves one", async () => {
    const user = await visit("", phone);
    const fingers = await fingersOn(user);
    await user.press("World");
    const slider = user.page.locator("#balls");
    const balls = () => user.read((app) => app.world.bodies.length);
    const scrolled = () => user.page.locator(".panel").evaluate((panel) => panel.scrollTop);
    const center = async () => {
      await slider.evaluate((it) => it.scrollIntoView({ block: "center" }));
      await user.frames();
    };

    await center();
    await fingers.tap(await within(user, "#balls", 0.02));
    expect(await balls()).toBe(0);
    await fingers.press(await within(user, "#balls", 0.05));
    await fingers.slide(add(await within(user, "#balls"), [0, 12]));
    await fingers.slide(await within(user, "#balls", 0.4));
    await fingers.lift();
    const count = await balls();
    expect(Number(await slider.inputValue()) / Number(await slider.getAttribute("max"))).toBeCloseTo(0.4, 1);

    for (const [across, drift] of [
      [0.05, 0],
      [0.4, 30],
      [0.8, -20],
    ]) {
      await center();
      const [from, before] = [await within(user, "#balls", across), await scrolled()];
      await fingers.press(from);
      await fingers.slide(add(from, [drift, 70]));
      expect(await scrolled()).toBeLessThan(before);
      // A finger that is taken away starts no fling, which would carry the next slider off.
      await fingers.cancel();
      expect(await balls()).toBe(count);
    }
    await center();
    const from = await within(user, "#balls", 0.1);
    await fingers.swipe(from, add(from, [10, -70]));
    expect(await balls()).toBe(count);
  });
});

describe.each([PHONES.upright, PHONES.sideways])("at $viewport.width × $viewport.height", (phone) => {
  test("pinball: late flips don't launch the next ball, and nor does a cancelled touch", async () => {
    const { user, game, play } = await frozen("pinball", phone);
    const fingers = await fingersOn(user);
    const at = await user.at([100, 800]);
    await user.read(drain);
    for (let flip = 0; flip < 4; flip++) {
      await play(0.3);
      await fingers.tap(at);
    }
    await play(0.3);
    expect(await game(launched)).toBe(false);

    await play(1);
    for (const end of ["cancel", "lift"] as const) {
      await fingers.press(at);
      await play(1);
      await fingers[end]();
      await play(0.3);
      expect(await game(launched)).toBe(end === "lift");
    }
  });

  test("late taps don't dismiss the final score, and a tap after a moment's rest does", async () => {
    const { user, game, play } = await frozen("pinball", phone);
    const fingers = await fingersOn(user);
    for (let ball = 0; ball < 3; ball++) await user.read(drain);
    for (let tap = 0; tap < 4; tap++) {
      await play(0.3);
      await fingers.tap(await within(user, ".banner button"));
      expect(await game(({ rules }) => rules.over)).toBe(true);
    }
    await play(1);
    await fingers.tap(await within(user, ".banner button"));
    await user.page.locator(".banner").waitFor({ state: "detached" });
    expect(await game(({ rules }) => rules.ballsLeft)).toBe(3);
  });

  test("slingshot: a pull ends with its level, and a late tap doesn't dismiss the verdict", async () => {
    const { user, game, play } = await frozen("slingshot", phone);
    const fingers = await fingersOn(user);
    await fingers.press([300, 200]);
    await fingers.slide([150, 240]);
    await user.read(clearLevel);
    await play(0.1);
    expect(await game(({ aiming }) => aiming.pull)).toBeUndefined();
    await fingers.lift();
    await fingers.tap(await within(user, ".verdict .primary"));
    expect(await game(({ rules }) => rules.state)).toBe("won");
    await play(1);
    await user.page.locator(".verdict .primary").tap();
    expect(await game(({ rules }) => rules.index)).toBe(1);
  });

  test("merge: a second finger neither moves nor drops the ball", async () => {
    const { user, game, play } = await frozen("merge", phone);
    const fingers = await fingersOn(user);
    await fingers.press(await user.at([100, 200]));
    await fingers.swipe(await user.at([300, 200]), await user.at([350, 200]), 1);
    await fingers.lift();
    await play(1);
    expect(await game(({ world }) => world.bodies.map(({ position }) => position[0]))).toEqual([
      expect.closeTo(100, -1),
    ]);
  });

  test("digger: a finger on a pad is let go by a pause, and stays so as it slides", async () => {
    const { user, game, play } = await frozen("digger", phone);
    const fingers = await fingersOn(user);
    const speed = async () => (await play(0.3), game(({ rules }) => Math.sign(rules.hero.velocity[0]) || 0));
    await fingers.press(await within(user, "[data-pad=left]"));
    expect(await speed()).toBe(-1);
    await user.read((app) => (app.togglePause(), app.togglePause()));
    await fingers.slide(await within(user, "[data-pad=right]"));
    expect(await speed()).toBe(0);
  });

  test("the car follows the pedal that is still held, and coasts when the touch is cancelled", async () => {
    const user = await visit("#scene=car", phone);
    const fingers = await fingersOn(user);
    await fingers.press(await within(user, ".pedals :nth-child(1 of button)"));
    await fingers.press(await within(user, ".pedals :nth-child(2 of button)"), 1);
    expect(await user.read(driving)).toBe(1);
    await fingers.lift(1);
    await user.simulate(0.05);
    expect(await user.read(driving)).toBe(-1);
    await fingers.cancel();
    expect(await user.read(driving)).toBe(0);
  });
});
