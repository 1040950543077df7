// The bars around the stage: the scene's name, playback and tools, and the panel's tabs.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { ChartLine, ChevronDown, Circle, CircleHelp, Code, Link, MousePointer2, Pause, Pentagon } from "lucide";
import { Play, RotateCcw, SlidersHorizontal, Snail, Square, Star, StepForward, type IconNode } from "lucide";
import { TABS, type App, type Tab } from "../app";
import { switchLanguage, text } from "../language";
import { TOOLS, type Tool } from "../sandbox/settings";
import { icon, iconButton } from "./controls";
import { editBar, unsavedWarning } from "./edit-bar";

const TOOL_ICONS: Record<Tool, IconNode> = {
  ball: Circle,
  box: Square,
  capsule: [["rect", { x: 1, y: 7, width: 22, height: 10, rx: 5, transform: "rotate(-40 12 12)" }]],
  polygon: Pentagon,
  star: Star,
  bowl: [["path", { d: "M2 8a10 10 0 0 0 20 0" }]],
  ramp: [
    ["path", { d: "M3 4c1 10 7 16 19 16" }],
    ["circle", { cx: 13.5, cy: 10.5, r: 3 }],
  ],
  jelly: [
    ["path", { d: "M2 16c0-6 4-11 10-11s10 5 10 11c0 3-3 4-10 4S2 19 2 16z" }],
    ["path", { d: "M7 13c.5-2 2-3.5 4-4" }],
  ],
};

const TAB_ICONS: Record<Tab, IconNode> = {
  world: SlidersHorizontal,
  body: MousePointer2,
  editor: Code,
};

export function header(app: App) {
  return html`<header>
    <h1><img src="icon.svg" alt="" width="28" height="28" /><span>Carom</span></h1>
    <button
      class="scene-name"
      aria-haspopup="dialog"
      aria-keyshortcuts="G"
      title="${text.gallery.title} (G)"
      @click=${() => (app.dialog = { name: "gallery" })}
    >
      <span id="title">${app.title}</span>${icon(ChevronDown)}
    </button>
    ${unsavedWarning(app)} ${iconButton({ icon: Link, label: text.link.title, action: () => void app.share() })}
    ${iconButton({ icon: CircleHelp, label: text.help.title, key: "?", action: () => (app.dialog = { name: "help" }) })}
    <button class="icon-button language" lang=${text.otherLanguage.tag} @click=${switchLanguage}>
      ${text.otherLanguage.name}
    </button>
  </header>`;
}

export function toolbar(app: App) {
  const words = text.transport;
  const [playIcon, playLabel] = app.paused ? [Play, words.play] : [Pause, words.pause];
  return html`<div class="group transport" role="group" aria-label=${words.title}>
      ${iconButton({ icon: playIcon, label: playLabel, key: "P", action: () => app.togglePause() })}
      ${iconButton({ icon: StepForward, label: words.step, key: ".", action: () => app.step() })}
      ${iconButton({ icon: RotateCcw, label: words.reset, key: "R", action: () => app.reset() })}
      ${iconButton({ icon: Snail, label: words.slow, key: "M", pressed: app.slow, action: () => app.toggleSlow() })}
    </div>
    ${app.workbench ? [editBar(app, app.workbench), tools(app)] : nothing}`;
}

function tools({ settings }: App) {
  return html`<div class="group tools" role="radiogroup" aria-label=${text.tools.title}>
    ${TOOLS.map(
      (tool, index) =>
        html`<label class="icon-button" title="${text.tools[tool]} (${index + 1})">
          <input
            type="radio"
            name="tool"
            aria-label=${text.tools[tool]}
            .checked=${live(settings.tool === tool)}
            @change=${() => (settings.tool = tool)}
          />${icon(TOOL_ICONS[tool])}
        </label>`,
    )}
  </div>`;
}

export function tabs(app: App) {
  return html`<nav class="group tabs" aria-label=${text.tabs.title}>
    ${TABS.map((tab) =>
      iconButton({
        icon: TAB_ICONS[tab],
        label: text.tabs[tab],
        pressed: app.tab === tab,
        worded: true,
        action: () => app.toggleTab(tab),
      }),
    )}
    ${iconButton({
      icon: ChartLine,
      label: text.tabs.plots,
      pressed: app.plotting,
      worded: true,
      action: () => (app.plotting = !app.plotting),
    })}
  </nav>`;
}
