// The panel for the whole scene: live physics, what to show, and a few counts.
import { html, nothing } from "lit-html";
import { Maximize } from "lucide";
import type { App } from "../app";
import { text } from "../language";
import { MAX_BALLS } from "../sandbox/crowd";
import type { Sandbox } from "../sandbox/sandbox";
import { GRAVITY_STEPS, type Surface } from "../sandbox/tuning";
import { brief, choice, icon, toggle } from "./controls";
import { slider } from "./slider";

/** The stops of the ball count slider: every number to 10, then 15, 20, 30, 50, 70, 100 and so on. */
const COUNTS = [
  ...Array.from({ length: 10 }, (_, count) => count),
  ...[1, 10, 100, 1000].flatMap((power) => [10, 15, 20, 30, 50, 70].map((count) => count * power)),
].filter((count) => count <= MAX_BALLS);

export function worldTab({ settings }: App, sandbox: Sandbox) {
  const { world, tuning, crowd, picture } = sandbox;
  const words = text.world;
  const count = crowd.balls.length;
  const { awake, contacts } = world.stats;
  const surface = (name: Surface) =>
    slider({
      id: name,
      label: words[name],
      value: tuning.surface(name),
      shown: tuning.mixed[name] ? words.mixed : tuning.surface(name).toFixed(2),
      set: (value) => sandbox.edit(() => tuning.setSurface(name, value), name),
    });
  const fitWalls = html`<button class="button" @click=${() => sandbox.fitWalls()}>
    ${icon(Maximize)}${words.walls}
  </button>`;
  const figure = (name: string, value: string | number) =>
    html`<dt>${name}</dt>
      <dd>${value.toLocaleString(text.tag)}</dd>`;

  return html`<h2>${words.physics}</h2>
    ${slider({
      id: "gravity",
      label: words.gravity,
      value: tuning.gravity,
      shown: brief(tuning.gravity),
      max: tuning.strongestGravity,
      steps: GRAVITY_STEPS,
      set: (value) => sandbox.edit(() => (tuning.gravity = value), "gravity"),
    })}
    ${slider({
      id: "tilt",
      label: words.tilt,
      value: tuning.tilt,
      shown: `${tuning.tilt}°`,
      min: -180,
      max: 180,
      steps: 72,
      set: (value) => sandbox.edit(() => (tuning.tilt = value), "tilt"),
    })}
    ${surface("restitution")} ${surface("friction")}
    ${slider({
      id: "balls",
      label: words.balls,
      value: COUNTS.findLastIndex((stop) => stop <= count),
      shown: count.toLocaleString(text.tag),
      max: COUNTS.length - 1,
      steps: COUNTS.length - 1,
      set: (stop) => sandbox.edit(() => crowd.resize(COUNTS[Math.round(stop)], sandbox.region), "balls"),
    })}
    ${world.bounds && !world.view.min ? fitWalls : nothing}

    <h2>${words.show}</h2>
    ${(["arrows", "trails", "highlights"] as const).map((name) =>
      toggle(words[name], settings[name], (on) => (settings[name] = on)),
    )}
    ${choice(words.renderer, words.renderers, settings.renderer, (name) => (settings.renderer = name))}

    <h2>${words.now}</h2>
    <dl>
      ${figure(words.time, `${world.time.toFixed(2)} s`)} ${figure(words.bodies, world.bodies.length)}
      ${figure(words.awake, awake)} ${figure(words.contacts, contacts)}
      ${figure(words.drawnWith, words.renderers[picture.kind])}
    </dl>`;
}
