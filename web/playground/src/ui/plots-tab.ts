// The panel of live plots: energy and momentum against time.
import { html, svg } from "lit-html";
import type { App } from "../app";
import { text } from "../language";
import { SPAN, type Sample } from "../sandbox/history";
import type { Sandbox } from "../sandbox/sandbox";
import { brief } from "./controls";

type Series = Exclude<keyof Sample, "time">;

const [WIDTH, HEIGHT] = [300, 130];

export function plotsTab(_: App, { history: { samples } }: Sandbox) {
  return html`${plot(text.plots.energy, samples, ["kinetic", "potential", "total"])}
    ${plot(text.plots.momentum, samples, ["x", "y"])}
    <p class="how">${text.plots.about(SPAN)}</p>`;
}

function plot(title: string, samples: readonly Sample[], series: readonly Series[]) {
  const last = samples.at(-1);
  const values = series.flatMap((name) => samples.map((sample) => sample[name]));
  // Zero is always on the axis, so that a kept quantity is a level line and not magnified rounding.
  const [low, high] = [roundOut(Math.min(0, ...values)), roundOut(Math.max(0, ...values))];
  const start = Math.max(samples[0]?.time ?? 0, (last?.time ?? 0) - SPAN);
  const x = (time: number) => (((time - start) / SPAN) * WIDTH).toFixed(1);
  const y = (value: number) => (HEIGHT * (high === low ? 0.5 : (high - value) / (high - low))).toFixed(1);
  const points = (name: Series) => samples.map((sample) => `${x(sample.time)},${y(sample[name])}`).join(" ");

  return html`<figure>
    <h2>${title}</h2>
    <div class="plot">
      <svg viewBox="0 -3 ${WIDTH} ${HEIGHT + 6}" preserveAspectRatio="none" role="img" aria-label=${title}>
        <line x1="0" x2=${WIDTH} y1=${y(0)} y2=${y(0)} />
        ${series.map((name) => svg`<polyline class=${name} points=${points(name)} />`)}
      </svg>
      <span>${brief(high)}</span><span>${brief(low)}</span>
    </div>
    <dl>
      ${series.map(
        (name) =>
          html`<dt class="key ${name}">${text.plots[name]}</dt>
            <dd>${brief(last?.[name] ?? 0)}</dd>`,
      )}
    </dl>
  </figure>`;
}

/** Rounds away from zero to half a power of ten, so that the axis changes seldom. */
function roundOut(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.abs(value))) / 2;
  return value && Math.sign(value) * unit * Math.ceil(Math.abs(value) / unit);
}
