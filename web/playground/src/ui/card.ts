// A card of the gallery.
import { html } from "lit-html";

interface Card {
  /** The name or the id that an address has for it. */
  name: string;
  title: string;
  about: string;
  picture: unknown;
  /** Whether it is what is on the stage. */
  current: boolean;
  open: () => void;
}

export function card({ name, title, about, picture, current, open }: Card) {
  return html`<button class="card" data-name=${name} aria-current=${current} ?autofocus=${current} @click=${open}>
    <span class="picture" aria-hidden="true">${picture}</span><b title=${title}>${title}</b><small>${about}</small>
  </button>`;
}
