// The editor, scene files and links, in a browser.
import { World } from "carom";
import { expect, test } from "vitest";
import { pack } from "../src/link";
import { testInBoth, visit, type Visit } from "./site";

const scene = (title: string, radius: number) => `{
  "title": ${JSON.stringify(title)},
  "bodies": [{ "name": "球🎱", "shape": { "type": "circle", "radius": ${radius} } }]
}`;

async function expectBouncingRunsOn(user: Visit): Promise<void> {
  await user.simulate(0.05);
  expect(await user.read((app) => [app.name, app.world.bodies.length])).toEqual(["bouncing", 7]);
}

test("the editor marks an error where it is and leaves the scene running, then runs the mended text", async () => {
  const user = await visit();
  const { page } = user;
  await user.press("Editor");
  const editor = page.getByRole("textbox", { name: "The scene's text" });
  await editor.fill(scene("Mine", -12.5));
  await user.press("Run");
  expect(await page.locator("#verdict.wrong").textContent()).toMatch(/line 3.*bodies\[0\]\.shape\.radius/);
  expect(await page.locator(".cm-lintRange-error").first().textContent()).toMatch(/^(-12\.5|"radius")$/);
  await expectBouncingRunsOn(user);

  await editor.fill(scene("Mine", 12.5));
  await editor.press("Control+Enter");
  await user.until((app) => app.title === "Mine" && !document.querySelector(".cm-lintRange-error"));
  expect(await user.read((app) => app.world.bodies[0].radius)).toBe(12.5);
});

testInBoth("a UTF-16 file opens, and what was added to it is in the download", async (visit) => {
  const user = await visit();
  const { page } = user;
  await user.press("Editor");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), user.press("Open")]);
  const buffer = Buffer.from(`\ufeff// A comment\r\n${scene("弹跳", 5)}`, "utf16le");
  await chooser.setFiles({ name: "mine.json", mimeType: "application/json", buffer });
  await page.getByRole("textbox").getByText('"弹跳"').waitFor();

  await page.locator("#stage").press("Enter");
  const saved = World.parse((await user.download("Download")).text);
  expect([saved.title, saved.bodies.length, saved.bodies[0].name]).toEqual(["弹跳", 2, "球🎱"]);
});

testInBoth("a link holds the scene, and markup in a title stays text", async (visit) => {
  const title = "<img src=x onerror=alert(1)>";
  const author = await visit();
  await author.drop(scene(title, 7));
  await author.until((app, title) => app.title === title, title);
  await author.press("Share a link");
  const { hash } = new URL(await author.page.locator("#link").inputValue());

  const reader = await visit(hash);
  await reader.until((app) => app.world.bodies[0].radius === 7);
  await reader.frames();
  expect(await reader.page.locator("#title").textContent()).toBe(title);
  expect(await reader.page.locator("img[onerror]").count()).toBe(0);
});

test("a bad file or link says what is wrong and leaves the running scene alone", async () => {
  const user = await visit();
  const follow = (hash: string) => user.read((_, hash) => (location.hash = hash), hash);
  const good = (await pack(scene("Good", 1)))!;
  const bad = (await pack(scene("Bad", 0)))!;
  const attempts: [() => Promise<unknown>, RegExp][] = [
    [() => user.drop(scene("Cut off", 1).slice(0, 40)), /Couldn't open dropped\.json.*line 3/],
    [() => user.drop(""), /Couldn't open dropped\.json.*empty/],
    [() => follow(`data=${good.slice(0, -9)}`), /damaged/],
    [() => follow(`data=${bad}`), /has a mistake.*radius/],
    [() => follow("scene=constructor"), /names no scene/],
  ];
  await user.read((app) => (app.world.bodies[0].name = "the same world"));
  for (const [attempt, message] of attempts) {
    await attempt();
    expect(await user.page.getByRole("alert").textContent()).toMatch(message);
    await user.press("Close");
  }
  await expectBouncingRunsOn(user);
  expect(await user.read((app) => app.world.bodies[0].name)).toBe("the same world");
});
