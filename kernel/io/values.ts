import type { ParamType } from "../formats/documents.ts";
import { isParam } from "../formats/params.ts";

/** What travels along a wire. Null is no value. */
export type IoValue = boolean | number | string | number[] | null;

const FLAGS = new Map<IoValue, boolean>([
  ["true", true],
  ["1", true],
  [1, true],
  ["false", false],
  ["0", false],
  [0, false],
]);

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

function numberIn(value: IoValue): number {
  if (typeof value === "number") return value;
  return typeof value === "string" && DECIMAL.test(value.trim()) ? Number(value) : Number.NaN;
}

export function textOf(value: IoValue): string {
  return Array.isArray(value) ? value.join(" ") : String(value ?? "");
}

function converted(value: IoValue, type: ParamType): unknown {
  switch (type) {
    case "void":
      return null;
    case "bool":
      return FLAGS.get(value) ?? value;
    case "int":
      return Math.trunc(numberIn(value));
    case "float":
      return numberIn(value);
    case "vec3":
      return typeof value === "string" ? value.trim().split(/\s+/).map(numberIn) : value;
    default:
      return textOf(value);
  }
}

/** The value as a port of that type takes it, or undefined. Text converts to every type. */
export function coerce(value: IoValue, type: ParamType): IoValue | undefined {
  // Through JSON, as a save or a signal would take it, which turns -0 into 0.
  const result = JSON.parse(JSON.stringify(converted(value, type)));
  return isParam(type, result) ? result : undefined;
}
