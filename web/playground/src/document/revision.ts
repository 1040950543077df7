// Changes to the start of a scene, gathered and then written into its text.
//
// They are made to a world that is read from the text and never stepped. The engine describes each body and joint
// before and after, and only the fields that differ are written, so no rule of the format is repeated here.
import { World, type Body, type BodyDefinition, type BodyEntry, type Joint, type Scene } from "carom";
import type { SoftBody, SoftBodyDefinition } from "carom";
import { isSoft, partsOf, wholeOf, type Thing } from "../things";
import { copiesOf } from "./copies";
import { readScene, spell } from "./dialect";
import { patch, type Value } from "./patch";
import { redirect, type Reference } from "./references";
import { changedEntry, stateOf, type SoftEntry, type SoftState } from "./soft";

/** The fields that `fill` and `repeat` give every copy alike, and that the stage changes for all bodies at once. */
const SHARED = ["restitution", "friction"];

/** A hinge, a weld and the like have one anchor, so a file can't say that their two bodies have been pulled apart. */
export const isPin = (joint: Joint): boolean => "anchor" in joint.toJSON();

export class Revision {
  readonly world: World;
  /** The bodies and joints that the text makes, removed or not. */
  readonly bodies: readonly Body[];
  readonly softBodies: readonly SoftBody[];
  private readonly joints: readonly Joint[];
  private readonly scene: Scene;
  private readonly settings: object;
  /** What bodies and joints were before they were first changed. */
  private readonly before = new Map<Body | Joint, object>();
  private readonly added = new Map<Body, BodyDefinition>();
  /** The same two for soft bodies, and their new names, which a world can't be told. */
  private readonly softBefore = new Map<SoftBody, SoftState>();
  private readonly softAdded = new Map<SoftBody, SoftBodyDefinition>();
  private readonly softNames = new Map<SoftBody, { name: string | undefined }>();

  constructor(private readonly text: string) {
    this.world = World.parse(text);
    ({ bodies: this.bodies, soft_bodies: this.softBodies, joints: this.joints } = this.world);
    this.scene = readScene(text);
    this.settings = settingsOf(this.world);
  }

  /** Whether a pin's anchor has moved or a soft body has a new name, which a running world can't be told. */
  get needsRestart(): boolean {
    return this.softNames.size > 0 || this.movedJoints.some(isPin);
  }

  add(definition: BodyDefinition): Body {
    const body = this.world.add(definition);
    this.added.set(body, definition);
    return body;
  }

  addSoftBody(definition: SoftBodyDefinition): SoftBody {
    const soft = this.world.addSoftBody(definition);
    this.softAdded.set(soft, definition);
    return soft;
  }

  /** Its parts are named after it, and whatever refers to one of those follows. */
  rename(soft: SoftBody, name: string | undefined): void {
    this.touch(soft);
    soft.parts.forEach((part, place) => (part.name = name && `${name}-${place}`));
    this.softNames.set(soft, { name });
  }

  /** Call before changing a body or a soft body. */
  touch(thing: Thing): void {
    if (this.before.size === 0) {
      for (const joint of this.joints) if (this.world.contains(joint)) this.before.set(joint, joint.toJSON());
    }
    const whole = isSoft(thing) ? thing : wholeOf(thing, this.world);
    if (isSoft(whole) && !this.softBefore.has(whole)) this.softBefore.set(whole, stateOf(whole));
    for (const body of partsOf(thing)) if (!this.before.has(body)) this.before.set(body, body.toJSON());
  }

  /** The text with the changes. `spellOutFills` lists the bodies of every `fill`, whether or not they have changed. */
  write(spellOutFills: boolean): string {
    const { world, scene } = this;
    return patch(this.text, (text) => {
      writeChanges(text, this.settings, settingsOf(world));
      let place = 0;
      scene.bodies?.forEach((entry, index) => {
        const made = this.bodies.slice(place, (place += copiesOf(entry)));
        this.writeEntry(entry, text.field("bodies")!.items[index], made, spellOutFills);
      });
      const added = [...this.added].filter(([body]) => world.contains(body));
      text.extend(
        "bodies",
        added.map(([body, given]) => (this.before.has(body) ? body.toJSON() : given)),
      );
      this.writeSoftBodies(text);
      this.writeJoints(text);
      redirect(scene, text, this.references(place, added.length));
    });
  }

  private writeEntry(entry: BodyEntry, text: Value, made: Body[], spellOutFills: boolean): void {
    const left = made.filter((body) => this.world.contains(body));
    if (!entry.fill && !entry.repeat) {
      const before = this.before.get(made[0]);
      if (left.length === 0) text.replace([]);
      else if (before) writeBody(text, before, made[0].toJSON());
      return;
    }
    const changes = left.map((body) =>
      this.before.has(body) ? differences(this.before.get(body)!, body.toJSON()) : [],
    );
    const alike = new Set(changes.map(spell)).size <= 1 && (changes[0] ?? []).every(([name]) => SHARED.includes(name));
    if (alike && left.length === made.length && !(spellOutFills && entry.fill)) {
      for (const [name, value] of changes[0] ?? []) text.set(name, value);
    } else text.replace(left.map((body) => body.toJSON()));
  }

  private writeSoftBodies(text: Value): void {
    const changed = (soft: SoftBody, entry: SoftEntry) => {
      const before = this.softBefore.get(soft);
      return before ? changedEntry(entry, before, { ...stateOf(soft), ...this.softNames.get(soft) }) : entry;
    };
    this.scene.soft_bodies?.forEach((entry, index) => {
      const [soft, written] = [this.softBodies[index], text.field("soft_bodies")!.items[index]];
      if (this.world.contains(soft)) writeSoftBody(written, entry, changed(soft, entry));
      else written.replace([]);
    });
    const added = [...this.softAdded].filter(([soft]) => this.world.contains(soft));
    text.extend(
      "soft_bodies",
      added.map(([soft, given]) => changed(soft, given)),
    );
  }

  /** Anchors are written in the world's coordinates, so they must go along with their bodies. */
  private writeJoints(text: Value): void {
    const moved = new Set(this.movedJoints);
    this.scene.joints?.forEach((_, index, { length }) => {
      // The joints that soft bodies make come first.
      const joint = this.joints.at(index - length)!;
      if (!moved.has(joint)) return;
      const [written, now] = [text.field("joints")!.items[index], joint.toJSON()];
      writeChanges(written, placementOf(this.before.get(joint)!), placementOf(now));
      // A rod with no length written would take the new distance for it.
      if ("length" in now) written.set("length", now.length);
    });
  }

  private get movedJoints(): Joint[] {
    return this.joints.filter((joint) => {
      const before = this.world.contains(joint) && this.before.get(joint);
      return before && differences(placementOf(before), placementOf(joint.toJSON())).length > 0;
    });
  }

  /** What each old name or place becomes. Bodies that other lists make come after the `listed` and the `added` ones. */
  private references(listed: number, added: number): (old: Reference) => Reference | undefined {
    const { world, bodies, before } = this;
    const places = new Map(world.bodies.map((body, place) => [body, place]));
    const oldName = (body: Body) => ((before.get(body) as BodyDefinition | undefined) ?? body).name;
    let named: Map<string | undefined, number> | undefined;
    return (old) => {
      if (typeof old === "string") named ??= new Map(bodies.map((body, place) => [oldName(body), place]));
      const oldPlace = typeof old === "number" ? old : named!.get(old);
      if (oldPlace === undefined || oldPlace >= bodies.length) return old;
      const place = places.get(bodies[oldPlace]);
      if (place === undefined) return undefined;
      const name = typeof old === "string" ? bodies[oldPlace].name : undefined;
      return name ?? (oldPlace < listed ? place : place + added);
    };
  }
}

/** The top-level fields that the stage can change. */
function settingsOf({ gravity, bounds }: World): object {
  return { gravity, bounds: bounds ?? undefined };
}

/** A joint's fields without the bodies that it names, which `redirect` looks after. */
function placementOf(joint: object): object {
  return { ...joint, a: undefined, b: undefined };
}

function writeBody(text: Value, before: BodyDefinition, after: BodyDefinition): void {
  // The engine describes a list of one shape as that shape.
  const [onlyShape] = after.shape ? (text.field("shapes")?.items ?? []) : [];
  if (onlyShape) writeChanges(onlyShape, before.shape!, after.shape!);
  writeChanges(text, onlyShape ? { ...before, shape: after.shape } : before, after);
  // Nor does it mention a density that is the default, but the text may.
  if (after.mass !== undefined) text.set("density", undefined);
}

/** Pins are written one by one, which leaves their references to `redirect`. */
function writeSoftBody(text: Value, before: SoftEntry, after: SoftEntry): void {
  const [old, now] = [before, after].map((entry) => ("pins" in entry && entry.pins) || []);
  writeChanges(text, { ...before, pins: undefined }, { ...after, pins: undefined });
  now.forEach((pin, index) => writeChanges(text.field("pins")!.items[index], old[index], pin));
}

function writeChanges(text: Value, before: object, after: object): void {
  for (const [name, value] of differences(before, after)) {
    const [written, old] = [text.field(name), (before as Record<string, unknown>)[name]];
    if (written?.isObject && old && value) writeChanges(written, old, value);
    else text.set(name, value);
  }
}

/** The fields that differ, each with its new value. */
function differences(before: object, after: object): [string, unknown][] {
  const [old, now] = [before, after] as Record<string, unknown>[];
  return Object.keys({ ...old, ...now })
    .filter((name) => JSON.stringify(old[name]) !== JSON.stringify(now[name]))
    .map((name) => [name, now[name]]);
}
