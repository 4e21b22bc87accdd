// What a Rust mod needs of the SDK, which it keeps in its own folder.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { INSTALL_ROOT } from "../../disk/install-root.ts";
import { type SourceFile, sourceFiles } from "./source-folder.ts";

const SDK = join(INSTALL_ROOT, "sdk");
const WIT_FILE = "wit/mod.wit";
const BOUNDARY_FOLDER = "src/boundary";

/** Where it lies, an example reaches the template's boundary module and the WIT by their paths. */
function withOwnPaths(source: string): string {
  return source.replace(/^\/\/ .*\r?\n#\[path = .*\r?\n/m, "").replace("../../sdk/wit", "wit");
}

/** A crate's files, and all else that it takes to build it anywhere. */
export function selfContained(crate: SourceFile[]): SourceFile[] {
  const files = new Map(crate);
  files.set("src/lib.rs", withOwnPaths(String(files.get("src/lib.rs"))));
  files.set(WIT_FILE, readFileSync(join(SDK, WIT_FILE)));
  for (const [name, content] of sourceFiles(join(SDK, "templates", "rust", BOUNDARY_FOLDER))) {
    files.set(`${BOUNDARY_FOLDER}/${name}`, content);
  }
  return [...files];
}
