// The tests run against the built package, as users get it. `cargo xtask test` builds it first.
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { carom: fileURLToPath(new URL("web/dist/carom.js", import.meta.url)) } },
  test: {
    include: ["web/**/*.test.ts"],
    server: { deps: { external: [/web\/dist\//] } },
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
