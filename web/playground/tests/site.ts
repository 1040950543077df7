// The built playground in Chromium and Firefox. Tests wait for states, never for the clock, so a slow machine only
// slows them.
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Vec2 } from "carom";
import type { Browser, BrowserContext, BrowserContextOptions, CDPSession, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { serve, type Site } from "../../bin/serve";
import { launch, launchFirefox, watch } from "../../tests/browser";
import type { App } from "../src/app";

export const PHONE: BrowserContextOptions = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

type BrowserName = "Chromium" | "Firefox";

interface Options extends BrowserContextOptions {
  /** Runs in every page, before the page's own scripts. */
  prepare?: () => void;
}

/** Each is started by the first test that needs it. */
const browsers: Partial<Record<BrowserName, Promise<Browser>>> = {};
let site: Site;
/** The folder that Firefox downloads to. */
let downloads: string;

beforeAll(async () => {
  site = await serve(fileURLToPath(new URL("../../dist/playground", import.meta.url)));
  downloads = await mkdtemp(join(tmpdir(), "carom-downloads-"));
});

afterAll(async () => {
  await Promise.all([site.close(), ...Object.values(browsers).map(async (browser) => (await browser).close())]);
  await rm(downloads, { recursive: true, force: true });
});

/** Opens the playground in Chromium. The test fails if the console isn't clean at its end, or a request went elsewhere. */
export const visit = (fragment?: string, options?: Options) => visitIn("Chromium", fragment, options);

/** Declares a test that runs once in each browser. It opens the playground with the `visit` that it is given. */
export function testInBoth(name: string, body: (open: typeof visit) => Promise<void>): void {
  for (const browser of ["Chromium", "Firefox"] as const) {
    test(`${name} (${browser})`, () => body((fragment, options) => visitIn(browser, fragment, options)));
  }
}

async function visitIn(name: BrowserName, fragment = "", { prepare, ...options }: Options = {}): Promise<Visit> {
  const browser = await (browsers[name] ??= name === "Firefox" ? launchFirefox(downloads) : launch());
  const context = await browser.newContext({ viewport: { width: 800, height: 500 }, locale: "en-GB", ...options });
  context.setDefaultTimeout(120_000);
  if (prepare) await context.addInitScript(prepare);
  const problems: string[][] = [];
  context.on("page", (page) => {
    const seen = watch(page);
    problems.push(seen);
    page.on("request", (request) => {
      const url = request.url().replace(/^blob:/, "");
      if (!url.startsWith(site.url) && !url.startsWith("data:")) seen.push(`requested ${url}`);
    });
  });
  onTestFinished(async () => {
    await context.close();
    expect(problems.flat()).toEqual([]);
  });
  return openTab(name, context, fragment);
}

async function openTab(browser: BrowserName, context: BrowserContext, fragment: string): Promise<Visit> {
  const visit = new Visit(await context.newPage(), browser);
  await visit.page.goto(site.url + fragment);
  await visit.started();
  return visit;
}

export class Visit {
  private touchscreen: CDPSession | undefined;

  constructor(
    readonly page: Page,
    readonly browser: BrowserName,
  ) {}

  /** Opens the playground in another tab, which shares this one's storage. */
  newTab(fragment = ""): Promise<Visit> {
    return openTab(this.browser, this.page.context(), fragment);
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.started();
  }

  /** Presses the browser's Back button for -1, and Forward for 1. */
  async travel(steps: number): Promise<void> {
    await this.page.evaluate((steps) => {
      history.go(steps);
      return new Promise<void>((resolve) => addEventListener("hashchange", () => resolve(), { once: true }));
    }, steps);
  }

  /** Presses the button with this name, and gives the file that the browser then saves. */
  async download(button: string): Promise<{ name: string; text: string }> {
    if (this.browser === "Chromium") {
      const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
      return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
    }
    // Firefox doesn't report the download of a blob, so its folder is watched. An unfinished file is empty.
    await this.press(button);
    for (; ; await this.frames()) {
      const [name, ...others] = await readdir(downloads);
      if (!name || name.endsWith(".part") || others.length > 0) continue;
      const text = await readFile(join(downloads, name), "utf8");
      if (!text) continue;
      await rm(join(downloads, name));
      return { name, text };
    }
  }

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

  /** Waits until the camera moves by under a pixel a second, so that a place from `at` stays true. */
  async cameraAtRest(): Promise<void> {
    const look = () =>
      this.read((app) => [performance.now(), ...(app.session ?? app.activity).camera.toScreen([0, 0])]);
    for (;;) {
      const [then, x0, y0] = await look();
      await this.frames();
      const [now, x, y] = await look();
      if (Math.hypot(x - x0, y - y0) < Math.min(now - then, 100) / 1000) return;
    }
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

  /** Puts fingers on these points of the world, moves them there, or with no points lifts them. Chromium only. */
  async touch(type: "touchStart" | "touchMove" | "touchEnd", ...points: Vec2[]): Promise<void> {
    const places = await Promise.all(points.map((point) => this.at(point)));
    this.touchscreen ??= await this.page.context().newCDPSession(this.page);
    await this.touchscreen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: places.map(([x, y], id) => ({ x, y, id })),
    });
  }

  /** The open scene's text. */
  text(): Promise<string> {
    return this.read((app) => app.workbench!.document.text);
  }

  /** Opens the editor if it isn't open, and puts the cursor in it. */
  async edit(): Promise<void> {
    if (await this.read((app) => app.tab !== "editor")) await this.page.locator(".tabs button").nth(2).click();
    await this.page.locator(".cm-content").focus();
  }

  /** Replaces all of the editor's text. */
  async rewrite(text: string): Promise<void> {
    await this.edit();
    for (const key of ["Control+a", "Backspace"]) await this.page.keyboard.press(key);
    await this.page.keyboard.insertText(text);
    await this.until((app, text) => app.workbench!.document.text === text, text);
  }

  /** The fragment of the link that Share gives. */
  async share(): Promise<string> {
    await this.page.locator("header .icon-button").first().click();
    const { hash } = new URL(await this.page.locator("#link").inputValue());
    await this.closeDialog();
    return hash;
  }

  async openGallery(): Promise<void> {
    await this.page.locator(".scene-name").click();
    await this.page.locator("dialog[open]").waitFor();
  }

  /** Chooses from the gallery by name or id, and waits for it to start. */
  async pick(name: string): Promise<void> {
    await this.openGallery();
    await this.page.locator(`[data-name="${name}"]`).click();
    await this.until((app, name) => !app.dialog && (app.name ?? app.ownId) === name, name);
  }

  async closeDialog(): Promise<void> {
    await this.page.locator("dialog .heading button").click();
    await this.until((app) => !app.dialog);
  }

  /** Opens a scene by dropping its file on the page. */
  async drop(source: string): Promise<void> {
    await this.page.evaluate((source) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([source], "dropped.json"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, source);
  }

  /** Drops a scene's file on the page, and waits for it to start. */
  async open(source: string): Promise<void> {
    const last = await this.read((app) => app.ownId);
    await this.drop(source);
    await this.until((app, last) => app.ownId !== last, last);
    await this.frames();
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
