// The fields of the Body panel. Each follows its value, and a change takes effect on Enter or on leaving it.
import type { Vec2 } from "carom";
import { html } from "lit-html";
import { brief, inputOf, unlessFocused } from "./controls";

export const row = (label: string, ...inputs: unknown[]) => html`<div class="row"><span>${label}</span>${inputs}</div>`;

export function input(
  id: string,
  label: string,
  type: string,
  value: string,
  set: (typed: string) => void,
  empty = "",
) {
  return html`<input
    id=${id}
    type=${type}
    step="any"
    aria-label=${label}
    placeholder=${empty}
    autocomplete="off"
    .value=${unlessFocused(id, value)}
    @input=${(event: Event) => inputOf(event).toggleAttribute("data-typing", true)}
    @change=${(event: Event) => {
      inputOf(event).removeAttribute("data-typing");
      set(inputOf(event).value);
    }}
  />`;
}

/** An empty field reads as NaN, which the engine refuses by name. */
function number(id: string, label: string, value: number, set: (value: number) => void) {
  return input(id, label, "number", brief(Math.abs(value) < 1e-9 ? 0 : value, 5), (typed) => set(parseFloat(typed)));
}

export function numberRow(id: string, label: string, value: number, set: (value: number) => void) {
  return row(label, number(id, label, value, set));
}

/** `set` is given a function that changes one part of a pair and leaves the other. */
export function pairRow(id: string, label: string, [x, y]: Vec2, set: (changed: (old: Vec2) => Vec2) => void) {
  return row(
    label,
    number(`${id}-x`, `${label} x`, x, (x) => set(([, y]) => [x, y])),
    number(`${id}-y`, `${label} y`, y, (y) => set(([x]) => [x, y])),
  );
}

export function nameRow(label: string, name: string | undefined, set: (name: string | undefined) => void) {
  return row(
    label,
    input("name", label, "text", name ?? "", (typed) => set(typed || undefined)),
  );
}

export function colorRow(label: string, color: string, set: (color: string) => void) {
  return row(label, input("color", label, "color", hex(color), set));
}

const scratch = document.createElement("canvas").getContext("2d")!;

/** Any CSS colour as #rrggbb, the only form that a colour input takes; grey if it has no such form. */
function hex(color: string): string {
  scratch.fillStyle = "#808080";
  scratch.fillStyle = color;
  return scratch.fillStyle.startsWith("#") ? scratch.fillStyle : "#808080";
}
