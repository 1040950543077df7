// The keyboard. A control with the focus keeps the keys that it uses; the rest go to the game, the scene or here.
// Only a key that has just come down is a press. Its repeats and its release go to whoever took it, by way of `hands`.
import type { Vec2 } from "carom";
import type { App } from "./app";
import { hands } from "./input";
import type { Hold } from "./input/hands";
import type { Sandbox } from "./sandbox/sandbox";
import { TOOLS } from "./sandbox/settings";
import { focusStage } from "./ui/surface";

const ARROWS: Record<string, Vec2> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** By the character typed. These work in games and lessons too. */
const EVERYWHERE: Record<string, (app: App) => void> = {
  p: togglePause,
  ".": (app) => app.step(),
  r: reset,
  m: (app) => app.toggleSlow(),
  g: (app) => (app.dialog = { name: "gallery" }),
  "?": (app) => (app.dialog = { name: "help" }),
};

const IN_SCENES: Record<string, (app: App, sandbox: Sandbox) => void> = {
  " ": togglePause,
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

/** The commands that go on while their key is held. Any other acts once. */
const REPEATING = new Set([".", "[", "]", "+", "=", "-"]);

export function listenToKeys(app: App): void {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.repeat) {
      // A held key would press a button again and again, even one that took the focus after the key came down.
      if (pressesButton(event)) event.preventDefault();
      return;
    }
    if (app.dialog || app.session?.asking || belongsToControl(event)) return;
    const hold = press(app, event);
    if (!hold) return;
    hands.holdKey(event, hold);
    event.preventDefault();
  });

  // Where the arrows play or drive, a control keeps them only for someone who came to it with Tab. A tap gives the
  // focus after its `pointerup`, and before the `mouseup` that stands in for it.
  for (const type of ["pointerup", "mouseup"]) {
    addEventListener(type, () => {
      const arrowsPlay = app.session !== undefined || app.sandbox?.driver.hasCar;
      if (arrowsPlay && document.activeElement?.matches("[type=range], .tip")) focusStage();
    });
  }
}

/** Returns the key's hold, if it did anything. */
function press(app: App, event: KeyboardEvent): Hold<KeyboardEvent> | undefined {
  const typed = event.key.toLowerCase();
  // "?" shares its key with pinball's right flipper.
  const played = typed === "?" ? undefined : app.session?.pressKey(event);
  if (played) return played;
  if (command(app, typed)) return REPEATING.has(typed) ? { move: () => command(app, typed) } : {};
  return app.sandbox && event.code in ARROWS ? steer(app, ARROWS[event.code]) : undefined;
}

/** Returns whether there is such a command. */
function command(app: App, typed: string): boolean {
  const { sandbox } = app;
  if (Object.hasOwn(EVERYWHERE, typed)) EVERYWHERE[typed](app);
  else if (sandbox && Object.hasOwn(IN_SCENES, typed)) IN_SCENES[typed](app, sandbox);
  else if (app.lesson && typed === " ") togglePause(app);
  else return false;
  return true;
}

function steer(app: App, arrow: Vec2): Hold<KeyboardEvent> {
  const push = () => app.sandbox?.steer(arrow);
  const lift = () => app.sandbox?.driver.lift(arrow[0]);
  push();
  return { move: push, lift, cancel: () => app.sandbox?.driver.cancel(arrow[0]) };
}

function togglePause(app: App): void {
  if (!app.paused) hands.release();
  app.togglePause();
}

function reset(app: App): void {
  hands.release();
  app.reset();
}

function belongsToControl(event: KeyboardEvent): boolean {
  const { target, key } = event;
  if (!(target instanceof Element)) return false;
  if (target.closest("select, textarea, [contenteditable], input:not([type=range], [type=checkbox], [type=radio])")) {
    return true;
  }
  return key.startsWith("Arrow") ? target.matches("[type=range], [type=radio]") : pressesButton(event);
}

function pressesButton({ target, key }: KeyboardEvent): boolean {
  const buttons = "button, a, summary, [type=checkbox], [type=radio]";
  return (key === " " || key === "Enter") && target instanceof Element && target.matches(buttons);
}
