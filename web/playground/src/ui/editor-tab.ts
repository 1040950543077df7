// The panel for a scene's text. The editor itself is large, so it is fetched when this panel first opens.
import { html } from "lit-html";
import { Camera, Download, FolderOpen, Play } from "lucide";
import type { App } from "../app";
import { explain, text } from "../language";
import { icon, pickFile } from "./controls";
import type { Editor } from "./editor";

let editor: Editor | "loading" | "failed" | undefined;

export function editorTab(app: App) {
  const words = text.editor;
  const workbench = app.workbench!;
  if (editor === undefined) {
    editor = "loading";
    import("./editor").then(
      ({ Editor }) => (editor = new Editor()),
      () => (editor = "failed"),
    );
  }
  const ready = typeof editor === "object" ? editor : undefined;
  ready?.show(workbench);
  const { problem } = workbench;
  return html`<div class="actions">
      <button class="button primary" @click=${() => ready?.run()}>${icon(Play)}${words.run}</button>
      <button class="button" title=${words.captureTip} @click=${() => workbench.capture()}>
        ${icon(Camera)}${words.capture}
      </button>
      <button class="button" @click=${() => pickFile((file) => void app.openFile(file))}>
        ${icon(FolderOpen)}${words.open}
      </button>
      <button class="button" @click=${() => app.download()}>${icon(Download)}${words.download}</button>
    </div>
    <div class="source">${editor === "failed" ? words.unavailable : ready?.element}</div>
    <p id="verdict" role="status" class=${problem ? "wrong" : "keys"}>${problem ? explain(problem) : words.fine}</p>`;
}
