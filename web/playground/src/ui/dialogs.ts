// The modal dialogs: the frame that they share, and the link.
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { ref } from "lit-html/directives/ref.js";
import { X } from "lucide";
import type { App, LinkDialog } from "../app";
import { text } from "../language";
import { iconButton, inputOf } from "./controls";
import { gallery } from "./gallery";
import { help } from "./help";

/** `onClosed` runs after the browser has given the focus back. */
export function dialogs(app: App, onClosed: () => void) {
  const { dialog } = app;
  if (!dialog) return nothing;
  const close = () => document.querySelector("dialog")?.close();
  const closed = () => {
    if (app.dialog === dialog) app.dialog = undefined;
    onClosed();
  };
  const content = dialog.name === "link" ? link(dialog) : dialog.name === "help" ? help(app) : gallery(app, close);
  // Only a click on the backdrop has the dialog itself as its target.
  const clicked = (event: Event) => event.target === event.currentTarget && close();
  return keyed(
    dialog,
    html`<dialog class=${dialog.name} aria-labelledby="dialog-title" ${ref(show)} @close=${closed} @click=${clicked}>
      <div class="heading">
        <h2 id="dialog-title">${text[dialog.name].title}</h2>
        ${iconButton({ icon: X, label: text.close, action: close })}
      </div>
      <div class="content">${content}</div>
    </dialog>`,
  );
}

function show(element: Element | undefined): void {
  // The element joins the page at the end of this render.
  if (element instanceof HTMLDialogElement) queueMicrotask(() => element.showModal());
}

function link(dialog: LinkDialog) {
  const copy = async () => {
    document.querySelector<HTMLInputElement>("#link")?.select();
    try {
      await navigator.clipboard.writeText(dialog.url);
      dialog.copied = true;
    } catch {
      // A page without the clipboard leaves the link selected, for copying by hand.
    }
  };
  return html`<div class="actions">
      <input
        id="link"
        type="text"
        readonly
        aria-label=${text.link.title}
        .value=${dialog.url}
        @focus=${(event: Event) => inputOf(event).select()}
      />
      <button class="button primary" autofocus @click=${copy}>${text.link.copy}</button>
    </div>
    <p class="how" role="status">${dialog.copied ? text.link.copied : text.link.about}</p>
    ${dialog.flawed ? html`<p class="how warning">${text.link.flawed}</p>` : nothing}`;
}
