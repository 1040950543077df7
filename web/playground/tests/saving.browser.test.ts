// The user's own scenes in the browser's storage, and their list in the gallery.
import { expect, test } from "vitest";
import { testInBoth, visit, type Visit } from "./site";

const titled = (title: string) => `{ "title": "${title}" }`;
const count = (user: Visit) => user.read((app) => app.world.bodies.length);
const addBall = (user: Visit) => user.page.locator("#stage").press("Enter");
/** Waits until the database has done all that it was asked. */
const stored = (user: Visit) => user.read((app) => app.library.refresh());

async function names(user: Visit): Promise<string[]> {
  await stored(user);
  await user.frames();
  return (await user.page.locator(".own b").allTextContents()).sort();
}

testInBoth("a scene can be renamed, duplicated and deleted, and deleting asks first", async (visit) => {
  const user = await visit();
  const { page } = user;
  const press = (scene: string, name: string) =>
    page.getByRole("group", { name: scene, exact: true }).getByRole("button", { name, exact: true }).click();
  await addBall(user);
  await user.openGallery();
  await press("Seven bouncing balls", "Rename");
  await page.getByLabel("The scene's name").fill("斜面");
  await page.keyboard.press("Enter");
  await press("斜面", "Duplicate");
  await press("斜面 (copy)", "Rename");
  await page.getByLabel("The scene's name").fill("Never");
  await page.keyboard.press("Escape");
  await press("斜面", "Delete");
  await press("斜面", "Keep");
  expect(await names(user)).toEqual(["斜面", "斜面 (copy)"]);
  expect(await user.text()).toContain('"title": "斜面"');

  await press("斜面", "Delete");
  await page.getByText("Delete this scene for good?").waitFor();
  await press("斜面", "Delete");
  await user.until((app) => app.name === "bouncing" && app.library.scenes.length === 1);
  await user.reload();
  await user.openGallery();
  expect(await names(user)).toEqual(["斜面 (copy)"]);
  await page.locator(".own .card").click();
  await user.until((app) => app.title === "斜面 (copy)");
  expect(await count(user)).toBe(8);
});

testInBoth("two tabs that change one scene each keep their work", async (visit) => {
  const first = await visit();
  await first.open(titled("Both"));
  await stored(first);
  const second = await first.newTab(new URL(first.page.url()).hash);
  await addBall(first);
  await stored(first);
  await addBall(second);
  await second.page.getByRole("alert").getByText("another tab").waitFor();
  await addBall(second);
  await stored(second);
  for (const user of [first, second]) await user.reload();
  expect([await count(first), await count(second)]).toEqual([1, 2]);
  await first.openGallery();
  expect(await names(first)).toEqual(["Both", "Both"]);
});

testInBoth("a change outlasts a tab that closes before the database has taken it", async (visit) => {
  const [keeper, user] = await visit().then(async (first) => [first, await first.newTab()]);
  await addBall(user);
  await stored(user);
  const { hash } = new URL(user.page.url());
  // Nothing more reaches the database, and the slider's change hasn't even reached the text.
  await user.read(({ sandbox }) => {
    IDBObjectStore.prototype.put = () => new Promise(() => {}) as never;
    window.setTimeout = (() => 0) as never;
    sandbox!.edit(() => (sandbox!.tuning.gravity = 77), "gravity");
  });
  await user.page.goto("about:blank");
  await user.page.close();

  const next = await keeper.newTab(hash);
  expect(await next.read((app) => [app.world.bodies.length, app.world.gravity])).toEqual([8, [0, 77]]);
  await stored(next);
  expect(await next.read((app) => [app.library.scenes.length, Object.keys(localStorage)])).toEqual([1, []]);
});

testInBoth("a scene of many megabytes is saved, and leaving is questioned until it is", async (visit) => {
  const user = await visit();
  await user.open(`{ "bodies": [] } // ${"长".repeat(6_000_000)}`);
  const questioned = await user.read(async (app) => {
    const leave = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
    app.sandbox!.addFromKeyboard();
    const before = leave();
    await app.library.refresh();
    return [before, leave()];
  });
  expect(questioned).toEqual([true, false]);
  await user.reload();
  expect(await user.read((app) => [app.world.bodies.length, app.workbench!.document.text.length > 6e6])).toEqual([
    1,
    true,
  ]);
});

test("full storage is reported until there is room, and then the scene is saved", async () => {
  const user = await visit();
  const { page } = user;
  const devtools = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await addBall(user);
  expect(await page.getByRole("alert").textContent()).toMatch(/storage is full/);
  await user.press("Close");

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await user.press("Not saved");
  await page.getByRole("button", { name: "Not saved" }).waitFor({ state: "detached" });
  await user.read(() => localStorage.clear());
  await user.reload();
  expect(await count(user)).toBe(8);
});

testInBoth("with storage refused the user is told, and the scene lasts for the visit", async (visit) => {
  const prepare = () => {
    const get = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
  };
  const user = await visit("", { prepare });
  await addBall(user);
  expect(await user.page.getByRole("alert").textContent()).toMatch(/won't let this page save/);
  const id = (await user.read((app) => app.ownId))!;
  await user.pick("cradle");
  await user.pick(id);
  expect([await count(user), await user.read((app) => app.library.atRisk)]).toEqual([8, true]);
});

test("stored data of version 1 opens, and drafts that are damaged or of a later version are left alone", async () => {
  const prepare = () => {
    if (location.protocol !== "http:") return;
    const draft = { id: "b", name: "Draft", modified: 2, revision: "r2", text: '{ "dt": 0.25 }', parents: [] };
    localStorage.setItem("carom.draft.r2", JSON.stringify({ version: 1, ...draft }));
    localStorage.setItem("carom.draft.r3", JSON.stringify({ version: 2, ...draft, id: "c", revision: "r3" }));
    localStorage.setItem("carom.draft.r4", "{");
    const request = indexedDB.open("carom", 1);
    request.onupgradeneeded = () => {
      const scenes = request.result.createObjectStore("scenes", { keyPath: "id" });
      scenes.put({ id: "a", name: "Stored", modified: 1, revision: "r1" });
      request.result.createObjectStore("texts").put('{ "dt": 0.5 }', "a");
    };
  };
  const user = await visit("#mine=a", { prepare });
  expect(await user.read((app) => [app.title, app.world.dt])).toEqual(["Stored", 0.5]);
  await user.pick("b");
  expect(await user.read((app) => [app.library.scenes.length, app.world.dt])).toEqual([2, 0.25]);
  expect(await user.read(() => Object.keys(localStorage).sort())).toEqual(["carom.draft.r3", "carom.draft.r4"]);
});
