// The best score, in a storage that other tabs write to.
import { expect, test, vi } from "vitest";
import { bestScore } from "../src/games/best";

const storage = vi.hoisted(() => new Map<string, string>());
vi.mock("../src/storage", () => ({
  recall: (key: string) => storage.get(key),
  remember: (key: string, value: string) => storage.set(key, value),
}));

test("a score that beats this tab's best, but not another tab's, is not kept", () => {
  expect(bestScore("one", 50)).toBe(50);
  storage.set("best-one", "100");
  expect([bestScore("one", 60), storage.get("best-one")]).toEqual([100, "100"]);
});

test("a best that another tab wrote over at the same moment is put back", () => {
  bestScore("two", 100);
  storage.set("best-two", "60");
  expect([bestScore("two", 0), storage.get("best-two")]).toEqual([100, "100"]);
});

test.each(["junk", "Infinity", "-5"])("a stored %s is no best", (stored) => {
  storage.set(`best-${stored}`, stored);
  expect(bestScore(stored, 7)).toBe(7);
});
