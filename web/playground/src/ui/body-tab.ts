// The panel for the selected body: rigid, soft or fluid.
import { colorOf, type Body, type Fluid, type SoftBody, type Vec2 } from "carom";
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { ChevronLeft, ChevronRight, Trash2 } from "lucide";
import type { App } from "../app";
import { FIRMNESS } from "../document/soft";
import { text } from "../language";
import type { Sandbox } from "../sandbox/sandbox";
import { isFluid, isSoft, thingsIn, type Thing } from "../things";
import { brief, choice, icon, iconButton } from "./controls";
import { colorRow, input, nameRow, numberRow, pairRow, row } from "./fields";

export function bodyTab(_: App, sandbox: Sandbox) {
  const { selected } = sandbox;
  const [words, things] = [text.body, thingsIn(sandbox.world)];
  const heading = selected ? words.place(things.indexOf(selected) + 1, things.length) : words.noSelection;
  return html`<div class="stepper">
      ${iconButton({ icon: ChevronLeft, label: words.previous, key: "[", action: () => sandbox.selectNext(-1) })}
      <h2 aria-live="polite">${heading}</h2>
      ${iconButton({ icon: ChevronRight, label: words.next, key: "]", action: () => sandbox.selectNext(1) })}
    </div>
    ${selected ? keyed(selected, fields(selected, sandbox)) : html`<p class="how">${words.none}</p>`}`;
}

function fields(thing: Thing, sandbox: Sandbox) {
  const words = text.body;
  return html`${isSoft(thing) ? softFields(thing, sandbox) : rigidFields(thing, sandbox)}
    <p class="how">${sandbox.builder.has(thing) ? words.alsoAtStart : text.notices.partOfSomething}</p>
    <button class="button danger" @click=${() => sandbox.removeSelected()}>${icon(Trash2)}${words.remove}</button>`;
}

/** A change is made to the thing as it is now and as it starts, so it is given the one to work on. */
function changer<T extends Thing>(thing: T, sandbox: Sandbox) {
  return (set: (it: T) => void) => sandbox.editBody(thing, (builder) => builder.change(thing, set));
}

function positionRow(thing: Thing, sandbox: Sandbox) {
  return pairRow("position", text.body.position, thing.position, (changed) =>
    sandbox.editBody(thing, (builder) => builder.move(thing, changed)),
  );
}

function rigidFields(body: Body, sandbox: Sandbox) {
  const [words, change] = [text.body, changer(body, sandbox)];
  const vector = (name: "velocity" | "acceleration") =>
    pairRow(name, words[name], body[name], (changed) => change((it) => (it[name] = changed(it[name]))));
  const scalar = (name: "angle" | "angular_velocity" | "radius" | "mass") =>
    numberRow(name, words[name], body[name]!, (value) => change((it) => (it[name] = value)));
  const surface = (name: "restitution" | "friction") => {
    const set = (typed: string) => change((it) => (it[name] = typed ? Number(typed) : undefined));
    const value = body[name] === undefined ? "" : brief(body[name]);
    return row(words[name], input(name, words[name], "number", value, set, words.unset));
  };
  const { shape, fluid } = body;
  const resize = (changed: (old: Vec2) => Vec2) =>
    change((it) => it.shape?.type === "box" && (it.shape = { ...it.shape, size: changed(it.shape.size) }));

  return [
    nameRow(words.name, body.name, (name) => change((it) => (it.name = name))),
    choice(words.type, words.types, body.type, (type) => change((it) => (it.type = type))),
    colorRow(words.color, colorOf(body), (color) => change((it) => (it.color = color))),
    fluid ? fluidFields(fluid, (changed) => change((it) => (it.fluid = changed(it.fluid!)))) : nothing,
    body.radius === undefined ? nothing : scalar("radius"),
    shape?.type === "box" ? pairRow("size", words.size, shape.size, resize) : nothing,
    positionRow(body, sandbox),
    scalar("angle"),
    body.type === "static" ? nothing : [vector("velocity"), scalar("angular_velocity")],
    body.type === "dynamic" ? [vector("acceleration"), scalar("mass")] : nothing,
    isFluid(body) ? nothing : [surface("restitution"), surface("friction")],
  ];
}

function fluidFields({ density, flow }: Fluid, set: (changed: (old: Fluid) => Fluid) => void) {
  const words = text.body;
  const still: Vec2 = [0, 0];
  return [
    numberRow("density", words.density, density, (density) => set((old) => ({ ...old, density }))),
    pairRow("flow", words.flow, flow ?? still, (changed) =>
      set((old) => ({ ...old, flow: changed(old.flow ?? still) })),
    ),
  ];
}

function softFields(soft: SoftBody, sandbox: Sandbox) {
  const [words, change] = [text.body, changer(soft, sandbox)];
  const firmness = (name: (typeof FIRMNESS)[number]) =>
    numberRow(name, words[name], soft[name], (value) => change((it) => (it[name] = value)));
  const weigh = (mass: number) => change(({ parts, mass: old }) => parts.forEach((part) => (part.mass *= mass / old)));
  const paint = (color: string) => change(({ parts }) => parts.forEach((part) => (part.color = color)));
  return [
    nameRow(words.name, soft.name, (name) => sandbox.editBody(soft, (builder) => builder.rename(soft, name))),
    row(words.type, html`<output>${words.softTypes[soft.type]}</output>`),
    colorRow(words.color, colorOf(soft.parts[0]), paint),
    numberRow("mass", words.mass, soft.mass, weigh),
    soft.type === "skin" ? FIRMNESS.map(firmness) : nothing,
    positionRow(soft, sandbox),
  ];
}
