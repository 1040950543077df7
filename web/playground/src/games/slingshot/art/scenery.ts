// The sky, the hills, the turf and the wind. A day passes as the levels do.
import type { Camera, Vec2 } from "carom";
import { disc, line, polygon } from "../../paint";
import type { Level } from "../levels";

type Context = CanvasRenderingContext2D;
type Palette = readonly [zenith: string, horizon: string, sun: string, far: string, near: string, turf: string];

const PALETTES: Record<Level["name"], Palette> = {
  hut: ["#6aa9e0", "#ffe6c4", "#fff6d8", "#a9c3cf", "#7fae9c", "#74b552"],
  towers: ["#4a9be6", "#d3f0f7", "#fffbe6", "#9cc6d6", "#6fae98", "#74b552"],
  bridge: ["#3d8fdc", "#c6ecec", "#ffffff", "#93bfd0", "#66a58f", "#74b552"],
  gale: ["#55708f", "#cfdcd8", "#e9efe9", "#9aafb6", "#6c908a", "#69a356"],
  cave: ["#5b83c4", "#ffdca0", "#fff1c2", "#c2b4a8", "#8f9e7c", "#82ad4c"],
  temple: ["#54509e", "#ffb27d", "#ffe3a8", "#c58a8f", "#85688a", "#6d9a4c"],
  foundry: ["#171d45", "#8a5a8c", "#f4f0ff", "#5a4a7c", "#3a3a63", "#4d7d52"],
};

/** A number from 0 to 1 that stays the same for each whole number. */
const noise = (index: number) => Math.abs(Math.sin(index * 12.9898) * 43758.5453) % 1;

/** Calls `draw` for each place in view of a row with this spacing, which has been moved by `shift`. */
function row({ visible }: Camera, spacing: number, shift: number, draw: (x: number, index: number) => void): void {
  const [first, last] = [visible.min[0], visible.max[0]].map((x) => Math.floor((x - shift) / spacing));
  for (let index = first - 1; index <= last + 2; index++) draw(index * spacing + shift, index);
}

export function drawLandscape(context: Context, camera: Camera, name: Level["name"], time: number): void {
  const [zenith, horizon, sun, far, near] = PALETTES[name];
  const { min, max } = camera.visible;
  const sky = context.createLinearGradient(0, 2, 0, Math.max(max[1], 14));
  sky.addColorStop(0, horizon);
  sky.addColorStop(1, zenith);
  context.fillStyle = sky;
  context.fillRect(min[0], 0, max[0] - min[0], max[1]);

  // What is far away moves with the camera, and so seems to pass slowly.
  const [x] = camera.center;
  for (const [radius, opacity] of [
    [2.6, "18"],
    [1.8, "30"],
    [1.1, "ff"],
  ] as const) {
    disc(context, [0.9 * x - 3, 9.5], radius, sun + opacity);
  }
  for (const height of [10, 17, 25]) {
    row(camera, 13, 0.8 * x + 0.15 * time + 3 * height, (x, index) => {
      cloud(context, [x, height + 4 * noise(index + height)], 0.7 + 0.6 * noise(index), sun + "59");
    });
  }
  hills(context, camera, 0.7 * x, (x) => 5 + 1.5 * Math.sin(0.23 * x) + 0.8 * Math.sin(0.61 * x + 1), far);
  const ridge = (x: number) => 2 + 0.8 * Math.sin(0.19 * x + 2) + 0.35 * Math.sin(0.53 * x);
  hills(context, camera, 0.45 * x, ridge, near);
  row(camera, 0.9, 0.45 * x, (x, index) => {
    if (noise(index) > 0.45) fir(context, [x, ridge(0.9 * index) - 0.2], 0.7 + 0.7 * noise(index + 0.5), near);
  });
}

function cloud(context: Context, [x, y]: Vec2, size: number, color: string): void {
  context.beginPath();
  context.roundRect(x - 2.2 * size, y, 4.4 * size, 0.8 * size, 0.4 * size);
  context.roundRect(x - 1.4 * size, y + 0.2 * size, 2 * size, 1.3 * size, 0.65 * size);
  context.roundRect(x, y + 0.2 * size, 1.5 * size, 0.95 * size, 0.48 * size);
  context.fillStyle = color;
  context.fill();
}

function hills(context: Context, camera: Camera, shift: number, height: (x: number) => number, color: string): void {
  const points: Vec2[] = [];
  row(camera, 0.5, shift, (x) => points.push([x, height(x - shift)]));
  polygon(context, [[points[0][0], -1], ...points, [points.at(-1)![0], -1]], color);
}

function fir(context: Context, [x, y]: Vec2, size: number, color: string): void {
  for (const tier of [0, 1, 2]) {
    const [half, base] = [size * (0.5 - 0.11 * tier), y + 0.42 * size * tier];
    polygon(
      context,
      [
        [x - half, base],
        [x + half, base],
        [x, base + 0.85 * size],
      ],
      color,
    );
  }
}

export function drawTurf(context: Context, camera: Camera, name: Level["name"]): void {
  const turf = PALETTES[name][5];
  const { min, max } = camera.visible;
  row(camera, 0.8, 0, (x, index) => {
    disc(context, [x, -0.9 - 5 * noise(index)], 0.06 + 0.12 * noise(index + 0.5), "#ffffff0d");
  });
  const fringe: Vec2[] = [];
  row(camera, 0.3, 0, (x, index) => fringe.push([x, -0.3 - (index % 2 ? 0.2 * noise(index) + 0.06 : 0)]));
  polygon(context, [[min[0] - 1, 0.02], ...fringe, [max[0] + 1, 0.02]], turf);
  row(camera, 0.7, 0, (x, index) => {
    const height = 0.3 * noise(index);
    if (height > 0.14)
      line(
        context,
        [
          [x - 0.1, 0.7 * height],
          [x, 0],
          [x + 0.05, height],
        ],
        turf,
        0.06,
      );
    if (height > 0.27) disc(context, [x + 0.05, height], 0.07, index % 2 ? "#fff3c4" : "#ffb3c7");
  });
}

/** Streaks that drift with the mean wind, and lengthen in a gust. */
export function drawWind(context: Context, camera: Camera, mean: number, now: number, time: number): void {
  for (let lane = 1; lane < camera.visible.max[1] / 2; lane++) {
    row(camera, 14, mean * time * (0.8 + 0.5 * noise(lane)) + 14 * noise(lane + 0.5), (x, index) => {
      const streak = [0, 1, 2, 3, 4, 5].map((step): Vec2 => {
        const along = x - 0.045 * now * step;
        return [along, 2 * lane + noise(index) + 0.25 * Math.sin(0.8 * along + lane)];
      });
      line(context, streak, "#ffffff4d", 0.06);
      line(context, [streak[0], streak[1]], "#ffffff80", 0.07);
    });
  }
}
