// A scene as its author has it: one text, mistakes and all, with the steps that led to it.
// The stage, the editor, links, downloads and the browser's storage all read this text and no other.
import { World } from "carom";
import { refusalOf } from "../refusal";
import { titleIn } from "./dialect";
import { patch } from "./patch";
import { apply, invert, spliceBetween, type Splice } from "./splice";

/** The oldest steps are forgotten beyond this many, or when together they hold this many characters. */
const UNDO = { steps: 1000, characters: 2 ** 27 };

export class SceneDocument {
  private current: string;
  private readonly done: Splice[] = [];
  private undone: Splice[] = [];
  /** What made the last step, while that may still add to it. */
  private gesture: string | undefined;

  /** `name` is the scene's title. It outlasts a mistake in the text, and a file without a title lends its own name. */
  constructor(
    text: string,
    public name = "",
  ) {
    // The editor has one kind of line end, and its offsets must be the text's.
    this.current = text.replace(/\r\n?/g, "\n");
  }

  get text(): string {
    return this.current;
  }

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  /** Changes the text. Changes in a row that name the same gesture are one step. Returns whether anything changed. */
  edit(text: string, gesture?: string): boolean {
    if (text === this.current) return false;
    const continued = gesture !== undefined && gesture === this.gesture;
    const before = continued ? apply(this.current, invert(this.done.pop()!)) : this.current;
    // A gesture that comes back to where it began leaves no step.
    if (text !== before) this.done.push(spliceBetween(before, text));
    this.gesture = text === before ? undefined : gesture;
    this.current = text;
    this.undone = [];
    this.forgetOldSteps();
    return true;
  }

  /** Gives it another name, which goes into the text as its title unless the text has a mistake. */
  rename(name: string): void {
    this.name = name;
    this.edit(this.titled(name));
  }

  /** The text for a link. A link has no file name to go by, so a text without a title is given one. */
  get linkText(): string {
    return this.name && !titleIn(this.current) ? this.titled(this.name) : this.current;
  }

  /** Makes the next change a step of its own. */
  endGesture(): void {
    this.gesture = undefined;
  }

  undo(): boolean {
    return this.retrace(this.done, this.undone);
  }

  redo(): boolean {
    return this.retrace(this.undone, this.done);
  }

  /** Replaces the text of a document that nobody has edited, without making a step of it. */
  rebase(text: string): void {
    this.current = text;
  }

  private titled(title: string): string {
    const { current } = this;
    return refusalOf(() => World.parse(current).dispose()) ? current : patch(current, (it) => it.set("title", title));
  }

  private retrace(from: Splice[], to: Splice[]): boolean {
    const step = from.pop();
    if (!step) return false;
    to.push(invert(step));
    this.current = apply(this.current, invert(step));
    this.endGesture();
    return true;
  }

  private forgetOldSteps(): void {
    const { done } = this;
    const held = () => done.reduce((sum, { removed, inserted }) => sum + removed.length + inserted.length, 0);
    while (done.length > UNDO.steps || (done.length > 1 && held() > UNDO.characters)) done.shift();
  }
}
