// The words and buttons that lie over the picture.
import { html, nothing } from "lit-html";
import { Binoculars, Undo2 } from "lucide";
import { text } from "../../language";
import { iconButton, keyList, score } from "../../ui/controls";
import { bestScore } from "../best";
import { LEVELS } from "./levels";
import type { Slingshot } from "./rules";

export interface Actions {
  look: () => void;
  retry: () => void;
  proceed: () => void;
}

export function scoreboard(rules: Slingshot) {
  const words = text.slingshot;
  return html`${score(words.level, html`${rules.index + 1}/${LEVELS.length}`, "level")}
  ${score(words.shots, rules.sling.waiting.length, "shots")} ${score(words.robots, rules.robots.length)}
  ${score(text.games.score, rules.score, "score")} ${score(text.games.best, bestScore("slingshot", rules.score))}`;
}

/** A verdict's buttons wait until the phase has `settled`, so that a late tap doesn't dismiss it. */
export function controls(rules: Slingshot, looking: boolean, settled: boolean, actions: Actions) {
  const words = text.slingshot;
  if (rules.state !== "playing") return rules.state === "finished" ? html`` : verdict(rules, settled, actions);
  const [title, hint] = words.levels[rules.level.name];
  return html`<div class="level-tools">
      ${iconButton({ icon: Binoculars, label: words.look, key: "L", pressed: looking, action: actions.look })}
      ${iconButton({ icon: Undo2, label: words.retry, key: "Backspace", action: actions.retry })}
    </div>
    <p class="level-hint"><b>${title}</b> ${hint}</p>
    ${keyList(words.keys)}`;
}

function verdict({ state, index, bonus, sling }: Slingshot, settled: boolean, { retry, proceed }: Actions) {
  const words = text.slingshot;
  const won = state === "won";
  const onward = index + 1 < LEVELS.length ? words.next : words.finish;
  return html`<div class="verdict">
    <p role="status">${won ? words.won : words.lost}</p>
    ${won && bonus > 0 ? html`<span>${words.bonus(sling.waiting.length, bonus)}</span>` : nothing}
    <div class="actions" ?data-waiting=${!settled}>
      ${won ? html`<button class="button" @click=${retry}>${words.retry}</button>` : nothing}
      <button class="button primary" aria-keyshortcuts="Enter" @click=${proceed}>
        ${won ? onward : words.retry} <kbd aria-hidden="true">Enter</kbd>
      </button>
    </div>
  </div>`;
}
