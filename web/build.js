// Bundles the package into web/dist, from web/src and the bindings in web/generated. `cargo xtask web` runs this.

import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { build } from "vite";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const require = createRequire(import.meta.url);
const common = { configFile: false, root: path("."), publicDir: false, logLevel: "warn" };
const output = { outDir: "dist", emptyOutDir: false, target: "es2022" };
const { version } = require("../package.json");

// The one library in the bundle asks that its notice go with every copy.
const notice = readFileSync(path("../node_modules/earcut/LICENSE"), "utf8");
const postBanner = `/*! Carom ${version}, MIT OR Apache-2.0. Includes earcut:\n\n${notice}*/`;

function inlineWasm() {
  const encoded = readFileSync(path("generated/carom_wasm_bg.wasm")).toString("base64");
  writeFileSync(path("generated/carom_wasm_base64.js"), `export default "${encoded}";\n`);
  writeFileSync(path("generated/carom_wasm_base64.d.ts"), "declare const encoded: string;\nexport default encoded;\n");
}

function bundleLibrary(format, file, minify) {
  const lib = { entry: "src/index.ts", formats: [format], name: "carom", fileName: () => file };
  return build({ ...common, build: { ...output, lib, minify, rolldownOptions: { output: { postBanner } } } });
}

async function bundleBin() {
  const rolldownOptions = { external: ["carom"], output: { entryFileNames: "bin.js", paths: { carom: "./carom.js" } } };
  await build({ ...common, build: { ...output, ssr: "bin/main.ts", rolldownOptions } });
  chmodSync(path("dist/bin.js"), 0o755);
}

function writeTypes() {
  rmSync(path("dist/types"), { recursive: true, force: true });
  const compiler = require.resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [compiler, "-p", path("tsconfig.types.json")], { stdio: "inherit" });
}

inlineWasm();
await bundleLibrary("es", "carom.js", false);
await bundleLibrary("iife", "carom.global.js", true);
await bundleBin();
if (!process.argv.includes("--no-types")) writeTypes();
