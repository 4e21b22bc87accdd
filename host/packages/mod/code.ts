// Where a mod's WebAssembly is.
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { ModManifest } from "../../../kernel/formats/documents.ts";
import { diagnosticAt } from "../documents/parse.ts";
import { MAX_MODULE_BYTES, megabytes } from "../files/limits.ts";
import type { FileSet } from "../files/mod-files.ts";
import { foldCase } from "../files/paths.ts";
import type { Mod } from "./mod.ts";
import { isSource, type Offer } from "./offer.ts";

export const ASSEMBLY_ENTRY = "assembly/index.ts";
export const CARGO_MANIFEST = "Cargo.toml";
export const CARGO_BUILD = "cargo build --release";

export function modulePath({ id, wasm }: ModManifest): string | undefined {
  return wasm && (wasm.module?.replace(/^\.\//, "").normalize("NFC") ?? `build/${id}.wasm`);
}

/** Whether its module is compiled from AssemblyScript, rather than supplied. */
export function needsCompiling(offer: Offer): boolean {
  const { wasm } = offer.manifest.value;
  return isSource(offer) && wasm !== undefined && wasm.module === undefined;
}

/** Selects the given paths in any case, so that a misspelt one can be shown as it really is. */
export function selecting(...paths: string[]): (path: string) => boolean {
  const targets = paths.map((path) => `${foldCase(path)}/`);
  return (path) => targets.some((target) => target.startsWith(`${foldCase(path)}/`));
}

/** Finishes a sentence about a path that a manifest names and `files` lacks. */
export function absentFile(path: string, files: FileSet): string | undefined {
  const real = [...files.keys()].find((other) => foldCase(other) === foldCase(path));
  return real && `the file is spelt "${real}", not "${path}". Case matters on every system.`;
}

export function checkModuleSize({ manifest, content }: Mod): Diagnostic[] {
  const path = modulePath(manifest.value);
  const size = content.get(path ?? "")?.length ?? 0;
  if (size <= MAX_MODULE_BYTES) return [];
  const message =
    `the module "${path}" is ${megabytes(size)}, ` +
    `and the limit is ${megabytes(MAX_MODULE_BYTES)}. ` +
    "Build it optimised and without debug data, and keep large data in assets.";
  return [diagnosticAt(manifest, "/wasm", "module-too-large", message)];
}
