// Playing a game in Chromium, by mouse, touch or keyboard.
import type { Vec2 } from "carom";
import { PHONE, visit, type Visit } from "./site";

export const DEVICES = ["mouse", "touch", "keyboard"] as const;
export type Device = (typeof DEVICES)[number];

/** Opens a game at several times its speed, and gives one way to work it with any device. */
export async function start(game: string, device: Device) {
  const user = await visit(`#game=${game}`, device === "touch" ? PHONE : {});
  await user.read((app) => (app.activity.loop.speed = 6));
  const { mouse, keyboard } = user.page;
  /** Holds a key, or presses at `from` and slides to `to`; does `meanwhile`; and lets go. */
  const hold = async (key: string, from: Vec2, to = from, meanwhile = () => user.frames(1)) => {
    if (device === "keyboard") await keyboard.down(key);
    else if (device === "mouse") await user.drag(from, to);
    else {
      await user.touch("touchStart", from);
      await user.touch("touchMove", to);
    }
    await meanwhile();
    await (device === "keyboard" ? keyboard.up(key) : device === "mouse" ? mouse.up() : user.touch("touchEnd"));
  };
  return { user, hold };
}

export async function shownScore(user: Visit): Promise<number> {
  await user.frames();
  return Number((await user.page.locator("#score").textContent())!.replaceAll(",", ""));
}
