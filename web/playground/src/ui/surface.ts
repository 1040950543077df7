// The element that holds the stage's canvases, and that has the keyboard's focus most of the time.
import { html } from "lit-html";
import type { App } from "../app";
import { text } from "../language";

export function surface({ session, stage }: App) {
  return html`<div
    id="stage"
    role="application"
    tabindex="0"
    aria-label=${session ? text.games.stage : text.stage}
    @keyup=${markTabbedTo}
    @blur=${markTabbedTo}
    @contextmenu=${(event: Event) => session && event.preventDefault()}
  >
    ${stage.layers}
  </div>`;
}

export function focusStage(): void {
  document.getElementById("stage")?.focus();
}

/** The stage has the focus most of the time, so it shows a focus ring only to someone who came to it with Tab. */
function markTabbedTo(event: Event): void {
  (event.currentTarget as Element).classList.toggle("tabbed-to", event instanceof KeyboardEvent && event.key === "Tab");
}
