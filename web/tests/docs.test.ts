import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { modulePage, usePages } from "./pages.js";
import { examples } from "./support.js";

const { open } = usePages();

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

test("the reference's examples run, each after the one before", async () => {
  // package.test.ts runs those of the other entry.
  const scripts = examples("docs/web.md", "js").filter((script) => !script.includes('"carom/fetch"'));
  const page = await open(modulePage(`${scripts.join("\n")}; window.finished = true;`));
  expect(await page.evaluate("window.finished")).toBe(true);
  await expectMotion(page);
});
