// Builds the playground as a static site that works from any folder of any host.
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const source = (file: string) => fileURLToPath(new URL(`../src/${file}`, import.meta.url));

export default defineConfig({
  base: "./",
  resolve: {
    // Both names mean the entry that fetches the module, so that the rest of the code reads as any user's would.
    alias: [
      { find: /^carom(\/fetch)?$/, replacement: source("fetch.ts") },
      { find: "#module", replacement: source("module/fetched.ts") },
    ],
  },
  build: {
    outDir: "../dist/playground",
    emptyOutDir: true,
    license: { fileName: "licenses.txt" },
  },
});
