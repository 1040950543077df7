// Scenes in links.
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { MAX_LINKED_BYTES, pack, unpack } from "../src/link";

const SOURCE = JSON.stringify({ title: "弹跳 🎱 & +/=", bodies: Array.from({ length: 9000 }, (_, i) => `球${i}`) });

test("a link gives back the very text, using only characters that addresses keep", async () => {
  const packed = (await pack(SOURCE))!;
  expect(packed).toMatch(/^[\w-]+$/);
  expect(await unpack(packed)).toBe(SOURCE);
});

test("a link that is cut short, altered or empty is refused", async () => {
  const packed = (await pack(SOURCE))!;
  const altered = packed.slice(0, 100) + (packed[100] === "A" ? "B" : "A") + packed.slice(101);
  for (const bad of [packed.slice(0, -20), altered, "%%%", ""]) expect(await unpack(bad)).toBeUndefined();
});

test("a scene past the limit is refused, going in and coming out", async () => {
  const large = " ".repeat(MAX_LINKED_BYTES + 1);
  expect(await pack(large)).toBeUndefined();
  expect(await unpack(deflateSync(large).toString("base64url"))).toBeUndefined();
});
