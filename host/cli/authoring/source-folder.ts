import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";

/** What is left in an example that has been built in a checkout. */
const BUILT = /^(build|target|\.modyard)\/|^assembly\/generated\.ts$/;

export type SourceFile = [pathInFolder: string, content: Buffer | string];

/** The files of a template or an example. */
export function sourceFiles(folder: string): SourceFile[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .filter((path) => !BUILT.test(path))
    .map((path) => [path, readFileSync(join(folder, path))]);
}
