// Charts as a table for a spreadsheet.
import Papa from "papaparse";
import type { Chart } from "./chart";

/** A spreadsheet would run a cell that starts like this, so it gets an apostrophe before it. */
const FORMULA = /^\s*[=+\-@\t\r]/;
/** Without this mark Excel doesn't read a file as UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

/** A column for each series of charts that share their `xs`. `subject` is what they measure, and may be a user's text. */
export function toCsv(charts: readonly Chart[], xName: string, subject?: string): string {
  const [{ xs, unit }] = charts;
  const columns = charts.flatMap(({ title, series }) =>
    series.map(({ name, values }) => ({ heading: [subject, title, name].filter(Boolean).join(": "), values })),
  );
  const headings = [`${xName} (${unit})`, ...columns.map(({ heading }) => heading)];
  const rows = xs.map((x, row) => [x, ...columns.map(({ values }) => values[row])]);
  const quotes = (cell: unknown) => typeof cell === "string";
  return `${BYTE_ORDER_MARK}${Papa.unparse([headings, ...rows], { quotes, escapeFormulae: FORMULA })}\r\n`;
}
