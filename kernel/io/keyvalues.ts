import type { KeyvalueSpec } from "../formats/documents.ts";
import { isParam, MAX_KEYVALUE_ITEMS } from "../formats/params.ts";
import type { Ports } from "./ports.ts";

type Keyvalues = Record<string, unknown>;

function fits(spec: KeyvalueSpec, value: unknown): boolean {
  const { type, min = -Infinity, max = Infinity, minItems = 0 } = spec;
  const fitsItem = (item: unknown): boolean =>
    isParam(type, item) && !(typeof item === "number" && (item < min || item > max));
  if (!spec.array) return fitsItem(value);
  const { maxItems = MAX_KEYVALUE_ITEMS } = spec;
  if (!Array.isArray(value) || value.length < minItems || value.length > maxItems) return false;
  return value.every(fitsItem);
}

/** A saved entry may be older than its class. A value that no longer fits gives way to the default. */
export function fittingKeyvalues({ keyvalues }: Ports, kv?: Keyvalues): Keyvalues | undefined {
  const entries = Object.entries(kv ?? {});
  const fitting = entries.filter(
    ([name, value]) => !Object.hasOwn(keyvalues, name) || fits(keyvalues[name], value),
  );
  return fitting.length === entries.length ? kv : Object.fromEntries(fitting);
}
