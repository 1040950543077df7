// The one error that the package throws. The engine makes them too, through the WebAssembly boundary.

import { CAUSES, TERMS } from "./causes.js";

/** A refused call. The world is left as it was. The project's docs/errors.md lists the codes and their values. */
export class CaromError extends Error {
  override readonly name = "CaromError";
  /** A name for the cause, such as `not_positive`. It keeps its meaning, and more may come. */
  readonly code: string = "custom";
  /** The values that the cause is made of, by name, such as `{ field: "radius", value: -1 }`. */
  readonly values: Readonly<Record<string, string | number | readonly string[]>>;
  /** The value at fault, as a scene file would spell it: `bodies[3].shape.radius`. */
  readonly field: string | undefined;
  /** The line of the fault, from 1, if it is in the text given to `World.parse`. */
  readonly line: number | undefined;
  /** The column of the fault, from 1, if it is in the text given to `World.parse`. */
  readonly column: number | undefined;

  constructor(message: string, field?: string, line?: number, column?: number) {
    super(message);
    this.values = { detail: message };
    this.field = field;
    this.line = line;
    this.column = column;
  }
}

/** A cause, or a term within one: its code, its values, and the English that they give. */
export interface Phrase {
  readonly code: string;
  readonly values: CaromError["values"];
  readonly english: string;
}

/** The names that a template has in braces. With a space, as in `{ x, y }`, the braces are only text. */
type Names<Template> = Template extends `${string}{${infer Name}}${infer Rest}`
  ? Exclude<Name, ` ${string}`> | Names<Rest>
  : never;
type Part = CaromError["values"][string] | Phrase;
/** A part for each name, so that leaving one out does not compile. */
type Parts<Template, Given = never, Needed extends string = Exclude<Names<Template>, Given>> = [Needed] extends [never]
  ? []
  : [parts: Record<Needed, Part>];

/** The terms that have no values. */
export type Word = { [T in keyof typeof TERMS]: Parts<(typeof TERMS)[T]> extends [] ? T : never }[keyof typeof TERMS];

/** A term's code stands for it among the values, and its own values join them. */
function fill(code: string, template: string, parts: Record<string, Part> = {}): Phrase {
  const values: Record<string, CaromError["values"][string]> = {};
  const english = template.replace(/\{(\w+)\}/g, (_, name: string) => {
    const part = parts[name];
    if (typeof part === "object" && "english" in part) {
      Object.assign(values, { [name]: part.code }, part.values);
      return part.english;
    }
    // A copy of a list, since the package goes on using its own.
    values[name] = typeof part === "object" ? [...part] : part;
    return typeof part === "object" ? part.join(", ") : String(part);
  });
  return { code, values, english };
}

export function term<T extends keyof typeof TERMS>(code: T, ...[parts]: Parts<(typeof TERMS)[T]>): Phrase {
  return fill(code, TERMS[code], parts);
}

/** The error for a cause. `field` is the value at fault, which also fills the template's `{field}`. */
export function refusal<C extends keyof typeof CAUSES>(
  code: C,
  field?: string,
  ...[parts]: Parts<(typeof CAUSES)[C], "field">
): CaromError {
  const { values, english } = fill(code, CAUSES[code], { field: field ?? "", ...parts });
  return Object.assign(new CaromError(english, field), { code, values });
}
