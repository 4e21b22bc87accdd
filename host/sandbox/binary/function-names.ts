import { ModuleRefused } from "../refusal.ts";
import { Reader } from "./reader.ts";

const FUNCTION_NAMES = 1;

/** Engines ignore a malformed name section, so this keeps the names before the damage. */
export function readFunctionNames(nameSection: Uint8Array, count: number): Map<number, string> {
  const names = new Map<number, string>();
  const reader = new Reader(nameSection);
  try {
    while (reader.byte() !== FUNCTION_NAMES) reader.sized();
    const entries = reader.sized();
    for (let left = Math.min(entries.u32(), count); left > 0; left--) {
      names.set(entries.u32(), entries.name());
    }
  } catch (error) {
    if (!(error instanceof ModuleRefused)) throw error;
  }
  return names;
}
