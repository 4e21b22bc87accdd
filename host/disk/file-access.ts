import { readFileSync, type Stats, statSync } from "node:fs";
import { resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import { fileTooLarge } from "../packages/files/limits.ts";

/** A place on disk, and what diagnostics call it. */
export interface Place {
  path: string;
  label: string;
}

/** A path as the user typed it. */
export function placeAt(cwd: string, name: string): Place {
  return { path: resolve(cwd, name), label: name };
}

/** Runs `action`, turning a system error into "cannot read this: permission denied." */
export function accessing<T>(label: string, verb: "read" | "write", action: () => T): T {
  try {
    return action();
  } catch (error) {
    const description = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    if (description === undefined) throw error;
    throw new InputError([
      fileError(label, `cannot-${verb}`, `cannot ${verb} this: ${description}.`),
    ]);
  }
}

/** Undefined if nothing is there. Follows links. */
export function statOf({ path, label }: Place): Stats | undefined {
  return accessing(label, "read", () => statSync(path, { throwIfNoEntry: false }));
}

/** Refuses by size before reading, and refuses pipes and devices, which may never end. */
export function readFile({ path, label }: Place, maxBytes: number): Uint8Array {
  const stats = accessing(label, "read", () => statSync(path));
  if (!stats.isFile()) {
    throw new InputError([fileError(label, "cannot-read", "this is not a file.")]);
  }
  if (stats.size > maxBytes) throw fileTooLarge(label, stats.size, maxBytes);
  return accessing(label, "read", () => readFileSync(path));
}
