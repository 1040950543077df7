// Building, as against playing. A change is made twice: to the running world, where it shows at once, and to the start
// of the scene, which is what the text describes. So a body added during a run starts where it was put, and the others
// still start where they did. Whatever is done to the world without the builder is play, and is never written.
import { World, type Body, type BodyDefinition, type Vec2 } from "carom";
import { refusalOf } from "../refusal";
import { add, subtract } from "../vector";
import { countListed } from "./copies";
import { readScene } from "./dialect";
import { isPin, Revision } from "./revision";

export class Builder {
  /** The running bodies that entries of `bodies` make, in the text's order. Other lists make theirs after these. */
  private listed: Body[];
  /** The place of each in the text, as it was last written. */
  private places = new Map<Body, number>();
  private pending: { revision: Revision; added: Map<Body, Body> } | undefined;

  /** `world` has just been read from `text`. */
  constructor(
    readonly world: World,
    public text: string,
  ) {
    this.listed = world.bodies.slice(0, countListed(readScene(text)));
    this.number();
  }

  /** The running bodies that can be changed one by one. */
  get bodies(): Body[] {
    return this.world.bodies.filter((body) => this.has(body));
  }

  has(body: Body): boolean {
    return this.places.has(body) || this.pending?.added.has(body) === true;
  }

  /** The body's place in a world that is read from `text`, or -1 if no entry of `bodies` makes it. */
  placeOf(body: Body): number {
    return this.places.get(body) ?? -1;
  }

  add(definition: BodyDefinition): Body {
    const body = this.world.add(definition);
    const { revision, added } = this.begin();
    added.set(body, revision.add(definition));
    return body;
  }

  remove(body: Body): void {
    this.begin().revision.world.remove(this.startOf(body));
    this.world.remove(body);
  }

  /** Calls `change` with the body as it starts, and as it is now. */
  change(body: Body, change: (body: Body) => void): void {
    const start = this.startOf(body);
    this.begin().revision.touch(start);
    change(start);
    change(body);
  }

  /** Puts a body where `to` says, given where it is. What is pinned to it comes along, as a car's wheels do. */
  move(body: Body, to: (position: Vec2) => Vec2): void {
    const [start, { revision }] = [this.startOf(body), this.begin()];
    const parts = pinnedTo(start, revision.world);
    for (const part of [start, ...parts]) revision.touch(part);
    carry(start, parts, to(start.position));
    carry(body, pinnedTo(body, this.world), to(body.position));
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
      this.listed = [...this.listed, ...added.keys()].filter((body) => revision.world.contains(this.startOf(body)));
      this.number();
      return !revision.movesPins;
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
    return (this.pending ??= { revision: new Revision(this.text), added: new Map<Body, Body>() });
  }

  private startOf(body: Body): Body {
    const { revision, added } = this.begin();
    return added.get(body) ?? revision.bodies[this.places.get(body)!];
  }

  private number(): void {
    this.places = new Map(this.listed.map((body, place) => [body, place]));
  }
}

/** The dynamic bodies that pins join to this one, directly or through each other. */
function pinnedTo(body: Body, world: World): Body[] {
  const pins = world.joints.filter(isPin);
  const found = new Set([body]);
  for (const part of found) {
    for (const { a, b } of pins) {
      const other = a === part ? b : b === part ? a : null;
      if (other?.type === "dynamic") found.add(other);
    }
  }
  return [...found].slice(1);
}

function carry(body: Body, parts: readonly Body[], to: Vec2): void {
  const shift = subtract(to, body.position);
  body.position = to;
  for (const part of parts) part.position = add(part.position, shift);
}
