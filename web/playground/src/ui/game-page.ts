// The page of a game: its scoreboard, its stage and its controls.
import { html, nothing } from "lit-html";
import type { App } from "../app";
import type { GameSession } from "../games/session";
import { text } from "../language";
import { focusStage, surface } from "./surface";

export function gamePage(app: App, { game }: GameSession, notice: unknown) {
  return html`<main>
    <section class="scoreboard">${game.scoreboard()}</section>
    <div class="stage" data-drop=${text.dropHint}>${surface(app)} ${banner(app)} ${notice}</div>
    <section class="game-controls">${game.controls()}</section>
  </main>`;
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
