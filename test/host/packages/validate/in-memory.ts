// Validates a map of files. A path's first folder is its mod, and mods load in the map's order.
import { readdirSync, readFileSync } from "node:fs";
import { checkShape } from "../../../../host/packages/documents/check-shape.ts";
import { parseDocument } from "../../../../host/packages/documents/parse.ts";
import { keysOf } from "../../../../host/packages/documents/pointer.ts";
import { validateMods } from "../../../../host/packages/validate/validate-mods.ts";
import { type Diagnostic, formatDiagnostic } from "../../../../kernel/formats/diagnostic.ts";

/** Text is a file's exact content. Anything else is written as JSON. */
export type Files = Record<string, unknown>;

const CORE = new URL("../../../../content/core/", import.meta.url);

/** Its documents, but for its clothes, which need their meshes. */
export const CORE_FILES: Files = Object.fromEntries(
  readdirSync(CORE, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".json") && !/^(wear|pattern)\b/.test(path))
    .map((path) => [`core/${path}`, readFileSync(new URL(path, CORE), "utf8")]),
);

export const WORLD = {
  format: 1,
  kind: "world",
  base: "core:world/flat",
  mods: [],
  components: { rules: { preset: "rules12" } },
};

export function manifest(id: string, more = {}) {
  const credits = { title: id, authors: ["a"], license: "MIT" };
  return {
    format: 1,
    kind: "mod",
    id,
    version: "1.0.0",
    ...credits,
    engine: "*",
    role: "always",
    ...more,
  };
}

export function doc(kind: string, id: string, more = {}) {
  return { format: 1, kind, id, ...more };
}

export function validate(given: Files, official: string[] = []) {
  const diagnostics: Diagnostic[] = [];
  const read = (file: string, content: unknown) => {
    const text = typeof content === "string" ? content : JSON.stringify(content, null, 2);
    const result = parseDocument(file, new TextEncoder().encode(text));
    diagnostics.push(...result.diagnostics);
    return result.parsed;
  };
  const readAs = (kind, file: string, content: unknown) => {
    const parsed = read(file, content);
    const shape = parsed && checkShape(parsed, kind);
    diagnostics.push(...(shape?.diagnostics ?? []));
    return shape?.document;
  };

  const { "world.json": worldContent = WORLD, ...files } = { ...CORE_FILES, ...given };
  const world = readAs("world", "world.json", worldContent);
  const mods = new Map();
  for (const [file, content] of Object.entries(files)) {
    const [id, ...steps] = file.split("/");
    const path = steps.join("/");
    const mod = mods.get(id) ?? { documents: [], assets: new Set(), unreadable: [], provides: [] };
    mods.set(id, mod);
    mod.official = id === "core" || official.includes(id);
    const parsed = path !== "mod.json" && path.endsWith(".json") && read(file, content);
    if (path === "mod.json") mod.manifest = readAs("mod", file, content);
    else if (parsed) mod.documents.push(parsed);
    else if (path.endsWith(".json")) mod.unreadable.push(path);
    else mod.assets.add(path);
  }
  if (!world || [...mods.values()].some((mod) => !mod.manifest)) return { diagnostics };
  const result = validateMods([...mods.values()], world);
  return { ...result, diagnostics: [...diagnostics, ...result.diagnostics] };
}

/** What the command line would print. */
export function log(files: Files, official?: string[]): string[] {
  return validate(files, official).diagnostics.map(formatDiagnostic);
}

/** Each diagnostic as `FILE#POINTER CODE`, with ` (warning)` after a warning. */
export function places(files: Files, official?: string[]): string[] {
  return validate(files, official).diagnostics.map(
    ({ file, pointer, code, severity }) =>
      `${file}#${pointer} ${code}${severity === "warning" ? " (warning)" : ""}`,
  );
}

/** A copy of the files with each `FILE` or `FILE#POINTER` set, or deleted if given undefined. */
export function edited(files: Files, edits: Files): Files {
  const copy = JSON.parse(JSON.stringify(files));
  for (const [place, value] of Object.entries(edits)) {
    const [file, pointer = ""] = place.split("#");
    const keys = [file, ...keysOf(pointer)];
    const last = keys.pop() as string;
    const holder = keys.reduce((outer, key) => outer[key], copy);
    if (value !== undefined) holder[last] = structuredClone(value);
    else if (Array.isArray(holder)) holder.splice(Number(last), 1);
    else delete holder[last];
  }
  return copy;
}
