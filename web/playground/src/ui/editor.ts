// The scene editor: CodeMirror, with the engine's own errors marked where they are.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { CaromError } from "carom";
import type { App } from "../app";
import { text } from "../language";

/** The text is checked once typing has paused for this many milliseconds. */
const PAUSE = 400;

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: "#8ec8fa" },
  { tag: tags.string, color: "#8ce99a" },
  { tag: tags.number, color: "#ffc078" },
  { tag: [tags.bool, tags.null], color: "#d0bfff" },
]);

export class Editor {
  private readonly view: EditorView;
  private shown: { draft: string; problem?: CaromError };
  private timer: number | undefined;

  constructor(private readonly app: App) {
    this.shown = { draft: app.draft };
    const run = () => {
      app.runDraft();
      this.reveal();
      return true;
    };
    this.view = new EditorView({
      doc: app.draft,
      extensions: [
        lintGutter(),
        lineNumbers(),
        history(),
        json(),
        bracketMatching(),
        highlightActiveLine(),
        syntaxHighlighting(COLORS),
        keymap.of([{ key: "Mod-Enter", run }, { key: "Ctrl-Enter", run }, ...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.darkTheme.of(true),
        EditorView.contentAttributes.of(() => ({ "aria-label": text.editor.label, "aria-describedby": "verdict" })),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (docChanged && !transactions.some((change) => change.isUserEvent("load"))) this.typed();
        }),
      ],
    });
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  /** Catches up with the app's text and its problem. */
  update(): void {
    const { view, shown } = this;
    const { draft, problem } = this.app;
    this.shown = { draft, problem };
    if (draft !== shown.draft) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: draft }, userEvent: "load" });
    }
    if (problem !== shown.problem) view.dispatch(setDiagnostics(view.state, problem ? [this.mark(problem)] : []));
  }

  /** Scrolls to the problem, if there is one. */
  reveal(): void {
    const { problem } = this.app;
    if (problem) this.view.dispatch({ selection: { anchor: this.mark(problem).from }, scrollIntoView: true });
  }

  private typed(): void {
    this.app.draft = this.shown.draft = this.view.state.doc.toString();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.app.checkDraft(), PAUSE);
  }

  /** Covers the string, number or word at the error's place. */
  private mark({ line: number = 1, column = 1, message }: CaromError): Diagnostic {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(number, doc.lines));
    // The engine counts characters, and CodeMirror counts UTF-16 units.
    const offset = [...line.text].slice(0, column - 1).join("").length;
    const token = /^("[^"]*"|[\w.+-]+|.?)/u.exec(line.text.slice(offset))![0];
    return { from: line.from + offset, to: line.from + offset + token.length, severity: "error", message };
  }
}
