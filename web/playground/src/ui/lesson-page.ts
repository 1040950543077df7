// The page of a lesson: its experiment, its theory, the formula's values beside the measured ones, its sliders and its plot.
import { html, nothing } from "lit-html";
import type { App } from "../app";
import { text } from "../language";
import type { Term } from "../language/lessons/english";
import { LESSONS } from "../lessons";
import type { Graph, Reading } from "../lessons/lesson";
import type { LessonSession } from "../lessons/session";
import { quantitiesOf } from "../lessons/setup";
import { fixed, type Chart } from "../plots/chart";
import { plotDock } from "./plot-dock";
import { slider } from "./slider";
import { surface } from "./surface";

export function lessonPage(app: App, session: LessonSession, notice: unknown) {
  const words = text.lessons;
  const { name, title, trial } = session;
  const graph = trial.observer.graph();
  const again = html`<button class="button primary again" @click=${() => app.reset()}>${words.again}</button>`;
  return html`<main>
    <div class="stage" data-drop=${text.dropHint}>${surface(app)} ${trial.finished ? again : nothing} ${notice}</div>
    <div class="notes ${graph.along ? "plot-first" : ""}">
      <aside class="panel" aria-label=${title}>
        <p class="theory">${words.each[name].theory}</p>
        <p class="formulas">${LESSONS[name].formulas.map((formula) => html`<span>${formula}</span>`)}</p>
        ${results(trial.observer.readings())} ${sliders(app, session)}
        <button class="button" @click=${() => app.openLessonAsScene()}>${words.edit}</button>
      </aside>
      ${plotDock({ charts: [chartOf(graph)], name: title, along: graph.along && words.terms[graph.along.term] })}
    </div>
  </main>`;
}

function results(readings: readonly Reading[]) {
  const { results: words, terms } = text.lessons;
  const row = ({ term, unit, decimals, formula, measured }: Reading) =>
    html`<tr>
      <th scope="row">${terms[term]} <small>${unit && `(${unit})`}</small></th>
      <td>${fixed(formula, decimals)}</td>
      <td>${measured === undefined ? "…" : fixed(measured, decimals)}</td>
      <td>${difference(formula, measured, decimals)}</td>
    </tr>`;
  return html`<table class="results" aria-label=${words.title}>
    <thead>
      <tr>
        ${[words.quantity, words.formula, words.measured, words.difference].map((it) => html`<th scope="col">${it}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${readings.map(row)}
    </tbody>
  </table>`;
}

/** As a share of the formula's value, unless that is 0. */
function difference(formula: number, measured: number | undefined, decimals: number): string {
  if (measured === undefined || Number(formula.toFixed(decimals)) === 0) return "";
  const percent = (100 * (measured - formula)) / formula;
  return `${fixed(percent, Math.abs(percent) < 9.995 ? 2 : 0)}%`;
}

function sliders(app: App, { setup }: LessonSession) {
  const quantities = quantitiesOf(setup);
  return Object.entries(LESSONS[setup.name].knobs).map(([key, { term, symbol, unit, min, max, step }]) =>
    slider({
      id: `knob-${key}`,
      label: `${text.lessons.terms[term]} ${symbol}`,
      value: setup.settings[key],
      shown: quantities[key].toLocaleString(text.tag) + (unit === "°" ? unit : ` ${unit}`),
      set: (value) => app.turnKnob(key, value),
      steps: Math.round((max - min) / step),
      min,
      max,
    }),
  );
}

function chartOf({ term, unit, along, xs, span, series }: Graph): Chart {
  const { terms } = text.lessons;
  const lines = Object.entries(series).map(([name, values]) => ({ name: terms[name as Term], values }));
  const title = unit ? `${terms[term]} (${unit})` : terms[term];
  return { title, xs, unit: along?.unit ?? "s", span, unread: along !== undefined, series: lines };
}
