// The choices that carry over from one scene to the next.

export const TOOLS = ["ball", "box", "capsule", "polygon", "star", "bowl", "ramp", "jelly"] as const;
export type Tool = (typeof TOOLS)[number];

export interface Settings {
  /** What a click on empty space adds. */
  tool: Tool;
  arrows: boolean;
  trails: boolean;
  highlights: boolean;
  renderer: "auto" | "canvas" | "webgl";
}

export function defaultSettings(): Settings {
  return { tool: "ball", arrows: false, trails: false, highlights: true, renderer: "auto" };
}
