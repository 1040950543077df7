#!/usr/bin/env node
// The `carom` command of the npm package: it serves the playground, or runs a scene on WebAssembly.

import { fileURLToPath } from "node:url";
import { version } from "../../package.json";
import { readOptions, wholeNumber } from "./arguments.js";
import { codeOf, Failure, printable, reasonOf } from "./failure.js";
import { print } from "./output.js";
import { run } from "./run.js";
import { serve } from "./serve.js";
import { builtIn } from "./source.js";

const USUAL_PORT = 8123;

const HELP = `Carom, a 2D physics engine whose bounces are exact, on WebAssembly

Usage:
  carom [--port N]            Serve the playground on this computer
  carom run SCENE [OPTIONS]   Step a scene and report on it
  carom scenes                List the built-in scenes

SCENE is a file, - for standard input, or the name of a built-in scene.

Options of run:
  --steps N          How many steps to take [default: 600]
  --seconds S        How long to simulate, rounded to whole steps
  --json             Print a JSON report in place of the summary
  --every K          Put every K-th step in the report's frames
  --events[=KINDS]   List events: hits, touches, sensors, sleep, breaks or all [without KINDS: hits,sensors,breaks]
  --energy           Say where the energy came from and went to
  --save FILE        Write a scene that carries on from the last step
  --threads T        Taken as the native program takes it, though WebAssembly has one thread
`;

async function servePlayground(args: string[]): Promise<void> {
  const { values, positionals } = readOptions(args, { port: { type: "string" } });
  if (positionals.length > 0) throw Failure.usage(`there is no command "${positionals[0]}": see carom --help`);
  const port = wholeNumber("port", values.port, 0, 65535);
  const folder = fileURLToPath(new URL("playground", import.meta.url));
  const site = await serve(folder, port ?? USUAL_PORT)
    .catch((error: unknown) => {
      if (port === undefined && codeOf(error) === "EADDRINUSE") return serve(folder);
      throw error;
    })
    .catch((error: unknown) => {
      throw Failure.other(`can't serve the playground: ${reasonOf(error)}`);
    });
  await print(`The Carom playground is at ${site.url}\nPress Ctrl+C to stop.\n`);
}

async function main(args: string[]): Promise<void> {
  const [command, ...rest] = args;
  if (command === "help" || args.includes("--help") || args.includes("-h")) await print(HELP);
  else if (command === "--version" || command === "-V") await print(`carom ${version}\n`);
  else if (command === "run") await run(rest);
  else if (command === "scenes" && rest.length === 0) await print(builtIn().join("\n") + "\n");
  else if (command === "scenes") throw Failure.usage("scenes takes no arguments");
  else await servePlayground(args);
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error(`error: ${printable(reasonOf(error))}`);
  process.exitCode = error instanceof Failure ? error.status : 1;
}
