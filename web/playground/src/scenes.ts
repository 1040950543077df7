// The built-in scenes: every file in the project's scenes/ folder, in the order of its index.
import index from "../../../scenes/index.txt?raw";

const files = import.meta.glob<string>("../../../scenes/*.json", { query: "?raw", import: "default", eager: true });
const order = index.split(/\s+/);
const place = (name: string) => (order.includes(name) ? order.indexOf(name) : order.length);

export const DEFAULT_SCENE = "bouncing";

/** The text of each scene, by name. */
export const SCENES: ReadonlyMap<string, string> = new Map(
  Object.entries(files)
    .map(([path, source]) => [path.replace(/^.*\/|\.json$/g, ""), source] as const)
    .sort(([a], [b]) => place(a) - place(b)),
);
