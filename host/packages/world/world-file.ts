import { InputError } from "../../../kernel/formats/diagnostic.ts";
import type { DocumentOf, WorldDocument } from "../../../kernel/formats/documents.ts";
import { checkShape } from "../documents/check-shape.ts";
import { type ParsedFile, parseDocument } from "../documents/parse.ts";
import type { Request } from "../resolve/problem.ts";

export type WorldFile = ParsedFile<WorldDocument>;

/** Reads a world, a lock or a list of approvals. Throws InputError. */
export function readDocument<K extends "world" | "lock" | "approvals">(
  file: string,
  bytes: Uint8Array,
  kind: K,
): ParsedFile<DocumentOf<K>> {
  const { parsed, diagnostics } = parseDocument(file, bytes);
  const shape = parsed && checkShape(parsed, kind);
  if (shape?.document && diagnostics.length === 0) return shape.document;
  throw new InputError([...diagnostics, ...(shape?.diagnostics ?? [])]);
}

/** An entry of a world's `mods`: `id` or `id@range`. */
export function parseRequest(entry: string): Request {
  const at = entry.indexOf("@");
  return at < 0
    ? { id: entry, range: "*" }
    : { id: entry.slice(0, at), range: entry.slice(at + 1) };
}
