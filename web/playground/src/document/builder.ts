// Building, as against playing. A change is made twice: to the running world, where it shows at once, and to the start
// of the scene, which is what the text describes. So a body added during a run starts where it was put, and the others
// still start where they did. Whatever is done to the world without the builder is play, and is never written.
import { World, type Body, type BodyDefinition, type SoftBody, type SoftBodyDefinition, type Vec2 } from "carom";
import { refusalOf } from "../refusal";
import { isSoft, partsOf, thingsIn, wholeOf, type Thing } from "../things";
import { add, subtract } from "../vector";
import { countListed } from "./copies";
import { readScene } from "./dialect";
import { isPin, Revision } from "./revision";

export class Builder {
  /**
   * The place of each running body in `bodies`, and of each soft body in `soft_bodies`, as the text was last written.
   * The world's own order won't do: there a body that was added follows the parts of soft bodies.
   */
  private places: Map<Thing, number>;
  private pending: { revision: Revision; added: Map<Thing, Thing> } | undefined;

  /** `world` has just been read from `text`. */
  constructor(
    readonly world: World,
    public text: string,
  ) {
    this.places = numbered([...world.bodies.slice(0, countListed(readScene(text))), ...world.soft_bodies]);
  }

  /** The running bodies that can be changed one by one, which the parts of soft bodies can't. */
  get bodies(): Body[] {
    return thingsIn(this.world).filter((thing): thing is Body => !isSoft(thing) && this.has(thing));
  }

  /** The world as it starts, to look at while making a change. */
  get start(): World {
    return this.begin().revision.world;
  }

  has(thing: Thing): boolean {
    return this.places.has(thing) || this.pending?.added.has(thing) === true;
  }

  add(definition: BodyDefinition): Body {
    const body = this.world.add(definition);
    const { revision, added } = this.begin();
    added.set(body, revision.add(definition));
    return body;
  }

  addSoftBody(definition: SoftBodyDefinition): SoftBody {
    const soft = this.world.addSoftBody(definition);
    const { revision, added } = this.begin();
    added.set(soft, revision.addSoftBody(definition));
    return soft;
  }

  remove(thing: Thing): void {
    for (const part of partsOf(this.startOf(thing))) this.begin().revision.world.remove(part);
    for (const part of partsOf(thing)) this.world.remove(part);
  }

  /** Calls `change` with it as it starts, and as it is now. For a soft body, see `stateOf` for what is written. */
  change<T extends Thing>(thing: T, change: (it: T) => void): void {
    const start = this.startOf(thing);
    this.begin().revision.touch(start);
    change(start);
    change(thing);
  }

  /** A soft body keeps its name for life, so this shows only once the run has started again. */
  rename(soft: SoftBody, name: string | undefined): void {
    this.begin().revision.rename(this.startOf(soft), name);
  }

  /** Puts it where `to` says, given where it is. What is pinned to it comes along, as a car's wheels do. */
  move(thing: Thing, to: (position: Vec2) => Vec2): void {
    const [start, { revision }] = [this.startOf(thing), this.begin()];
    const load = pinnedTo(start, revision.world);
    for (const body of load) revision.touch(body);
    carry(start, load, to(start.position));
    carry(thing, pinnedTo(thing, this.world), to(thing.position));
  }

  /** Calls `change` with the world as it starts, and as it is now, to change its gravity or its bounds. */
  configure(change: (world: World) => void): void {
    change(this.begin().revision.world);
    change(this.world);
  }

  /**
   * Brings `text` up to date. Returns whether the running world still fits it, and needn't start again.
   * Throws, and leaves `text` as it was, if the engine would refuse the result.
   */
  write(): boolean {
    if (!this.pending) return true;
    const { revision, added } = this.pending;
    try {
      let text = revision.write(false);
      // A `fill` keeps clear of the bodies before it, so moving one of those can leave it too little room.
      if (refusalOf(() => World.parse(text).dispose())) {
        text = revision.write(true);
        World.parse(text).dispose();
      }
      this.text = text;
      const known = [...this.places.keys(), ...added.keys()];
      this.places = numbered(known.filter((thing) => revision.world.contains(this.startOf(thing))));
      return !revision.needsRestart;
    } finally {
      this.discard();
    }
  }

  /** Forgets what hasn't been written. */
  discard(): void {
    this.pending?.revision.world.dispose();
    this.pending = undefined;
  }

  private begin() {
    return (this.pending ??= { revision: new Revision(this.text), added: new Map<Thing, Thing>() });
  }

  private startOf<T extends Thing>(thing: T): T {
    const { revision, added } = this.begin();
    const listed = isSoft(thing) ? revision.softBodies : revision.bodies;
    return (added.get(thing) ?? listed[this.places.get(thing)!]) as T;
  }
}

/** Bodies and soft bodies are each counted from 0. */
function numbered(things: readonly Thing[]): Map<Thing, number> {
  let [bodies, softBodies] = [0, 0];
  return new Map(things.map((thing) => [thing, isSoft(thing) ? softBodies++ : bodies++]));
}

/** Its own bodies, and the dynamic ones that pins join to those, directly or through each other. A soft body comes whole. */
function pinnedTo(thing: Thing, world: World): Body[] {
  const pins = world.joints.filter(isPin);
  const found = new Set(partsOf(thing));
  for (const body of found) {
    for (const { a, b } of pins) {
      const other = a === body ? b : b === body ? a : null;
      if (other?.type !== "dynamic" || found.has(other)) continue;
      for (const part of partsOf(wholeOf(other, world))) found.add(part);
    }
  }
  return [...found];
}

function carry(thing: Thing, load: readonly Body[], to: Vec2): void {
  const shift = subtract(to, thing.position);
  for (const body of load) body.position = body === thing ? to : add(body.position, shift);
}
