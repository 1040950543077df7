// The keys and the on-screen buttons.
import { html } from "lit-html";
import {
  ArrowBigUp,
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  ArrowUpLeft,
  ArrowUpRight,
  BrickWall,
  DoorOpen,
  House,
  type IconNode,
  Pickaxe,
} from "lucide";
import { hands, refuse } from "../../input";
import type { KeyMap } from "../../input/buttons";
import { text } from "../../language";
import { icon } from "../../ui/controls";
import type { Button, DiggerButtons } from "./buttons";

/** Up both jumps and aims the pick. */
export const KEYS: KeyMap<Button> = {
  ArrowLeft: ["left"],
  KeyA: ["left"],
  ArrowRight: ["right"],
  KeyD: ["right"],
  ArrowUp: ["up", "jump"],
  KeyW: ["up", "jump"],
  ArrowDown: ["down"],
  KeyS: ["down"],
  Space: ["jump"],
  KeyZ: ["jump"],
  KeyX: ["dig"],
  KeyJ: ["dig"],
  KeyC: ["build"],
  KeyK: ["build"],
  KeyE: ["use"],
  Enter: ["use"],
  KeyH: ["home"],
};

/** The diagonals let a mouse, which has only one finger, jump sideways. */
const PADS = {
  upLeft: [ArrowUpLeft, "left", "jump"],
  up: [ArrowUp, "up", "jump"],
  upRight: [ArrowUpRight, "right", "jump"],
  left: [ArrowLeft, "left"],
  down: [ArrowDown, "down"],
  right: [ArrowRight, "right"],
  use: [DoorOpen, "use"],
  build: [BrickWall, "build"],
  dig: [Pickaxe, "dig"],
  jump: [ArrowBigUp, "jump"],
  home: [House, "home"],
} satisfies Record<string, [IconNode, ...Button[]]>;
type Pad = keyof typeof PADS;

const GROUPS = {
  moves: ["upLeft", "up", "upRight", "left", "down", "right"],
  actions: ["use", "build", "dig", "jump"],
  home: ["home"],
} satisfies Record<string, Pad[]>;

const buttonsOf = (pad: Pad) => PADS[pad].slice(1) as Button[];

/** A group of buttons. `ready` is one to light up. */
export function pads(buttons: DiggerButtons, group: keyof typeof GROUPS, ready?: Pad) {
  /** A pointer holds whichever button of its group it is over, so a thumb can slide from one to the next. */
  const press = (down: PointerEvent) => {
    if (down.button !== 0) return;
    const element = down.currentTarget as HTMLElement;
    const move = ({ pointerId, clientX, clientY }: PointerEvent) => {
      const under = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-pad]");
      if (under && element.contains(under)) buttons.hold(pointerId, buttonsOf(under.dataset.pad as Pad));
    };
    hands.holdPointer(down, { ...buttons.hold(down.pointerId, []), move });
    move(down);
  };
  const pad = (name: Pad) =>
    html`<button
      tabindex="-1"
      data-pad=${name}
      ?data-held=${buttonsOf(name).every((button) => buttons.held(button))}
      ?data-ready=${name === ready}
      aria-label=${text.digger.pads[name]}
      title=${text.digger.pads[name]}
    >
      ${icon(PADS[name][0])}
    </button>`;
  return html`<div class="digger-pads" data-group=${group} @pointerdown=${press} @mousedown=${refuse}>
    ${GROUPS[group].map(pad)}
  </div>`;
}
