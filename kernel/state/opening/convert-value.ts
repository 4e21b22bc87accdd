// A saved value, for a field whose type or bounds have changed.
import { defaultOf, encodeValue, type ValueLayout } from "../../formats/values.ts";
import { clamp } from "../../space/clamp.ts";

export interface Converted {
  /** Undefined if the field can hold nothing like it. */
  bytes: Uint8Array | undefined;
  isLossless: boolean;
}

function nearest({ min, max, lane }: ValueLayout, value: unknown): number {
  const bounded = clamp(Number(value), min, max);
  if (lane === "f32") return Math.fround(bounded);
  return lane === "f64" ? bounded : Math.round(bounded);
}

function convertList(layout: ValueLayout, value: unknown[]): Converted {
  const defaults = defaultOf(layout.spec);
  if (!Array.isArray(defaults)) return { bytes: undefined, isLossless: false };
  const lanes = defaults.map((fallback, index) => nearest(layout, value[index] ?? fallback));
  const bytes = encodeValue(layout, lanes);
  return { bytes, isLossless: !!bytes && value.every((lane, index) => lane === lanes[index]) };
}

/** Numbers and flags become each other, as do enums and strings, and lists of any length. */
export function convertValue(layout: ValueLayout, value: unknown): Converted {
  const { type } = layout.spec;
  if (Array.isArray(value)) return convertList(layout, value);
  const isNumeric = typeof value === "number" || typeof value === "boolean";
  if (!isNumeric || type === "entity") {
    const bytes = encodeValue(layout, value);
    return { bytes, isLossless: !!bytes };
  }
  const converted = type === "bool" ? Number(value) !== 0 : nearest(layout, value);
  const bytes = encodeValue(layout, converted);
  return { bytes, isLossless: !!bytes && Number(converted) === Number(value) };
}
