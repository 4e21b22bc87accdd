import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { writeAccessors } from "../../../sdk/compiler/compile-source.ts";
import { writeEditorFiles } from "../../../sdk/compiler/editor-files.ts";
import { GENERATED_FILE } from "../../../sdk/compiler/generate/accessors.ts";
import { type Place, placeAt } from "../../disk/file-access.ts";
import { installedBundle } from "../../disk/installed-bundle.ts";
import { openWorld } from "../../disk/open-world.ts";
import { writeFiles } from "../../disk/write-files.ts";
import { ASSEMBLY_ENTRY, CARGO_BUILD, CARGO_MANIFEST } from "../../packages/mod/code.ts";
import { requireEmpty } from "../new-folder.ts";
import type { Outcome } from "../outcome.ts";
import { shellWord } from "../shell-word.ts";
import { selfContained } from "./crate-files.ts";
import { type SourceFile, sourceFiles } from "./source-folder.ts";

/** The id that every template is written under. */
const TEMPLATE_ID = "my_mod";

/** These are not in the templates, because npm would rename or obey them. */
function gitFiles(built: string[]): SourceFile[] {
  return [
    [".gitattributes", "# Packages hash each file's exact bytes.\n* text=auto eol=lf\n"],
    [".gitignore", [".modyard/", ...built].map((path) => `/${path}\n`).join("")],
  ];
}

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

function commandsFor(dir: string): string[] {
  return [`modyard run ${dir} --ticks 600`, `modyard dev ${dir}`, `modyard test ${dir}`];
}

async function writeAccessorsOf({ path }: Place, cwd: string): Promise<void> {
  const { modSet, subject } = await openWorld(path, { cwd, build: false });
  if (!subject) return;
  writeAccessors({ folder: path, manifest: subject.manifest.value, catalogue: modSet.catalogue });
}

/** Writes a mod's files, with all that an editor needs to understand them. */
async function createMod(
  dir: string,
  id: string,
  files: SourceFile[],
  cwd: string,
): Promise<Outcome> {
  const folder = placeAt(cwd, dir);
  requireEmpty(folder);
  const isCrate = files.some(([path]) => path === CARGO_MANIFEST);
  const all = isCrate
    ? [...selfContained(files), ...gitFiles(["target/"])]
    : [...files, ...gitFiles(["build/", GENERATED_FILE])];
  writeFiles(all.map(([path, content]) => [placeAt(cwd, join(dir, path)), content]));
  writeEditorFiles(folder.path);
  if (existsSync(join(folder.path, ASSEMBLY_ENTRY))) await writeAccessorsOf(folder, cwd);

  const word = shellWord(dir);
  const steps = isCrate ? [`cd ${word}`, CARGO_BUILD, ...commandsFor(".")] : commandsFor(word);
  const lines = [`Created the mod "${id}" in ${dir}. Next:`, ...steps.map((step) => `  ${step}`)];
  return { warnings: [], lines, details: { id } };
}

/** Copies a template, under the id that the new folder's name gives. */
export function scaffold(dir: string, template: string, cwd: string): Promise<Outcome> {
  const id = idFor(placeAt(cwd, dir));
  const files = sourceFiles(template).map(
    ([path, bytes]): SourceFile => [path, bytes.toString().replaceAll(TEMPLATE_ID, id)],
  );
  return createMod(dir, id, files, cwd);
}

/** An example's folder is named by its id. */
export function copyExample(dir: string, example: string, cwd: string): Promise<Outcome> {
  return createMod(dir, basename(example), sourceFiles(example), cwd);
}
