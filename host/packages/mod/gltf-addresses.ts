// A model that names an address would make each player's browser call on a stranger's server.
import { type Diagnostic, fileError } from "../../../kernel/formats/diagnostic.ts";
import { MAX_DOCUMENT_BYTES } from "../documents/parse.ts";
import { quote } from "../documents/quote.ts";
import { megabytes } from "../files/limits.ts";
import { fileLabel } from "../files/mod-files.ts";
import { leavesPackage } from "../files/paths.ts";
import { fileWarning } from "../problems.ts";
import type { Mod } from "./mod.ts";

const GLB_MAGIC = "glTF";
const GLB_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const JSON_CHUNK = 0x4e4f534a;
// Never contacted: addresses are resolved against it as a browser would resolve them.
const PACKAGE_ROOT = "https://package.invalid/root/";
const decoder = new TextDecoder();

/** Loaders go by the first bytes, not by the name. */
export function isGlb(bytes: Uint8Array): boolean {
  return GLB_MAGIC.split("").every((letter, index) => bytes[index] === letter.charCodeAt(0));
}

/** The format allows one JSON chunk, but loaders differ over which of several they read. */
export function glbChunks(glb: Uint8Array, type = JSON_CHUNK): Uint8Array[] {
  const view = new DataView(glb.buffer, glb.byteOffset, glb.length);
  const chunks: Uint8Array[] = [];
  let start = GLB_HEADER_BYTES + CHUNK_HEADER_BYTES;
  while (start <= glb.length && chunks.length < 2) {
    const end = start + view.getUint32(start - 8, true);
    if (view.getUint32(start - 4, true) === type) chunks.push(glb.subarray(start, end));
    start = end + CHUNK_HEADER_BYTES;
  }
  return chunks;
}

/** Every `uri`, in extensions too. `extras` hold the author's notes, which nothing fetches. */
function urisIn(model: unknown): unknown[] {
  const uris: unknown[] = [];
  const pending = [model];
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value !== "object" || value === null) continue;
    for (const [key, child] of Object.entries(value)) {
      if (key === "uri") uris.push(child);
      else if (key !== "extras") pending.push(child);
    }
  }
  return uris;
}

/** The path in the package that a model's `uri` names, or undefined if it leads outside. */
export function resolveInside(modelPath: string, uri: string): string | undefined {
  const base = PACKAGE_ROOT + modelPath.split("/").map(encodeURIComponent).join("/");
  try {
    const { href } = new URL(uri, base);
    // A second root catches an address that spells out the first.
    const isRelative = new URL(uri, base.replace("/root/", "/other/")).href !== href;
    if (!isRelative || !href.startsWith(PACKAGE_ROOT)) return undefined;
    const path = decodeURIComponent(href.slice(PACKAGE_ROOT.length)).normalize("NFC");
    return leavesPackage(path) ? undefined : path;
  } catch {
    return undefined;
  }
}

function checkModel({ files, content }: Mod, path: string, bytes: Uint8Array): Diagnostic[] {
  const file = fileLabel(files.location, path);
  const [json, second] = isGlb(bytes) ? glbChunks(bytes) : [bytes];
  if (second) return [fileError(file, "bad-model", "it has two JSON chunks. Export it again.")];
  if (json && json.length > MAX_DOCUMENT_BYTES) {
    const message = `the model's JSON is over ${megabytes(MAX_DOCUMENT_BYTES)}. Export it as .glb, which keeps its data outside the JSON.`;
    return [fileError(file, "too-large", message)];
  }
  let model: unknown;
  try {
    model = JSON.parse(decoder.decode(json));
  } catch {
    return [fileWarning(file, "bad-model", "this is not readable as glTF. Export it again.")];
  }

  let missing: string | undefined;
  for (const uri of urisIn(model)) {
    if (typeof uri === "string" && /^data:/i.test(uri)) continue;
    const target = typeof uri === "string" ? resolveInside(path, uri) : undefined;
    if (target === undefined) {
      const shown = typeof uri === "string" ? quote(uri) : "an address that is not text";
      const message = `the model refers to ${shown}, which is outside the mod. Embed that file, or put it in the mod and use a relative path.`;
      return [fileError(file, "outside-address", message)];
    }
    if (!content.has(target)) missing ??= target;
  }
  if (missing === undefined) return [];
  return [
    fileWarning(
      file,
      "missing-file",
      `the model refers to ${quote(missing)}, which is not in the mod. Add it, and check its case.`,
    ),
  ];
}

export function checkModels(mod: Mod): Diagnostic[] {
  return [...mod.content]
    .filter(([path, bytes]) => /\.(?:gltf|glb)$/i.test(path) || isGlb(bytes))
    .flatMap(([path, bytes]) => checkModel(mod, path, bytes));
}
