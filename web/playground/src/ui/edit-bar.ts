// Undo and redo, and whether the scene is saved.
import { html, nothing } from "lit-html";
import { Redo2, TriangleAlert, Undo2 } from "lucide";
import type { App } from "../app";
import { text } from "../language";
import { isFailure } from "../saving/library";
import type { Workbench } from "../workbench";
import { iconButton } from "./controls";

const KEYS = /Mac|iP/.test(navigator.userAgent)
  ? { undo: "⌘+Z", redo: "⌘+Shift+Z" }
  : { undo: "Ctrl+Z", redo: "Ctrl+Y" };

export function editBar({ library, ownId }: App, workbench: Workbench) {
  const { canUndo, canRedo } = workbench.document;
  const status = library.statusOf(ownId);
  const failed = isFailure(status);
  const button = (command: "undo" | "redo", possible: boolean) =>
    iconButton({
      icon: command === "undo" ? Undo2 : Redo2,
      label: text.edits[command],
      key: KEYS[command],
      idle: !possible,
      action: () => workbench[command](),
    });
  return html`<div class="group edits ${status ? "" : "unused"}" role="group" aria-label=${text.edits.title}>
    ${button("undo", canUndo)} ${button("redo", canRedo)}
    <span class="status ${failed ? "warning" : ""}">${status && text.saving[failed ? "unsaved" : status]}</span>
  </div>`;
}

/** Stays in the header for as long as the scene can't be saved. Pressing it says why, and tries again. */
export function unsavedWarning(app: App) {
  const status = app.library.statusOf(app.ownId);
  if (!isFailure(status)) return nothing;
  const explain = () => {
    app.tell(text.saving[status]);
    app.library.saveAll();
  };
  return html`<span class="unsaved">
    ${iconButton({ icon: TriangleAlert, label: text.saving.unsaved, action: explain })}
  </span>`;
}
