import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { INSTALL_ROOT } from "../disk/install-root.ts";

/** `path` is relative to the repository. */
export function writeGenerated(path: string, content: string | Uint8Array): void {
  const file = join(INSTALL_ROOT, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}
