// A line plot of any named series, with its axes and its legend. It fills the box that it is given.
import { html, nothing, svg } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { layOut, type Chart, type Line, type Mark } from "../plots/chart";

const COLORS = ["#ffa94d", "#4dabf7", "#e8ecf4", "#69db7c", "#f783ac", "#b197fc", "#ffe066", "#63e6be"];
/** In CSS pixels: a line's width, and what it gains for each line on top of it, so that it shows at both sides. */
const WIDTH = { plain: 1.6, covered: 3 };
/** The side of the square that the lines are drawn in, before it is stretched to the frame. */
const SIDE = 1000;

export function plot(chart: Chart) {
  const { power, across, up, lines } = layOut(chart);
  const color = (index: number) => COLORS[index % COLORS.length];
  const mark = (side: "left" | "top") => (it: Mark) =>
    html`<span class="mark ${side} ${it.zero ? "zero" : ""}" style=${styleMap({ [side]: `${100 * it.place}%` })}
      ><span>${it.label}</span></span
    >`;
  const line = ({ points, covers }: Line, index: number) => {
    // A second copy of the last point makes a dot of a line that has only one.
    const path = [...points, ...points.slice(-1)].map((point) => point.map((part) => (SIDE * part).toFixed(1)).join());
    const width = WIDTH.plain + WIDTH.covered * covers;
    return svg`<polyline stroke=${color(index)} stroke-width=${width} points=${path.join(" ")} />`;
  };
  const key = ({ name, reading }: Line, index: number) =>
    html`<div style=${styleMap({ "--series": color(index) })}>
      <dt>${name}</dt>
      <dd>${reading}</dd>
    </div>`;
  const scale = power === 0 ? nothing : html`<small>×10<sup>${String(power).replace("-", "−")}</sup></small>`;

  return html`<figure class="plot" aria-label=${chart.title}>
    <figcaption><span>${chart.title}</span> ${scale}</figcaption>
    <div class="frame" aria-hidden="true">
      ${up.map(mark("top"))} ${across.map(mark("left"))}
      <svg viewBox="0 0 ${SIDE} ${SIDE}" preserveAspectRatio="none">${lines.map(line)}</svg>
    </div>
    <dl>${lines.map(key)}</dl>
  </figure>`;
}
