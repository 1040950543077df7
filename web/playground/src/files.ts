// Scene files in and out of the page.
import type { World } from "carom";

/** The editor holds a whole file as text, so the playground takes less than the engine does. */
export const MAX_FILE_MEBIBYTES = 64;

/** A file's text for the editor: UTF-8, or UTF-16 with or without its byte order mark. */
export function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (first === 0xff || second === 0) return new TextDecoder("utf-16le").decode(bytes);
  return new TextDecoder(first === 0xfe || first === 0 ? "utf-16be" : "utf-8").decode(bytes);
}

/** The world as it is now, as a scene file with one body or joint on each line. */
export function capture(world: World): string {
  const fields = Object.entries(world.toJSON()).map(([name, value]) => {
    const listed = (name === "bodies" || name === "joints") && Array.isArray(value);
    const lines = listed ? value.map((item) => `\n    ${JSON.stringify(item)}`) : undefined;
    return `  "${name}": ${lines ? `[${lines.join(",")}\n  ]` : JSON.stringify(value)}`;
  });
  return `{\n${fields.join(",\n")}\n}\n`;
}

export function download(name: string, source: string): void {
  const href = URL.createObjectURL(new Blob([source], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
