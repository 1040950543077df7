// The panel for the selected body. Its fields follow the body, and a change takes effect on Enter or on leaving one.
import { colorOf, type Body, type Vec2 } from "carom";
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { ChevronLeft, ChevronRight, Trash2 } from "lucide";
import type { App } from "../app";
import { text } from "../language";
import type { Sandbox } from "../sandbox/sandbox";
import { brief, choice, icon, iconButton, inputOf, unlessFocused } from "./controls";

export function bodyTab(_: App, sandbox: Sandbox) {
  const { selected, world } = sandbox;
  const words = text.body;
  const heading = selected ? words.place(world.bodies.indexOf(selected) + 1, world.bodies.length) : words.noSelection;
  return html`<div class="stepper">
      ${iconButton({ icon: ChevronLeft, label: words.previous, key: "[", action: () => sandbox.selectNext(-1) })}
      <h2 aria-live="polite">${heading}</h2>
      ${iconButton({ icon: ChevronRight, label: words.next, key: "]", action: () => sandbox.selectNext(1) })}
    </div>
    ${selected ? keyed(selected, fields(selected, sandbox)) : html`<p class="how">${words.none}</p>`}`;
}

function fields(body: Body, sandbox: Sandbox) {
  const words = text.body;
  const row = (label: string, ...inputs: unknown[]) => html`<div class="row"><span>${label}</span>${inputs}</div>`;
  // A change is made to the body as it is now and as it starts, so it is given the one to work on.
  const change = (set: (it: Body) => void) => sandbox.editBody(body, (builder) => builder.change(body, set));
  const input = (id: string, label: string, type: string, value: string, set: (typed: string) => void, empty = "") =>
    html`<input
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
  // An empty field reads as NaN, which the engine refuses by name.
  const number = (id: string, label: string, value: number, set: (value: number) => void) =>
    input(id, label, "number", brief(Math.abs(value) < 1e-9 ? 0 : value, 5), (typed) => set(parseFloat(typed)));
  /** `set` is given a function that changes one part of a pair and leaves the other. */
  const pair = (id: string, label: string, [x, y]: Vec2, set: (changed: (old: Vec2) => Vec2) => void) =>
    row(
      label,
      number(`${id}-x`, `${label} x`, x, (x) => set(([, y]) => [x, y])),
      number(`${id}-y`, `${label} y`, y, (y) => set(([x]) => [x, y])),
    );

  const position = pair("position", words.position, body.position, (changed) =>
    sandbox.editBody(body, (builder) => builder.move(body, changed)),
  );
  const vector = (name: "velocity" | "acceleration") =>
    pair(name, words[name], body[name], (changed) => change((it) => (it[name] = changed(it[name]))));
  const scalar = (name: "angle" | "angular_velocity" | "radius" | "mass") =>
    row(
      words[name],
      number(name, words[name], body[name]!, (value) => change((it) => (it[name] = value))),
    );
  const surface = (name: "restitution" | "friction") => {
    const set = (typed: string) => change((it) => (it[name] = typed ? Number(typed) : undefined));
    const value = body[name] === undefined ? "" : brief(body[name]);
    return row(words[name], input(name, words[name], "number", value, set, words.unset));
  };

  const { shape } = body;
  const resize = (changed: (old: Vec2) => Vec2) =>
    change((it) => it.shape?.type === "box" && (it.shape = { ...it.shape, size: changed(it.shape.size) }));
  const name = input("name", words.name, "text", body.name ?? "", (typed) =>
    change((it) => (it.name = typed || undefined)),
  );
  const color = input("color", words.color, "color", hex(colorOf(body)), (typed) => change((it) => (it.color = typed)));
  return html`${row(words.name, name)}
    ${choice(words.type, words.types, body.type, (type) => change((it) => (it.type = type)))} ${row(words.color, color)}
    ${body.radius === undefined ? nothing : scalar("radius")}
    ${shape?.type === "box" ? pair("size", words.size, shape.size, resize) : nothing} ${position} ${scalar("angle")}
    ${body.type === "static" ? nothing : [vector("velocity"), scalar("angular_velocity")]}
    ${body.type === "dynamic" ? [vector("acceleration"), scalar("mass")] : nothing} ${surface("restitution")}
    ${surface("friction")}
    <p class="how">${sandbox.builder.has(body) ? words.alsoAtStart : text.notices.partOfSomething}</p>
    <button class="button danger" @click=${() => sandbox.removeSelected()}>${icon(Trash2)}${words.remove}</button>`;
}

const scratch = document.createElement("canvas").getContext("2d")!;

/** Any CSS colour as #rrggbb, the only form that a colour input takes; grey if it has no such form. */
function hex(color: string): string {
  scratch.fillStyle = "#808080";
  scratch.fillStyle = color;
  return scratch.fillStyle.startsWith("#") ? scratch.fillStyle : "#808080";
}
