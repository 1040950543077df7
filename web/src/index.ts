// Carom: a 2D physics engine whose bounces are exact. This file is the package's public API, to which fetch.ts adds `init`.

export { Body, type Contact, type Nearest } from "./body.js";
export type { BodyDefinition, BodyType, Fluid } from "./body/definition.js";
export { Camera, type Context2D, fitCanvas } from "./camera.js";
export { type Dragging, dragging, type DragOptions, type PointerInput } from "./dragging.js";
export { CanvasRenderer } from "./draw/canvas.js";
export type { Images } from "./draw/images.js";
export { shapePath } from "./draw/path.js";
export { colorOf, type DrawOptions, type Renderer } from "./draw/style.js";
export { WebGLRenderer } from "./draw/webgl.js";
export type { Energy, EnergyAccount } from "./energy.js";
export { CaromError } from "./error.js";
export type { EventType, WorldEvent } from "./events.js";
export type { FollowOptions } from "./follow.js";
export type * from "./geometry.js";
export { type Drive, Joint, type JointDefinition, type JointType, type Motor } from "./joint.js";
export { type Loop, loop, type LoopOptions } from "./loop.js";
export { atan2, cos, sin } from "./math.js";
export type { PairRule } from "./pair.js";
export { play, type Player, type PlayOptions } from "./play.js";
export type { Prediction } from "./predict.js";
export type { CastHit, Character, Filter, Slide } from "./query.js";
export type * from "./scene.js";
export { Snapshot } from "./snapshot.js";
export { SoftBody, type SoftBodyDefinition, type SoftBodyType, type SoftOutline } from "./soft-body.js";
export type { Sprite } from "./sprite.js";
export { type Stats, World } from "./world.js";
