// Reads the scene format's dialect of JSON, which also allows comments, trailing commas, fences and unusual spaces.
import type { Scene } from "carom";
import { parse } from "jsonc-parser";

/** A string, which is kept whatever it holds, or else something that the engine's reader passes over. */
// eslint-disable-next-line no-control-regex -- Old Windows tools end a file with 0x1a.
const IGNORABLE = /("[^"\\\n]*(?:\\.[^"\\\n]*)*")|(?:\/\/|#|```)[^\n]*|\/\*[^]*?\*\/|[^\S \t\n]|[\u200b\x1a]/g;

/** The text with spaces in place of its comments and unusual spaces. Offsets in the two agree. */
export function blankComments(text: string): string {
  return text.replace(IGNORABLE, (found, string?: string) => string ?? " ".repeat(found.length));
}

/** What a text says, as far as it can be made out. Only the engine can tell whether that is a scene. */
export function readScene(text: string): Scene {
  // Most large files are strict JSON, which the browser reads many times faster.
  const readers = [() => JSON.parse(text) as unknown, () => parse(blankComments(text)) as unknown];
  for (const read of readers) {
    try {
      const value = read();
      if (typeof value === "object" && value !== null) return value;
    } catch {
      // Not strict JSON, or nested too deeply to read.
    }
  }
  return {};
}

/** The title that a text gives itself, mistakes or not. */
export function titleIn(text: string): string | undefined {
  const title: unknown = readScene(text).title;
  return (typeof title === "string" && title.trim()) || undefined;
}

/** A value as the built-in scenes write it: on one line, with spaces. */
export function spell(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(spell).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{ ${fields.map(([name, item]) => `${JSON.stringify(name)}: ${spell(item)}`).join(", ")} }`;
}

/** A whole scene, with each body, joint and the like on a line of its own. */
export function spellScene(scene: Scene): string {
  const fields = Object.entries(scene).flatMap(([name, value]: [string, unknown]) => {
    if (value === undefined) return [];
    const listed = Array.isArray(value) && typeof value[0] === "object";
    return `  "${name}": ${listed ? `[\n    ${value.map(spell).join(",\n    ")}\n  ]` : spell(value)}`;
  });
  return `{\n${fields.join(",\n")}\n}\n`;
}
