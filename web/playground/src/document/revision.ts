// Changes to the start of a scene, gathered and then written into its text.
//
// They are made to a world that is read from the text and never stepped. The engine describes each body and joint
// before and after, and only the fields that differ are written, so no rule of the format is repeated here.
import { World, type Body, type BodyDefinition, type BodyEntry, type Joint, type Scene } from "carom";
import { copiesOf } from "./copies";
import { readScene, spell } from "./dialect";
import { patch, type Value } from "./patch";
import { redirect, type Reference } from "./references";

/** The fields that `fill` and `repeat` give every copy alike, and that the stage changes for all bodies at once. */
const SHARED = ["restitution", "friction"];

/** A hinge, a weld and the like have one anchor, so a file can't say that their two bodies have been pulled apart. */
export const isPin = (joint: Joint): boolean => "anchor" in joint.toJSON();

export class Revision {
  readonly world: World;
  /** The bodies and joints that the text makes, removed or not. */
  readonly bodies: readonly Body[];
  private readonly joints: readonly Joint[];
  private readonly scene: Scene;
  private readonly settings: object;
  /** What bodies and joints were before they were first changed. */
  private readonly before = new Map<Body | Joint, object>();
  private readonly added = new Map<Body, BodyDefinition>();

  constructor(private readonly text: string) {
    this.world = World.parse(text);
    ({ bodies: this.bodies, joints: this.joints } = this.world);
    this.scene = readScene(text);
    this.settings = settingsOf(this.world);
  }

  /** Whether a pin's anchor has moved, which a running world can't be told. */
  get movesPins(): boolean {
    return this.movedJoints.some(isPin);
  }

  add(definition: BodyDefinition): Body {
    const body = this.world.add(definition);
    this.added.set(body, definition);
    return body;
  }

  /** Call before changing a body. */
  touch(body: Body): void {
    if (this.before.size === 0) {
      for (const joint of this.joints) if (this.world.contains(joint)) this.before.set(joint, joint.toJSON());
    }
    if (!this.before.has(body)) this.before.set(body, body.toJSON());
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

  /** Anchors are written in the world's coordinates, so they must go along with their bodies. */
  private writeJoints(text: Value): void {
    const moved = new Set(this.movedJoints);
    this.scene.joints?.forEach((_, index) => {
      const joint = this.joints[index];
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
