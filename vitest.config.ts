// The tests run against the built package, as users get it. `cargo xtask test` builds it first.
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const built = (file: string) => fileURLToPath(new URL(`web/dist/${file}`, import.meta.url));

export default defineConfig({
  resolve: { alias: { "carom/fetch": built("carom.fetch.js"), carom: built("carom.js") } },
  test: {
    include: ["web/**/*.test.ts"],
    server: { deps: { external: [/web\/dist\//] } },
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
