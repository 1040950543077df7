// Small values in localStorage.
import { afterEach, expect, test, vi } from "vitest";
import { recall, remember } from "../src/storage";

afterEach(() => vi.unstubAllGlobals());

test("a value that another tab wrote is read, and one that the browser refused lasts for the visit", () => {
  const shared = new Map<string, string>();
  const storage = { getItem: (key: string) => shared.get(key), setItem: shared.set.bind(shared) };
  vi.stubGlobal("localStorage", storage);
  remember("best-merge", "10");
  shared.set("carom.best-merge", "99");
  expect(recall("best-merge")).toBe("99");

  storage.setItem = () => {
    throw new DOMException("Full", "QuotaExceededError");
  };
  expect([remember("best-merge", "120"), recall("best-merge")]).toEqual([false, "120"]);
});
