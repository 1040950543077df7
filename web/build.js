// Bundles the package into web/dist, from web/src and the bindings in web/generated. `cargo xtask web` runs this.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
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

function generate(name, code, types) {
  writeFileSync(path(`generated/${name}.js`), `${code}\n`);
  writeFileSync(path(`generated/${name}.d.ts`), `${types}\n`);
}

/** Writes the module as text for `carom`, and as a file for `carom/fetch`, which checks the build that it names. */
function prepareModule() {
  const wasm = readFileSync(path("generated/carom_wasm_bg.wasm"));
  const encoded = `export default "${wasm.toString("base64")}";`;
  generate("carom_wasm_base64", encoded, "declare const encoded: string;\nexport default encoded;");

  const [name, id] = ["carom", `${version}+${createHash("sha256").update(wasm).digest("hex").slice(0, 8)}`];
  // A custom section: a zero, its length, and its name's length. Each length is one byte, being under 128.
  const section = [Buffer.of(0, 1 + name.length + id.length, name.length), Buffer.from(name + id)];
  writeFileSync(path("generated/carom.wasm"), Buffer.concat([wasm, ...section]));
  const constants = `export const SECTION = "${name}", BUILD = "${id}";`;
  generate("carom_wasm_build", constants, "export const SECTION: string, BUILD: string;");
}

function bundleLibrary(file, { entry = "index", module = "inlined", format = "es", minify = false } = {}) {
  const lib = { entry: `src/${entry}.ts`, formats: [format], name: "carom", fileName: () => file };
  const resolve = { alias: { "#module": path(`src/module/${module}.ts`) } };
  const rolldownOptions = { output: { postBanner } };
  return build({ ...common, base: "./", resolve, build: { ...output, lib, minify, rolldownOptions } });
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

prepareModule();
await bundleLibrary("carom.js");
await bundleLibrary("carom.global.js", { format: "iife", minify: true });
await bundleLibrary("carom.fetch.js", { entry: "fetch", module: "fetched" });
await bundleBin();
if (!process.argv.includes("--no-types")) writeTypes();
