// The keys and pointers of this page. The rest of this folder needs no page, and is tested without one.
import { Hands } from "./hands";

export const hands = new Hands(window);

// A dialog takes the focus as it opens, and with it the keys and the pointer.
addEventListener("focusin", ({ target, relatedTarget }) => {
  const dialogOf = (it: EventTarget | null) => (it instanceof Element ? it.closest("dialog") : null);
  if (dialogOf(target) && dialogOf(target) !== dialogOf(relatedTarget)) hands.release();
});

/** On `mousedown`, leaves the focus and so the keys where they are. On `contextmenu`, lets a long press be a hold. */
export function refuse(event: Event): void {
  event.preventDefault();
}
