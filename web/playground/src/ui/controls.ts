// The small controls that the panels and games are built from.
import { html, noChange, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { createElement, type IconNode } from "lucide";
import { text } from "../language";

export const icon = (node: IconNode) => guard([node], () => createElement(node, { "aria-hidden": "true" }));

/** A number to a few significant digits, short at any scale. */
export function brief(value: number, digits = 4): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e6)) return value.toExponential(2).replace("e+", "e");
  return String(Number(value.toPrecision(digits)));
}

export const inputOf = (event: Event) => event.currentTarget as HTMLInputElement;

/** A field's value, left alone while someone is typing in it. */
export const unlessFocused = (id: string, value: string) =>
  document.activeElement?.id === id ? noChange : live(value);

interface Button {
  icon: IconNode;
  label: string;
  action: () => void;
  /** Its shortcut. */
  key?: string;
  pressed?: boolean;
  /** It keeps the focus and its place, but looks and reads as having nothing to do. */
  idle?: boolean;
  /** Whether the label is written beside the icon, where there is room. */
  worded?: boolean;
}

export function iconButton({ icon: node, label, action, key, pressed, idle, worded }: Button) {
  return html`<button
    class="icon-button"
    aria-label=${label}
    aria-pressed=${pressed ?? nothing}
    aria-disabled=${idle ?? nothing}
    aria-keyshortcuts=${key?.replace("Ctrl", "Control").replace("⌘", "Meta") ?? nothing}
    title=${key ? `${label} (${key})` : label}
    @click=${action}
  >
    ${icon(node)}${worded ? html`<span>${label}</span>` : nothing}
  </button>`;
}

export function toggle(label: string, on: boolean, set: (on: boolean) => void) {
  return html`<label class="row toggle">
    ${label}
    <input
      type="checkbox"
      role="switch"
      .checked=${live(on)}
      @change=${(event: Event) => set(inputOf(event).checked)}
    />
  </label>`;
}

export function choice<T extends string>(label: string, names: Record<T, string>, value: T, set: (value: T) => void) {
  return html`<label class="row">
    <span>${label}</span>
    <select aria-label=${label} @change=${(event: Event) => set(inputOf(event).value as T)}>
      ${(Object.keys(names) as T[]).map(
        (name) => html`<option value=${name} .selected=${live(name === value)}>${names[name]}</option>`,
      )}
    </select>
  </label>`;
}

/** One figure of a game's scoreboard. */
export function score(label: string, value: number | TemplateResult, id?: string) {
  return html`<div class="score">
    <span>${label}</span>
    <strong id=${id ?? nothing}>${typeof value === "number" ? value.toLocaleString(text.tag) : value}</strong>
  </div>`;
}

/** A game's keys, given as phrases between dots. A phrase never breaks across lines. */
export function keyList(phrases: string) {
  return html`<p class="how keys key-list">${phrases.split("·").map((phrase) => html`<span>${phrase}</span>`)}</p>`;
}

/** Asks for a scene file. */
export function pickFile(open: (file: File) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json,.jsonc,.txt" });
  input.addEventListener("change", () => input.files?.[0] && open(input.files[0]));
  input.click();
}
