// What a world, its bodies, its joints and the renderers share: the engine, and JavaScript's objects for its parts.

import { BodyMeasure, type Engine } from "../generated/carom_wasm.js";
import { Body, type Force } from "./body.js";
import * as check from "./check.js";
import { refusal, term } from "./error.js";
import type { Region, Shape } from "./geometry.js";
import { Handles, type Mark } from "./handles.js";
import { Joint } from "./joint.js";
import { Revisions, slotOf } from "./revisions.js";
import { SharedArray } from "./shared-array.js";
import { SoftBody } from "./soft-body.js";

/** Numbers in a row of `jointLines`. */
export const JOINT_LINE = 10;

/** The JavaScript side of a world at one moment. */
export interface Checkpoint {
  bodies: Mark<Body>;
  joints: Mark<Joint>;
  softBodies: Mark<SoftBody>;
  revision: number;
}

export class Core {
  readonly bodies: Handles<Body> = new Handles<Body>({
    create: (id) => Body.create(this, id),
    idOf: (body) => Body.idOf(body),
    arrived: (body) => Body.linkOf(body).setPresent(true),
    left: (body) => Body.linkOf(body).setPresent(false),
    exists: (id) => this.engine.has_body(id),
    ids: () => this.engine.bodies(),
  });
  readonly joints = new Handles<Joint>({
    create: (id) => Joint.create(this, id),
    idOf: (joint) => Joint.idOf(joint),
    arrived: (joint) => Joint.arrived(joint),
    left: (joint) => Joint.left(joint),
    exists: (id) => this.engine.has_joint(id),
    ids: () => this.engine.joints(),
  });
  readonly softBodies: Handles<SoftBody> = new Handles<SoftBody>({
    create: (id) => SoftBody.create(this, id),
    idOf: (soft) => SoftBody.idOf(soft),
    exists: (id) => this.engine.has_soft(id),
    ids: () => this.engine.soft_bodies(),
  });
  readonly revisions = new Revisions();
  /** The joints whose settings a restore may change. */
  readonly editedJoints = new Set<Joint>();
  /** While this is here, the forces that are given are added to its list. If they are `held`, the engine gets none. */
  noted: { forces: Force[]; held: boolean } | undefined;
  /** Counts the calls that step the world, each of which has its own list of events. */
  frame = 0;
  /** Whether all that is done now will be undone, for a prediction. */
  inTrial = false;
  #engine: Engine | undefined;
  readonly #arrays = {
    poses: new SharedArray(),
    velocities: new SharedArray(),
    jointLines: new SharedArray(),
  };

  constructor(engine: Engine) {
    this.#engine = engine;
    // Joints can go without a call, and `prune` only notices those that have objects.
    void this.joints.all;
  }

  get engine(): Engine {
    if (!this.#engine) throw refusal("disposed", undefined, { subject: term("world") });
    return this.#engine;
  }

  get disposed(): boolean {
    return !this.#engine;
  }

  dispose(): void {
    this.#engine?.free();
    this.#engine = undefined;
  }

  bodyId(body: Body, field = "body"): bigint {
    if (!(body instanceof Body)) throw check.notA(field, "Body", body);
    return this.bodies.idOf(body, field, "body");
  }

  jointId(joint: Joint): bigint {
    if (!(joint instanceof Joint)) throw check.notA("joint", "Joint", joint);
    return this.joints.idOf(joint, "joint", "joint");
  }

  /** Makes the object for a body that the engine has just added. */
  addedBody(id: bigint): Body {
    this.revisions.changed(slotOf(id));
    return this.bodies.added(id);
  }

  /** The same for a soft body, its parts and its joints. */
  addedSoftBody(id: bigint): SoftBody {
    for (const part of this.engine.soft_parts(id)) this.addedBody(part);
    for (const joint of this.engine.joints().subarray(this.joints.size)) this.joints.added(joint);
    return this.softBodies.added(id);
  }

  removeBodies(bodies: readonly Body[]): void {
    for (const body of bodies) {
      const [id, soft] = [this.bodyId(body), this.softBodyOf(body)];
      Body.linkOf(body).keepRemains();
      this.engine.remove(id);
      this.bodies.removed(body);
      this.revisions.changed(slotOf(id));
      if (soft && !this.engine.has_soft(SoftBody.idOf(soft))) this.softBodies.removed(soft);
    }
    this.checkJoints();
  }

  softBodyOf(body: Body): SoftBody | undefined {
    const id = Body.linkOf(body).measure(BodyMeasure.SoftBody);
    return Number.isNaN(id) ? undefined : this.softBodies.get(BigInt(id));
  }

  /** See `Link.shapeAt`. */
  shapeOf(body: Body | null, place: number, frame?: number): Shape | null {
    return body && Body.linkOf(body).shapeAt(place, frame);
  }

  /** The forces that `action` gives and leaves for the next steps. If they are `held`, giving them is up to the caller. */
  forcesGivenBy(action: () => void, held = false): Force[] {
    const { forces } = (this.noted = { forces: [], held });
    try {
      action();
    } finally {
      this.noted = undefined;
    }
    return forces;
  }

  /** Call when a step or a restore has done away with the forces given so far. */
  forcesSpent(): void {
    if (this.noted && !this.inTrial) this.noted.forces.length = 0;
  }

  /** Notices joints that broke, or went with their body. */
  checkJoints(): void {
    if (this.joints.size > 0 && this.joints.size !== this.engine.joint_count()) this.joints.prune();
  }

  checkpoint(): Checkpoint {
    return {
      bodies: this.bodies.mark(),
      joints: this.joints.mark(),
      softBodies: this.softBodies.mark(),
      revision: this.revisions.latest,
    };
  }

  /** `rewind` takes the engine back to the same moment. */
  restore({ bodies, joints, softBodies, revision }: Checkpoint, rewind: () => void): void {
    this.bodies.restore(bodies, rewind, (body) => Body.linkOf(body).keepRemains());
    this.joints.restore(joints);
    this.softBodies.restore(softBodies);
    for (const joint of this.editedJoints) Joint.arrived(joint);
    this.revisions.undoTo(revision);
    this.forcesSpent();
  }

  poses(): Float64Array {
    return this.#arrays.poses.at(this.engine.poses(), 3 * this.engine.body_count());
  }

  velocities(): Float64Array {
    return this.#arrays.velocities.at(this.engine.velocities(), 3 * this.engine.body_count());
  }

  jointLines({ min, max }: Region): Float64Array {
    const address = this.engine.joint_lines(...min, ...max);
    return this.#arrays.jointLines.at(address, JOINT_LINE * this.engine.joint_line_count());
  }
}
