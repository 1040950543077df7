// Draws the pool table, its balls, the cue and the aim line.
import type { Body, Vec2, WorldEvent } from "carom";
import { add, scale } from "../../vector";
import { disc, label, line, polygon, ring, shade } from "../paint";
import { CUE_LENGTH } from "./cue";
import { groupOf, type Pool, type Shot } from "./rules";
import { BALL_RADIUS, CUSHION_DEPTH, CUSHIONS, HALF_LENGTH, HALF_WIDTH, HEAD_SPOT, POCKETS } from "./table";

type Context = CanvasRenderingContext2D;

/** From the cushions' noses to the outside of the table. */
export const RAIL = 0.14;
const IVORY = "#f7f3e8";
const WRONG = "#ff6b6b";
/** How many legs of a path, from one hit to the next, are drawn at full strength. */
const BOLD_LEGS = 3;
const COLORS = ["#16181d", "#f2b916", "#1f5fd1", "#dc3030", "#7440b8", "#f07a1a", "#12a05c", "#8f2b2b"];

export const ballColor = (number: number): string => (number === 0 ? IVORY : COLORS[number % 8]);

export function drawTable(context: Context, pool: Pool): void {
  const slab = (margin: number, corner: number, paint: string | CanvasGradient) => {
    const [x, y] = [HALF_LENGTH + margin, HALF_WIDTH + margin];
    context.beginPath();
    context.roundRect(-x, -y, 2 * x, 2 * y, corner);
    context.fillStyle = paint;
    context.fill();
  };
  const cloth = context.createRadialGradient(0, 0, 0.2, 0, 0, 1.6);
  cloth.addColorStop(0, "#1b8a66");
  cloth.addColorStop(1, "#0f5f47");
  slab(RAIL, 0.1, "#3a2317");
  slab(RAIL - 0.012, 0.09, "#5b3722");
  slab(CUSHION_DEPTH, 0.02, cloth);

  for (const { position, radius } of POCKETS) {
    disc(context, position, radius + 0.008, "#1d1410");
    disc(context, position, radius, "#05070a");
  }
  for (const points of CUSHIONS) {
    polygon(context, points, "#0c523d");
    line(context, points.slice(0, 2), "#23a07880", 0.003);
  }
  for (const side of [-1, 1]) {
    const [x, y] = [side * (HALF_LENGTH + 0.09), side * (HALF_WIDTH + 0.09)];
    for (const mark of [-3, -2, -1, 1, 2, 3]) disc(context, [(mark * HALF_LENGTH) / 4, y], 0.007, "#e8dcc0");
    for (const mark of [-1, 0, 1]) disc(context, [x, (mark * HALF_WIDTH) / 2], 0.007, "#e8dcc0");
  }
  if (pool.breaking && pool.ready) {
    const headString = [-HALF_WIDTH, HALF_WIDTH].map((y): Vec2 => [HEAD_SPOT[0], y]);
    line(context, headString, "#ffffff26", 0.004);
  }
}

export function drawBalls(context: Context, pool: Pool): void {
  const balls = pool.balls.map((ball) => ({ number: ball.user, ...ball.interpolated_pose }));
  for (const { position } of balls) disc(context, add(position, [0.005, 0.007]), BALL_RADIUS, "#00000045");
  // On a small ball the number's white patch would make a solid look striped.
  const { a, b } = context.getTransform();
  const legible = (BALL_RADIUS * Math.hypot(a, b)) / devicePixelRatio > 8;
  for (const { number, position, angle } of balls) {
    const striped = groupOf(number) === "stripes";
    disc(context, position, BALL_RADIUS, striped ? IVORY : ballColor(number));
    if (striped) {
      context.beginPath();
      for (const end of [angle, angle + Math.PI]) context.arc(...position, BALL_RADIUS, end - 0.66, end + 0.66);
      context.fillStyle = ballColor(number);
      context.fill();
    }
    if (number > 0 && legible) {
      disc(context, position, 0.5 * BALL_RADIUS, IVORY);
      label(context, String(number), position, 0.72 * BALL_RADIUS, "#16181d");
    }
    shade(context, position, BALL_RADIUS, 0.8);
  }
  if (pool.ready && pool.ballInHand) ring(context, pool.cue.position, 1.9 * BALL_RADIUS, "#ffffff70", 0.004);
}

/** The cue, drawn back from the ball by `gap`. */
export function drawCue(context: Context, pool: Pool, shot: Shot, gap: number): void {
  context.save();
  context.translate(...pool.cue.position);
  context.rotate(shot.angle + Math.PI);
  context.translate(gap, 0);
  const halfWidth = (along: number) => 0.0065 + 0.009 * along;
  const section = (from: number, to: number, color: string) => {
    const edge = (along: number, side: number): Vec2 => [along * CUE_LENGTH, side * halfWidth(along)];
    polygon(context, [edge(from, -1), edge(to, -1), edge(to, 1), edge(from, 1)], color);
  };
  section(0, 1, "#e3bf85");
  section(0, 0.03, IVORY);
  section(0, 0.008, "#4dabf7");
  section(0.6, 1, "#23160f");
  section(0.6, 0.612, IVORY);
  context.restore();
}

/** The whole paths of the cue ball and of the ball that it strikes, and the cue ball's place at that contact. */
export function drawAim(context: Context, pool: Pool, aim: ReturnType<Pool["aim"]>): void {
  const { start, paths, events, contact } = aim;
  const { dt } = pool.world;
  const drawPath = (ball: Body, color: string) => {
    const poses = paths.get(ball)!;
    const points = Array.from({ length: poses.length / 3 }, (_, step) => ({
      time: start + (step + 1) * dt,
      at: [poses[3 * step], poses[3 * step + 1]] as Vec2,
    }));
    // Poses come one a step. Each hit adds the corner between two of them.
    const own = events.filter(({ a, b }) => a === ball || b === ball);
    const corners = own
      .filter(({ type }) => type === "hit")
      .map((hit) => ({ time: hit.time, at: centerAt(hit, ball) }));
    const path = [{ time: start, at: ball.position }, ...points, ...corners].sort((a, b) => a.time - b.time);
    const until = (end: number) => path.filter(({ time }) => time <= end).map(({ at }) => at);
    // A hard shot crosses the table many times, so all but its first legs are faint.
    line(context, until(Infinity), `${color}48`, 0.004);
    line(context, until(corners.at(BOLD_LEGS - 1)?.time ?? Infinity), `${color}a0`, 0.005);

    const end = path.at(-1)!.at;
    const pocket = own.find(({ type }) => type === "enter")?.a;
    if (pocket) return ring(context, pocket.position, 1.5 * BALL_RADIUS, ball === pool.cue ? WRONG : color, 0.008);
    disc(context, end, BALL_RADIUS, `${color}38`);
    ring(context, end, BALL_RADIUS, `${color}90`, 0.003);
  };

  const struck = contact && pool.struckBy(contact);
  if (struck) {
    const allowed = pool.breaking || pool.targets.includes(struck.user);
    drawPath(struck, allowed ? "#ffd43b" : WRONG);
    ring(context, centerAt(contact, pool.cue), BALL_RADIUS, allowed ? "#ffffff" : WRONG, 0.004);
  }
  drawPath(pool.cue, "#ffffff");
}

/** Where a ball's centre is at a hit. The normal points from `a` to `b`. */
function centerAt({ a, point, normal }: WorldEvent, ball: Body): Vec2 {
  return add(point, scale(normal, a === ball ? -BALL_RADIUS : BALL_RADIUS));
}
