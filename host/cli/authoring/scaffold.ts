import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { writeAccessors } from "../../../sdk/compiler/compile-source.ts";
import { writeEditorFiles } from "../../../sdk/compiler/editor-files.ts";
import { MAIN_FILE } from "../../../sdk/compiler/source-files.ts";
import { type Place, placeAt, writeFiles } from "../../disk/file-access.ts";
import { installedBundle } from "../../disk/installed-bundle.ts";
import { openWorld } from "../../disk/open-world.ts";
import { requireEmpty } from "../new-folder.ts";
import type { Outcome } from "../outcome.ts";
import { shellWord } from "../shell-word.ts";

/** The id that every template is written under. */
const TEMPLATE_ID = "my_mod";

/** These are not in the templates, because npm would rename or obey them. */
const GIT_FILES: [string, string][] = [
  [".gitattributes", "# Packages hash each file's exact bytes.\n* text=auto eol=lf\n"],
  [".gitignore", "/build/\n/.modyard/\n/assembly/generated.ts\n"],
];

/** What is left in an example that has been built in a checkout. */
const BUILT = /^(build|target|\.modyard)\/|^assembly\/generated\.ts$/;

function idFor(folder: Place): string {
  const id = basename(folder.path).toLowerCase().replace(/[ .-]/g, "_");
  const refuse = (cause: string): InputError =>
    new InputError([fileError(folder.label, "bad-id", `${cause} Choose another folder name.`)]);
  if (!/^[a-z0-9_]{2,32}$/.test(id)) {
    throw refuse("the folder's name becomes the mod's id: 2 to 32 of a-z, 0-9 and _.");
  }
  if (installedBundle().reserves(id)) throw refuse(`"${id}" is the name of an official mod.`);
  return id;
}

/** By path within the folder. */
function sourceFiles(folder: string): [string, Buffer][] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .filter((path) => !BUILT.test(path))
    .map((path) => [path, readFileSync(join(folder, path))]);
}

/** Writes a mod's files, with all that an editor needs to understand them. */
async function createMod(
  dir: string,
  id: string,
  files: [string, Buffer | string][],
  cwd: string,
): Promise<Outcome> {
  const folder = placeAt(cwd, dir);
  requireEmpty(folder);
  const all = [...files, ...GIT_FILES];
  writeFiles(all.map(([path, content]) => [placeAt(cwd, join(dir, path)), content]));
  writeEditorFiles(folder.path);

  const { modSet, subject, warnings } = await openWorld(folder.path, { cwd, build: false });
  if (subject && existsSync(join(folder.path, MAIN_FILE))) {
    const manifest = subject.manifest.value;
    writeAccessors({ folder: folder.path, manifest, catalogue: modSet.catalogue });
  }
  const lines = [
    `Created the mod "${id}" in ${dir}. Next:`,
    `  modyard run ${shellWord(dir)} --ticks 600`,
    `  modyard dev ${shellWord(dir)}`,
    `  modyard test ${shellWord(dir)}`,
  ];
  return { warnings, lines, details: { id } };
}

/** Copies a template, under the id that the new folder's name gives. */
export function scaffold(dir: string, template: string, cwd: string): Promise<Outcome> {
  const id = idFor(placeAt(cwd, dir));
  const files = sourceFiles(template).map(([path, bytes]): [string, string] => [
    path,
    bytes.toString().replaceAll(TEMPLATE_ID, id),
  ]);
  return createMod(dir, id, files, cwd);
}

/** An example's folder is named by its id. */
export function copyExample(dir: string, example: string, cwd: string): Promise<Outcome> {
  return createMod(dir, basename(example), sourceFiles(example), cwd);
}
