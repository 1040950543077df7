// The engine's errors in Simplified Chinese, made from their codes and values. What is typed in a scene stays as it is.
import type { CaromError } from "carom";
import { CAUSES } from "./errors/causes";
import { TERMS } from "./errors/terms";

type Values = CaromError["values"];

/** The values that hold the code of a term. Any other is shown as it is, since a body may well be named "list". */
const HOLD_TERMS = ["advice", "expected", "found", "kind", "reason", "response", "subject"];

/** The whole message: the line and the column, the field's path, then the cause. An unknown code stays in English. */
export function inChinese(error: CaromError): string {
  const { code, values, field, line, column } = error;
  if (!Object.hasOwn(CAUSES, code)) return error.message;
  const place = line === undefined ? "" : `第 ${line} 行第 ${column} 列`;
  const path = line === undefined && field === values.field ? "" : field;
  return [place, path, fill(CAUSES[code], values)].filter(Boolean).join("：");
}

function fill(template: string, values: Values): string {
  return template.replace(/\{(\w+)\}/g, (placeholder, name: string, at: number) => {
    const value = values[name];
    if (!HOLD_TERMS.includes(name)) return show(value);
    const phrase = fill(TERMS[String(value)] ?? String(value), values);
    return gap(template[at - 1], phrase[0]) + phrase + gap(phrase.at(-1), template[at + placeholder.length]);
  });
}

/** Chinese is set with a space between its characters and Latin ones, and a term may begin or end with either. */
function gap(before = "", after = ""): string {
  return /\p{Script=Han}[!-~]|[!-~]\p{Script=Han}/u.test(before + after) ? " " : "";
}

function show(value: Values[string]): string {
  if (typeof value === "object") return value.join("、");
  const isLong = typeof value === "number" && Math.abs(value) >= 1e10;
  return isLong ? value.toExponential().replace("+", "") : String(value);
}
