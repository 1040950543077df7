// How two particular bodies meet.

import type { Body } from "./body.js";
import * as check from "./check.js";
import type { Core } from "./core.js";
import { given } from "./values.js";

/** How two particular bodies meet, in place of what their own fields say. */
export interface PairRule {
  /** The two pass through each other, and don't sense each other. */
  ignore?: boolean;
  restitution?: number;
  friction?: number;
  /** For how long it lasts. By default for good. */
  seconds?: number;
  /** It lasts, after any `seconds`, until the two are clear of each other. */
  until_apart?: boolean;
}

/** In the engine's order, with the check of each. */
const FIELDS = {
  ignore: check.boolean,
  restitution: check.number,
  friction: check.number,
  seconds: check.number,
  until_apart: check.boolean,
};
const NAMES = Object.keys(FIELDS) as (keyof PairRule)[];

/** @internal */
export function pairRule(core: Core, a: Body, b: Body): Readonly<PairRule> | null {
  const numbers = core.engine.pair_rule(core.bodyId(a, "a"), core.bodyId(b, "b"));
  if (numbers.length === 0) return null;
  const values = NAMES.map((name, at) => [
    name,
    FIELDS[name] === check.boolean ? numbers[at] === 1 || undefined : given(numbers[at]),
  ]);
  return Object.freeze(Object.fromEntries(values.filter(([, value]) => value !== undefined)) as PairRule);
}

/** @internal */
export function setPairRule(core: Core, a: Body, b: Body, rule: PairRule | null): void {
  const fields = rule === null ? null : check.object("rule", rule, NAMES);
  const numbers = fields
    ? NAMES.map((name) => Number(check.optional<unknown, unknown>(FIELDS[name], name, fields[name])))
    : [];
  core.engine.set_pair_rule(core.bodyId(a, "a"), core.bodyId(b, "b"), Float64Array.from(numbers));
}
