import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import { placeAt } from "../../disk/file-access.ts";
import { findTarget } from "../../disk/find-target.ts";
import { openMod } from "../../disk/open-world.ts";
import { writeFiles } from "../../disk/write-files.ts";
import { packMod } from "../../packages/mod/pack.ts";
import type { Outcome } from "../outcome.ts";
import { compileLazily, requireSoundCode } from "./toolchain.ts";

export async function packFolder(
  dir: string,
  out: string | undefined,
  cwd: string,
): Promise<Outcome> {
  const target = findTarget(dir, cwd);
  if (target.kind !== "mod") {
    const message = "only a mod can be packed. Name the folder that holds its mod.json.";
    throw new InputError([fileError(dir, "no-manifest", message)]);
  }
  const opened = await openMod(target, { cwd, compile: compileLazily });
  const warnings = await requireSoundCode(opened);
  const { id, version } = opened.subject.manifest.value;
  const { zip, hash } = packMod(opened.subject);
  const file = out ?? `${id}-${version}.zip`;
  writeFiles([[placeAt(cwd, file), zip]]);
  const lines = [`Packed "${id}" ${version} into ${file} (${withCommas(zip.length)} bytes).`, hash];
  return { warnings, lines, details: { id, version, hash, file } };
}
