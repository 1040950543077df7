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
  expect(await user.read((app) => app.world.bodies.length)).toBe(7);
}

testInBoth("the editor marks a mistake and leaves the scene running, then runs the mended text", async (visit) => {
  const user = await visit();
  const { page } = user;
  await user.rewrite(scene("Mine", -12.5));
  await user.press("Run");
  expect(await page.locator("#verdict.wrong").textContent()).toMatch(/line 3.*bodies\[0\]\.shape\.radius/);
  expect(await page.locator(".cm-lintRange-error").first().textContent()).toMatch(/^(-12\.5|"radius")$/);
  await expectBouncingRunsOn(user);

  await user.rewrite(scene("Mine", 12.5));
  await page.keyboard.press("Control+Enter");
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
  await author.open(scene(title, 7));
  await author.openGallery();
  expect(await author.page.locator(".own b").textContent()).toBe(title);
  await author.closeDialog();

  const reader = await visit(await author.share());
  await reader.until((app) => app.world.bodies[0].radius === 7);
  await reader.frames();
  expect(await reader.page.locator("#title").textContent()).toBe(title);
  expect(await reader.page.locator("img[onerror]").count()).toBe(0);
});

test("a damaged link or a file that is no text says what is wrong and leaves the running scene alone", async () => {
  const user = await visit();
  const follow = (hash: string) => user.read((_, hash) => (location.hash = hash), hash);
  const good = (await pack(scene("Good", 1)))!;
  const attempts: [() => Promise<unknown>, RegExp][] = [
    [() => user.drop("PNG\0\0\0\r"), /Couldn't open dropped\.json.*text file/],
    [() => follow(`data=${good.slice(0, -9)}`), /damaged/],
    [() => follow("mine=elsewhere"), /another browser/],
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

testInBoth(
  "a file or a link with a mistake opens in the editor, outlasts a reload, and runs once repaired",
  async (visit) => {
    const broken = scene("Bad", 0);
    for (const fragment of ["", `#data=${await pack(broken)}`]) {
      const user = await visit(fragment);
      if (!fragment) await user.open(broken);
      await user.reload();
      expect(await user.page.locator("#verdict.wrong").textContent()).toMatch(/line 3.*radius/);
      expect([await user.text(), await user.read((app) => app.title)]).toEqual([broken, "Bad"]);
      // The cursor is at the mistake.
      await user.edit();
      await user.page.keyboard.type("3");
      await user.until((app) => app.world.bodies[0]?.radius === 30);
    }
  },
);

test("while the text has a mistake the stage can't be built on, and says why", async () => {
  const user = await visit();
  await user.rewrite("{ oops");
  await user.press("Editor");
  await user.page.locator("#stage").press("Enter");
  expect(await user.page.getByRole("alert").textContent()).toMatch(/has a mistake/);
  expect(await user.read((app) => [app.tab, app.workbench!.document.text])).toEqual(["editor", "{ oops"]);
  await user.press("Undo");
  await expectBouncingRunsOn(user);
  expect(await user.page.getByRole("alert").count()).toBe(0);
});

testInBoth("links and stored values from version 0.6 still work", async (visit) => {
  const link =
    "#data=eJxdjjsKwzAQRHudYplahJWLFLqKcSHbIlmQP0iKwRhfw1XS5HCB3CJYZaYZ5r1mNkWExcck0whLRp87Sw4elvA5nt_Xm6IbZhTTZ1jiC5vrX4q9RbdIXmGpZm0q5qbgdurFp5MqIqINoxs8LFoXAjTS3c0edkNez0YnsQseGtH18kiwldk15ilJLidrU7E2zM2uiBq1qx8zzTcj";
  const prepare = () => {
    if (location.protocol !== "http:" || origin === "null") return;
    localStorage.setItem("carom.language", "zh-Hans");
    localStorage.setItem("carom.best-merge", "4321");
  };
  const user = await visit(link, { prepare });
  expect(await user.read((app) => [app.title, app.world.find("ball")!.radius])).toEqual(["斜面 ramp", 21]);
  const builtIn = await user.newTab("#scene=free-fall");
  expect(await builtIn.page.title()).toBe("自由落体，恢复系数从 0 到 1 · Carom");
  const game = await user.newTab("#game=merge");
  expect(await game.page.locator(".scoreboard").textContent()).toContain("4,321");
});

testInBoth("a built-in scene that is edited in Chinese keeps its Chinese title in a link and a file", async (visit) => {
  const author = await visit("#scene=cradle", { locale: "zh-CN" });
  const title = "牛顿摆：撞来几个，弹走几个";
  expect(await author.share()).toBe("#scene=cradle");
  await author.page.locator("#stage").press("Enter");
  await author.edit();
  const file = await author.download("下载");
  expect(World.parse(file.text).title).toBe(title);
  expect(file.name).toMatch(/^牛顿摆.*\.json$/);
  const reader = await visit(await author.share());
  expect(await reader.page.locator("#title").textContent()).toBe(title);
});
