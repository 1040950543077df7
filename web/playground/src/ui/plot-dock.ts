// The strip that holds an activity's plots beside its stage. Where there isn't room for them all, it shows one.
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { Download } from "lucide";
import { download } from "../files";
import { text } from "../language";
import type { Chart } from "../plots/chart";
import { toCsv } from "../plots/csv";
import { icon, inputOf } from "./controls";
import { plot } from "./plot";

interface Dock {
  /** They share their `xs`, which are times unless `along` names them. */
  charts: readonly Chart[];
  along?: string;
  /** The name of the CSV file, and what its columns measure if that isn't the whole scene. */
  name: string;
  subject?: string;
  /** The activity's own controls, and a remark on the plots. */
  controls?: unknown;
  note?: string;
  /** Whether the remark must be seen even where there is little room. */
  pressing?: boolean;
}

/** The place of the chart that a narrow dock shows. */
let chosen = 0;

export function plotDock({ charts, along, name, subject, controls, note, pressing }: Dock) {
  const words = text.plots;
  const shown = Math.min(chosen, charts.length - 1);
  const save = () => download(`${name}.csv`, "text/csv", toCsv(charts, along ?? text.world.time, subject));
  return html`<section class="dock" aria-label=${text.tabs.plots}>
    <div class="actions">
      <select class="which" aria-label=${words.which} @change=${(event: Event) => (chosen = +inputOf(event).value)}>
        ${charts.map(({ title }, at) => html`<option value=${at} .selected=${live(at === shown)}>${title}</option>`)}
      </select>
      ${controls}
      <p class="how ${pressing ? "pressing" : ""}">${note}</p>
      <button class="button" aria-label=${words.export} title=${words.export} @click=${save}>
        ${icon(Download)}CSV
      </button>
    </div>
    <div class="charts">${charts.map((chart, at) => html`<div data-chosen=${at === shown}>${plot(chart)}</div>`)}</div>
  </section>`;
}
