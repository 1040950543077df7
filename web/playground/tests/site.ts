// The built playground in Chromium. Tests wait for states, never for the clock, so a slow machine only slows them.
import { fileURLToPath } from "node:url";
import type { Vec2 } from "carom";
import type { Browser, BrowserContextOptions, CDPSession, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { serve, type Site } from "../../bin/serve";
import { launch, watch } from "../../tests/browser";
import type { App } from "../src/app";

export const PHONE: BrowserContextOptions = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

let browser: Browser;
let site: Site;

beforeAll(async () => {
  [browser, site] = await Promise.all([
    launch(),
    serve(fileURLToPath(new URL("../../dist/playground", import.meta.url))),
  ]);
});

afterAll(() => Promise.all([browser.close(), site.close()]));

/** Opens the playground. The test fails if the console isn't clean at its end, or a request went elsewhere. */
export async function visit(fragment = "", options: BrowserContextOptions = {}): Promise<Visit> {
  const context = await browser.newContext({ viewport: { width: 800, height: 500 }, locale: "en-GB", ...options });
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const problems = watch(page);
  page.on("request", (request) => {
    if (
      !request
        .url()
        .replace(/^blob:/, "")
        .startsWith(site.url)
    )
      problems.push(`requested ${request.url()}`);
  });
  onTestFinished(async () => {
    await context.close();
    expect(problems).toEqual([]);
  });
  await page.goto(site.url + fragment);
  const visit = new Visit(page);
  await visit.started();
  return visit;
}

export class Visit {
  private touchscreen: CDPSession | undefined;

  constructor(readonly page: Page) {}

  /** Waits until the engine has loaded and the app has taken the place of the page's notice. */
  async started(): Promise<void> {
    await this.page.locator("#needs").waitFor({ state: "detached" });
    await this.frames();
  }

  /** Runs a function of the app in the page. It can't see the test's variables, but takes one as `given`. */
  read<T, G = undefined>(reader: (app: App, given: G) => T, given?: G): Promise<T> {
    return this.page.evaluate(`(${String(reader)})(playground, ${JSON.stringify(given)})`);
  }

  async until<G = undefined>(holds: (app: App, given: G) => unknown, given?: G): Promise<void> {
    while (!(await this.read(holds, given))) await this.frames(1);
  }

  /** Waits until the page has been drawn again. */
  async frames(count = 2): Promise<void> {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Waits for this much simulated time. */
  async simulate(seconds: number): Promise<void> {
    await this.until((app, end) => app.world.time >= end, (await this.read((app) => app.world.time)) + seconds);
  }

  /** Presses the button with this name. */
  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.frames();
  }

  /** Where a point of the world is on the page. */
  at(point: Vec2): Promise<[number, number]> {
    return this.read((app, point): [number, number] => {
      const [x, y] = (app.session ?? app.activity.camera).toScreen(point);
      const { left, top } = app.stage.top.getBoundingClientRect();
      return [left + x, top + y];
    }, point);
  }

  /** Drags the mouse between two points of the world, and leaves its button down. */
  async drag(from: Vec2, to: Vec2): Promise<void> {
    await this.page.mouse.move(...(await this.at(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.at(to)), { steps: 6 });
  }

  /** Puts fingers on these points of the world, moves them there, or with no points lifts them. */
  async touch(type: "touchStart" | "touchMove" | "touchEnd", ...points: Vec2[]): Promise<void> {
    const places = await Promise.all(points.map((point) => this.at(point)));
    this.touchscreen ??= await this.page.context().newCDPSession(this.page);
    await this.touchscreen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: places.map(([x, y], id) => ({ x, y, id })),
    });
  }

  /** Opens a scene by dropping its file on the page. */
  async drop(source: string): Promise<void> {
    await this.page.evaluate((source) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([source], "dropped.json"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, source);
  }

  /** How many pixels of the top canvas, where arrows, trails and games go, are painted. */
  painted(): Promise<number> {
    return this.read(({ stage: { top } }) => {
      const copy = new OffscreenCanvas(top.width, top.height).getContext("2d")!;
      copy.drawImage(top, 0, 0);
      return new Uint32Array(copy.getImageData(0, 0, top.width, top.height).data.buffer).filter(Boolean).length;
    });
  }
}
