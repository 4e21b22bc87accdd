import { readFileSync } from "node:fs";
import { join } from "node:path";
import { placeAt } from "../../disk/file-access.ts";
import { MODS_FOLDER } from "../../disk/find-mods.ts";
import { WORLD_FILE } from "../../disk/find-target.ts";
import { WORLDS_FOLDER } from "../../disk/installed-bundle.ts";
import { writeFiles } from "../../disk/write-files.ts";
import { requireEmpty } from "../new-folder.ts";
import type { Outcome } from "../outcome.ts";
import { shellWord } from "../shell-word.ts";

/** Copies a bundled world, with its grants and settings, to where it can be changed. */
export function newWorld(dir: string, bundled: string, cwd: string): Outcome {
  requireEmpty(placeAt(cwd, dir));
  const file = join(dir, WORLD_FILE);
  writeFiles([[placeAt(cwd, file), readFileSync(join(WORLDS_FOLDER, `${bundled}.json`))]]);
  const lines = [
    `Created a world in ${dir}, from "${bundled}". Put mods in ${join(dir, MODS_FOLDER)}, and then:`,
    `  modyard add ID ${shellWord(dir)}`,
    `  modyard play ${shellWord(dir)}`,
  ];
  return { warnings: [], lines, details: { file } };
}
