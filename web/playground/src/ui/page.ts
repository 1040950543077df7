// The page: bars, stage, panel and dialogs, drawn from the app's state on every frame.
import { html, nothing, render } from "lit-html";
import { X } from "lucide";
import type { App } from "../app";
import { text } from "../language";
import type { Sandbox } from "../sandbox/sandbox";
import { header, tabs, toolbar } from "./bars";
import { bodyTab } from "./body-tab";
import { iconButton } from "./controls";
import { dialogs } from "./dialogs";
import { editorTab } from "./editor-tab";
import { gamePage } from "./game-page";
import { lessonPage } from "./lesson-page";
import { pedals } from "./pedals";
import { scenePlots } from "./scene-plots";
import { focusStage, surface } from "./surface";
import { worldTab } from "./world-tab";

const PANELS = { world: worldTab, body: bodyTab, editor: editorTab };
/** The first hint goes at the first touch, or after this many simulated seconds. */
const HINT_SECONDS = 12;

let touched = false;

export function mount(app: App, root: HTMLElement): void {
  // lit-html touches only what changed, so nothing has to say when the state does.
  const frame = () => {
    requestAnimationFrame(frame);
    app.workbench?.fit();
    const title = `${app.title} · Carom`;
    if (document.title !== title) document.title = title;
    if (document.documentElement.lang !== text.tag) document.documentElement.lang = text.tag;
    const onStage = document.activeElement?.id === "stage";
    render(page(app), root);
    // Each kind of activity has a stage element of its own, and the focus would go with the old one.
    if (onStage && document.activeElement === document.body) focusStage();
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

function page(app: App) {
  const { sandbox, session, lesson } = app;
  return html`<div class="app" data-activity=${session?.name ?? (lesson ? "lesson" : "scene")}>
      ${header(app)} ${toolbar(app)} ${sandbox ? tabs(app) : nothing} ${session && gamePage(app, session, notice(app))}
      ${lesson && lessonPage(app, lesson, notice(app))} ${sandbox && scenePage(app, sandbox)}
    </div>
    ${dialogs(app, focusStage)}`;
}

function scenePage(app: App, sandbox: Sandbox) {
  return html`<main>
    <div class="watched">
      <div class="stage" data-drop=${text.dropHint} @pointerdown=${() => (touched = true)}>
        ${surface(app)} ${hint(app, sandbox)} ${pedals(sandbox)} ${notice(app)}
      </div>
      ${app.plotting ? scenePlots(app.title, sandbox) : nothing}
    </div>
    ${app.tab ? html`<aside class="panel ${app.tab}" aria-label=${text.tabs[app.tab]}>${PANELS[app.tab](app, sandbox)}</aside>` : nothing}
  </main>`;
}

function hint(app: App, sandbox: Sandbox) {
  if (app.workbench?.problem) {
    const repair = html`<button class="hint flawed" @click=${() => (app.tab = "editor")}>${text.flawedHint}</button>`;
    return app.notice ? nothing : repair;
  }
  touched ||= sandbox.world.time > HINT_SECONDS || app.ownId !== undefined || app.tab !== undefined || app.plotting;
  const first = matchMedia("(pointer: coarse)").matches ? text.touchHint : text.hint;
  const words = app.settings.tool === "ramp" ? text.rampHint : !touched && app.settings.tool === "ball" && first;
  return words && !app.notice && !sandbox.driver.hasCar ? html`<p class="hint">${words}</p>` : nothing;
}

function notice(app: App) {
  const { notice } = app;
  if (!notice) return nothing;
  return html`<div class="notice">
    <p role="alert">${notice}</p>
    ${iconButton({ icon: X, label: text.close, action: () => (app.notice = undefined) })}
  </div>`;
}
