// The keyboard. A control with the focus keeps the keys that it uses; the rest go to the game, the scene or here.
import type { Vec2 } from "carom";
import type { App } from "./app";
import type { Sandbox } from "./sandbox/sandbox";
import { TOOLS } from "./sandbox/settings";

const ARROWS: Record<string, Vec2> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** By the character typed. These work in games too. */
const EVERYWHERE: Record<string, (app: App) => void> = {
  p: (app) => app.togglePause(),
  ".": (app) => app.step(),
  r: (app) => app.reset(),
  m: (app) => app.toggleSlow(),
  g: (app) => (app.dialog = { name: "gallery" }),
  "?": (app) => (app.dialog = { name: "help" }),
};

const IN_SCENES: Record<string, (app: App, sandbox: Sandbox) => void> = {
  " ": (app) => app.togglePause(),
  enter: (_, sandbox) => sandbox.addFromKeyboard(),
  "]": (_, sandbox) => sandbox.selectNext(1),
  "[": (_, sandbox) => sandbox.selectNext(-1),
  delete: (_, sandbox) => sandbox.removeSelected(),
  backspace: (_, sandbox) => sandbox.removeSelected(),
  escape: (app, sandbox) => (sandbox.selected = app.tab = app.notice = undefined),
  v: ({ settings }) => (settings.arrows = !settings.arrows),
  t: ({ settings }) => (settings.trails = !settings.trails),
  h: ({ settings }) => (settings.highlights = !settings.highlights),
  "+": (_, { zoom }) => zoom.magnify(1.25),
  "=": (_, { zoom }) => zoom.magnify(1.25),
  "-": (_, { zoom }) => zoom.magnify(0.8),
  e: (app) => app.toggleTab("editor"),
  ...Object.fromEntries(TOOLS.map((tool, index) => [index + 1, (app: App) => (app.settings.tool = tool)])),
};

export function listenToKeys(app: App): void {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || app.dialog) return;
    if (!belongsToControl(event) && press(app, event)) event.preventDefault();
  });
  addEventListener("keyup", ({ code, shiftKey }) => {
    app.session?.game.key(code, false, shiftKey);
    if (code in ARROWS) app.sandbox?.driver.lift(ARROWS[code][0]);
  });
}

/** Returns whether the key did anything. */
function press(app: App, { key, code, shiftKey }: KeyboardEvent): boolean {
  const { session, sandbox } = app;
  const typed = key.toLowerCase();
  // "?" shares its key with pinball's right flipper.
  if (typed !== "?" && !app.paused && session?.game.key(code, true, shiftKey)) return true;
  if (Object.hasOwn(EVERYWHERE, typed)) EVERYWHERE[typed](app);
  else if (sandbox && Object.hasOwn(IN_SCENES, typed)) IN_SCENES[typed](app, sandbox);
  else if (sandbox && code in ARROWS) sandbox.steer(ARROWS[code]);
  else return false;
  return true;
}

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("select, [contenteditable], input:not([type=range], [type=checkbox], [type=radio])")) return true;
  if (key.startsWith("Arrow")) return target.matches("[type=range], [type=radio]");
  return (key === " " || key === "Enter") && target.matches("button, a, summary, [type=checkbox], [type=radio]");
}
