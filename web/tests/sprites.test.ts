import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Shape, Sprite } from "carom";
import { describe, expect, test } from "vitest";
import { easel, RENDERERS } from "./easel.js";
import { blank, usePages } from "./pages.js";

const { folder, open } = usePages();

describe.each(RENDERERS)("%s", (kind) => {
  const start = async () => easel(await open(blank()), kind);

  test("a sprite is upright either way up, and is turned, mirrored, moved and cut as it says", async () => {
    const stage = await start();
    for (const type of ["static", "dynamic"] as const) {
      const seen = await stage.evaluate(({ world, camera, at }, type) => {
        const body = world.add({ type, shape: { type: "circle", radius: 5 } });
        /** The top left, top right, bottom left and bottom right of the screen, and a point beyond the sprite. */
        const look = (y: "up" | "down", angle: number, sprite: Partial<Sprite>) => {
          camera.y = y;
          Object.assign(body, { angle, sprite: { image: "flag", size: [100, 60], ...sprite } });
          const points = [
            [-20, -20],
            [20, -20],
            [-20, 20],
            [20, 20],
            [45, 0],
          ];
          return at(...points.map(([x, y]) => camera.toWorld([320 + x, 240 + y])));
        };
        const seen = [
          ...[look("down", 0, {}), look("up", 0, {}), look("down", 0, { size: [-100, 60] })],
          ...[look("down", Math.PI / 2, {}), look("up", 0, { angle: Math.PI / 2 })],
          ...[look("up", 0, { frame: [8, 0, 8, 8], offset: [0, 30] }), look("down", 0, { frame: [8, 0, 16, 8] })],
          look("down", Math.PI / 2, { frame: [0, 8, 8, 8], offset: [0, 30] }),
        ];
        world.remove(body);
        return seen.map((colors) => colors.replace(/\S*\(\S*$/, "mixed"));
      }, type);
      expect(seen, type).toEqual([
        ...["f00 0f0 00f ff0 mixed", "f00 0f0 00f ff0 mixed", "0f0 f00 ff0 00f mixed"],
        ...["00f f00 ff0 0f0 000", "0f0 ff0 f00 00f 000"],
        ...["0f0 0f0 000 000 000", "0f0 000 0f0 000 000", "00f 000 00f 000 000"],
      ]);
    }
  });

  test("shapes stand in until an image is there, and its name is only a name", async () => {
    const page = await open(blank());
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    const seen = await (
      await easel(page, kind)
    ).evaluate(async ({ world, images, renderer, squares, at }) => {
      const body = world.add({ shape: { type: "box", size: [20, 20] }, color: "red" });
      const look = (image: string) => ((body.sprite = { image, size: [100, 100] }), at([0, 0], [40, 0]));
      const missing = ["late", "__proto__", "constructor", "/hero.png"].map(look);
      const late = (images.late = new Image());
      missing.push(look("late"));
      const load = async (color: string) => {
        late.src = URL.createObjectURL(await squares(4, [color]).convertToBlob());
        await late.decode();
        return at([0, 0], [40, 0]);
      };
      const there = [await load("blue"), await load("lime")];
      const live = squares(4, ["yellow"]);
      renderer.options.images = new Map([["__proto__", live]]);
      there.push(look("__proto__"));
      live.getContext("2d")!.drawImage(squares(4, ["blue"]), 0, 0);
      there.push(at([0, 0], [40, 0]));
      const svg = document.createElementNS("http://www.w3.org/2000/svg", "image");
      svg.setAttribute("href", late.src);
      const bitmap = await createImageBitmap(live);
      const video = new VideoFrame(live, { timestamp: 0 });
      renderer.options.images = { svg, bitmap, video };
      while (look("svg") !== "0f0 0f0") await nextFrames(1);
      there.push(look("video"), look("bitmap"));
      video.close();
      bitmap.close();
      return { missing: [...missing, at([0, 0], [40, 0])], there };
    });
    expect(seen.missing).toEqual(Array(6).fill("f00 000"));
    expect(seen.there).toEqual(["00f", "0f0", "ff0", "00f", "00f", "00f"].map((color) => `${color} ${color}`));
    expect(requests.filter((url) => url.includes("hero"))).toEqual([]);
  });

  test("wrong options are named", async () => {
    const fields = await (
      await start()
    ).evaluate(({ surface }, kind) => {
      return [{ images: { hero: "hero.png" } }, { images: 3 }, { pixelated: 1 }, { drawUnder: "sky" }].map(
        (options) => {
          try {
            return new carom[kind](surface, options as never).dispose();
          } catch (error) {
            return error instanceof carom.CaromError && error.field;
          }
        },
      );
    }, kind);
    expect(fields).toEqual(["images.hero", "images", "pixelated", "drawUnder"]);
  });

  test("pixelated keeps the edges between pixels hard", async () => {
    const [smooth, crisp] = await (
      await start()
    ).evaluate(({ world, renderer, at }) => {
      world.add({ shape: { type: "circle", radius: 1 }, sprite: { image: "flag", size: [320, 320] } });
      return [false, true].map((pixelated) => ((renderer.options.pixelated = pixelated), at([-2, -50], [2, -50])));
    });
    expect(smooth).toContain("(");
    expect(crisp).toBe("f00 0f0");
  });

  test.each(["sprites", "boxes"])("tiles of %s show no seams, at any zoom and place", async (what) => {
    const flaws = await (
      await start()
    ).evaluate(({ world, camera, renderer, pixels }, what) => {
      const sprite = what === "boxes" ? undefined : ({ image: "flag", size: [1, 1], frame: [8, 0, 8, 8] } as const);
      const tile = { type: "static", shape: { type: "box", size: [1, 1] }, color: "lime", sprite } as const;
      const repeat = { count: 80, step: [1, 0], rows: 60, row_step: [0, 1] } as const;
      world
        .addAll([{ ...tile, position: [1e6 - 40, -30], repeat }])
        .forEach((it, at) => (it.angle = (at * Math.PI) / 2));
      return [9, 10.37, 16, 33.3, 77.7, 15, 21.1, 12.5].map((scale, index) => {
        Object.assign(camera, { scale, center: [1e6 + 0.113 * index, 0.05 * index], y: index % 2 ? "up" : "down" });
        renderer.options.pixelated = index % 3 === 0;
        return new Uint32Array(pixels().buffer).filter((pixel) => pixel !== 0xff00ff00).length;
      });
    }, what);
    expect(flaws).toEqual(Array(8).fill(0));
  });

  test("sprites of many images and shapes are drawn in one order, and the invisible not at all", async () => {
    const seen = await (
      await start()
    ).evaluate(({ world, images, squares, at }) => {
      const colors = ["red", "lime", "blue", "yellow", "cyan"];
      const bodies = Array.from({ length: 30 }, (_, index) => {
        const [color, position] = [colors[index % 5], [10 * index - 150, 0] as const];
        images[index] = squares(2, [color]);
        const looks = index % 3 ? { sprite: { image: `${index}`, size: [20, 20] as const } } : { color };
        return world.add({ shape: { type: "box", size: [20, 20] }, position, ...looks });
      });
      const look = () => at(...bodies.slice(1).map(({ position: [x] }) => [x - 5, 0] as const));
      const [added, snapshot] = [look(), world.snapshot()];
      look();
      bodies.forEach((body, index) => (body.draw_order = -index));
      const reversed = look();
      bodies.forEach((body) => (body.visible = false));
      const hidden = look();
      world.restore(snapshot);
      const restored = look();
      bodies[1].sprite = { image: "29", size: [20, 20] };
      bodies[3].sprite = { image: "2", size: [20, 20] };
      return { added, reversed, hidden, restored, changed: look() };
    });
    const from = (first: number) =>
      Array.from({ length: 29 }, (_, at) => "f00 0f0 00f ff0 0ff".split(" ")[(first + at) % 5]);
    const [added, reversed, hidden] = [from(1), from(0), Array(29).fill("000")].map((colors) => colors.join(" "));
    const changed = ["0ff", "00f", "00f", ...from(1).slice(3)].join(" ");
    expect(seen).toEqual({ added, reversed, hidden, restored: added, changed });
  });

  test("after any edits, restores and moves of the camera, it draws what a new renderer does", async () => {
    const stale = await (
      await start()
    ).evaluate((stage, kind) => {
      const { world, camera, surface, images, squares, pixels } = stage;
      let seed = 1;
      const random = (count: number) => (seed = (seed * 48271) % 2147483647) % count;
      const pick = <T>(items: readonly T[]) => items[random(items.length)];
      const shape = () =>
        pick<Shape>([
          { type: "circle", radius: 9 + random(30) },
          { type: "box", size: [50, 9 + random(40)] },
        ]);
      const add = () => world.add({ shape: shape(), position: [random(500) - 250, random(400) - 200], mask: 0 });
      for (let count = 0; count < 30; count++) add();
      const snapshots = [world.snapshot()];
      const edits = [
        add,
        () => world.bodies.length > 9 && world.remove(pick(world.bodies)),
        () => (pick(world.bodies).shape = shape()),
        () => (pick(world.bodies).color = pick(["red", "blue"])),
        () => (pick(world.bodies).sprite = { image: pick(["flag", "other"]), size: [20 + random(40), 30] }),
        () => (pick(world.bodies).sprite = undefined),
        () => (pick(world.bodies).visible = random(3) > 0),
        () => (pick(world.bodies).draw_order = random(3)),
        () => (random(2) ? (images.other = squares(2, [pick(["lime", "cyan"])])) : delete images.other),
        () => snapshots.push(world.snapshot()),
        () => world.restore(pick(snapshots)),
        () => world.predict(0, [], () => (world.remove(pick(world.bodies)), add())),
        () => (camera.center = [pick([0, 0, 0, 400, 900]), 0]),
        () => world.step(),
      ];
      const [kept, stale] = [stage.renderer, [] as number[]];
      for (let round = 0; round < 150; round++) {
        for (let count = random(3); count >= 0; count--) pick(edits)();
        stage.renderer = kept;
        const drawn = new Uint32Array(pixels().buffer);
        stage.renderer = new carom[kind](surface, kept.options);
        if (new Uint32Array(pixels().buffer).some((pixel, at) => pixel !== drawn[at])) stale.push(round);
        stage.renderer.dispose();
      }
      return stale;
    }, kind);
    expect(stale).toEqual([]);
  });

  test("what reaches into the view is drawn, though its body is far outside", async () => {
    const seen = await (
      await start()
    ).evaluate(({ world, at }) => {
      world.dt = 1;
      world.add({ shape: { type: "circle", radius: 9 }, position: [-5000, 0], velocity: [10_000, 0], color: "red" });
      world.advance(1.5);
      const passing = at([-3, 0]);
      const sprite = { image: "flag", size: [100, 100], offset: [-2000, 0] } as const;
      world.add({ type: "static", shape: { type: "circle", radius: 1 }, position: [2000, 100], sprite });
      return [passing, at([25, 125])];
    });
    expect(seen).toEqual(["f00", "ff0"]);
  });

  test("a sprite is brighter when it is hit", async () => {
    const seen = await (
      await start()
    ).evaluate(({ world, images, squares, renderer, at }) => {
      images.grey = squares(2, ["#404040"]);
      renderer.options.highlight = true;
      world.bounds = { min: [-99, -99], max: [51, 99] };
      const sprite = { image: "grey", size: [100, 100] } as const;
      world.add({ shape: { type: "circle", radius: 50 }, velocity: [120, 0], restitution: 1, sprite });
      return [at([0, 0]), (world.step(), at([0, 0]))];
    });
    expect(seen).toEqual(["(64)(64)(64)", "(128)(128)(128)"]);
  });

  test("drawUnder draws in world units, over the background and under the bodies", async () => {
    const seen = await (
      await start()
    ).evaluate(({ world, camera, renderer, at }) => {
      Object.assign(camera, { center: [10, 10], scale: 10, y: "up" });
      world.add({ shape: { type: "box", size: [2, 2] }, position: [0, 0], color: "red" });
      renderer.options.background = "blue";
      renderer.options.drawUnder = (context) => {
        context.fillStyle = "lime";
        context.fillRect(0, 0, 5, 5);
        context.globalAlpha = 0;
      };
      return [0, 1].map(() => at([0.5, 0.5], [4, 4], [4, -4]));
    });
    expect(seen).toEqual(["f00 0f0 00f", "f00 0f0 00f"]);
  });

  test("a shape's own colour, its being a sensor, and a polygon's holes all show", async () => {
    const seen = await (
      await start()
    ).evaluate(({ world, at }) => {
      const square = (x: number, half: number) =>
        [
          [x - half, -half],
          [x + half, -half],
          [x + half, half],
          [x - half, half],
        ] as const;
      const shapes: Shape[] = [
        {
          type: "polygon",
          points: square(0, 90),
          holes: [square(-40, 20), [...square(40, 20)].reverse()],
          corner_radius: 9,
        },
        { type: "circle", radius: 20, offset: [150, 0], color: "lime" },
        { type: "circle", radius: 20, offset: [-150, 0], sensor: true },
      ];
      Object.defineProperty(world.add({ shape: { type: "box", size: [400, 200] }, color: "red" }), "shapes", {
        value: shapes,
      });
      const context = new OffscreenCanvas(1, 1).getContext("2d")!;
      const path = carom.shapePath({ ...shapes[0], offset: { x: 1, y: 0 } });
      const filled = [0, -40, 40].map((x) => context.isPointInPath(path, x, 0));
      return [at([0, 0], [-40, 0], [40, 0], [58, 18], [89, 89], [150, 0]), at([-150, 0]), filled];
    });
    expect(seen).toEqual(["f00 000 000 000 000 0f0", expect.stringMatching(/^\(6[34]\)00$/), [true, false, false]]);
  });
});

test("the two renderers draw the same picture", async () => {
  const page = await open(blank());
  const pictures = [];
  for (const kind of RENDERERS) {
    const picture = (await easel(page, kind)).evaluateHandle(({ world, camera, images, squares, renderer, pixels }) => {
      images.glass = squares(64, ["#ff000080", "transparent"], ["white", "#0080ffc0"]);
      Object.assign(camera, { scale: 1.37, y: "up" });
      renderer.options.background = "#345";
      for (let index = 0; index < 48; index++) {
        const frame = index % 5 === 0 ? ([4, 4, 10, 10] as const) : undefined;
        world.add({
          type: index % 3 ? "dynamic" : "static",
          shape: { type: "box", size: [30, 20] },
          position: [55 * (index % 8) - 190, 55 * (index >> 3) - 140],
          angle: index % 2 ? index : 0,
          sprite: {
            image: ["flag", "glass", "none", "glass"][index % 4],
            size: [20 + index, 40],
            offset: [3, 2],
            frame,
          },
        });
      }
      return pixels();
    });
    pictures.push(await picture);
  }
  const unlike = await page.evaluate(
    ([a, b]) => a.filter((value, at) => Math.abs(value - b[at]) > 48).length,
    pictures,
  );
  // They smooth the outermost pixels differently.
  expect(unlike / (3 * 640 * 480)).toBeLessThan(0.002);
});

test.each(["before the first frame", "while drawing", "between two renderers"])(
  "a WebGL context that is lost %s comes back with its images",
  async (when) => {
    const seen = await (
      await easel(await open(blank()), "WebGLRenderer")
    ).evaluate(async (stage, when) => {
      const { world, surface, images, at } = stage;
      world.add({ shape: { type: "circle", radius: 1 }, sprite: { image: "flag", size: [100, 100] } });
      const control = surface.getContext("webgl2")!.getExtension("WEBGL_lose_context")!;
      const event = (type: string) => new Promise((resolve) => surface.addEventListener(type, resolve));
      const seen = [];
      for (let round = 0; round < 2; round++) {
        if (when !== "before the first frame") at();
        if (when === "between two renderers") stage.renderer.dispose();
        const lost = event("webglcontextlost");
        control.loseContext();
        await lost;
        await nextFrames(1);
        if (when === "between two renderers") stage.renderer = new carom.WebGLRenderer(surface, { images });
        if (when === "while drawing") at();
        const restored = event("webglcontextrestored");
        control.restoreContext();
        await restored;
        seen.push(at([-25, -25], [25, 25]));
      }
      stage.renderer.dispose();
      return seen;
    }, when);
    expect(seen).toEqual(["f00 ff0", "f00 ff0"]);
  },
);

test("WebGL2 draws the shapes for an image of another origin, and warns once", async () => {
  // Each file on a disk is an origin of its own.
  writeFileSync(join(folder, "red.svg"), '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>');
  const html = '<img id="red" src="red.svg"><script src="node_modules/carom/web/dist/carom.global.js"></script>';
  const stage = await easel(await open(html, { fromDisk: true }), "WebGLRenderer");
  const seen = await stage.evaluate(({ world, images, at }) => {
    let warnings = 0;
    console.warn = () => warnings++;
    images.red = document.querySelector("img")!;
    world.add({ shape: { type: "circle", radius: 9 }, color: "blue", sprite: { image: "red", size: [9, 9] } });
    return [at([0, 0]), at([0, 0]), warnings];
  });
  expect(seen).toEqual(["00f", "00f", 1]);
});

test("no shader has a flat output", async () => {
  const sources = await (
    await easel(await open(blank()), "WebGLRenderer")
  ).evaluate(({ world, surface, at }) => {
    const gl = surface.getContext("webgl2")!;
    const body = world.add({ shape: { type: "circle", radius: 1 } });
    return [undefined, { image: "flag", size: [1, 1] } as const].flatMap((sprite) => {
      body.sprite = sprite;
      at();
      const program = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram;
      return gl.getAttachedShaders(program)!.map((shader) => gl.getShaderSource(shader));
    });
  });
  expect(new Set(sources).size).toBe(4);
  expect(sources.join()).not.toMatch(/\bflat\b/);
});
