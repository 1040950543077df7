// The help: what the pointer and the keys do.
import { html } from "lit-html";
import type { App } from "../app";
import { text } from "../language";
import { TOOLS } from "../sandbox/settings";

export function help({ session }: App) {
  const { help: words, transport, world } = text;
  const shortcuts = [
    ["Space P", words.pause],
    [".", transport.step],
    ["R", transport.reset],
    ["M", transport.slow],
    ["G", text.gallery.title],
    ["E", text.tabs.editor],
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
  return html`<p>${session ? text[session.name].about : words.pointer}</p>
    <dl>
      ${shortcuts.map(
        ([keys, effect]) =>
          html`<dt>${keys.split(" ").map((key) => html`<kbd>${key}</kbd>`)}</dt>
            <dd>${effect}</dd>`,
      )}
    </dl>
    <p class="how">Carom · MIT OR Apache-2.0 · <a href="licenses.txt" target="_blank">${words.licenses}</a></p>`;
}
