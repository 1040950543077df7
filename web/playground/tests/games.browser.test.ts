// Each game played to a score in Chromium, by mouse, touch and keyboard.
import { expect, test } from "vitest";
import type { App } from "../src/app";
import type { MergeView } from "../src/games/merge/view";
import type { PinballView } from "../src/games/pinball/view";
import type { PoolView } from "../src/games/pool/view";
import { DEVICES, shownScore, start } from "./player";

test.each(DEVICES)("pool by %s: a break scatters the rack, and a pot goes on the scoreboard", async (device) => {
  const { user, hold } = await start("pool", device);
  const settled = (app: App) => {
    const { rules } = app.session!.game as PoolView;
    return !rules.breaking && rules.ready;
  };
  await hold("Space", [-0.9, 0], [-1.25, 0]);
  await user.until(settled);
  const spread = await user.read(({ world }) => world.bodies.filter((it) => it.user && it.position[0] < 0.6).length);
  expect(spread).toBeGreaterThan(1);

  // Lay out a straight shot at a corner pocket, 45° from where the cue points. A little draw keeps the cue ball out.
  await user.read((app) => {
    const { rules, world } = app.session!.game as PoolView;
    const [target, ...others] = rules.balls.filter((ball) => ball !== rules.cue && ball.user !== 8);
    for (const ball of others.slice(1)) world.remove(ball);
    others[0].position = [-1, 0.5];
    rules.balls.find((ball) => ball.user === 8)!.position = [-1, 0.3];
    target.position = [1.27 - 0.15, 0.635 - 0.15];
    rules.cue.position = [1.27 - 0.4, 0.635 - 0.4];
    rules.pocketed.clear();
    rules.ballInHand = false;
  });
  if (device === "keyboard") {
    // While time stands still, a key that is slow to come up doesn't repeat.
    await user.read((app) => (app.activity.loop.speed = 0));
    for (let degree = 0; degree < 45; degree++) await user.page.keyboard.press("ArrowRight");
    for (const key of ["s", "s", "Space"]) await user.page.keyboard.press(key);
    await user.read((app) => (app.activity.loop.speed = 6));
  } else {
    await hold("", [1.27, 0.635]);
    await user.page.locator(".tip").click({ position: { x: 28, y: 40 } });
    await user.press("Shoot");
  }
  await user.until((app) => (app.session!.game as PoolView).rules.groups.length > 0);
  await user.frames();
  expect(await user.page.locator(".player[aria-current=true] strong").textContent()).toBe("1");
});

test.each(DEVICES)("merge by %s: dropped balls merge and score, and a full jar ends the game", async (device) => {
  const { user, hold } = await start("merge", device);
  await hold("ArrowLeft", [200, 50], [20, 50], () => user.simulate(1));
  while ((await shownScore(user)) === 0) {
    await hold("Space", [20, 50]);
    await user.simulate(0.5);
  }
  expect(await user.page.locator(".score").nth(1).innerText()).toMatch(/Best\s+[1-9]/);

  await user.read((app) => ((app.session!.game as MergeView).rules.add(8, [300, 0]).type = "static"));
  await user.page.getByText("Game over").waitFor();
  await (device === "keyboard" ? user.page.keyboard.press("r") : user.page.getByText("Play again").click());
  expect(await shownScore(user)).toBe(0);
});

test.each(DEVICES)("pinball by %s: the plunger launches, the ball scores, and each flipper swings", async (device) => {
  const { user, hold } = await start("pinball", device);
  // Held to its stop, the plunger gives the same shot however fast the machine is.
  await user.simulate(0.5);
  await hold("Space", [500, 950], undefined, () => user.simulate(2));
  await user.until((app) => (app.session!.game as PinballView).rules.score > 0);
  expect(await shownScore(user)).toBeGreaterThan(0);

  // With the ball held in the playfield, a press is a flipper's and not the plunger's.
  await user.page.keyboard.press("r");
  await user.press("Start again");
  await user.read((app) => {
    Object.assign((app.session!.game as PinballView).rules.ball!, { position: [240, 550], type: "static" });
  });
  const raised = (app: App, side: number) =>
    (app.session!.game as PinballView).rules.table.flippers[side].angle * (side ? 1 : -1) > 0.5;
  await hold("ArrowLeft", [100, 800], undefined, () => user.until(raised, 0));
  await hold("ArrowRight", [400, 800], undefined, () => user.until(raised, 1));
});
