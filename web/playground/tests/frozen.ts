// Games whose time stands still until a test moves it, so that "a moment later" is the same on any machine.
import type { BrowserContextOptions } from "playwright-core";
import type { App } from "../src/app";
import type { GameName } from "../src/games";
import type { DiggerView } from "../src/games/digger/view";
import type { MergeView } from "../src/games/merge/view";
import type { PinballView } from "../src/games/pinball/view";
import type { PoolView } from "../src/games/pool/view";
import type { SlingshotView } from "../src/games/slingshot/view";
import { visit, type Visit } from "./site";

interface Views {
  pool: PoolView;
  merge: MergeView;
  pinball: PinballView;
  slingshot: SlingshotView;
  digger: DiggerView;
}

export const GAMES = ["pool", "merge", "pinball", "slingshot", "digger"] as const satisfies GameName[];

/** `open` is the opener that `testInBoth` gives, for a test that runs in Firefox too. */
export async function frozen<Name extends GameName>(name: Name, options?: BrowserContextOptions, open = visit) {
  const user = await open(`#game=${name}`, options);
  await user.read((app) => (app.activity.loop.speed = 0));
  /** Runs a function of the game in the page. It can't see the test's variables. */
  const game = <T>(reader: (view: Views[Name]) => T): Promise<T> =>
    user.page.evaluate(`(${String(reader)})(playground.session.game)`);
  return { user, game, play: (seconds: number) => play(user, seconds) };
}

/** Goes to a game without loading the page again. */
export async function switchTo(user: Visit, name: GameName): Promise<void> {
  await user.read((_, name) => (location.hash = `game=${name}`), name);
  await user.until((app, name) => app.name === name, name);
  await user.frames();
}

/** Takes the steps of this many seconds, and waits for the page to show them. */
async function play(user: Visit, seconds: number): Promise<void> {
  await user.frames(1);
  await user.read(({ session, world }, seconds) => {
    for (let step = 0; step < Math.round(seconds / world.dt); step++) session!.step();
  }, seconds);
  await user.frames();
}

// The rest run in the page.

/** The speed that the car's motors are set to, as -1, 0 or 1. */
export const driving = ({ world }: App) => Math.sign(world.joints[0].motor!.speed) || 0;

/** Loses the ball in play, and stops on the step that serves the next. */
export function drain({ session }: App): void {
  const { rules } = session!.game as PinballView;
  const { ballsLeft } = rules;
  rules.ball!.position = rules.table.drain.position;
  while (rules.ballsLeft === ballsLeft) session!.step();
}

/** Holds the ball still in the playfield. */
export function suspend({ rules }: PinballView): void {
  Object.assign(rules.ball!, { position: [240, 550], type: "static" });
}

/** Which flippers are up. */
export const flipped = ({ rules }: PinballView) =>
  rules.table.flippers.map(({ angle }, side) => angle * (side ? 1 : -1) > 0.5);

/** Whether the ball has left the plunger. */
export const launched = ({ rules }: PinballView) => rules.ballsLeft > 0 && rules.ball!.position[1] < 800;

/** Wins the slingshot's level, and stops on the step that says so. */
export function clearLevel({ session, world }: App): void {
  const { rules } = session!.game as SlingshotView;
  for (const robot of rules.robots) world.remove(robot);
  while (rules.state === "playing") session!.step();
}
