// A world file with a fault in its shape does not hide the faults in its mods.
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import { errorsBeyond, mend } from "../documents/mend.ts";
import { parseDocument } from "../documents/parse.ts";
import { valueAt } from "../documents/pointer.ts";
import { Problems } from "../problems.ts";
import type { WorldInput } from "./choose-mods.ts";
import { FLAT_WORLD } from "./flat-world.ts";
import { planWorld } from "./plan-world.ts";
import type { WorldFile } from "./world-file.ts";

/** `faults` are those that `readDocument` found in the file. */
export function checkBeyondWorld(
  file: string,
  bytes: Uint8Array,
  faults: readonly Diagnostic[],
  inputFor: (world: WorldFile) => WorldInput,
): Diagnostic[] {
  const { parsed } = parseDocument(file, bytes);
  const listed = valueAt(parsed?.value, "/mods");
  if (!parsed || !Array.isArray(listed)) return [];
  const faulty = new Set(faults.map(({ pointer }) => pointer));
  const mods = listed.filter((_, index) => !faulty.has(`/mods/${index}`));
  const { base, components } = FLAT_WORLD;
  const mended = mend(parsed, "world", faults, { base, components, mods });
  if (!mended) return [];
  const problems = new Problems();
  problems.attempt(() => planWorld(inputFor(mended.document)));
  return errorsBeyond([mended.doubt], problems.diagnostics);
}
