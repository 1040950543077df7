// Builds the playground as a static site that works from any folder of any host.
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  resolve: { alias: { carom: fileURLToPath(new URL("../src/index.ts", import.meta.url)) } },
  build: {
    outDir: "../dist/playground",
    emptyOutDir: true,
    license: { fileName: "licenses.txt" },
    // The engine's WebAssembly is inlined in the main script.
    chunkSizeWarningLimit: 1500,
  },
});
