// The gallery's list of the user's own scenes, where each can be renamed, duplicated or deleted.
import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { repeat } from "lit-html/directives/repeat.js";
import { Copy, Pencil, Trash2 } from "lucide";
import type { App } from "../app";
import { text } from "../language";
import type { Listing } from "../saving/database";
import { isFailure } from "../saving/library";
import { card } from "./card";
import { iconButton, inputOf } from "./controls";
import { paintScene, picture } from "./pictures";

/** What lasts while the gallery is open. */
interface Browsing {
  dialog: App["dialog"];
  /** The scenes in the order that they were first shown in, so that renaming one doesn't move it. */
  order: string[];
  /** The scene that is being renamed or asked about. */
  busy?: { id: string; with: "rename" | "delete" };
}

let browsing: Browsing = { dialog: undefined, order: [] };

export function ownScenes(app: App, opener: (id: string) => () => void) {
  if (browsing.dialog !== app.dialog) {
    const opened: Browsing = (browsing = { dialog: app.dialog, order: [] });
    void app.library.refresh().then(() => (opened.order = app.library.scenes.map(({ id }) => id)));
  }
  const { order } = browsing;
  const scenes = app.library.scenes.sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
  const cards = repeat(
    scenes,
    ({ id }) => id,
    (scene) => ownCard(app, scene, opener(scene.id)),
  );
  return html`<h3>${text.own.title}</h3>
    <p class="how">${scenes.length > 0 ? text.own.about : text.own.none}</p>
    <div class="cards" ?hidden=${scenes.length === 0}>${cards}</div>`;
}

function ownCard(app: App, scene: Listing, open: () => void) {
  const { id, modified, revision } = scene;
  const title = scene.name || text.untitled;
  const busy = browsing.busy?.id === id ? browsing.busy.with : undefined;
  const paint = (canvas: HTMLCanvasElement) =>
    void app.library.peek(id).then((source) => source !== undefined && paintScene(source, canvas));
  const when = new Date(modified).toLocaleString(text.tag, { dateStyle: "medium", timeStyle: "short" });
  const about = isFailure(app.library.statusOf(id)) ? text.saving.unsaved : when;
  const controls = busy === "rename" ? nameField : busy === "delete" ? answers : buttons;
  return html`<div class="own" role="group" aria-label=${title}>
    ${card({ name: id, title, about, open, current: id === app.ownId, picture: picture(id, paint, revision) })}
    ${busy === "delete" ? html`<p class="question" role="alert">${text.own.confirm}</p>` : nothing}
    <div class="actions">${controls(app, id, title)}</div>
  </div>`;
}

function buttons(app: App, id: string, title: string) {
  const words = text.own;
  return [
    iconButton({ icon: Pencil, label: words.rename, action: () => (browsing.busy = { id, with: "rename" }) }),
    iconButton({ icon: Copy, label: words.duplicate, action: () => void app.duplicateScene(id, words.copyOf(title)) }),
    iconButton({ icon: Trash2, label: words.delete, action: () => (browsing.busy = { id, with: "delete" }) }),
  ];
}

/** Enter or leaving the field takes the name, and Escape doesn't. */
function nameField(app: App, id: string, title: string) {
  const { busy } = browsing;
  const finish = (name: string) => {
    if (browsing.busy !== busy) return;
    browsing.busy = undefined;
    if (name && name !== title) void app.renameScene(id, name);
  };
  const key = (event: KeyboardEvent) => {
    // While Chinese is being composed, these two keys belong to the input method.
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    finish(event.key === "Enter" ? inputOf(event).value.trim() : title);
    focusCard(event);
  };
  return html`<input
    type="text"
    aria-label=${text.own.name}
    enterkeyhint="done"
    .value=${title}
    ${ref(takeFocus)}
    @keydown=${key}
    @blur=${(event: Event) => finish(inputOf(event).value.trim())}
  />`;
}

function answers(app: App, id: string) {
  const answer = (deleting: boolean) => (event: Event) => {
    browsing.busy = undefined;
    focusCard(event);
    if (deleting) void app.deleteScene(id);
  };
  return html`<button class="button danger" @click=${answer(true)}>${text.own.delete}</button>
    <button class="button" ${ref(takeFocus)} @click=${answer(false)}>${text.own.keep}</button>`;
}

function takeFocus(element: Element | undefined): void {
  // The element joins the page at the end of this render.
  queueMicrotask(() => {
    if (element instanceof HTMLElement) element.focus();
    if (element instanceof HTMLInputElement) element.select();
  });
}

/** The control that had the focus is about to go. */
function focusCard({ currentTarget }: Event): void {
  (currentTarget as Element).closest(".own")?.querySelector("button")?.focus();
}
