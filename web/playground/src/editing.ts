// What the window tells of editing: the keys for undo and redo, where one undo step ends, and when the page is left.
import type { App } from "./app";

export function listenToEditing(app: App): void {
  addEventListener("keydown", (event) => {
    const command = commandFor(event);
    if (!command || !app.workbench || app.dialog || isTypingInField(event.target)) return;
    event.preventDefault();
    app.workbench[command]();
  });

  // On the way down, so that the last gesture has ended before the control that was pressed begins the next.
  addEventListener("pointerdown", () => app.workbench?.endGesture(), { capture: true });
  addEventListener("pointerup", () => app.workbench?.settle());
  addEventListener("pointercancel", () => app.workbench?.settle());
  addEventListener("focusout", () => app.workbench?.settle());

  // A phone may discard a hidden page without a word.
  document.addEventListener("visibilitychange", () => app.workbench?.settle());
  addEventListener("pagehide", () => app.workbench?.settle());
  addEventListener("beforeunload", (event) => {
    app.workbench?.settle();
    if (app.library.atRisk) event.preventDefault();
  });
}

function commandFor({ ctrlKey, metaKey, altKey, shiftKey, key, code }: KeyboardEvent): "undo" | "redo" | undefined {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  // A keyboard with no Latin letters goes by the key's place.
  const letter = /^[ -~]$/.test(key) ? key.toLowerCase() : code.replace("Key", "").toLowerCase();
  if (letter === "z") return shiftKey ? "redo" : "undo";
  return letter === "y" && ctrlKey ? "redo" : undefined;
}

/** A field that is being typed in has an undo of its own, until what it holds goes into the scene. */
function isTypingInField(target: EventTarget | null): boolean {
  return target instanceof HTMLElement && target.dataset.typing !== undefined;
}
