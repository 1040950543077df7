// A running world as the text of a scene that starts where it now is.
import type { Joint, Motor, World } from "carom";
import { readScene, spellScene } from "./dialect";

/** The motors as they are now. Call it at the start of a run, before anyone drives. */
export function motorsOf(world: World): Map<Joint, Motor> {
  return new Map(
    world.joints.flatMap((joint) => (joint.type === "wheel" && joint.motor ? [[joint, joint.motor]] : [])),
  );
}

/** Driving is play, so each joint gets back the one of `motors` that it started with. `text` is the scene's own. */
export function capture(world: World, motors: ReadonlyMap<Joint, Motor>, text: string): string {
  const copy = world.clone();
  world.joints.forEach((joint, place) => {
    if (motors.has(joint)) copy.joints[place].motor = motors.get(joint)!;
  });
  const scene = copy.toJSON();
  copy.dispose();
  // The plots have the running world record more than the scene asks for.
  const { $schema, record } = readScene(text);
  return spellScene({ $schema, ...scene, record, steps: undefined, time: undefined });
}
