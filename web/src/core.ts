// What a world, its bodies, its joints and the renderers share: the engine, and JavaScript's objects for its parts.

import type { Engine } from "../generated/carom_wasm.js";
import { Body } from "./body.js";
import * as check from "./check.js";
import { CaromError } from "./error.js";
import { Handles, type Mark } from "./handles.js";
import { Joint } from "./joint.js";
import { SharedArray } from "./shared-array.js";

/** Numbers in a row of `jointLines`. */
export const JOINT_LINE = 10;

/** Revisions are unique among all worlds, so that a renderer can be handed any of them. */
let lastRevision = 0;

/** The JavaScript side of a world at one moment. */
export interface Checkpoint {
  bodies: Mark<Body>;
  joints: Mark<Joint>;
  revision: number;
}

export class Core {
  readonly bodies = new Handles<Body>({
    create: (id) => Body.create(this, id),
    exists: (id) => this.engine.has_body(id),
    ids: () => this.engine.bodies(),
  });
  readonly joints = new Handles<Joint>({
    create: (id) => Joint.create(this, id),
    exists: (id) => this.engine.has_joint(id),
    ids: () => this.engine.joints(),
  });
  /** Changes whenever the list of bodies does, or how one of them looks. */
  revision = ++lastRevision;
  /** Changes when bodies must forget the looks that they remember. */
  epoch = 0;
  /** Whether all that is done now will be undone, for a prediction. */
  inTrial = false;
  #engine: Engine | undefined;
  readonly #arrays = {
    poses: new SharedArray(),
    velocities: new SharedArray(),
    hitAges: new SharedArray(),
    jointLines: new SharedArray(),
  };

  constructor(engine: Engine) {
    this.#engine = engine;
    // Joints can go without a call, and `prune` only notices those that have objects.
    void this.joints.all;
  }

  get engine(): Engine {
    if (!this.#engine) throw new CaromError("this world has been disposed of");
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
    if (!(body instanceof Body)) throw check.wrong(field, "a Body", body);
    return this.bodies.idOf(body, field, "body");
  }

  jointId(joint: Joint): bigint {
    if (!(joint instanceof Joint)) throw check.wrong("joint", "a Joint", joint);
    return this.joints.idOf(joint, "joint", "joint");
  }

  looksChanged(): void {
    this.revision = ++lastRevision;
  }

  /** Notices joints that broke, or went with their body. */
  checkJoints(): void {
    if (this.joints.size > 0 && this.joints.size !== this.engine.joint_count()) this.joints.prune();
  }

  checkpoint(): Checkpoint {
    return { bodies: this.bodies.mark(), joints: this.joints.mark(), revision: this.revision };
  }

  restore({ bodies, joints, revision }: Checkpoint): void {
    this.bodies.restore(bodies);
    this.joints.restore(joints);
    if (revision !== this.revision) this.epoch++;
    this.revision = revision;
  }

  poses(): Float64Array {
    return this.#arrays.poses.at(this.engine.poses(), 3 * this.engine.body_count());
  }

  velocities(): Float64Array {
    return this.#arrays.velocities.at(this.engine.velocities(), 3 * this.engine.body_count());
  }

  hitAges(): Float64Array {
    return this.#arrays.hitAges.at(this.engine.hit_ages(), this.engine.body_count());
  }

  jointLines(): Float64Array {
    return this.#arrays.jointLines.at(this.engine.joint_lines(), JOINT_LINE * this.engine.joint_count());
  }
}
