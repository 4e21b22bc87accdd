// A model that names an address would make each player's browser call on a stranger's server.
import { type Diagnostic, fileError } from "../../../kernel/formats/diagnostic.ts";
import { MAX_DOCUMENT_BYTES } from "../documents/parse.ts";
import { quote } from "../documents/quote.ts";
import { megabytes } from "../files/limits.ts";
import { fileLabel } from "../files/mod-files.ts";
import { isEmbedded, isGlb, jsonChunks, resolveInside } from "../models/gltf-container.ts";
import { fileWarning } from "../problems.ts";
import type { Mod } from "./mod.ts";

const decoder = new TextDecoder();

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

function checkModel({ files, content }: Mod, path: string, bytes: Uint8Array): Diagnostic[] {
  const file = fileLabel(files.location, path);
  const [json, second] = jsonChunks(bytes);
  if (second) return [fileError(file, "bad-model", "it has two JSON chunks. Export it again.")];
  if (json && json.length > MAX_DOCUMENT_BYTES) {
    const message =
      `the model's JSON is over ${megabytes(MAX_DOCUMENT_BYTES)}. ` +
      "Export it as .glb, which keeps its data outside the JSON.";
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
    if (typeof uri === "string" && isEmbedded(uri)) continue;
    const target = typeof uri === "string" ? resolveInside(path, uri) : undefined;
    if (target === undefined) {
      const shown = typeof uri === "string" ? quote(uri) : "an address that is not text";
      const message =
        `the model refers to ${shown}, which is outside the mod. ` +
        "Embed that file, or put it in the mod and use a relative path.";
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
