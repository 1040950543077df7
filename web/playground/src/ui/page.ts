// The page: bars, stage, panel and dialogs, drawn from the app's state on every frame.
import { html, nothing, render } from "lit-html";
import { ChevronLeft, ChevronRight, X, type IconNode } from "lucide";
import type { App } from "../app";
import { text } from "../language";
import type { Sandbox } from "../sandbox/sandbox";
import { header, tabs, toolbar } from "./bars";
import { bodyTab } from "./body-tab";
import { icon, iconButton } from "./controls";
import { dialogs } from "./dialogs";
import { editorTab } from "./editor-tab";
import { plotsTab } from "./plots-tab";
import { worldTab } from "./world-tab";

const PANELS = { world: worldTab, body: bodyTab, plots: plotsTab, editor: editorTab };
/** The first hint goes at the first touch, or after this many simulated seconds. */
const HINT_SECONDS = 12;

let touched = false;

export function mount(app: App, root: HTMLElement): void {
  // lit-html touches only what changed, so nothing has to say when the state does.
  const frame = () => {
    requestAnimationFrame(frame);
    const title = `${app.title} · Carom`;
    if (document.title !== title) document.title = title;
    if (document.documentElement.lang !== text.tag) document.documentElement.lang = text.tag;
    render(page(app), root);
  };
  frame();
  // After a click the keys go back to the stage, so that Space doesn't press the same button again.
  root.addEventListener("click", ({ detail, target }) => {
    if (
      detail > 0 &&
      target instanceof Element &&
      target.closest("button, .icon-button") &&
      !target.closest("dialog")
    ) {
      focusStage();
    }
  });
}

function focusStage(): void {
  document.getElementById("stage")?.focus();
}

/** The stage has the focus most of the time, so it shows a focus ring only to someone who came to it with Tab. */
function markTabbedTo(event: Event): void {
  (event.currentTarget as Element).classList.toggle("tabbed-to", event instanceof KeyboardEvent && event.key === "Tab");
}

function page(app: App) {
  const { sandbox, session } = app;
  return html`<div class="app" data-activity=${session?.name ?? "scene"}>
      ${header(app)} ${toolbar(app)} ${sandbox ? tabs(app) : nothing}
      <main>
        ${session ? html`<section class="scoreboard">${session.game.scoreboard()}</section>` : nothing}
        <div class="stage" data-drop=${text.dropHint}>
          <div
            id="stage"
            role="application"
            tabindex="0"
            aria-label=${session ? text.games.stage : text.stage}
            @keyup=${markTabbedTo}
            @blur=${markTabbedTo}
            @pointerdown=${() => (touched = true)}
            @contextmenu=${(event: Event) => session && event.preventDefault()}
          >
            ${app.stage.layers}
          </div>
          ${sandbox ? [hint(app, sandbox), pedals(sandbox)] : banner(app)} ${notice(app)}
        </div>
        ${session ? html`<section class="game-controls">${session.game.controls()}</section>` : nothing}
        ${
          sandbox && app.tab
            ? html`<aside class="panel ${app.tab}" aria-label=${text.tabs[app.tab]}>
                ${PANELS[app.tab](app, sandbox)}
              </aside>`
            : nothing
        }
      </main>
    </div>
    ${dialogs(app, focusStage)}`;
}

function hint(app: App, sandbox: Sandbox) {
  touched ||= sandbox.world.time > HINT_SECONDS || sandbox.edited || app.tab !== undefined;
  const first = matchMedia("(pointer: coarse)").matches ? text.touchHint : text.hint;
  const words = app.settings.tool === "ramp" ? text.rampHint : !touched && app.settings.tool === "ball" && first;
  return words && !app.notice && !sandbox.driver.hasCar ? html`<p class="hint">${words}</p>` : nothing;
}

function pedals({ driver }: Sandbox) {
  const pedal = (direction: number, node: IconNode, label: string) =>
    html`<button
      tabindex="-1"
      aria-label=${label}
      title=${label}
      @pointerdown=${() => driver.press(direction)}
      @pointerup=${() => driver.lift(direction)}
      @pointerleave=${() => driver.lift(direction)}
      @contextmenu=${(event: Event) => event.preventDefault()}
    >
      ${icon(node)}
    </button>`;
  if (!driver.hasCar) return nothing;
  return html`<div class="pedals">
    ${pedal(-1, ChevronLeft, text.drive.left)}${pedal(1, ChevronRight, text.drive.right)}
  </div>`;
}

/** Covers a game that is over or paused. */
function banner(app: App) {
  const result = app.session?.game.result();
  if (!result && !app.paused) return nothing;
  const resume = () => {
    if (result) app.reset();
    else app.togglePause();
    focusStage();
  };
  return html`<div class="banner">
    <p role="status">${result ?? text.games.paused}</p>
    <button class="button primary" @click=${resume}>
      ${result ? text.games.again : text.transport.play} <kbd>${result ? "R" : "P"}</kbd>
    </button>
  </div>`;
}

function notice(app: App) {
  const { notice } = app;
  if (!notice) return nothing;
  return html`<div class="notice">
    <p role="alert">${notice}</p>
    ${iconButton({ icon: X, label: text.close, action: () => (app.notice = undefined) })}
  </div>`;
}
