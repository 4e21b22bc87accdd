import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { GENERATED_FILE } from "../../../sdk/compiler/generate/accessors.ts";
import { MANIFEST_FILE } from "../../packages/files/mod-files.ts";
import { isLitter } from "../../packages/files/paths.ts";
import { selecting } from "../../packages/mod/code.ts";
import { isContent } from "../../packages/mod/read-source.ts";

export interface WatchListener {
  /** Relative to the mod, with forward slashes. */
  change(path: string): void;
  error(error: unknown): void;
}

export function isSourceCode(path: string): boolean {
  return /^assembly(\/|$)/.test(path);
}

/** `module` is the one that the manifest names, which another compiler writes. */
function matters(path: string, module: string | undefined): boolean {
  if (path === "" || path === MANIFEST_FILE) return true;
  if (module !== undefined && selecting(module, `${module}.map`)(path)) return true;
  if (isLitter(path) || path === GENERATED_FILE) return false;
  return isSourceCode(path) || (isContent(path.split("/")[0]) && isContent(path));
}

/** Watches what a mod is built from, and nothing that building it writes. */
export async function watchMod(
  given: string,
  module: string | undefined,
  on: WatchListener,
): Promise<FSWatcher> {
  // Links within a mod are refused, but the folder itself may be one.
  const folder = existsSync(given) ? realpathSync(given) : given;
  const inMod = (path: string): string => relative(folder, path).replaceAll(sep, "/");
  const watcher = watch(folder, {
    ignoreInitial: true,
    followSymlinks: false,
    ignored: (path) => !matters(inMod(path), module),
  });
  watcher.on("all", (_, path) => on.change(inMod(path))).on("error", on.error);
  await once(watcher, "ready");
  return watcher;
}
