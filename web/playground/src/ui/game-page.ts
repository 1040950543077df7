// The page of a game: its scoreboard, its stage and its controls, and what covers them when it isn't running.
import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import type { App } from "../app";
import type { GameSession } from "../games/session";
import { refuse } from "../input";
import { text } from "../language";
import { focusStage, surface } from "./surface";

/** These take their own presses. */
const CONTROLS = "button, a, .slider, .notice, .digger-pads";

export function gamePage(app: App, session: GameSession, notice: unknown) {
  const { game } = session;
  const inPlayArea = (event: Event) => {
    const target = event.target as Element;
    return !target.closest(CONTROLS) && (game.playsBeside || target.closest(".stage, .banner, .verdict") !== null);
  };
  // Chromium takes a flick for a fling even with `touch-action: none`, and spends the next tap on stopping it.
  const stopFling = { passive: false, handleEvent: (event: Event) => inPlayArea(event) && refuse(event) };
  const stopped = app.paused || game.result() !== undefined;
  return html`<main
      @pointerdown=${(event: PointerEvent) => inPlayArea(event) && session.pressPointer(event)}
      @pointermove=${(event: PointerEvent) => inPlayArea(event) && session.hover(event)}
      @touchmove=${stopFling}
      @contextmenu=${refuse}
    >
      <section class="scoreboard">${game.scoreboard()}</section>
      <div class="stage" data-drop=${text.dropHint}>${surface(app)} ${notice}</div>
      <section class="game-controls" ?inert=${stopped}>${game.controls()}</section>
      ${stopped && !session.asking ? banner(app, session) : nothing}
    </main>
    ${session.asking ? question(session) : nothing}`;
}

/** Covers a game that is over or paused. Under a final score, the button waits for the player to stop tapping. */
function banner(app: App, { game }: GameSession) {
  const result = game.result();
  const resume = () => {
    if (result) app.reset();
    else app.togglePause();
    focusStage();
  };
  return html`<div class="banner">
    <div>
      <p role="status">${result ?? text.games.paused}</p>
      <button class="button primary" ?data-waiting=${!app.paused && !game.phase.settled} @click=${resume}>
        ${result ? text.games.again : text.games.resume} <kbd>${result ? "R" : "P"}</kbd>
      </button>
    </div>
  </div>`;
}

/** Asks before a restart. The focus is on the answer that loses nothing, where a stray Space or Enter will land. */
function question(session: GameSession) {
  const words = text.games.restart;
  const answer = (event: Event, restart: boolean) => {
    (event.target as Element).closest("dialog")?.close();
    session.answer(restart);
    focusStage();
  };
  const confirmByKey = (event: KeyboardEvent) => {
    if (event.key.toLowerCase() !== "r" || event.repeat || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    answer(event, true);
  };
  return html`<dialog
    class="question"
    role="alertdialog"
    aria-labelledby="question"
    aria-describedby="consequence"
    ${ref(showModal)}
    @close=${(event: Event) => answer(event, false)}
    @keydown=${confirmByKey}
  >
    <h2 id="question">${words.question}</h2>
    <p id="consequence" class="how">${words.consequence}</p>
    <div class="actions">
      <button class="button danger" aria-keyshortcuts="R" @click=${(event: Event) => answer(event, true)}>
        ${words.yes} <kbd aria-hidden="true">R</kbd>
      </button>
      <button class="button primary" autofocus @click=${(event: Event) => answer(event, false)}>
        ${words.no} <kbd aria-hidden="true">Esc</kbd>
      </button>
    </div>
  </dialog>`;
}

function showModal(element: Element | undefined): void {
  // The element joins the page at the end of this render.
  if (element instanceof HTMLDialogElement) queueMicrotask(() => element.showModal());
}
