// A source is a folder as its author keeps it. Its documents are found by their `kind`.

import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import { isContentKind } from "../../../kernel/formats/kinds.ts";
import { checkShape } from "../documents/check-shape.ts";
import { diagnosticAt, type ParsedFile, parseDocument } from "../documents/parse.ts";
import { valueAt } from "../documents/pointer.ts";
import { limitJson } from "../files/limits.ts";
import {
  fileLabel,
  MANIFEST_FILE,
  type ModFiles,
  SIGNATURE_FILE,
  sortedFiles,
} from "../files/mod-files.ts";
import { checkPaths, isJson, pathProblem } from "../files/paths.ts";
import { isTextFile, withLineFeeds, withoutByteOrderMark } from "../files/text.ts";
import { hashBytes } from "../hash.ts";
import { fileWarning, Problems } from "../problems.ts";
import { isKeyFile } from "../signing/key-file.ts";
import {
  ASSEMBLY_ENTRY,
  absentFile,
  CARGO_BUILD,
  CARGO_MANIFEST,
  modulePath,
  needsCompiling,
  selecting,
} from "./code.ts";
import type { Mod, ModReading } from "./mod.ts";
import type { Offer } from "./offer.ts";

const TOP_LEVEL_LEFT_OUT = new Set([
  MANIFEST_FILE,
  SIGNATURE_FILE,
  "assembly",
  "build",
  "mods",
  "target",
  "test",
  CARGO_MANIFEST,
  "Cargo.lock",
  "asconfig.json",
  "package.json",
  "package-lock.json",
  "tsconfig.json",
]);
// A zip is most often the mod's own package, which would otherwise nest deeper at each `pack`.
const LEFT_OUT_ANYWHERE = /(?:^|\/)node_modules$|\.(?:zip|rs|wit)$/i;
const KINDS_LEFT_OUT = new Set<unknown>(["world", "lock"]);

export function isContent(path: string): boolean {
  return !TOP_LEVEL_LEFT_OUT.has(path) && !LEFT_OUT_ANYWHERE.test(path);
}

/** So that a Windows checkout packs to the same bytes as any other. */
function asPacked(path: string, bytes: Uint8Array): Uint8Array {
  return isTextFile(path) ? withLineFeeds(withoutByteOrderMark(bytes)) : bytes;
}

/** JSON that forgot its `kind` still counts, so that it gets an error and is not shipped unread. */
function isDocument(value: unknown): boolean {
  const [kind, format, id] = ["/kind", "/format", "/id"].map((pointer) => valueAt(value, pointer));
  return (
    kind !== undefined || typeof format === "number" || (typeof id === "string" && /^\w+:/.test(id))
  );
}

function checkEntryPoint(offer: Offer): Diagnostic[] {
  const { manifest, files } = offer;
  if (manifest.value.wasm?.module !== undefined) return [];
  const found = files.select(selecting(ASSEMBLY_ENTRY));
  if (found.has(ASSEMBLY_ENTRY) === needsCompiling(offer)) return [];
  if (found.has(ASSEMBLY_ENTRY)) {
    const message = `${ASSEMBLY_ENTRY} is not used, because the manifest has no "wasm" block. Add one.`;
    return [diagnosticAt(manifest, "", "unused-code", message, "warning")];
  }
  const message =
    absentFile(ASSEMBLY_ENTRY, found) ??
    `the mod has no code. Write ${ASSEMBLY_ENTRY}, or name a built module in "module".`;
  return [diagnosticAt(manifest, "/wasm", "missing-module", message)];
}

function howToBuild(mod: Mod): string {
  if (needsCompiling(mod)) {
    return "Run `modyard build` on the mod's folder, and make zips with `modyard pack`.";
  }
  const isCrate = mod.files.select(selecting(CARGO_MANIFEST)).size > 0;
  return isCrate ? `Run \`${CARGO_BUILD}\` in the mod's folder.` : "Build it, or correct the path.";
}

/** Adds a source's module and its map, which for AssemblyScript exist only after compiling. */
export function withCode(mod: Mod): ModReading {
  const { manifest, files } = mod;
  const path = modulePath(manifest.value);
  if (path === undefined) return { mod, diagnostics: [] };
  const found = files.select(selecting(path, `${path}.map`));
  if (!found.has(path)) {
    const message =
      pathProblem(path) ??
      absentFile(path, found) ??
      `there is no file "${path}". ${howToBuild(mod)}`;
    return {
      mod,
      diagnostics: [diagnosticAt(manifest, "/wasm/module", "missing-module", message)],
    };
  }
  const content = new Map(mod.content);
  for (const [name, bytes] of found) {
    if (name === path || name === `${path}.map`) content.set(name, asPacked(name, bytes));
  }
  return { mod: { ...mod, content: sortedFiles(content) }, diagnostics: [] };
}

/** A source needs no hash, but one that it states must be true. */
function checkStatedHash({ manifest, content }: Mod): Diagnostic[] {
  const { module, hash } = manifest.value.wasm ?? {};
  const code = content.get(modulePath(manifest.value) ?? "");
  if (hash === undefined || !code || hashBytes(code) === hash) return [];
  const message = `"${module}" does not have this hash. Remove "hash", which \`modyard pack\` writes.`;
  return [diagnosticAt(manifest, "/wasm/hash", "hash-mismatch", message)];
}

/** The files that belong in the package, apart from its code. */
function readContent(files: ModFiles, problems: Problems): Pick<Mod, "content" | "documents"> {
  const content = new Map<string, Uint8Array>();
  const documents = new Map<string, ParsedFile>();
  const found = files.select(isContent);
  limitJson(
    files.location,
    [...found].flatMap(([path, bytes]) => (isJson(path) ? [bytes.length] : [])),
  );
  for (const [path, bytes] of found) {
    const file = fileLabel(files.location, path);
    if (isKeyFile(bytes)) {
      const message =
        "this is a secret key. It is never packed, but keep it outside the mod's folder.";
      problems.add([fileWarning(file, "secret-key", message)]);
      continue;
    }
    if (isJson(path)) {
      const { parsed, diagnostics } = parseDocument(file, bytes);
      if (KINDS_LEFT_OUT.has(valueAt(parsed?.value, "/kind"))) continue;
      problems.add(diagnostics);
      if (parsed && isDocument(parsed.value)) documents.set(path, parsed);
    }
    content.set(path, asPacked(path, bytes));
  }
  return { content, documents };
}

export function readSource(offer: Offer): ModReading {
  const problems = new Problems();
  const found = { ...offer, ...readContent(offer.files, problems) };
  const { mod, diagnostics } = needsCompiling(offer)
    ? { mod: found, diagnostics: [] }
    : withCode(found);
  problems.add(diagnostics);
  problems.add(checkStatedHash(mod));
  problems.add(checkEntryPoint(offer));
  problems.add(
    checkPaths(offer.files.location, [MANIFEST_FILE, SIGNATURE_FILE, ...mod.content.keys()]),
  );
  return { mod, diagnostics: problems.diagnostics };
}

/** What can be said of a mod's documents while its manifest or its dependencies are at fault. */
export function checkDocumentsAlone(files: ModFiles): Diagnostic[] {
  const problems = new Problems();
  for (const parsed of problems.attempt(() => readContent(files, problems))?.documents.values() ??
    []) {
    const kind = valueAt(parsed.value, "/kind");
    if (isContentKind(kind)) problems.add(checkShape(parsed, kind).diagnostics);
  }
  return problems.diagnostics;
}
