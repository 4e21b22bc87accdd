import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder that lasts for one test. In `tree`, a plain object is a folder. */
export function scratchFolder(tree = {}) {
  const root = mkdtempSync(join(tmpdir(), "modyard-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, name);

  function write(files, under = "") {
    for (const [name, content] of Object.entries(files)) {
      const file = join(under, name);
      mkdirSync(dirname(path(file)), { recursive: true });
      if (typeof content === "string" || content instanceof Uint8Array)
        writeFileSync(path(file), content);
      else write(content, file);
    }
  }

  write(tree);
  return {
    root,
    path,
    write,
    text: (name) => readFileSync(path(name), "utf8"),
    json: (name) => JSON.parse(readFileSync(path(name), "utf8")),
    remove: (name) => rmSync(path(name), { recursive: true }),
    /** The name and bytes of everything at the top level. */
    snapshot: () =>
      readdirSync(root, { withFileTypes: true }).map((entry) => [
        entry.name,
        entry.isFile() && readFileSync(path(entry.name), "hex"),
      ]),
  };
}
