// Real touches, by Chromium's own protocol, at places on the page.
import type { Vec2 } from "carom";
import type { BrowserContextOptions } from "playwright-core";
import type { Visit } from "./site";

const phone = (width: number, height: number): BrowserContextOptions => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});

/** The last has the browser's bars showing. */
export const PHONES = { upright: phone(390, 760), sideways: phone(844, 390), "short and sideways": phone(844, 290) };

export async function fingersOn(user: Visit) {
  const screen = await user.page.context().newCDPSession(user.page);
  const down = new Map<number, Vec2>();
  const send = async (type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel", points = [...down]) => {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([id, [x, y]]) => ({ id, x, y })) });
    await user.frames(1);
  };
  const fingers = {
    async press(at: Vec2, id = 0) {
      down.set(id, at);
      await send("touchStart");
    },
    async slide([x, y]: Vec2, id = 0) {
      const [fromX, fromY] = down.get(id)!;
      for (const share of [0.25, 0.5, 0.75, 1]) {
        down.set(id, [fromX + share * (x - fromX), fromY + share * (y - fromY)]);
        await send("touchMove");
      }
    },
    async lift(id = 0) {
      const at = down.get(id)!;
      down.delete(id);
      await send("touchEnd", [[id, at]]);
    },
    async cancel() {
      down.clear();
      await send("touchCancel");
    },
    async swipe(from: Vec2, to: Vec2, id = 0) {
      await fingers.press(from, id);
      await fingers.slide(to, id);
      await fingers.lift(id);
    },
    /** Sent all at once, so that a slow machine doesn't make a long press of it. */
    async tap(at: Vec2) {
      await user.page.touchscreen.tap(...at);
      await user.frames(1);
    },
  };
  return fingers;
}

/** A place in an element, by shares of its width and height. */
export async function within(user: Visit, selector: string, across = 0.5, down = 0.5): Promise<Vec2> {
  const { x, y, width, height } = await user.page
    .locator(selector)
    .evaluate((it) => it.getBoundingClientRect().toJSON() as DOMRect);
  return [x + across * width, y + down * height];
}
