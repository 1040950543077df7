// Joints and bounds as straight lines on the screen, for either renderer to draw.

import { type Camera, downward, shownWith } from "../camera.js";
import { JOINT_LINE } from "../core.js";
import { JOINT_TYPES } from "../joint.js";
import type { World } from "../world.js";
import { STYLE } from "./style.js";

/** Draws a line with round ends, in CSS pixels. A line of no length is a dot. */
export type Pen = (x0: number, y0: number, x1: number, y1: number, width: number, color: string) => void;

const WIDTH = 1.5;
const PIN = 6;
const COILS = 12;
const COIL_WIDTH = 5;
const ROPE_PIECES = 12;

export function traceBounds(world: World, camera: Camera, pen: Pen): void {
  const { bounds } = world;
  if (!bounds) return;
  // Clamped just off the screen, since a line millions of pixels long is drawn badly.
  const [[x0, y0], [x1, y1]] = [bounds.min, bounds.max].map((corner) => {
    const [x, y] = camera.toScreen(corner);
    return [Math.min(Math.max(x, -PIN), camera.width + PIN), Math.min(Math.max(y, -PIN), camera.height + PIN)];
  });
  pen(x0, y0, x1, y0, WIDTH, STYLE.bounds);
  pen(x1, y0, x1, y1, WIDTH, STYLE.bounds);
  pen(x1, y1, x0, y1, WIDTH, STYLE.bounds);
  pen(x0, y1, x0, y0, WIDTH, STYLE.bounds);
}

export function traceJoints(world: World, camera: Camera, pen: Pen): void {
  const rows = world.core.jointLines(shownWith(camera, PIN));
  const x = (at: number) => camera.width / 2 + (rows[at] - camera.center[0]) * camera.scale;
  const y = (at: number) => camera.height / 2 + (rows[at + 1] - camera.center[1]) * camera.scale * downward(camera);
  for (let row = 0; row < rows.length; row += JOINT_LINE) {
    const type = JOINT_TYPES[rows[row]];
    const [ax, ay, bx, by] = [x(row + 2), y(row + 2), x(row + 4), y(row + 4)];
    const apart = Math.hypot(bx - ax, by - ay);
    if (type === "tire") {
      const [alongX, alongY] = [bx - ax, by - ay].map((along) => (along * PIN) / apart);
      pen(ax - alongX, ay - alongY, ax + alongX, ay + alongY, PIN, STYLE.joint);
      continue;
    }
    if (type === "pulley") {
      const [overAX, overAY, overBX, overBY] = [x(row + 6), y(row + 6), x(row + 8), y(row + 8)];
      pen(overAX, overAY, overBX, overBY, WIDTH, STYLE.joint);
      traceSide(ax, ay, overAX, overAY, pen);
      traceSide(bx, by, overBX, overBY, pen);
      continue;
    }
    let size = apart;
    if (type === "spring") {
      traceSpring(ax, ay, bx, by, pen);
    } else if (type === "rope") {
      traceRope(ax, ay, bx, by, rows[row + 1] * camera.scale, pen);
    } else {
      pen(ax, ay, bx, by, WIDTH, STYLE.joint);
    }
    if (Number.isNaN(rows[row + 1])) {
      // Arms from the bodies' centres show what a pin holds.
      size = Math.hypot(x(row + 6) - ax, y(row + 6) - ay) || Infinity;
      pen(x(row + 6), y(row + 6), ax, ay, WIDTH, STYLE.arm);
      if (!Number.isNaN(rows[row + 8])) pen(x(row + 8), y(row + 8), bx, by, WIDTH, STYLE.arm);
    }
    // Pins shrink with their joints, or a fine net would be all pins.
    const pin = Math.min(PIN, Math.max(size / 3, WIDTH));
    pen(ax, ay, ax, ay, pin, STYLE.joint);
    if (apart > 1) pen(bx, by, bx, by, pin, STYLE.joint);
  }
}

/** One side of a pulley, from its anchor up to its wheel. */
function traceSide(x: number, y: number, overX: number, overY: number, pen: Pen): void {
  pen(x, y, overX, overY, WIDTH, STYLE.joint);
  pen(x, y, x, y, PIN, STYLE.joint);
  pen(overX, overY, overX, overY, 2 * PIN, STYLE.joint);
  pen(overX, overY, overX, overY, PIN, STYLE.bounds);
}

function traceSpring(ax: number, ay: number, bx: number, by: number, pen: Pen): void {
  const width = Math.min(COIL_WIDTH / (Math.hypot(bx - ax, by - ay) || 1), 0.15);
  let [lastX, lastY] = [ax, ay];
  for (let corner = 0; corner <= COILS + 2; corner++) {
    const along = corner > COILS + 1 ? 1 : 0.1 + (0.8 * Math.min(Math.max(corner - 0.5, 0), COILS)) / COILS;
    const aside = corner === 0 || corner > COILS ? 0 : corner % 2 ? width : -width;
    const x = ax + (bx - ax) * along - (by - ay) * aside;
    const y = ay + (by - ay) * along + (bx - ax) * aside;
    pen(lastX, lastY, x, y, WIDTH, STYLE.joint);
    [lastX, lastY] = [x, y];
  }
}

/** A slack rope hangs as a parabola of about its length. */
function traceRope(ax: number, ay: number, bx: number, by: number, length: number, pen: Pen): void {
  const sag = Math.sqrt(Math.max(0, length ** 2 - (bx - ax) ** 2 - (by - ay) ** 2)) * (Math.sqrt(3) / 4);
  const pieces = sag < length / 50 ? 1 : ROPE_PIECES;
  let [lastX, lastY] = [ax, ay];
  for (let piece = 1; piece <= pieces; piece++) {
    const along = piece / pieces;
    const x = ax + (bx - ax) * along;
    const y = ay + (by - ay) * along + 4 * sag * along * (1 - along);
    pen(lastX, lastY, x, y, WIDTH, STYLE.joint);
    [lastX, lastY] = [x, y];
  }
}
