// A slider, with its label and its value. The browser's own range input serves the mouse, the keyboard and screen
// readers. Under a finger it would jump before anyone knew whether the finger had come to scroll, so touch is done here.
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { styleMap } from "lit-html/directives/style-map.js";
import { hands } from "../input";
import { heading, type Heading } from "../input/swipe";
import { clamp } from "../vector";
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

/** The thumb's width in CSS pixels, as in controls.css. Its middle stops half of this short of each end. */
const THUMB = 16;

/** The inputs that have a finger on them. Touch events say so, since pointer events stop once the panel scrolls. */
const touched = new WeakSet<HTMLInputElement>();
const noteTouches = {
  passive: true,
  handleEvent(event: TouchEvent) {
    if (event.targetTouches.length > 0) touched.add(inputOf(event));
    else touched.delete(inputOf(event));
  },
};

export function slider({ id, label, value, shown, set, min = 0, max = 1, steps = 100 }: Slider) {
  const place = Math.round(((value - min) / (max - min)) * steps);
  const changed = (event: Event) => {
    const input = inputOf(event);
    if (event.isTrusted && touched.has(input)) {
      input.value = String(place);
      event.stopPropagation();
    } else set(min + ((max - min) * input.valueAsNumber) / steps);
  };
  return html`<div class="slider">
    <label for=${id}>${label}</label><span aria-hidden="true">${shown}</span>
    <input
      id=${id}
      type="range"
      max=${steps}
      aria-valuetext=${shown}
      style=${styleMap({ "--filled": `${(100 * place) / steps}%` })}
      .value=${live(String(place))}
      @input=${changed}
      @pointerdown=${followFinger}
      @touchstart=${noteTouches}
      @touchend=${noteTouches}
      @touchcancel=${noteTouches}
    />
  </div>`;
}

/** A tap or a sideways drag moves the thumb. A swipe that sets off any other way never does. */
function followFinger(down: PointerEvent): void {
  const input = inputOf(down);
  if (down.pointerType === "mouse" || hands.isTouching(input)) return;
  let way: Heading | undefined;
  let last: number | undefined;
  const slide = ({ clientX }: PointerEvent) => {
    const { left, width } = input.getBoundingClientRect();
    const place = Math.round(clamp((clientX - left - THUMB / 2) / (width - THUMB), 0, 1) * Number(input.max));
    if (way === "across" || place === (last ?? input.valueAsNumber)) return;
    input.valueAsNumber = last = place;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  hands.holdPointer(down, {
    move(event) {
      way ??= heading([event.clientX - down.clientX, event.clientY - down.clientY], [1, 0]);
      if (way) slide(event);
    },
    lift: slide,
  });
}
