// A running scene that can be played with: its loop, its selection, and the parts that watch or change it.
import { Camera, dragging, fitCanvas, loop } from "carom";
import type { Body, BodyDefinition, Dragging, Loop, Region, Vec2, World } from "carom";
import type { Stage } from "../stage";
import { add, scale } from "../vector";
import { Crowd } from "./crowd";
import { Driver } from "./driver";
import { History } from "./history";
import { Overlay } from "./overlay";
import { Picture } from "./picture";
import type { Settings } from "./settings";
import { bodyFor } from "./shapes";
import { Sketching } from "./sketching";
import { Tuning } from "./tuning";
import { Walls } from "./walls";
import { Zoom } from "./zoom";

/** What a sandbox needs of the page around it. */
export interface Host {
  /** Runs an action, and tells the person if the engine refuses it. */
  attempt(action: () => void): boolean;
  /** Shows the selected body's properties. */
  inspect(): void;
}

/** In CSS pixels. */
const REACH = 8;
/** An arrow key's effect, in CSS pixels: the speed added to a dynamic body, and the distance that others move. */
const STEER = { speed: 160, distance: 8 };

export class Sandbox {
  readonly camera = new Camera();
  readonly loop: Loop;
  readonly walls: Walls;
  readonly zoom: Zoom;
  readonly tuning: Tuning;
  readonly crowd: Crowd;
  readonly driver: Driver;
  readonly history: History;
  readonly picture: Picture;
  /** Whether a person has changed the scene, so that its file no longer describes it. */
  edited = false;
  private selection: Body | undefined;
  private readonly overlay: Overlay;
  private readonly dragging: Dragging;
  private readonly sketching: Sketching;

  constructor(
    readonly world: World,
    private readonly stage: Stage,
    private readonly settings: Settings,
    private readonly host: Host,
  ) {
    this.walls = new Walls(world, this.camera);
    this.tuning = new Tuning(world, this.walls.home);
    this.crowd = new Crowd(world, this.tuning);
    this.driver = new Driver(world);
    this.history = new History(world);
    this.picture = new Picture(stage, settings);
    this.overlay = new Overlay(stage.top, settings);
    this.dragging = dragging(world, stage.top, this.camera, {
      canGrab: () => !this.loop.paused,
      onTap: (point, body) => this.tap(point, body),
    });
    const isThrowing = () => this.dragging.held.length > 0;
    this.zoom = new Zoom(this.camera, stage.top, isThrowing);
    this.sketching = new Sketching(this, stage.top, settings, isThrowing);
    this.loop = loop(world, () => this.draw());
  }

  get selected(): Body | undefined {
    return this.selection && this.world.contains(this.selection) ? this.selection : undefined;
  }

  set selected(body: Body | undefined) {
    this.selection = body;
  }

  /** Where new bodies can go. */
  get region(): Region {
    return this.world.bounds ?? this.walls.home;
  }

  /** The bodies within reach of a press. A ramp has no thickness, so it could never be pressed exactly. */
  bodiesNear(position: Vec2): Body[] {
    return this.world.overlapping(
      { type: "circle", radius: REACH / this.camera.scale },
      { position },
      { sensors: true },
    );
  }

  /** Makes a person's change. Returns false if the engine refused it. */
  edit(change: () => void): boolean {
    const done = this.host.attempt(change);
    this.edited ||= done;
    this.history.reweigh();
    return done;
  }

  /** Adds a body of the scene's usual material. */
  add(body: BodyDefinition): void {
    this.edit(() => this.world.add(body.type === "static" ? body : { ...this.tuning.material, ...body }));
  }

  /** Adds the current tool's shape in the upper part of the picture. A fixed one is selected, ready to be moved. */
  addFromKeyboard(): void {
    const { min, max } = this.region;
    const down = this.camera.y === "up" ? 0.75 : 0.25;
    const body = this.toolAt([
      min[0] + (max[0] - min[0]) * (0.3 + 0.4 * Math.random()),
      min[1] + (max[1] - min[1]) * down,
    ]);
    this.add(body);
    if (body.type === "static") this.selected = this.world.bodies.at(-1);
  }

  selectNext(direction: 1 | -1): void {
    const { bodies } = this.world;
    const place = this.selected ? bodies.indexOf(this.selected) + direction : Math.min(direction, 0);
    if (bodies.length > 0) this.select(bodies.at(place % bodies.length)!);
  }

  removeSelected(): void {
    const body = this.selected;
    if (body) this.edit(() => this.world.remove(body));
  }

  /** An arrow key, as a direction on screen: pushes or moves the selected body, or else drives the car. */
  steer([x, y]: Vec2): void {
    const body = this.selected;
    const pixel = scale([x, this.camera.y === "up" ? -y : y], 1 / this.camera.scale);
    if (!body) this.driver.press(x);
    else if (body.type !== "dynamic" || this.loop.paused) {
      this.edit(() => (body.position = add(body.position, scale(pixel, STEER.distance))));
    } else this.host.attempt(() => body.applyImpulse(scale(pixel, STEER.speed * body.mass)));
  }

  release(): void {
    this.driver.lift();
  }

  stop(): void {
    this.loop.stop();
    this.dragging.stop();
    this.zoom.stop();
    this.sketching.stop();
    this.picture.dispose();
    this.world.dispose();
  }

  private select(body: Body): void {
    this.selected = body;
    this.host.inspect();
  }

  private tap(point: Vec2, body: Body | null): void {
    if (this.zoom.pinched) return;
    body ??= this.bodiesNear(point).at(-1) ?? null;
    if (body) this.select(body);
    else if (this.selected) this.selected = undefined;
    else this.add(this.toolAt(point));
  }

  private toolAt(position: Vec2): BodyDefinition {
    const { min, max } = this.region;
    const size = Math.min(max[0] - min[0], max[1] - min[1], 800 / this.camera.scale) / 24;
    return { ...bodyFor(this.settings.tool, size, this.camera.y), position };
  }

  private draw(): void {
    const { world, camera } = this;
    fitCanvas(this.stage.top, camera);
    this.walls.update();
    this.zoom.apply();
    this.history.record(this.region);
    this.picture.draw(world, camera, !this.walls.following);
    this.overlay.draw(world, camera, this.selected, this.sketching.stroke);
  }
}
