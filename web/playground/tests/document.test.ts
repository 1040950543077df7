// A scene's text: changing values in it, and undoing that.
import { World } from "carom";
import { expect, test } from "vitest";
import { readScene } from "../src/document/dialect";
import { SceneDocument } from "../src/document/document";
import { patch } from "../src/document/patch";
import { decode } from "../src/files";

test("a patch changes what it is asked to, and leaves comments, layout and unknown fields alone", () => {
  const before = `\`\`\`json
{
\t"title":\u3000"a // b # c", # 标题 ]
\t"fluids": [{ "x": "}" }],
\t"bodies": [
\t\t// The first, "quoted
\t\t{ "mass": 1e1 /* kg */, "angle": 2 }, // stays
\t\t{ "mass": 2 },
\t\t{ "mass": 3 } // last
\t]
}
\`\`\``;
  const after = patch(before, (scene) => {
    const [first, second] = scene.field("bodies")!.items;
    first.set("angle", undefined);
    first.set("position", [1, 2]);
    second.replace([]);
    scene.extend("bodies", [{ mass: 4 }]);
    scene.set("gravity", [0, 9]);
  });
  expect(after).toBe(`\`\`\`json
{
\t"title":\u3000"a // b # c", # 标题 ]
\t"fluids": [{ "x": "}" }],
\t"bodies": [
\t\t// The first, "quoted
\t\t{ "mass": 1e1 /* kg */, "position": [1, 2] }, // stays
\t\t{ "mass": 3 }, // last
\t\t{ "mass": 4 }
\t],
\t"gravity": [0, 9]
}
\`\`\``);
});

test("any items can be taken from and added to a list, however it is laid out", () => {
  const layouts = [
    "[0,1,2]",
    "[ 0 , 1 , 2 , ]",
    "[\n  0,\n  1,\n  2\n]",
    "[\n  0, // a\n  1, # b\n  2, // c\n]",
    "[0 // a\n, 1 /* , */, 2 // c\n]",
    "[ // a\n0, 1,\n2 /* c */]",
  ];
  for (const list of layouts) {
    for (let removed = 0; removed < 8; removed++) {
      for (const added of [[], [7], [7, 8]]) {
        const goes = (item: number) => (removed >> item) & 1;
        const text = patch(`{"list":${list}}`, (scene) => {
          scene.field("list")!.items.forEach((item, at) => goes(at) && item.replace([]));
          scene.extend("list", added);
        });
        const strict = text.replace(/(\/\/|#).*|\/\*.*?\*\//g, "");
        const trailing = /,\s*(\/\/.*\s*)?\]$/.test(list);
        const read: unknown = JSON.parse(trailing ? strict.replace(/(\d\s*),(\s*\])/, "$1$2") : strict);
        expect(read, text).toEqual({ list: [...[0, 1, 2].filter((item) => !goes(item)), ...added] });
      }
    }
  }
});

test("a list that is empty, null or missing can be added to", () => {
  const ball = { shape: { type: "circle", radius: 1 } };
  for (const text of ["{}", '{ "bodies": [] }', '{ "bodies": null, }', '{"bodies":[ // none\n]}', "{ // c\n}"]) {
    expect(World.parse(patch(text, (scene) => scene.extend("bodies", [ball]))).bodies).toHaveLength(1);
  }
});

test("undo and redo retrace each step, and a gesture is one step until it ends", () => {
  const document = new SceneDocument("a\r\n");
  document.edit("ab\n", "typing");
  document.edit("abc🎱\n", "typing");
  document.endGesture();
  document.edit("abc🎲\n", "typing");
  document.edit("x");
  document.edit("xx");
  const walk = (step: () => boolean) => {
    const texts = [];
    while (step()) texts.push(document.text);
    return texts;
  };
  expect(walk(() => document.undo())).toEqual(["x", "abc🎲\n", "abc🎱\n", "a\n"]);
  expect(walk(() => document.redo())).toEqual(["abc🎱\n", "abc🎲\n", "x", "xx"]);
  document.undo();
  document.edit("y");
  expect(document.canRedo).toBe(false);
});

test("a gesture that ends where it began leaves no step", () => {
  const document = new SceneDocument("1");
  for (const text of ["2", "3", "1"]) document.edit(text, "slider");
  expect(document.canUndo).toBe(false);
});

test("a name goes into the text as its title, unless the text has a mistake", () => {
  const [sound, broken] = [new SceneDocument("{}"), new SceneDocument('{ "title": ')];
  for (const document of [sound, broken]) document.rename('斜面 "A"');
  expect(World.parse(sound.text).title).toBe('斜面 "A"');
  expect([broken.name, broken.text]).toEqual(['斜面 "A"', '{ "title": ']);
  expect(readScene(new SceneDocument("{}", "ramp").linkText)).toEqual({ title: "ramp" });
});

test("a file is read in every encoding that the engine reads", () => {
  const text = '{ "title": "球🎱" }';
  const utf32 = (it: string) => Buffer.from(Uint32Array.from(it, (char) => char.codePointAt(0)!).buffer);
  for (const it of [text, `\ufeff${text}`]) {
    const utf16 = () => Buffer.from(it, "utf16le");
    for (const bytes of [Buffer.from(it), utf16(), utf16().swap16(), utf32(it), utf32(it).swap32()]) {
      expect(decode(bytes)).toBe(text);
    }
  }
});
