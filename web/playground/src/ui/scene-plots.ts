// A scene's plots: the energy, momentum and energy account of all its bodies, or the motion of one.
import type { World } from "carom";
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { text } from "../language";
import type { Chart } from "../plots/chart";
import type { Recording } from "../plots/recording";
import type { Sandbox } from "../sandbox/sandbox";
import { thingsIn, type Thing } from "../things";
import { inputOf } from "./controls";
import { plotDock } from "./plot-dock";

/** The simulated seconds that a plot shows. */
const SPAN = 10;

export function scenePlots(title: string, { history, selected, world }: Sandbox) {
  const words = text.plots;
  const { followed } = history;
  const nameOf = (body: Thing) => body.name ?? words.body(thingsIn(world).indexOf(body) + 1);
  const candidates = [...new Set([followed?.body, selected])].filter((body) => body !== undefined);
  const choose = (event: Event) => history.follow(candidates[+inputOf(event).value]);
  const controls = html`<select aria-label=${words.subject} @change=${choose}>
    <option value="-1" .selected=${live(!followed)}>${words.everything}</option>
    ${candidates.map(
      (body, at) => html`<option value=${at} .selected=${live(body === followed?.body)}>${nameOf(body)}</option>`,
    )}
    <option disabled ?hidden=${selected !== undefined}>${words.selectOne}</option>
  </select>`;

  const fallen = followed ? followed.fallen && words.bodyFell : history.fallen > 0 && words.fallen(history.fallen);
  const energy = { kinetic: words.kinetic, potential: words.potential, total: words.total };
  const charts = followed
    ? [
        chart(text.body.position, followed.recording, { x: "x", y: "y" }),
        chart(text.body.velocity, followed.recording, { vx: words.x, vy: words.y, speed: words.speed }),
        chart(words.energy, followed.recording, energy),
      ]
    : [
        chart(words.energy, history.whole, energy),
        chart(words.momentum, history.whole, { x: words.x, y: words.y }),
        chart(words.account, history.whole, words.entries),
      ];
  const subject = followed && nameOf(followed.body);
  const note = fallen || words.about(words.zeros[zeroOf(world)], followed ? words.ownEnergy : words.sinceOpened);
  return plotDock({ charts, name: title, subject, controls, note, pressing: Boolean(fallen) });
}

/** Where potential energy is 0. */
function zeroOf({ gravity, gravitation, coulomb, attractors }: World) {
  return !gravity.some(Boolean) && (gravitation || coulomb || attractors.length > 0) ? "far" : "floor";
}

function chart<Name extends string>(title: string, from: Recording<Name>, names: { [N in Name]?: string }): Chart {
  const series = (Object.keys(names) as Name[]).map((name) => ({ name: names[name]!, values: from.values(name) }));
  return { title, xs: from.times, unit: "s", span: SPAN, series };
}
