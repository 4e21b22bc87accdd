// What a build was made from, so that an unchanged mod is not compiled again.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic } from "../../kernel/formats/diagnostic.ts";
import { digestOf, SourceFiles } from "./source-files.ts";

export const RECORD_FILE = "build/.inputs.json";

export interface BuildRecord {
  /** Covers what is not in a source file: the compiler's version and the systems. */
  key: string;
  sources: [path: string, digest: string | null][];
  outputs: [path: string, digest: string][];
  warnings: Diagnostic[];
}

/** The record, if it and its outputs are intact and nothing has changed since. */
export function currentRecord(folder: string, key: string): BuildRecord | undefined {
  try {
    const record: BuildRecord = JSON.parse(readFileSync(join(folder, RECORD_FILE), "utf8"));
    const files = new SourceFiles(folder);
    for (const [path] of record.sources) files.read(path);
    const isCurrent =
      record.key === key &&
      record.sources.every(([path, digest]) => files.consulted.get(path) === digest) &&
      record.outputs.every(
        ([path, digest]) => digestOf(readFileSync(join(folder, path))) === digest,
      );
    return isCurrent ? record : undefined;
  } catch {
    // Missing or damaged, and either way the answer is to build.
    return undefined;
  }
}
