// A scene to build on in Node, and what Reset would make of it.
import { readFileSync } from "node:fs";
import { World, type Scene } from "carom";
import { Builder } from "../src/document/builder";
import { partsOf, thingsIn } from "../src/things";

export const FOLDER = new URL("../../../scenes/", import.meta.url);
export const builtIn = (name: string) => readFileSync(new URL(name, FOLDER), "utf8");
export const ROOM = { min: [0, 0], max: [1280, 720] } as const;
export const ball = (radius: number) => ({ type: "circle", radius }) as const;

export function open(scene: string | Scene): Builder {
  const text = typeof scene === "string" ? scene : JSON.stringify(scene, undefined, 2);
  return new Builder(World.parse(text), text);
}

/** The world that Reset would give. */
export function restarted(builder: Builder): World {
  builder.write();
  return World.parse(builder.text);
}

/**
 * A world in a form that doesn't depend on when its soft bodies were added, and rounded, as anchors go through
 * a change of frame and back.
 */
export function described(world: World): unknown {
  const bodies = thingsIn(world).flatMap(partsOf);
  const places = new Map(bodies.map((body, place) => [body, place]));
  const joints = world.joints
    .map((joint) => ({ ...joint.toJSON(), a: places.get(joint.a)!, b: places.get(joint.b!) ?? -1 }))
    .sort((one, other) => one.a - other.a || one.b - other.b);
  const scene = world.toJSON();
  const soft_bodies = scene.soft_bodies?.map((entry, at) => ({ ...entry, parts: world.soft_bodies[at].parts.length }));
  const rounded = (_: string, value: unknown) =>
    typeof value === "number" ? +(+value.toPrecision(8)).toFixed(5) + 0 : value;
  return JSON.parse(JSON.stringify({ ...scene, bodies, soft_bodies, joints }), rounded);
}
