// Pages for the Chromium tests: served from a folder that has the package installed, and failed by any console noise.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Carom from "carom";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { serve } from "../bin/serve.js";
import { launch, watch } from "./browser.js";
import { copyLibrary, scratch } from "./support.js";

declare global {
  /** The package, the canvas and a wait for frames, in the pages that `blank` makes. */
  const carom: typeof Carom;
  const canvas: HTMLCanvasElement;
  function nextFrames(count: number): Promise<void>;
}

export const LIBRARY = "/node_modules/carom/web/dist/carom.js";
export const FULL_CANVAS = 'style="display: block; width: 100vw; height: 100vh"';

/** A page with a canvas, that runs `script` as a module in which "carom" can be imported. */
export function modulePage(script: string, attributes = FULL_CANVAS): string {
  return `<!doctype html><body style="margin: 0"><canvas id="canvas" ${attributes}></canvas>
    <script type="importmap">{ "imports": { "carom": "${LIBRARY}" } }</script>
    <script type="module">${script}</script>`;
}

export function blank(attributes?: string): string {
  const script = `import * as carom from "carom";
    window.carom = carom;
    window.nextFrames = async (count) => { while (count--) await new Promise(requestAnimationFrame); };`;
  return modulePage(script, attributes);
}

interface Opening extends BrowserContextOptions {
  fromDisk?: boolean;
}

/** Call at the top level of a test file. */
export function usePages() {
  const folder = scratch();
  let browser: Browser;
  beforeAll(async () => {
    copyLibrary(folder);
    writeFileSync(join(folder, "favicon.ico"), "");
    browser = await launch();
  });
  afterAll(() => browser.close());

  /** Opens `html` for the current test. */
  async function open(html: string, { fromDisk, ...options }: Opening = {}): Promise<Page> {
    const file = join(folder, "index.html");
    writeFileSync(file, html);
    const site = await serve(folder);
    const page = await browser.newPage({ viewport: { width: 640, height: 480 }, ...options });
    page.setDefaultTimeout(120_000);
    const problems = watch(page);
    onTestFinished(async () => {
      await page.context().close();
      await site.close();
      expect(problems).toEqual([]);
    });
    await page.goto(fromDisk ? pathToFileURL(file).href : site.url);
    return page;
  }
  return { folder, open };
}
