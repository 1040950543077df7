// One run of a scene: its loop, its selection, and the parts that watch or change it.
import { Camera, dragging, fitCanvas, loop } from "carom";
import type { Body, BodyDefinition, Dragging, Loop, Region, Vec2, World } from "carom";
import type { Builder } from "../document/builder";
import { roomFor } from "../document/room";
import type { Stage } from "../stage";
import { isDynamic, isFluid, isSoft, thingsIn, wholeOf, type Thing } from "../things";
import { add, scale } from "../vector";
import { clearing } from "./clearing";
import { Crowd } from "./crowd";
import { Driver } from "./driver";
import { Framing } from "./framing";
import { History } from "./history";
import { Overlay } from "./overlay";
import { thingsNear } from "./picking";
import { Picture } from "./picture";
import { roundBody, roundPoint } from "./rounding";
import type { Settings } from "./settings";
import { bodyFor, jellyRadius } from "./shapes";
import { Sketching } from "./sketching";
import { Tuning } from "./tuning";
import { Zoom } from "./zoom";

/** What a sandbox needs of the page around it. */
export interface Host {
  /** Runs an action, and tells the person if the engine refuses it. */
  attempt(action: () => void): boolean;
  /** The same for a change made with the builder. Changes that name one `gesture` are undone together. */
  build(change: () => void, gesture?: string): boolean;
  /** Says that this body is part of something larger, which only the text can change. */
  refusePart(): void;
  /** Shows the selected body's properties. */
  inspect(): void;
  /** Whether the plots are shown. */
  isPlotting(): boolean;
}

/** In CSS pixels. */
const REACH = 8;
/** An arrow key's effect, in CSS pixels: the speed added to a dynamic body, and the distance that others move. */
const STEER = { speed: 160, distance: 8 };

export class Sandbox {
  readonly world: World;
  readonly camera = new Camera();
  readonly loop: Loop;
  readonly framing: Framing;
  readonly zoom: Zoom;
  readonly tuning: Tuning;
  readonly crowd: Crowd;
  readonly driver: Driver;
  readonly history: History;
  readonly picture: Picture;
  readonly sketching: Sketching;
  private selection: Thing | undefined;
  private stopped = false;
  private readonly overlay: Overlay;
  private readonly dragging: Dragging;

  constructor(
    readonly builder: Builder,
    private readonly stage: Stage,
    private readonly settings: Settings,
    private readonly host: Host,
  ) {
    const world = (this.world = builder.world);
    this.framing = new Framing(world, this.camera);
    this.tuning = new Tuning(builder, this.framing.home);
    this.crowd = new Crowd(builder, this.tuning);
    this.driver = new Driver(world);
    this.history = new History(world, () => this.region);
    this.picture = new Picture(stage, settings);
    this.overlay = new Overlay(stage.top, settings);
    this.dragging = dragging(world, stage.top, this.camera, {
      canGrab: (body) => !this.loop.paused && !isFluid(body),
      onTap: (point, body) => this.tap(point, body),
    });
    const isThrowing = () => this.dragging.held.length > 0;
    this.zoom = new Zoom(this.camera, stage.top, isThrowing);
    this.sketching = new Sketching(this, stage.top, settings, isThrowing);
    this.loop = loop(world, () => this.draw(), { beforeStep: () => this.beforeStep() });
    // The camera must be in place for a press that comes before the first frame.
    this.aim();
  }

  get selected(): Thing | undefined {
    return this.selection && this.world.contains(this.selection) ? this.selection : undefined;
  }

  set selected(thing: Thing | undefined) {
    this.selection = thing;
  }

  /** Where new bodies can go. */
  get region(): Region {
    return this.world.bounds ?? this.framing.home;
  }

  /** Call before each step. */
  beforeStep(): void {
    this.driver.beforeStep();
    this.history.account.keep(this.host.isPlotting());
    this.history.recordIfDue();
  }

  /** The things within reach of a press. A ramp has no thickness, so it could never be pressed exactly. */
  thingsNear(position: Vec2): Thing[] {
    return thingsNear(this.world, position, REACH / this.camera.scale, this.selected);
  }

  /** Makes a change to the scene itself, by way of the builder. Returns false if it was refused. */
  edit(change: () => void, gesture?: string): boolean {
    // A field that loses the focus reports its change even after a restart.
    if (this.stopped) return false;
    this.history.reweigh();
    return this.host.build(change, gesture);
  }

  /** The same for a change to one body. */
  editBody(body: Thing, change: (builder: Builder) => void, gesture?: string): void {
    if (this.builder.has(body)) this.edit(() => change(this.builder), gesture);
    else this.host.refusePart();
  }

  /** Adds a body of the scene's usual material. */
  add(body: BodyDefinition): boolean {
    const material = body.type === "static" ? {} : this.tuning.material;
    return this.edit(() => this.builder.add({ ...roundBody(body, 1 / this.camera.scale), ...material }));
  }

  /** Puts a body here, now and at the start. */
  place(body: Thing, position: Vec2): void {
    const to = roundPoint(position, 1 / this.camera.scale);
    this.editBody(body, (builder) => builder.move(body, () => to), `move ${thingsIn(this.world).indexOf(body)}`);
  }

  /** Moves the walls out until the room has the window's shape. */
  fitWalls(): void {
    const [{ bounds }, window] = [this.world, this.stage.fullSize];
    if (!bounds || !window) return;
    const room = roomFor(window, bounds, this.camera.y, 1);
    this.edit(() => this.builder.configure((world) => (world.bounds = { ...bounds, ...room })));
  }

  /** Adds the current tool's shape in the upper part of the picture. A fixed one is selected, ready to be moved. */
  addFromKeyboard(): void {
    const { min, max } = this.region;
    const down = this.camera.y === "up" ? 0.75 : 0.25;
    const across = 0.3 + 0.4 * Math.random();
    if (!this.useTool([min[0] + (max[0] - min[0]) * across, min[1] + (max[1] - min[1]) * down])) return;
    const added = this.world.bodies.at(-1);
    if (added?.type === "static") this.selected = added;
  }

  selectNext(direction: 1 | -1): void {
    const things = thingsIn(this.world);
    const place = this.selected ? things.indexOf(this.selected) + direction : Math.min(direction, 0);
    if (things.length > 0) this.select(things.at(place % things.length)!);
  }

  removeSelected(): void {
    const body = this.selected;
    if (body) this.editBody(body, (builder) => builder.remove(body));
  }

  /** An arrow key, as a direction on screen. It drives a car that is running, or else pushes or moves the selected body. */
  steer([x, y]: Vec2): void {
    const { selected: body, loop } = this;
    const pixel = scale([x, this.camera.y === "up" ? -y : y], 1 / this.camera.scale);
    if (!body || (this.driver.hasCar && !loop.paused)) this.driver.press(x);
    else if (!isDynamic(body) || loop.paused) this.place(body, add(body.position, scale(pixel, STEER.distance)));
    else this.host.attempt(() => body.applyImpulse(scale(pixel, STEER.speed * body.mass)));
  }

  /** How this run is being watched, as a function that has the next run watched in the same way. */
  viewpoint(): (next: Sandbox) => void {
    const { loop, zoom, tuning } = this;
    const [selected, followed] = [this.finder(this.selected), this.finder(this.history.followed?.body)];
    return (next) => {
      [next.loop.paused, next.loop.speed] = [loop.paused, loop.speed];
      next.zoom.takeOver(zoom);
      next.tuning.keepScaleOf(tuning);
      next.selected = selected(next.world);
      next.history.follow(followed(next.world));
      next.aim();
    };
  }

  release(): void {
    this.driver.cancel();
  }

  stop(): void {
    this.stopped = true;
    this.loop.stop();
    this.dragging.stop();
    this.zoom.stop();
    this.sketching.stop();
    this.picture.dispose();
    this.builder.discard();
    this.world.dispose();
  }

  /** Finds a body again in another run: by its name, or by its place if no body has come or gone. */
  private finder(thing: Thing | undefined): (world: World) => Thing | undefined {
    if (!thing) return () => undefined;
    const before = thingsIn(this.world);
    const [{ name }, place] = [thing, before.indexOf(thing)];
    return (world) => {
      const things = thingsIn(world);
      const named = name ? things.find((it) => it.name === name && isSoft(it) === isSoft(thing)) : undefined;
      return named ?? (things.length === before.length ? things[place] : undefined);
    };
  }

  private select(thing: Thing): void {
    this.selected = thing;
    this.host.inspect();
  }

  private tap(point: Vec2, body: Body | null): void {
    if (this.zoom.pinched) return;
    const thing = body && !isFluid(body) ? wholeOf(body, this.world) : this.thingsNear(point).at(-1);
    if (thing) this.select(thing);
    else if (this.selected) this.selected = undefined;
    else this.useTool(point);
  }

  /** Adds the current tool's shape. Returns false if it was refused. */
  private useTool(position: Vec2): boolean {
    const { tool } = this.settings;
    const { min, max } = this.region;
    const size = Math.min(max[0] - min[0], max[1] - min[1], 800 / this.camera.scale) / 24;
    if (tool === "jelly") return this.addJelly(jellyRadius(size), position);
    return this.add({ ...bodyFor(tool, size, this.camera.y), position });
  }

  private addJelly(radius: number, near: Vec2): boolean {
    const { density, friction } = this.tuning.material;
    return this.edit(() => {
      const position = clearing(near, radius, this.world, this.builder.start);
      const body = roundBody({ shape: { type: "circle", radius }, position }, 1 / this.camera.scale);
      this.builder.addSoftBody({ type: "skin", body: { ...body, density, friction } });
    });
  }

  private aim(): void {
    fitCanvas(this.stage.top, this.camera);
    this.framing.update();
    this.zoom.apply();
  }

  private draw(): void {
    const { world, camera } = this;
    this.aim();
    this.history.record();
    this.picture.draw(world, camera, !this.framing.flush);
    this.overlay.draw(world, camera, this.selected, this.sketching.stroke);
  }
}
