import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { LIBRARY, modulePage, usePages } from "./pages.js";
import { examples } from "./support.js";

const { folder, open } = usePages();

/** Waits until the canvas has shown three different pictures. */
async function expectMotion(page: Page): Promise<void> {
  const pictures = await page.evaluateHandle(() => new Set<string | undefined>());
  await page.waitForFunction((seen) => seen.add(document.querySelector("canvas")?.toDataURL()).size > 3, pictures);
}

test("the README's web examples run as printed", async () => {
  const modules = examples("README.md", "js").filter((script) => script.includes('from "carom"'));
  const pages = [...examples("README.md", "html"), ...modules.map((script) => modulePage(script))];
  expect(pages.length).toBeGreaterThan(0);
  for (const html of pages) await expectMotion(await open(html));
});

test("the guide's page is ten lines, and runs from disk", async () => {
  const [html] = examples("docs/web-guide.md", "html");
  expect(html.trim().split("\n")).toHaveLength(10);
  await expectMotion(await open(html, { fromDisk: true }));
});

test("the guide's additions do what it says", async () => {
  const [html] = examples("docs/web-guide.md", "html");
  const additions = examples("docs/web-guide.md", "js").join("");
  const page = await open(
    html.replace(/<\/script>\s*$/, () => `${additions}</script>`),
    { fromDisk: true },
  );
  expect(await page.evaluate("world.bodies.length")).toBe(202);
  await page.waitForFunction("ball.color?.startsWith('hsl')");
  expect(await page.evaluate("dispatchEvent(new KeyboardEvent('keydown', { key: ' ' })), ball.velocity[1]")).toBe(-900);
});

test("the Chinese guide has the same code", () => {
  const code = (file: string) => examples(file, "(?:html|js)");
  expect(code("docs/web-guide.zh.md")).toEqual(code("docs/web-guide.md"));
});

/** The examples of the page about drawing, without or with those for a worker. */
const drawing = (worker: boolean) => examples("docs/drawing.md", "js").filter((it) => it.startsWith("// ") === worker);

test("the examples of drawing run, each after the one before", async () => {
  writeFileSync(join(folder, "hero.png"), Buffer.from(await sheet(), "base64"));
  const page = await open(modulePage(`${drawing(false).join("\n")}; window.game = { hero, player };`));
  await page.waitForFunction("game.hero.sprite.frame?.[0] > 0 && game.player.camera.center[0] > 0");
  await expectMotion(page);
});

async function sheet(): Promise<string> {
  const page = await open(modulePage("", 'width="128" height="32"'));
  return page.evaluate(() => {
    canvas.getContext("2d")!.fillRect(0, 0, 100, 20);
    return canvas.toDataURL().split(",")[1];
  });
}

test.each(["canvas", "webgl"])("the docs' worker plays with %s, and takes the size and the pointer", async (kind) => {
  const [main, worker] = drawing(true);
  const report = "setInterval(() => postMessage([world.bounds, canvas_.width, player.dragging.held.length]), 20);";
  const script = worker
    .replace('"carom"', `"${LIBRARY}"`)
    .replace("{ walls: true });", `{ walls: true, renderer: "${kind}" }), canvas_ = data.canvas; ${report}`);
  writeFileSync(join(folder, "worker.js"), `let canvas_; ${script}`);
  const page = await open(modulePage(`${main}; worker.onmessage = ({ data }) => (window.told = data);`), {
    deviceScaleFactor: 2,
  });
  await page.waitForFunction("window.told?.[0].max[0] === 640 && told[1] === 1280");
  await page.setViewportSize({ width: 500, height: 400 });
  await page.waitForFunction("told[0].max[0] === 500 && told[0].max[1] === 400 && told[1] === 1000");
  const before = await page.screenshot();
  await page.mouse.move(120, 60);
  await page.mouse.down();
  await page.waitForFunction("told[2] === 1");
  await page.mouse.move(300, 300);
  while (before.equals(await page.screenshot()));
  await page.mouse.up();
  await page.waitForFunction("told[2] === 0");
});

test("the reference's examples run, each after the one before", async () => {
  // package.test.ts runs those of the other entry.
  const scripts = examples("docs/web.md", "js").filter((script) => !script.includes('"carom/fetch"'));
  const page = await open(modulePage(`${scripts.join("\n")}; window.finished = true;`));
  expect(await page.evaluate("window.finished")).toBe(true);
  await expectMotion(page);
});
