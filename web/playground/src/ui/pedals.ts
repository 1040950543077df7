// The two buttons that drive a scene's car.
import { html, nothing } from "lit-html";
import { ChevronLeft, ChevronRight, type IconNode } from "lucide";
import { hands, refuse } from "../input";
import { text } from "../language";
import type { Sandbox } from "../sandbox/sandbox";
import { icon } from "./controls";

export function pedals({ driver }: Sandbox) {
  const press = (event: PointerEvent, direction: number) => {
    if (event.button !== 0) return;
    const { pointerId: id } = event;
    driver.press(direction, id);
    hands.holdPointer(event, { lift: () => driver.lift(direction, id), cancel: () => driver.cancel(direction, id) });
  };
  const pedal = (direction: number, node: IconNode, label: string) =>
    html`<button
      tabindex="-1"
      aria-label=${label}
      title=${label}
      @pointerdown=${(event: PointerEvent) => press(event, direction)}
      @mousedown=${refuse}
      @contextmenu=${refuse}
    >
      ${icon(node)}
    </button>`;
  if (!driver.hasCar) return nothing;
  return html`<div class="pedals">
    ${pedal(-1, ChevronLeft, text.drive.left)}${pedal(1, ChevronRight, text.drive.right)}
  </div>`;
}
