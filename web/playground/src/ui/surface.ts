// The element that holds the stage's canvases, and that has the keyboard's focus most of the time.
import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import type { App } from "../app";
import { hands } from "../input";
import { text } from "../language";

export function surface({ session, lesson, stage }: App) {
  return html`<div
    id="stage"
    role="application"
    tabindex="0"
    aria-label=${session ? text.games.stage : lesson ? text.lessons.stage : text.stage}
    ${ref(inheritFocus)}
    @keyup=${markTabbedTo}
    @blur=${markTabbedTo}
    @pointerdown=${session ? nothing : passOnCancel}
  >
    ${stage.layers}
  </div>`;
}

export function focusStage(): void {
  document.getElementById("stage")?.focus();
}

/** Each kind of page has its own element. The new one joins the page at the end of this render. */
function inheritFocus(element: Element | undefined): void {
  if (element && document.activeElement?.id === "stage") queueMicrotask(focusStage);
}

/** A scene's tools listen to the canvas themselves, so they are told of a cancelled hold as the browser would tell them. */
function passOnCancel(event: PointerEvent): void {
  const { target, pointerId } = event;
  if (event.button !== 0) return;
  hands.holdPointer(event, { cancel: () => target?.dispatchEvent(new PointerEvent("pointercancel", { pointerId })) });
}

/** The stage has the focus most of the time, so it shows a focus ring only to someone who came to it with Tab. */
function markTabbedTo(event: Event): void {
  (event.currentTarget as Element).classList.toggle("tabbed-to", event instanceof KeyboardEvent && event.key === "Tab");
}
