// No key or click is lost, stuck or taken for another. Nothing here needs Chromium's own protocol.
import { expect, test } from "vitest";
import type { App } from "../src/app";
import { clearLevel, drain, driving, flipped, frozen, GAMES, launched, suspend, switchTo } from "./frozen";
import { testInBoth, visit, type Visit } from "./site";

const steps = (app: App) => app.world.steps;

/** Marks the game that is on, and returns a way to ask whether it still is. */
async function mark(user: Visit) {
  await user.read((app) => void Object.assign(app.session!, { marked: true }));
  return async () => (await user.frames(), user.read((app) => "marked" in app.session!));
}

async function openDialog(user: Visit, key: string): Promise<void> {
  await user.page.keyboard.press(key);
  await user.page.locator("dialog[open]").waitFor();
}

async function closeDialog(user: Visit): Promise<void> {
  await user.page.keyboard.press("Escape");
  await user.page.locator("dialog").waitFor({ state: "detached" });
}

/** Each of these comes while something is held, and is over when it returns. */
const INTERRUPTIONS: Record<string, (user: Visit) => Promise<unknown>> = {
  "a loss of focus": (user) => user.page.evaluate(() => dispatchEvent(new Event("blur"))),
  "a hidden tab": (user) =>
    user.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true }))),
  "a pause": async (user) => {
    for (const key of ["p", "p"]) await user.page.keyboard.press(key);
    await user.frames();
  },
  "a dialog": async (user) => {
    await openDialog(user, "?");
    await closeDialog(user);
  },
};

testInBoth(
  "pool: the arrows aim after the mouse has used the power or the spin, but not after Tab has",
  async (visit) => {
    const { user, game, play } = await frozen("pool", {}, visit);
    const { mouse, keyboard } = user.page;
    const cue = () =>
      game(({ cue }) => ({ degrees: Math.round((180 * cue.angle) / Math.PI), power: cue.power, tip: cue.tip }));
    for (const control of ["#power", ".tip"]) {
      const { x, y, width, height } = (await user.page.locator(control).boundingBox())!;
      await mouse.move(x + width / 2, y + height / 2);
      await mouse.down();
      await mouse.move(x - 30, y);
      await mouse.up();
      const before = await cue();
      await keyboard.press("ArrowRight");
      await play(0.1);
      expect(await cue()).toEqual({ ...before, degrees: before.degrees + 1 });
    }
    await user.page.locator(".tip").focus();
    for (const key of ["Tab", "ArrowRight"]) await keyboard.press(key);
    await play(0.1);
    expect(await cue()).toMatchObject({ degrees: 2, power: 0.01 });
  },
);

test.each([
  ["Space", "#stage"],
  ["Enter", ".cue-controls .primary"],
])("pool: %s held on %s shoots one turn", async (key, focused) => {
  const { user, game, play } = await frozen("pool");
  await user.page.locator(focused).focus();
  await user.page.keyboard.down(key);
  await play(15);
  expect(await game(({ rules }) => [rules.breaking, rules.ready])).toEqual([false, true]);
  for (let repeat = 0; repeat < 3; repeat++) await user.page.keyboard.down(key);
  await play(0.1);
  expect(await game(({ rules }) => rules.ready)).toBe(true);
});

test("pool: a pause calls a pull off, and Shoot is out of reach until it ends", async () => {
  const { user, game } = await frozen("pool");
  await user.drag([-0.9, 0], [-1.2, 0]);
  await user.page.keyboard.press("p");
  await user.page.mouse.up();
  await user.frames();
  const { x, y } = (await user.page.locator(".cue-controls .primary").boundingBox())!;
  await user.page.mouse.click(x + 20, y + 10);
  expect(await game(({ rules }) => rules.ready)).toBe(true);
});

testInBoth("merge: each of six quick presses and clicks drops a ball, where it was asked for", async (visit) => {
  const { user, game, play } = await frozen("merge", {}, visit);
  await game(({ rules }) => {
    const drop = rules.drop.bind(rules);
    const places: number[] = [];
    Object.assign(rules, { places, drop: (x: number) => rules.loaded && (places.push(x), drop(x)) });
  });
  for (let press = 0; press < 3; press++) await user.page.keyboard.press("Space");
  await play(0.05);
  for (const x of [100, 300, 50]) await user.page.mouse.click(...(await user.at([x, 100])));
  await play(3);
  const places = await game(({ rules }) => Reflect.get(rules, "places") as number[]);
  expect(places).toEqual([200, 200, 200, 100, 300, 50].map((x): unknown => expect.closeTo(x, -1)));
});

testInBoth("merge, digger and the car go back to the arrow that is still held", async (visit) => {
  const overlap = async (user: Visit, direction: () => Promise<number>) => {
    const { keyboard } = user.page;
    const seen: number[] = [];
    for (const [move, key] of [
      ["down", "ArrowLeft"],
      ["down", "ArrowRight"],
      ["up", "ArrowRight"],
      ["up", "ArrowLeft"],
    ] as const) {
      await keyboard[move](key);
      seen.push(await direction());
    }
    expect(seen).toEqual([-1, 1, -1, 0]);
    await user.page.close();
  };
  const merge = await frozen("merge", {}, visit);
  await overlap(merge.user, async () => {
    const before = await merge.game(({ x }) => x);
    await merge.play(0.2);
    return Math.sign((await merge.game(({ x }) => x)) - before);
  });
  const digger = await frozen("digger", {}, visit);
  await overlap(digger.user, async () => {
    await digger.play(0.4);
    return digger.game(({ rules }) => Math.sign(rules.hero.velocity[0]) || 0);
  });
  const car = await visit("#scene=car");
  await overlap(car, () => car.simulate(0.05).then(() => car.read(driving)));
});

testInBoth("pinball: a plunger key held while the ball drains doesn't launch the next", async (visit) => {
  const { user, game, play } = await frozen("pinball", {}, visit);
  await user.page.keyboard.down("Space");
  await user.read(drain);
  await play(1);
  await user.page.keyboard.down("Space");
  await user.page.keyboard.up("Space");
  await play(0.3);
  expect(await game(launched)).toBe(false);
  await user.page.keyboard.press("Space");
  await play(0.3);
  expect(await game(launched)).toBe(true);
});

test.each(Object.keys(INTERRUPTIONS))("%s lets go of flippers, plunger and sling, and shoots nothing", async (name) => {
  const pinball = await frozen("pinball");
  const { keyboard } = pinball.user.page;
  for (const key of ["ArrowLeft", "Space"]) await keyboard.down(key);
  await pinball.play(1);
  expect(await pinball.game(flipped)).toEqual([true, false]);
  await INTERRUPTIONS[name](pinball.user);
  await keyboard.down("ArrowLeft");
  await keyboard.up("Space");
  await pinball.play(0.3);
  expect([await pinball.game(flipped), await pinball.game(launched)]).toEqual([[false, false], false]);
  await pinball.user.page.close();

  const { user, game, play } = await frozen("slingshot");
  await user.page.mouse.move(300, 300);
  await user.page.mouse.down();
  await user.page.mouse.move(150, 340);
  expect(await game(({ aiming }) => aiming.pull?.power)).toBe(1);
  await INTERRUPTIONS[name](user);
  await user.page.mouse.up();
  await play(0.1);
  expect(await game(({ aiming, rules }) => [aiming.pull, rules.sling.waiting.length])).toEqual([undefined, 3]);
});

test.each(Object.keys(INTERRUPTIONS))("%s lets go of the car's pedal and of a dragged body", async (name) => {
  const user = await visit("#scene=car");
  await user.read((app) => (app.activity.loop.speed = 0));
  await user.page.keyboard.down("ArrowLeft");
  expect(await user.read(driving)).toBe(-1);
  await INTERRUPTIONS[name](user);
  await user.page.keyboard.down("ArrowLeft");
  expect(await user.read(driving)).toBe(0);

  const car = await user.read(({ world }) => world.find("car")!.position);
  const isHeld = ({ world }: App) => {
    try {
      world.drag(world.find("car")!, world.find("car")!.position);
      return true;
    } catch {
      return false;
    }
  };
  await user.drag(car, car);
  expect(await user.read(isHeld)).toBe(true);
  await INTERRUPTIONS[name](user);
  expect(await user.read(isHeld)).toBe(false);
});

test("a tap on a pedal that is shorter than a step drives for one step", async () => {
  const user = await visit("#scene=car");
  await user.press("Pause");
  await user.page.locator(".pedals button").first().click();
  for (const direction of [-1, 0]) {
    await user.press("Step");
    expect(await user.read(driving)).toBe(direction);
  }
});

test("a pause calls off the ramp that is being drawn", async () => {
  const user = await visit();
  await user.read(({ world }) => world.bodies.forEach((body) => world.remove(body)));
  await user.page.keyboard.press("7");
  await user.drag([200, 200], [500, 300]);
  await user.page.keyboard.press("p");
  await user.page.mouse.up();
  expect(await user.read(({ world }) => world.bodies.length)).toBe(0);
  await user.drag([200, 200], [500, 300]);
  await user.page.mouse.up();
  expect(await user.read(({ world }) => world.bodies.length)).toBe(1);
});

testInBoth("the arrows drive the car after the mouse has used a slider", async (visit) => {
  const user = await visit("#scene=car");
  await user.press("World");
  const slider = user.page.getByRole("slider", { name: "Friction" });
  await slider.click();
  const value = await slider.inputValue();
  await user.page.keyboard.down("ArrowLeft");
  expect([await user.read(driving), await slider.inputValue()]).toEqual([-1, value]);
});

testInBoth("a held key toggles once, and a held step key goes on stepping", async (visit) => {
  const user = await visit();
  const hold = async (key: string) => {
    for (let repeat = 0; repeat < 4; repeat++) await user.page.keyboard.down(key);
    await user.page.keyboard.up(key);
  };
  for (const key of ["Space", "m"]) await hold(key);
  expect(await user.read((app) => [app.paused, app.slow])).toEqual([true, true]);
  const before = await user.read(steps);
  await hold(".");
  expect(await user.read(steps)).toBe(before + 4);
});

testInBoth("slingshot: a late Space doesn't dismiss the verdict, and a later one does", async (visit) => {
  const { user, game, play } = await frozen("slingshot", {}, visit);
  await user.read(clearLevel);
  for (const [wait, level] of [
    [0.2, 0],
    [0.4, 0],
    [1, 1],
  ]) {
    await play(wait);
    await user.page.keyboard.press("Space");
    await play(0.05);
    expect(await game(({ rules }) => rules.index)).toBe(level);
  }
});

test("slingshot: shots that are let go during a reload all leave", async () => {
  const { user, game, play } = await frozen("slingshot");
  await game(({ aiming }) => (aiming.aim = { angle: 1.4, power: 0.5 }));
  for (let press = 0; press < 6; press++) await user.page.keyboard.press("Space");
  await play(2);
  expect(await game(({ rules }) => rules.sling.waiting.length)).toBe(0);
});

testInBoth("a game stands still behind each dialog, and then goes on, unless it was paused", async (visit) => {
  const user = await visit("#game=merge");
  const standsStill = async () => {
    await user.frames();
    const before = await user.read(steps);
    await user.frames(10);
    expect(await user.read(steps)).toBe(before);
  };
  await user.page.keyboard.press("Space");
  await user.until((app) => app.world.bodies.length > 0);
  for (const key of ["?", "g", "r"]) {
    await openDialog(user, key);
    await standsStill();
    await closeDialog(user);
    await user.simulate(0.05);
  }
  await user.page.keyboard.press("p");
  await openDialog(user, "?");
  await closeDialog(user);
  await standsStill();
});

test.each(GAMES)("%s restarts at once when new, and asks when it is under way", async (name) => {
  const { user, play } = await frozen(name);
  const { keyboard } = user.page;
  await play(1);
  let same = await mark(user);
  await keyboard.press("r");
  expect(await same()).toBe(false);

  await user.read((app) => (app.activity.loop.speed = 0));
  await play(1);
  same = await mark(user);
  await keyboard.down("ArrowLeft");
  for (const key of ["Space", "Space"]) await keyboard.press(key);
  await play(1);
  for (let repeat = 0; repeat < 3; repeat++) {
    await keyboard.down("r");
    await user.page.getByRole("alertdialog").waitFor();
  }
  await keyboard.up("r");
  expect(await same()).toBe(true);
  await keyboard.press("r");
  expect(await same()).toBe(false);
});

testInBoth("Reset and a game's own card ask too, and the answer under a stray Space loses nothing", async (visit) => {
  const { user, game, play } = await frozen("pinball", {}, visit);
  const question = user.page.getByRole("alertdialog");
  const same = await mark(user);
  await game(suspend);
  await play(0.1);
  await user.press("Reset");
  await question.waitFor();
  await user.page.keyboard.press("Space");
  await question.waitFor({ state: "detached" });
  expect([await same(), await user.read(() => document.activeElement?.id)]).toEqual([true, "stage"]);

  await openDialog(user, "g");
  await user.page.locator("[data-name=pinball]").click();
  await question.waitFor();
  expect(await same()).toBe(true);
  await user.press("Start again");
  expect(await same()).toBe(false);
});

test("a game starts at full speed, and its own slow motion has a button in the narrowest window", async () => {
  const user = await visit("", { viewport: { width: 390, height: 760 } });
  const speed = () => user.read((app) => app.activity.loop.speed);
  await user.page.keyboard.press("m");
  await switchTo(user, "slingshot");
  expect(await speed()).toBe(1);
  await user.page.keyboard.press("m");
  expect(await speed()).toBe(0.2);
  await user.press("Slow motion");
  expect(await speed()).toBe(1);
});

test("a lower score in a second tab leaves the best alone", async () => {
  const { user, game } = await frozen("merge");
  const best = () => user.page.evaluate(() => localStorage.getItem("carom.best-merge"));
  await game(({ rules }) => (rules.score = 50));
  await user.frames();
  const other = await user.page.context().newPage();
  await other.goto(user.page.url());
  await other.locator("#score").waitFor();
  await other.evaluate("playground.session.game.rules.score = 100");
  while ((await best()) !== "100") await other.evaluate(() => new Promise(requestAnimationFrame));
  await other.close();
  await game(({ rules }) => (rules.score = 60));
  await user.frames();
  expect([await best(), await user.page.locator(".score strong").nth(1).innerText()]).toEqual(["100", "100"]);
});

test("help describes the game that is on, and the sandbox only in the sandbox", async () => {
  const user = await visit();
  const own = { pool: "cue ball", merge: "rim", pinball: "flipper", slingshot: "robot", digger: "rocket" };
  const help = async () => {
    await openDialog(user, "?");
    const words = await user.page.locator("dialog").innerText();
    await closeDialog(user);
    return ["ramp", "Editor", ...Object.values(own)].filter((word) => words.includes(word));
  };
  expect(await help()).toEqual(["ramp", "Editor"]);
  for (const name of GAMES) {
    await switchTo(user, name);
    expect(await help()).toEqual([own[name]]);
  }
});
