// A soft body's entry in `soft_bodies`, after a change on the stage.
//
// The engine can't describe a soft body as the one `body` that it was made from, so the change is read off its parts.
// An entry that was saved has `parts` instead. Those are entries of `bodies`, and are written like any other.
import type { SavedSoftBody, SoftBody, SoftBodyDefinition, Vec2 } from "carom";
import { add, subtract } from "../vector";

export type SoftEntry = SoftBodyDefinition | SavedSoftBody;

/** The fields that only a skin has. */
export const FIRMNESS = ["pressure", "stiffness", "damping"] as const;

/** What the stage can change. */
export function stateOf(soft: SoftBody) {
  const { name, mass, pressure, stiffness, damping } = soft;
  const [{ position, color }] = soft.parts;
  return { name, mass, pressure, stiffness, damping, position, color };
}

export type SoftState = ReturnType<typeof stateOf>;

/** The entry of a soft body that has gone from one state to the other. */
export function changedEntry(entry: SoftEntry, before: SoftState, after: SoftState): SoftEntry {
  const differs = (field: keyof SoftState) => String(before[field]) !== String(after[field]);
  const changed = { ...entry };
  if (differs("name")) changed.name = after.name;
  // What is unset would follow a new mass, so it is written down as it stands. Only a skin has any that isn't 0.
  for (const field of FIRMNESS) {
    if (differs(field) || (differs("mass") && after[field] > 0)) changed[field] = tidy(after[field]);
  }
  if (!("body" in changed) || !changed.body) return changed;

  const body = (changed.body = { ...changed.body });
  if (differs("name")) body.name = undefined;
  if (differs("color")) body.color = after.color;
  if (differs("mass")) [body.mass, body.density] = [tidy(after.mass), undefined];
  if (differs("position")) {
    const moved = (point: Vec2): Vec2 => {
      const [x, y] = add(point, subtract(after.position, before.position));
      return [tidy(x), tidy(y)];
    };
    body.position = moved(body.position ?? [0, 0]);
    changed.pins &&= changed.pins.map((pin) => ({ ...pin, point: moved(pin.point) }));
  }
  return changed;
}

/** Without the last digits, which a sum over the parts has left. */
const tidy = (value: number) => Number(value.toPrecision(10));
