// What a plot shows, and where that goes in its frame. Places run from 0 to 1, rightward and downward.
import type { Vec2 } from "carom";
import { bisectLeft, extent, nice, ticks, tickStep } from "d3-array";

export interface Series {
  name: string;
  /** One for each of the chart's `xs`. */
  values: readonly number[];
}

export interface Chart {
  title: string;
  /** In rising order. Most often they are times. */
  xs: readonly number[];
  /** Written after each mark along the bottom. */
  unit: string;
  /** Shows only this much of the end of `xs`, and scrolls. */
  span?: number;
  /** Whether the legend leaves out each line's last value, which only means something against time. */
  unread?: boolean;
  series: readonly Series[];
}

export interface Mark {
  place: number;
  label: string;
  zero: boolean;
}

export interface Line {
  name: string;
  points: Vec2[];
  /** Its last value. */
  reading: string;
  /** How many lines lie on top of it, one over another. */
  covers: number;
}

export interface Layout {
  /** Every value on the chart, on its axis and in its legend, is written in units of ten to this power. */
  power: number;
  across: Mark[];
  up: Mark[];
  lines: Line[];
}

const MARKS = { across: 5, up: 3 };
/** The legend shows a change of this part of the axis. */
const FINEST = 0.001;
/** A line is hidden by another that is within this part of the frame's height for this part of its length. */
const HIDDEN = { within: 0.012, length: 0.15 };

export function layOut({ xs, unit, span, unread, series }: Chart): Layout {
  const last = xs.at(-1) ?? 0;
  const left = span === undefined ? (xs[0] ?? 0) : Math.max(xs[0] ?? 0, last - span);
  const width = span ?? (last - left || 1);
  const first = bisectLeft(xs, left);
  const shown = series.map(({ values }) => values.slice(first));

  // Zero is always on the axis, so that a kept quantity is a level line and not magnified rounding.
  const [least = 0, most = 0] = extent([0, ...shown.flat()]);
  const [low, high] = least === most ? [-1, 1] : nice(least, most, MARKS.up);
  const power = powerFor(Math.max(-low, high));
  const decimals = decimalsFor(tickStep(low, high, MARKS.up) / 10 ** power);
  const readingDecimals = decimalsFor((Math.max(-low, high) * FINEST) / 10 ** power);
  const [x, y] = [(at: number) => (at - left) / width, (value: number) => (high - value) / (high - low)];

  const lines = series.map(({ name, values }, index): Line => {
    const points = shown[index].map((value, at): Vec2 => [x(xs[first + at]), y(value)]);
    const reading = values.length > 0 && !unread ? fixed(values.at(-1)! / 10 ** power, readingDecimals) : "";
    return { name, points, reading, covers: 0 };
  });
  for (let under = lines.length - 2; under >= 0; under--) {
    const over = lines.slice(under + 1).filter((line) => hides(line, lines[under]));
    lines[under].covers = Math.max(0, ...over.map(({ covers }) => covers + 1));
  }

  const xDecimals = decimalsFor(tickStep(left, left + width, MARKS.across));
  const mark = (value: number, place: number, label: string): Mark => ({ place, label, zero: value === 0 });
  return {
    power,
    lines,
    across: ticks(left, left + width, MARKS.across).map((at) => mark(at, x(at), `${fixed(at, xDecimals)} ${unit}`)),
    up: ticks(low, high, MARKS.up).map((at) => mark(at, y(at), at === 0 ? "0" : fixed(at / 10 ** power, decimals))),
  };
}

function hides(over: Line, under: Line): boolean {
  const near = under.points.filter(([, y], at) => Math.abs(y - over.points[at][1]) < HIDDEN.within);
  return near.length > HIDDEN.length * under.points.length;
}

/** The power of a thousand that brings a size between 1 and 1,000, unless it is short to write as it is. */
function powerFor(size: number): number {
  return size >= 0.1 && size < 10_000 ? 0 : 3 * Math.floor(Math.log10(size) / 3);
}

/** The decimals that tell marks this far apart from each other. */
function decimalsFor(step: number): number {
  return Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
}

/** With a true minus sign, and none before a zero. */
export function fixed(value: number, decimals: number): string {
  const digits = Math.abs(value).toFixed(decimals);
  return value < 0 && Number(digits) !== 0 ? `−${digits}` : digits;
}
