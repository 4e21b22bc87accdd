import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const TOOLS = join(import.meta.dirname, "../../.tools");

export const INSTALL_TIMEOUT_MS = 600_000;

/** Gives a tool's folder, installing it the first time. Put the version in `name`. */
export function installedTool(name: string, install: (folder: string) => void): string {
  const folder = join(TOOLS, name);
  // Written last, so that an interrupted install is never taken for a finished one.
  const finished = join(folder, ".installed");
  if (!existsSync(finished)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(TOOLS, { recursive: true });
    install(folder);
    writeFileSync(finished, "");
  }
  return folder;
}
