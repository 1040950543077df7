// Gives each body a sprite that fits its shapes and shows its state. Each picture is painted once, when first needed.
import type { Body, Region, Shape, Sprite, Vec2 } from "carom";
import { add, midpoint, subtract } from "../../../vector";
import { partOf, type Kind } from "../materials";
import type { Slingshot } from "../rules";
import { CHARACTERS } from "./characters";
import type { Painter, Subject } from "./painter";
import { paintCracks, SURFACES } from "./surfaces";

/** Shared by all games. The levels have only so many pieces, so it stays small. */
export const IMAGES = new Map<string, HTMLCanvasElement>();

const PAINTERS: Record<Kind, Painter> = { ...SURFACES, ...CHARACTERS };
/** Room round the shapes for outlines, grass and aerials. */
const MARGIN = 0.45;
/** Pixels to a metre, and to the side of the largest picture. */
const DETAIL = { perMetre: 128, most: 800 };
/** The seconds over which a shard fades. */
const FADE = 0.4;

/** A number for each set of shapes, so that like pieces share their pictures. */
const outlines = new Map<string, number>();

export function dress({ world, debris, sling, settled }: Slingshot): void {
  for (const body of world.bodies) {
    const part = partOf(body);
    if (!part) continue;
    const spent = sling.shots.includes(body) && !sling.waiting.includes(body) && !sling.flying.has(body);
    const upset = part.kind === "tin" ? sling.last !== undefined && !settled : spent;
    clothe(body, part.kind, Math.ceil(3 * part.damage), upset);
  }
  for (const [shard, { color, until }] of debris.live) {
    const opacity = Math.max(Math.min(Math.ceil((15 * (until - world.time)) / FADE), 15), 0);
    const faded = color + opacity.toString(16).repeat(2);
    if (shard.color !== faded) shard.color = faded;
  }
}

function clothe(body: Body, kind: Kind, wear: number, upset: boolean): void {
  const { shapes } = body;
  const outline = JSON.stringify(shapes);
  if (!outlines.has(outline)) outlines.set(outline, outlines.size);
  const image = `${kind} ${outlines.get(outline)} ${wear} ${upset}`;
  if (body.sprite?.image === image) return;
  const box = boxAround(shapes);
  const size = add(subtract(box.max, box.min), [2 * MARGIN, 2 * MARGIN]);
  const sprite = { image, size, offset: midpoint(box.min, box.max) };
  if (!IMAGES.has(image)) IMAGES.set(image, paint(kind, sprite, { shapes, box, wear, upset }));
  body.sprite = sprite;
}

function paint(kind: Kind, { size, offset }: Required<Pick<Sprite, "size" | "offset">>, subject: Subject) {
  const detail = Math.min(DETAIL.perMetre, DETAIL.most / Math.max(...size));
  const [width, height] = size.map((side) => Math.ceil(side * detail));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d")!;
  context.setTransform(width / size[0], 0, 0, -height / size[1], width / 2, height / 2);
  context.translate(-offset[0], -offset[1]);
  PAINTERS[kind](context, subject);
  paintCracks(context, subject);
  return canvas;
}

function boxAround(shapes: readonly Shape[]): Region {
  const corners = shapes.flatMap((shape): readonly Vec2[] => {
    if (shape.type === "polygon") return shape.points;
    const radius = "radius" in shape ? shape.radius : 0;
    const [x, y] = shape.type === "box" ? [shape.size[0] / 2, shape.size[1] / 2] : [radius, radius];
    const centers = shape.type === "capsule" ? [shape.a, shape.b] : [shape.offset ?? ([0, 0] as const)];
    return centers.flatMap((center) => [subtract(center, [x, y]), add(center, [x, y])]);
  });
  const [across, up] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  return { min: [Math.min(...across), Math.min(...up)], max: [Math.max(...across), Math.max(...up)] };
}
