import type { DrawOptions, Scene, Vec2 } from "carom";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { blank, usePages } from "./pages.js";
import { ball } from "./support.js";

const { open } = usePages();
const [RED, BLACK, BLUE] = [
  [255, 0, 0],
  [0, 0, 0],
  [0, 0, 255],
];
const VIEW = { background: "black", min: [0, 0], max: [640, 480] } as const;

/** Every shape, with points that must be painted and points that must not, all around the body's position. */
// prettier-ignore
const SHAPES: [body: NonNullable<Scene["bodies"]>[number], inside: Vec2[], outside: Vec2[]][] = [
  [{ shape: { type: "circle", radius: 40, color: "red" }, color: "blue" }, [[0, 37]], [[31, 31]]],
  [{ shape: { type: "circle", radius: 10, offset: [30, 0] }, angle: Math.PI / 2 }, [[0, 30]], [[30, 0], [0, 0]]],
  [{ shape: { type: "box", size: [100, 20], angle: Math.PI / 4 } }, [[30, 30]], [[30, -30], [45, 0]]],
  [{ shape: { type: "box", size: [80, 80], corner_radius: 25 } }, [[37, 0], [30, 30]], [[37, 37]]],
  [{ shape: { type: "capsule", a: [-30, 0], b: [30, 0], radius: 20 } }, [[47, 0], [0, 17]], [[47, 17]]],
  [{ shape: { type: "polygon", points: [[-40, -40], [0, 0], [40, -40], [40, 40], [-40, 40]] } }, [[-35, -25], [37, 37]], [[0, -20]]],
  [{ shape: { type: "polygon", points: [[-40, 40], [40, 40], [40, -40], [-40, -40]], corner_radius: 25 } }, [[37, 0], [30, 30]], [[37, 37], [-37, -37]]],
  [{ shape: { type: "circle", radius: 40 }, enabled: false }, [], [[0, 0]]],
  [{ shape: { type: "segment", a: [-40, 0], b: [40, 0] } }, [[35, 0]], [[35, 4], [45, 0]]],
  [{ shape: { type: "arc", radius: 40, from: 1, to: -1 } }, [[-40, 0], [0, 40]], [[40, 0], [0, 0]]],
  [{ shape: { type: "arc", radius: 40 } }, [[-40, 0], [40, 0]], [[0, 0]]],
  [{ shape: { type: "chain", points: [[-40, 0], [0, -40], [40, 0]], closed: true } }, [[0, 0]], [[0, -15]]],
];

describe.each(["CanvasRenderer", "WebGLRenderer"] as const)("%s", (kind) => {
  /** Starts a renderer. `colors` draws a frame, and gives the colours at some points of the world. */
  function stage(page: Page, scene: Scene, options: Pick<DrawOptions, "highlight"> = {}) {
    return page.evaluateHandle(
      ([kind, text, options]) => {
        const [world, camera] = [carom.World.parse(text), new carom.Camera()];
        const renderer = new carom[kind](canvas, options);
        carom.fitCanvas(canvas, camera);
        camera.frame(world);
        const colors = (points: readonly Vec2[]) => {
          renderer.draw(world, camera);
          const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true })!;
          copy.drawImage(canvas, 0, 0);
          return points.map((point) => {
            const [x, y] = camera.toScreen(point).map((at) => Math.round(at * devicePixelRatio));
            return [...copy.getImageData(x, y, 1, 1).data.slice(0, 3)];
          });
        };
        return { world, renderer, colors };
      },
      [kind, JSON.stringify(scene), options] as const,
    );
  }

  test.each(["down", "up"] as const)("draws every shape, with y %s", async (y) => {
    const place = (index: number, [u, v]: Vec2): Vec2 => [80 + 160 * (index % 4) + u, 80 + 160 * (index >> 2) + v];
    const bodies = SHAPES.map(([body], index) => ({
      color: "red",
      ...body,
      type: "static" as const,
      position: place(index, [0, 0]),
    }));
    const scene = await stage(await open(blank(), { deviceScaleFactor: 2 }), { view: { ...VIEW, y }, bodies });
    for (const [index, [body, inside, outside]] of SHAPES.entries()) {
      const points = [...inside, ...outside].map((point) => place(index, point));
      const found = await scene.evaluate(({ colors }, points) => colors(points), points);
      expect(found, JSON.stringify(body)).toEqual([...inside.map(() => RED), ...outside.map(() => BLACK)]);
    }
  });

  test("draws every joint, unless told not to", async () => {
    const types = ["hinge", "weld", "slider", "wheel", "rod", "rope", "spring"] as const;
    const anchors = types.map((_, index): Vec2 => [50 + 80 * index, 100]);
    const joints = types.map((type, a) => {
      const span = { anchor_a: [anchors[a][0], 300], anchor_b: anchors[a], length: 200 };
      const pin = { anchor: anchors[a], ...(a < 2 ? {} : { axis: [0, 1] }) };
      return { type, a, ...(a < 4 ? pin : span), ...(type === "spring" ? { stiffness: 1 } : {}) } as never;
    });
    const bodies = anchors.map(([x]) => ball(10, [x, 300]));
    const scene = await stage(await open(blank()), { view: VIEW, bodies, joints });
    const points = anchors.flatMap(([x, y]): Vec2[] => [
      [x, y],
      [x, y + 10],
    ]);
    for (const color of await scene.evaluate(({ colors }, points) => colors(points), points)) {
      expect(color).not.toEqual(BLACK);
    }
    await scene.evaluate(({ renderer }) => (renderer.options.joints = false));
    expect(await scene.evaluate(({ colors }, points) => colors(points), points)).toEqual(points.map(() => BLACK));
  });

  test("draws a soft body as one shape, and a pulley's rope", async () => {
    const body = (shape: object, position: Vec2) => ({ shape, position, color: "red" }) as never;
    const scene = await stage(await open(blank()), {
      view: VIEW,
      bodies: [ball(10, [500, 400]), ball(10, [600, 400])],
      soft_bodies: [
        { type: "skin", body: body({ type: "circle", radius: 80 }, [100, 100]) },
        { type: "cloth", segments: 3, body: body({ type: "box", size: [150, 150] }, [300, 100]) },
        { type: "rope", body: body({ type: "capsule", a: [0, 0], b: [300, 0], radius: 6 }, [50, 300]) },
      ],
      // prettier-ignore
      joints: [{ type: "pulley", a: 0, b: 1, anchor_a: [500, 400], anchor_b: [600, 400], wheels: [[500, 50], [600, 50]] }],
    });
    const colors = (...points: Vec2[]) => scene.evaluate(({ colors }, points) => colors(points), points);
    const inside = [expect.closeTo(140, -1), 0, 0];
    expect(await colors([100, 100], [100, 173], [300, 100], [200, 300])).toEqual([inside, RED, RED, RED]);
    expect(await colors([100, 186], [200, 310], [550, 400])).toEqual([BLACK, BLACK, BLACK]);
    expect(await colors([500, 200], [550, 50], [600, 200])).not.toContainEqual(BLACK);
  });

  test("follows a body's colour, size, restore and removal", async () => {
    const scene = await stage(await open(blank()), { view: VIEW, bodies: [ball(20, [100, 100], { color: "red" })] });
    const seen = await scene.evaluate(({ world, colors }) => {
      const look = () =>
        colors([
          [100, 100],
          [100, 135],
        ]);
      const [snapshot, first] = [world.snapshot(), look()];
      Object.assign(world.bodies[0], { color: "rgb(0 0 255)", radius: 40 });
      const changed = look();
      world.restore(snapshot);
      const restored = look();
      world.bodies[0].color = "no colour at all";
      const [unreadable] = look();
      world.remove(world.bodies[0]);
      return { first, changed, restored, unreadable, removed: look() };
    });
    expect(seen).toMatchObject({
      first: [RED, BLACK],
      changed: [BLUE, BLUE],
      restored: [RED, BLACK],
      removed: [BLACK, BLACK],
    });
    expect(seen.unreadable).not.toEqual(BLACK);
  });

  test("lights a ball up when it is hit, and shows its spin", async () => {
    const bodies = [ball(50, [589, 100], { color: "red", velocity: [120, 0], restitution: 1 })];
    const scene = await stage(
      await open(blank()),
      { view: VIEW, bounds: { min: VIEW.min, max: VIEW.max }, bodies },
      { highlight: true },
    );
    const [lit, faded, mark] = await scene.evaluate(({ world, colors }) => {
      const at = (x: number) => colors([[world.bodies[0].position[0] + x, 100]])[0];
      world.step();
      const lit = at(0);
      while (world.time < 1) world.step();
      return [lit, at(0), at(30)];
    });
    expect(lit[1]).toBeGreaterThan(100);
    expect(faded).toEqual(RED);
    expect(mark[0]).toBeLessThan(200);
  });

  test("is as exact a billion radii from the origin", async () => {
    const view = { background: "black", min: [1e9 - 2, -2], max: [1e9 + 2, 2] } as const;
    const scene = await stage(await open(blank()), { view, bodies: [ball(1, [1e9, 0], { color: "red" })] });
    expect(
      await scene.evaluate(({ colors }) =>
        colors([
          [1e9 - 0.97, 0],
          [1e9 - 1.03, 0],
        ]),
      ),
    ).toEqual([RED, BLACK]);
  });

  if (kind === "WebGLRenderer") {
    test("draws again when a lost context comes back", async () => {
      const scene = await stage(await open(blank()), { view: VIEW, bodies: [ball(20, [100, 100], { color: "red" })] });
      const seen = await scene.evaluate(async ({ colors }) => {
        colors([]);
        const control = canvas.getContext("webgl2")!.getExtension("WEBGL_lose_context")!;
        const event = (type: string) => new Promise((resolve) => canvas.addEventListener(type, resolve));
        const lost = event("webglcontextlost");
        control.loseContext();
        await lost;
        await nextFrames(1);
        const restored = event("webglcontextrestored");
        control.restoreContext();
        await restored;
        return colors([[100, 100]]);
      });
      expect(seen).toEqual([RED]);
    });
  }
});
