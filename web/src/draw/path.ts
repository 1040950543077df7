// Shapes as paths for Canvas 2D.

import { start } from "#module";
import { spell_out } from "../../generated/carom_wasm.js";
import { hasXY } from "../check.js";
import type { Loose, Shape } from "../geometry.js";
import * as json from "../json.js";
import { ringsOf, span, TURN } from "./outline.js";

/** A shape's outline in its body's frame. Fill it, or stroke it if it is a segment, an arc or a chain. */
export function shapePath(shape: Loose<Shape>): Path2D {
  if (shape.type !== "regular_polygon" && shape.type !== "convex_hull") return pathOf(withPairs(shape) as Shape);
  start();
  return pathOf(json.read<Shape[]>(spell_out(json.write(shape, "shape")))[0]);
}

export function pathOf(shape: Shape): Path2D {
  const placed = new Path2D();
  const frame = new DOMMatrix().translate(...(shape.offset ?? [0, 0])).rotate(((shape.angle ?? 0) * 360) / TURN);
  placed.addPath(trace(shape), frame);
  return placed;
}

function trace(shape: Shape): Path2D {
  const path = new Path2D();
  switch (shape.type) {
    case "circle":
      path.arc(0, 0, shape.radius, 0, TURN);
      break;
    case "box":
      path.roundRect(-shape.size[0] / 2, -shape.size[1] / 2, ...shape.size, shape.corner_radius ?? 0);
      break;
    case "capsule": {
      const heading = Math.atan2(shape.b[1] - shape.a[1], shape.b[0] - shape.a[0]);
      path.arc(...shape.a, shape.radius, heading + TURN / 4, heading - TURN / 4);
      path.arc(...shape.b, shape.radius, heading - TURN / 4, heading + TURN / 4);
      path.closePath();
      break;
    }
    case "polygon":
      for (const ring of ringsOf(shape)) {
        ring.forEach((point, index) => (index > 0 ? path.lineTo(...point) : path.moveTo(...point)));
        path.closePath();
      }
      break;
    case "segment":
      path.moveTo(...shape.a);
      path.lineTo(...shape.b);
      break;
    case "arc": {
      const [start, sweep] = span(shape);
      path.arc(0, 0, shape.radius, start, start + sweep);
      break;
    }
    case "chain":
      for (const point of shape.points) path.lineTo(...point);
      if (shape.closed) path.closePath();
  }
  return path;
}

/** A copy in which each `{ x, y }` is a pair. */
function withPairs(shape: Loose<Shape>): unknown {
  const convert = (value: unknown): unknown =>
    hasXY(value) ? [value.x, value.y] : Array.isArray(value) ? value.map(convert) : value;
  return Object.fromEntries(Object.entries(shape).map(([field, value]) => [field, convert(value)]));
}
