// Assignments that would otherwise do nothing: to a property that can only be read, which code outside strict mode
// lets pass, or to another spelling of a real one. Any other name stays free for the program's own use.

import { type CaromError, refusal, term, type Word } from "./error.js";

/** For each real property or method, the names that other engines have for it. */
type OtherNames = Record<string, readonly string[]>;

/** Gives an object a property of the program's own, which hides the package's from then on. */
export function keepOwn(object: object, name: string, value: unknown): void {
  Object.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
}

/**
 * Makes such assignments throw, for a class and the classes that it extends. Reading is untouched. `later` are properties
 * that came after programs could have taken their names, so those stay free too.
 */
export function refuseMistakes(prototype: object, noun: Word, otherNames: OtherNames, later: string[] = []): void {
  const subject = term(noun);
  const refuse = (name: string, error: () => CaromError, get?: () => unknown) => {
    const set = () => {
      throw error();
    };
    Object.defineProperty(prototype, name, { get, set, configurable: true });
  };
  const redirect = (name: string, right: string) => {
    if (!(name in prototype)) refuse(name, () => refusal("not_a_property", name, { subject, meant: right }));
  };
  for (let level = prototype; level !== Object.prototype; level = Object.getPrototypeOf(level) as object) {
    const properties: Record<string, { get?: () => unknown; set?: unknown }> = Object.getOwnPropertyDescriptors(level);
    for (const [name, { get, set }] of Object.entries(properties)) {
      if (!get) continue;
      if (later.includes(name)) {
        const yielding = function (this: object, value: unknown) {
          keepOwn(this, name, value);
        };
        if (!set) Object.defineProperty(prototype, name, { get, set: yielding, configurable: true });
        continue;
      }
      if (!set) refuse(name, () => refusal("read_only", name, { subject }), get);
      const camelCase = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
      redirect(camelCase, name);
    }
  }
  for (const [right, names] of Object.entries(otherNames)) for (const name of names) redirect(name, right);
}
