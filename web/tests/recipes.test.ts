// The JavaScript of the recipes and of some other pages, each example run as a program that must print what its comments say.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyLibrary, examples, output, read, scratch } from "./support.js";

const folder = scratch();
copyLibrary(folder);
const recipes = read("docs/recipes.md").split(/^## /m).slice(1);

test.each(recipes.map((text) => [text.split("\n")[0], text]))("%s", (_, text) => {
  expect(text).toContain("```rust");
  expectItsComments(/^```js\n(.*?)^```/ms.exec(text)![1]);
});

test.each(["fields", "soft-bodies", "energy"])("the page about %s", (page) => {
  const scripts = examples(`docs/${page}.md`, "js");
  expect(scripts).not.toEqual([]);
  scripts.forEach(expectItsComments);
});

function expectItsComments(script: string): void {
  const promised = [...script.matchAll(/console\.log.*\/\/ (.*\n)/g)].map(([, line]) => line);
  expect(promised).not.toEqual([]);
  writeFileSync(join(folder, "recipe.mjs"), script);
  expect(output(process.execPath, ["recipe.mjs"], folder)).toBe(promised.join(""));
}
