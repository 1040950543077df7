// Pictures of building materials and terrain, painted to fit any shapes.
import { shapePath, type Region, type Shape, type Vec2 } from "carom";
import { add, midpoint, polar, subtract } from "../../../vector";
import { disc, line, polygon, stroke } from "../../paint";
import { MATERIALS } from "../materials";
import { seeded } from "../random";
import type { Painter } from "./painter";

type Context = CanvasRenderingContext2D;

export const INK = "#2a1d24";

/** Fills a shape, lets `texture` paint inside it, and gives it a lit edge and an outline. */
export function solid(context: Context, shape: Shape, color: string, texture = () => {}, edge = INK): void {
  const path = shapePath(shape);
  context.save();
  context.clip(path);
  context.fillStyle = color;
  context.fill(path);
  texture();
  context.translate(0.04, -0.05);
  stroke(context, "#ffffff40", 0.09, path);
  context.translate(-0.07, 0.09);
  stroke(context, "#0000001f", 0.09, path);
  context.restore();
  stroke(context, edge, 0.045, path);
}

/** Calls `mark` at random places, so many to the square metre, with a random number for its size. */
function scatter({ min, max }: Region, density: number, mark: (at: Vec2, size: number) => void): void {
  const [random, [width, height]] = [seeded(density), subtract(max, min)];
  for (let count = 0; count < density * width * height; count++) {
    mark(add(min, [width * random(), height * random()]), random());
  }
}

function speckle(context: Context, box: Region, density: number, radius: number): void {
  scatter(box, density, (at, size) => disc(context, at, radius * (0.4 + size), size > 0.6 ? "#ffffff1c" : "#0000001c"));
}

function courses(context: Context, { min, max }: Region, [width, height]: Vec2, color: string): void {
  for (let row = 0, y = min[1]; y < max[1]; row++, y += height) {
    for (let x = min[0] - ((row % 2) * width) / 2; x < max[0]; x += width) {
      context.beginPath();
      context.rect(x, y, width, height);
      stroke(context, color, 0.03);
    }
  }
}

const wood: Painter = (context, { shapes, box }) =>
  solid(context, shapes[0], MATERIALS.wood.color, () => {
    const [width, height] = subtract(box.max, box.min);
    const grain: Vec2 = width > height ? [1, 0] : [0, 1];
    const along = (length: number): Vec2 => [grain[0] * length, grain[1] * length];
    scatter(box, 22, (at, size) => line(context, [at, add(at, along(0.2 + 0.6 * size))], "#9a5f2a66", 0.025));
    for (const end of [-1, 1]) disc(context, along(end * (Math.max(width, height) / 2 - 0.17)), 0.04, "#5b3a22");
  });

const clay: Painter = (context, { shapes, box }) =>
  solid(context, shapes[0], MATERIALS.clay.color, () => {
    speckle(context, box, 30, 0.03);
    courses(context, box, [0.55, 0.27], "#ffd2b066");
  });

const stone: Painter = (context, { shapes, box }) =>
  solid(context, shapes[0], MATERIALS.stone.color, () => {
    speckle(context, box, 40, 0.04);
    const [width, height] = subtract(box.max, box.min);
    courses(context, box, width > height ? [width / 3, 9] : [9, height / 3], "#555b6c88");
  });

const granite: Painter = (context, { shapes, box }) =>
  solid(context, shapes[0], "#655f7e", () => {
    speckle(context, box, 4, 0.26);
    speckle(context, box, 45, 0.03);
  });

const cliff: Painter = (context, { shapes: [shape], box }) => {
  const strata = () => {
    scatter(box, 1.2, (at, size) => line(context, [at, add(at, [0.5 + 1.2 * size, 0.08])], "#00000014", 0.3));
    scatter(box, 2, (at, size) => line(context, [at, add(at, [0.2 + 0.6 * size, 0.03])], "#ffffff14", 0.08));
  };
  solid(context, shape, "#86655a", strata, "#4a3433");
  if (shape.type !== "polygon") return;
  // Grass grows on the edges that face the sky, which in an anticlockwise outline run to the left.
  shape.points.forEach((from, corner, points) => {
    const to = points[(corner + 1) % points.length];
    if (from[0] - to[0] < Math.max(Math.abs(from[1] - to[1]), 0.4)) return;
    line(context, [add(from, [-0.05, -0.14]), add(to, [0.05, -0.14])], "#3f7a45", 0.3);
    line(context, [add(from, [-0.03, -0.05]), add(to, [0.03, -0.05])], "#74b552", 0.18);
  });
};

const iron: Painter = (context, { shapes }) => {
  for (const shape of shapes) {
    if (shape.type !== "box") continue;
    const [[width, height], center] = [shape.size, shape.offset!];
    const bays = Math.round(Math.max(width, height) / 0.6);
    const zigzag = Array.from({ length: bays + 1 }, (_, bay): Vec2 => {
      const [along, across] = [bay / bays - 0.5, (bay % 2) - 0.5];
      return add(center, width > height ? [along * width, across * height] : [across * width, along * height]);
    });
    solid(context, shape, "#3b3a4a", () => {
      line(context, zigzag, "#e8b339", 0.09);
      stroke(context, "#e8b339", 0.24, shapePath(shape));
    });
  }
};

const toadstool: Painter = (context, { shapes: [stalk, cap] }) => {
  solid(context, stalk, "#f3e6cf");
  solid(context, cap, "#c04ad6", () => {
    for (let spot = -3; spot <= 3; spot++) {
      disc(context, [0.58 * spot, spot % 2 ? 1.5 : 2.02], spot % 2 ? 0.17 : 0.25, "#fbe9ff");
    }
  });
};

export const SURFACES = { wood, clay, stone, granite, cliff, iron, toadstool };

/** Cracks over what has been painted. More wear adds more of them, and keeps those that there were. */
export const paintCracks: Painter = (context, { box, wear }) => {
  const [random, [width, height]] = [seeded(3), subtract(box.max, box.min)];
  context.globalCompositeOperation = "source-atop";
  const corners: Vec2[] = [box.min, [box.max[0], box.min[1]], box.max, [box.min[0], box.max[1]]];
  polygon(context, corners, `rgb(40 20 20 / ${0.07 * wear})`);
  for (let crack = 0; crack < wear * Math.ceil(0.7 * Math.max(width, height)); crack++) {
    // Steps of the golden ratio spread any number of cracks evenly.
    const [side, place] = [crack % 2 ? 0.5 : -0.5, 0.85 * (((0.3 + 0.618 * crack) % 1) - 0.5)];
    const edge: Vec2 = width > height ? [place * width, side * height] : [side * width, place * height];
    const inward = (width > height ? Math.PI / 2 : 0) + (side > 0 ? Math.PI : 0);
    const points = [add(midpoint(box.min, box.max), edge)];
    for (let bend = 0; bend < 4; bend++) {
      const turn = (bend % 2 ? 1 : -1) * (0.3 + 0.7 * random());
      points.push(add(points[bend], polar(inward + turn, 0.05 + 0.13 * Math.min(width, height))));
    }
    line(context, points, INK, 0.03);
    line(context, points.slice(0, 3), INK, 0.06);
  }
};
