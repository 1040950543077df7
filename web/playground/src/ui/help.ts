// The help: what the pointer and the keys do, in the game, the lesson or the scene that is on.
import { html } from "lit-html";
import type { App } from "../app";
import type { GameName } from "../games";
import { text } from "../language";
import { TOOLS } from "../sandbox/settings";

/** Keys between spaces, and what they do. */
type Shortcut = readonly string[];

export function help({ session, lesson }: App) {
  const words = text.help;
  const { goal, pointer, keys } = session ? gameHelp(session.name) : lesson ? lessonHelp() : sandboxHelp();
  const row = ([keys, effect]: Shortcut) =>
    html`<dt>${keys.split(" ").map((key) => html`<kbd>${key}</kbd>`)}</dt>
      <dd>${effect}</dd>`;
  return html`<p>${goal}</p>
    <h3>${words.byPointer}</h3>
    <ul class="gestures">
      ${pointer.map((line) => html`<li>${line}</li>`)}
    </ul>
    <h3>${words.byKeys}</h3>
    <dl>${keys.map(row)}</dl>
    <p class="how">Carom · MIT OR Apache-2.0 · <a href="licenses.txt" target="_blank">${words.licenses}</a></p>`;
}

function gameHelp(name: GameName) {
  const own = text[name].help;
  return { ...own, keys: [...own.keys, ...everywhere("P", text.games.restart.yes)] };
}

function lessonHelp() {
  return { ...text.lessons.help, keys: everywhere(`${text.help.space} P`, text.lessons.again) };
}

function sandboxHelp() {
  const { help: words, world } = text;
  const keys = [
    ...everywhere(`${words.space} P`, text.transport.reset),
    ["E", text.tabs.editor],
    ["Ctrl+Z", text.edits.undo],
    ["Ctrl+Y", text.edits.redo],
    [`1–${TOOLS.length}`, words.tool],
    ["Enter", words.add],
    ["[ ]", words.select],
    ["← ↑ ↓ →", words.steer],
    ["Delete", words.remove],
    ["Esc", words.escape],
    ["+ -", words.zoom],
    ["V", world.arrows],
    ["T", world.trails],
    ["H", world.highlights],
  ];
  return { goal: words.goal, pointer: words.pointer, keys };
}

function everywhere(pauseKeys: string, reset: string): Shortcut[] {
  return [
    [pauseKeys, text.help.pause],
    [".", text.transport.step],
    ["R", reset],
    ["M", text.transport.slow],
    ["G", text.gallery.title],
  ];
}
