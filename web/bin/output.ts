// Writing to standard output and to files.

import { open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { codeOf, Failure, reasonOf } from "./failure.js";

// Each write reports its own failure.
process.stdout.on("error", () => {});

/** Resolves once the text is written: to false if nobody reads any more, as after `| head`. */
export function print(text: string | Uint8Array): Promise<boolean> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error) => {
      if (!error || codeOf(error) === "EPIPE" || codeOf(error) === "ERR_STREAM_DESTROYED") resolve(!error);
      else reject(Failure.other(`can't write to standard output: ${error.message}`));
    });
  });
}

/** Replaces a file in one move, so that a failed write leaves the old one whole. */
export async function replaceFile(path: string, text: string): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => undefined);
  const draft = `${target}.${process.pid}.tmp`;
  try {
    // A device or a pipe is written to, not replaced.
    if (old && !old.isFile()) return await writeFile(target, text);
    const file = await open(draft, "wx", old?.mode);
    try {
      await file.writeFile(text);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw Failure.other(`can't write ${path}: ${reasonOf(error).split(",")[0]}`);
  }
}
