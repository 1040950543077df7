// A slider, with its label and its value.
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { styleMap } from "lit-html/directives/style-map.js";
import { inputOf } from "./controls";

interface Slider {
  id: string;
  label: string;
  value: number;
  /** The value in words. */
  shown: string;
  set: (value: number) => void;
  min?: number;
  max?: number;
  /** How many steps the whole range has. */
  steps?: number;
}

export function slider({ id, label, value, shown, set, min = 0, max = 1, steps = 100 }: Slider) {
  const place = Math.round(((value - min) / (max - min)) * steps);
  return html`<div class="slider">
    <label for=${id}>${label}</label><span aria-hidden="true">${shown}</span>
    <input
      id=${id}
      type="range"
      max=${steps}
      aria-valuetext=${shown}
      style=${styleMap({ "--filled": `${(100 * place) / steps}%` })}
      .value=${live(String(place))}
      @input=${(event: Event) => set(min + ((max - min) * inputOf(event).valueAsNumber) / steps)}
    />
  </div>`;
}
