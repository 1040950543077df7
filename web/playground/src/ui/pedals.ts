// The two buttons that drive a scene's car.
import { html, nothing } from "lit-html";
import { ChevronLeft, ChevronRight, type IconNode } from "lucide";
import { text } from "../language";
import type { Sandbox } from "../sandbox/sandbox";
import { icon } from "./controls";

export function pedals({ driver }: Sandbox) {
  const pedal = (direction: number, node: IconNode, label: string) =>
    html`<button
      tabindex="-1"
      aria-label=${label}
      title=${label}
      @pointerdown=${() => driver.press(direction)}
      @pointerup=${() => driver.lift(direction)}
      @pointerleave=${() => driver.lift(direction)}
      @contextmenu=${(event: Event) => event.preventDefault()}
    >
      ${icon(node)}
    </button>`;
  if (!driver.hasCar) return nothing;
  return html`<div class="pedals">
    ${pedal(-1, ChevronLeft, text.drive.left)}${pedal(1, ChevronRight, text.drive.right)}
  </div>`;
}
