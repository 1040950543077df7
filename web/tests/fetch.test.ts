// `carom/fetch`: loading the module as a file, in Node and in Chromium.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Fetched from "carom/fetch";
import { describe, expect, onTestFinished, test } from "vitest";
import { serve } from "../bin/serve.js";
import { modulePage, usePages } from "./pages.js";
import { GOLDEN, read, ROOT, SCENES } from "./support.js";

const DIST = join(ROOT, "web/dist");
const FILE = pathToFileURL(join(DIST, "carom.wasm"));
const BYTES = new Uint8Array(readFileSync(FILE));

let copies = 0;

/** A copy of the entry that has loaded nothing yet. */
function fresh(): Promise<typeof Fetched> {
  return import(`${pathToFileURL(join(DIST, "carom.fetch.js")).href}?copy=${copies++}`) as Promise<typeof Fetched>;
}

/** The address of a file of the built package, on a server that lasts for this test. */
async function served(file: string): Promise<string> {
  const site = await serve(DIST);
  onTestFinished(() => site.close());
  return site.url + file;
}

function expectGolden({ World }: typeof Fetched): void {
  const [{ scene, steps, hash }] = GOLDEN;
  const world = World.parse(read(`scenes/${scene}.json`));
  while (world.steps < steps) world.step();
  expect(world.hash).toBe(hash);
  expect(world.poses).toHaveLength(3 * world.bodies.length);
}

test("the script holds no copy of the module", () => {
  expect(read("web/dist/carom.fetch.js")).not.toMatch(/[\w+/]{1000}/);
});

describe("in Node", () => {
  test.each<[string, () => Parameters<typeof Fetched.init>[0]]>([
    ["the file beside the script", () => undefined],
    ["a file's URL", () => FILE],
    ["a file's URL as text", () => FILE.href],
    ["a server's URL", () => served("carom.wasm")],
    ["a promise of a response", async () => fetch(await served("carom.wasm"))],
    ["a response with no type", () => new Response(BYTES)],
    ["an ArrayBuffer", () => BYTES.buffer],
    ["a view into a larger buffer", () => Buffer.concat([Buffer.of(1, 2, 3), BYTES]).subarray(3)],
  ])("it loads %s", async (_, source) => {
    const carom = await fresh();
    expect(await carom.init(source())).toBeInstanceOf(WebAssembly.Module);
    expectGolden(carom);
  });

  test("a world can't be made until init has finished", async () => {
    const { CaromError, init, World } = await fresh();
    expect(() => new World()).toThrow(CaromError);
    const loading = init();
    expect(() => World.parse("{}")).toThrow("await init()");
    await loading;
    expect(() => new World({ dt: -1 })).toThrow(CaromError);
  });

  test("more calls, at once or later, give the first module and leave its worlds alone", async () => {
    const { init, World } = await fresh();
    const [first, second] = await Promise.all([init(), init(BYTES)]);
    const world = new World({ title: "kept" });
    expect(second).toBe(first);
    expect(await init(Promise.reject(new Error("ignored")))).toBe(first);
    expect(world.title).toBe("kept");
  });

  test("a call made beside one that fails still loads", async () => {
    const carom = await fresh();
    const outcomes = await Promise.allSettled([carom.init(new Uint8Array()), carom.init()]);
    expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
    expectGolden(carom);
  });

  // The module ends with the name of its build.
  const otherBuild = BYTES.with(-1, "x".charCodeAt(0));
  test.each<[string, () => unknown, RegExp]>([
    ["a missing page", () => served("gone.wasm"), /gone\.wasm has the status 404/],
    ["an HTML page", () => served("playground/"), /playground\/ is an HTML page/],
    ["a missing file", () => new URL("gone.wasm", FILE), /ENOENT.*gone\.wasm/],
    ["text that is no URL", () => "carom.wasm", /carom\.wasm can't be fetched/],
    ["half of the module", () => BYTES.subarray(0, BYTES.length >> 1), /can't load carom\.wasm: WebAssembly/],
    ["another program's module", () => Buffer.from("\0asm\x01\0\0\0"), /not Carom's/],
    ["the module of another build", () => otherBuild, /is Carom \S+x, and this script needs/],
    ["a promise that fails", () => Promise.reject(new Error("offline")), /offline/],
    ["a number", () => 5, /source must be a URL, .* but is 5/],
  ])("it refuses %s, and can be tried again", async (_, source, reason) => {
    const carom = await fresh();
    const error = await carom.init(source() as string).catch((error: unknown) => error);
    expect(error).toBeInstanceOf(carom.CaromError);
    expect(error).toMatchObject({ field: "source", message: expect.stringMatching(reason) as string });
    expect(() => new carom.World()).toThrow("await init()");
    await carom.init();
    expectGolden(carom);
  });
});

describe("in Chromium, with no bundler", () => {
  const { folder, open } = usePages();
  const ENTRY = "/node_modules/carom/web/dist/carom.fetch.js";

  test("a page and its worker share one request, and both have the golden hashes", async () => {
    const rows = SCENES.map((scene) => GOLDEN.find((row) => row.scene === scene)!);
    const jobs = rows.map(({ scene, steps }) => [read(`scenes/${scene}.json`), steps]);
    const common = `import { init, World } from "${ENTRY}";
      const outcome = () => ({
        hashes: ${JSON.stringify(jobs)}.map(([text, steps]) => {
          const world = World.parse(text);
          while (world.steps < steps) world.step();
          return world.hash;
        }),
        requests: performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".wasm")).length,
      });`;
    // This worker stands for a host that lets no script compile WebAssembly.
    const worker = `${common}
      WebAssembly.compile = WebAssembly.compileStreaming = WebAssembly.instantiateStreaming = undefined;
      onmessage = ({ data }) => init(data).then(outcome).catch(String).then(postMessage);`;
    writeFileSync(join(folder, "worker.js"), worker);
    const page = await open(
      modulePage(`${common}
        const worker = new Worker("/worker.js", { type: "module" });
        worker.postMessage(await init());
        worker.onmessage = ({ data }) => (window.outcomes = [outcome(), data]);`),
    );
    const hashes = rows.map(({ hash }) => hash);
    expect(await (await page.waitForFunction("window.outcomes")).jsonValue()).toEqual([
      { hashes, requests: 1 },
      { hashes, requests: 0 },
    ]);
  });
});
