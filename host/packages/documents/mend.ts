// A faulty manifest or world, made well formed so that `check` can go on to what lies behind it.
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { DocumentOf } from "../../../kernel/formats/documents.ts";
import { checkShape } from "./check-shape.ts";
import { nearest } from "./nearest.ts";
import type { ParsedFile } from "./parse.ts";
import { isRecord, keysOf } from "./pointer.ts";

/** What is no longer known, once a file has been mended. */
export interface Doubt {
  file: string;
  /** The top-level keys that were left out or replaced. */
  keys: string[];
}

/** By top-level key, the error that its absence would cause elsewhere. */
const ECHOES = new Map([
  ["depends", "undeclared-dependency"],
  ["optional", "undeclared-dependency"],
  ["touches", "undeclared-touch"],
  ["provides", "not-provider"],
  ["grants", "not-granted"],
  ["limits", "too-many-placements"],
]);

/** Leaves out each top-level key that holds a fault. `standIns` fill in for the required ones. */
export function mend<K extends "mod" | "world">(
  parsed: ParsedFile,
  kind: K,
  faults: readonly Diagnostic[],
  standIns: Partial<DocumentOf<K>>,
): { document: ParsedFile<DocumentOf<K>>; doubt: Doubt } | undefined {
  if (!isRecord(parsed.value)) return undefined;
  const keys = new Set(faults.flatMap(({ pointer }) => keysOf(pointer).slice(0, 1)));
  const sound = Object.entries(parsed.value).filter(([key]) => !keys.has(key));
  const value = { ...standIns, ...Object.fromEntries(sound) };
  const { document } = checkShape({ ...parsed, value }, kind);
  return document && { document, doubt: { file: parsed.file, keys: [...keys] } };
}

/** The errors that are real, and not the work of the mending. */
export function errorsBeyond(doubts: readonly Doubt[], found: readonly Diagnostic[]): Diagnostic[] {
  const doubted = doubts.flatMap(({ keys }) => keys);
  const isDoubted = (key: string): boolean =>
    doubted.some((written) => written === key || nearest(written, [key]));
  const echoes = new Set([...ECHOES].flatMap(([key, code]) => (isDoubted(key) ? code : [])));
  const keysByFile = new Map(doubts.map(({ file, keys }) => [file, keys]));
  return found.filter(({ severity, code, file, pointer }) => {
    const keys = keysByFile.get(file);
    const isInMended = keys && (pointer === "" || keys.includes(keysOf(pointer)[0]));
    return severity === "error" && !isInMended && !echoes.has(code);
  });
}
