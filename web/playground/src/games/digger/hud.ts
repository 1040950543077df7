// The figures and the advice that are shown over the picture.
import { html } from "lit-html";
import { text } from "../../language";
import { score } from "../../ui/controls";
import { bestScore } from "../best";
import { pads } from "./controls";
import { type Digger, STARS } from "./rules";

/** The goal is shown for this many seconds at the start, and the clock is red for this many at the end. */
const INTRO_SECONDS = 8;
const LATE_SECONDS = 30;

export function scoreboard(game: Digger) {
  const words = advice(game);
  const seconds = Math.ceil(game.secondsLeft);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return html`${score(text.games.score, game.score, "score")} ${score(text.games.best, bestScore("digger", game.score))}
    ${score(text.digger.stars, html`${STARS - game.stars.length}/${STARS}`)}
    ${score(text.digger.blocks, game.tools.blocks)}
    ${score(text.digger.sunset, html`<span ?data-late=${seconds <= LATE_SECONDS}>${clock}</span>`)}
    ${pads(game.buttons, "home", words === text.digger.advice.goHome ? "home" : undefined)}
    <p class="digger-advice" role="status" ?hidden=${!words}>${words}</p>`;
}

function advice(game: Digger): string {
  const words = text.digger.advice;
  const { beside, hero, buggy, stars } = game;
  if (game.over || game.launchedAt !== undefined) return "";
  if (game.driving && Math.abs(buggy.tilt) > 1.5) return words.overturned;
  if (beside === buggy.chassis) return words.drive;
  if (beside === game.rocket) return stars.length > 0 ? words.goal : words.launch;
  if (stars.length === 0) return words.goHome;
  if (game.world.time < INTRO_SECONDS) return words.goal;
  return !game.driving && hero.ground?.body?.one_way && hero.velocity[0] === 0 ? words.drop : "";
}
