import validVersion from "semver/functions/valid.js";
import validRange from "semver/ranges/valid.js";
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { ModManifest } from "../../../kernel/formats/documents.ts";
import { diagnosticAt, type ParsedFile } from "../documents/parse.ts";
import { quote } from "../documents/quote.ts";
import { RELATIONS } from "../resolve/problem.ts";

export function checkRange(parsed: ParsedFile, pointer: string, range: string): Diagnostic[] {
  if (validRange(range) !== null) return [];
  const message = `${quote(range)} is not a version range. Write one like "^1.2.0", ">=1.0.0 <3.0.0" or "*".`;
  return [diagnosticAt(parsed, pointer, "invalid-range", message)];
}

/** What the resolver needs to hold of a manifest, beyond its shape. */
export function checkVersions(manifest: ParsedFile<ModManifest>): Diagnostic[] {
  const { version, engine } = manifest.value;
  const diagnostics = checkRange(manifest, "/engine", engine);
  if (validVersion(version) === null) {
    const message = `${quote(version)} is not a semantic version. Write its numbers without leading zeros.`;
    diagnostics.push(diagnosticAt(manifest, "/version", "invalid-value", message));
  }
  const relations = RELATIONS.flatMap((relation) =>
    Object.entries(manifest.value[relation] ?? {}).flatMap(([id, range]) =>
      checkRange(manifest, `/${relation}/${id}`, range),
    ),
  );
  return [...diagnostics, ...relations];
}
