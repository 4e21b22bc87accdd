import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { writeAccessors } from "../../../sdk/compiler/compile-source.ts";
import { writeEditorFiles } from "../../../sdk/compiler/editor-files.ts";
import { MAIN_FILE } from "../../../sdk/compiler/source-files.ts";
import { accessing, type Place, placeAt, statOf, writeFiles } from "../../disk/file-access.ts";
import { installedBundle } from "../../disk/installed-bundle.ts";
import { openWorld } from "../../disk/open-world.ts";
import type { Outcome } from "../packages/outcome.ts";

/** The id that every template is written under. */
const TEMPLATE_ID = "my_mod";

/** These are not in the templates, because npm would rename or obey them. */
const GIT_FILES: [string, string][] = [
  [".gitattributes", "# Packages hash each file's exact bytes.\n* text=auto eol=lf\n"],
  [".gitignore", "/build/\n/.modyard/\n/assembly/generated.ts\n"],
];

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

function requireEmpty(folder: Place): void {
  const stats = statOf(folder);
  if (!stats) return;
  const list = (): string[] => accessing(folder.label, "read", () => readdirSync(folder.path));
  if (stats.isDirectory() && list().every((name) => name === ".git" || name === ".DS_Store"))
    return;
  const message = "this already exists and is not an empty folder. Nothing was changed.";
  throw new InputError([fileError(folder.label, "not-empty", message)]);
}

function templateFiles(template: string, id: string): [string, string][] {
  const entries = readdirSync(template, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => [
      relative(template, file),
      readFileSync(file, "utf8").replaceAll(TEMPLATE_ID, id),
    ]);
}

function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Copies a template under a new id, with all that an editor needs to understand it. */
export async function scaffold(dir: string, template: string, cwd: string): Promise<Outcome> {
  const folder = placeAt(cwd, dir);
  const id = idFor(folder);
  requireEmpty(folder);
  const files = [...templateFiles(template, id), ...GIT_FILES];
  writeFiles(files.map(([path, text]) => [placeAt(cwd, join(dir, path)), text]));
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
