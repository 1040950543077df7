// Changes values in a scene's text, and leaves the rest as it was written: comments, layout and unknown fields.
//
// jsonc-parser's own `modify` parses the whole text again for each value, and lays out the lines that it touches anew.
// Here its scanner lists a list or an object only when something in it is asked for, and all changes are made at once.
import { createScanner } from "jsonc-parser";
import { blankComments, spell } from "./dialect";

interface Source {
  text: string;
  /** The same without comments. */
  bare: string;
}

/** Puts `insert` in the place of the text from `from` to `to`. */
type Edit = [from: number, to: number, insert: string];

const INDENT = "  ";

/** Calls `change` with the text's top level, and returns the text as it has changed it. */
export function patch(text: string, change: (scene: Value) => void): string {
  const bare = blankComments(text);
  const scene = new Value({ text, bare }, bare.length - bare.trimStart().length, bare.trimEnd().length);
  change(scene);
  let [result, done] = ["", 0];
  for (const [from, to, insert] of [...scene.edits()].sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    result += text.slice(done, from) + insert;
    done = Math.max(done, to);
  }
  return result + text.slice(done);
}

/** A value in the text. It goes on reading as it was written, whatever changes are asked of it. */
export class Value {
  /** Its name and where that starts, if it is a field of an object. */
  private key: { name: string; start: number } | undefined;
  /** Where the comma after it is. */
  private comma: number | undefined;
  private listed: Value[] | undefined;
  /** What takes its place. None removes it. */
  private replacements: string[] | undefined;
  private readonly appended: unknown[] = [];
  private readonly newFields = new Map<string, unknown>();

  constructor(
    private readonly source: Source,
    private readonly start: number,
    private end: number,
  ) {}

  /** The items of a list, or the fields of an object. */
  get items(): readonly Value[] {
    return (this.listed ??= this.scan());
  }

  get isObject(): boolean {
    return this.source.bare[this.start] === "{";
  }

  get isList(): boolean {
    return this.source.bare[this.start] === "[";
  }

  field(name: string): Value | undefined {
    return this.items.find(({ key }) => key?.name === name);
  }

  /** Gives an object's field a value, or with `undefined` takes the field out. */
  set(name: string, value: unknown): void {
    const field = this.field(name);
    if (field) field.replace(value === undefined ? [] : [value]);
    else if (value !== undefined) this.newFields.set(name, value);
  }

  /** Puts any number of values in the place of a list's item. */
  replace(values: readonly unknown[]): void {
    this.replacements = values.map(spell);
  }

  /** Adds an item at the end of a list. */
  append(value: unknown): void {
    this.appended.push(value);
  }

  /** Makes an object's field a list if it isn't one, and adds items at its end. */
  extend(name: string, values: readonly unknown[]): void {
    const list = this.field(name);
    if (list?.isList) for (const value of values) list.append(value);
    else if (values.length > 0) this.set(name, values);
  }

  *edits(): Generator<Edit> {
    if (this.replacements) {
      // Finding the indent takes as long as the line is, and a whole file may be one line.
      yield [this.start, this.end, this.replacements.join(this.replacements.length > 1 ? `,\n${this.indent}` : "")];
      return;
    }
    const fields = [...this.newFields].map(([name, value]) => `${JSON.stringify(name)}: ${spell(value)}`);
    const added = [...this.appended.map(spell), ...fields];
    if (!this.listed && added.length === 0) return;

    const kept = this.items.filter((item) => item.replacements?.length !== 0);
    for (const item of this.items) yield* item.replacements?.length === 0 ? [item.removal()] : item.edits();
    const last = kept.at(-1);
    // A trailing comma is kept if the author wrote one, and none is left behind otherwise.
    const trailing = this.items.at(-1)?.comma !== undefined;
    if (last?.comma !== undefined && added.length === 0 && !trailing) yield [last.comma, last.comma + 1, ""];
    if (added.length === 0) return;
    if (last && last.comma === undefined) yield [last.end, last.end, ","];
    yield this.insertion(added, trailing);
  }

  /** The spaces that begin its first line. */
  private get indent(): string {
    const { text } = this.source;
    const line = /[ \t]*/y;
    line.lastIndex = text.lastIndexOf("\n", this.start) + 1;
    return line.exec(text)![0];
  }

  /** Takes it out with its comma, and with its line if nothing else is there. Comments stay. */
  private removal(): Edit {
    const { text } = this.source;
    let from = this.key?.start ?? this.start;
    const to = this.comma === undefined ? this.end : this.comma + 1;
    while (text[from - 1] === " " || text[from - 1] === "\t") from--;
    return [text[from - 1] === "\n" && text[to] === "\n" ? from - 1 : from, to, ""];
  }

  /** Writes new items after the last, and after any comment on it. In a list, each has a line of its own. */
  private insertion(added: string[], trailing: boolean): Edit {
    const close = this.end - 1;
    const after = this.source.text.slice(0, close).trimEnd().length;
    const closesOnOwnLine = this.source.text.slice(after, close).includes("\n");
    const ending = trailing ? "," : "";
    if (this.isObject && !closesOnOwnLine) return [after, after, ` ${added.join(", ")}${ending}`];

    const model = this.items.at(-1)?.indent ?? "";
    const line = `\n${model.length > this.indent.length ? model : this.indent + INDENT}`;
    const lines = line + added.join(`,${line}`) + ending;
    return closesOnOwnLine ? [after, after, lines] : [after, close, `${lines}\n${this.indent}`];
  }

  private scan(): Value[] {
    if (!this.isObject && !this.isList) return [];
    const { source } = this;
    const scanner = createScanner(source.bare, true);
    scanner.setPosition(this.start + 1);
    const items: Value[] = [];
    let key: Value["key"];
    let depth = 0;
    for (scanner.scan(); scanner.getTokenOffset() < this.end - 1; scanner.scan()) {
      const [at, end] = [scanner.getTokenOffset(), scanner.getPosition()];
      const [first, item] = [source.bare[at], items.at(-1)];
      if (depth > 0) item!.end = end;
      else if (first === "," && item) [item.comma, key] = [at, undefined];
      else if (this.isObject && !key) key = { name: scanner.getTokenValue(), start: at };
      else if (first !== ":") {
        const value = new Value(source, at, end);
        value.key = key;
        items.push(value);
      }
      if (first === "{" || first === "[") depth++;
      else if (first === "}" || first === "]") depth--;
    }
    return items;
  }
}
