import { join } from "node:path";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import { writeEditorFiles } from "../../../sdk/compiler/editor-files.ts";
import { type Place, placeAt, statOf } from "../../disk/file-access.ts";
import { openWorld } from "../../disk/open-world.ts";
import { MANIFEST_FILE } from "../../packages/files/mod-files.ts";
import type { Outcome } from "../outcome.ts";
import { compileLazily, requireSoundCode } from "../packages/toolchain.ts";

/** Throws InputError unless it holds a mod. */
export function modFolder(dir: string, cwd: string): Place {
  const folder = placeAt(cwd, dir);
  const isMod = statOf(folder)?.isDirectory() && statOf(placeAt(cwd, join(dir, MANIFEST_FILE)));
  if (!isMod) {
    const message = `this is not a folder with a ${MANIFEST_FILE}. "modyard new" starts one.`;
    throw new InputError([fileError(dir, "no-manifest", message)]);
  }
  return folder;
}

/** Builds a mod and the sources that it depends on. Throws InputError. */
export async function buildFolder(dir: string, cwd: string): Promise<Outcome> {
  const folder = modFolder(dir, cwd);
  // First, because the editor's help is wanted most when the build is about to fail.
  writeEditorFiles(folder.path);
  const world = await openWorld(folder.path, { cwd, compile: compileLazily });
  const warnings = await requireSoundCode(world);
  const id = world.subject?.manifest.value.id;
  const code = world.modSet.mods.find((mod) => mod.id === id)?.code;
  const line = code
    ? `Built ${id}: ${code.file}, ${withCommas(code.bytes.length)} bytes.`
    : `${id} is valid, and has no code to compile.`;
  return { warnings, lines: [line], details: { id, module: code?.file ?? null } };
}
