import { join } from "node:path";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { counted } from "../../../kernel/formats/figures.ts";
import { placeAt, readFile } from "../../disk/file-access.ts";
import { installedBundle } from "../../disk/installed-bundle.ts";
import { writeFiles } from "../../disk/write-files.ts";
import { importMap } from "../../maps/import/import-map.ts";
import { MAX_DOCUMENT_BYTES } from "../../packages/documents/parse.ts";
import { requireEmpty } from "../new-folder.ts";
import type { Outcome } from "../outcome.ts";

const COUNTED = ["building", "road", "path", "railway", "junction", "station"];

export async function importFile(
  file: string,
  out: string,
  id: string,
  cwd: string,
): Promise<Outcome> {
  requireEmpty(placeAt(cwd, out));
  if (installedBundle().reserves(id))
    throw new InputError([
      fileError(out, "bad-id", `"${id}" is an official mod. Choose another --id.`),
    ]);

  const bytes = readFile(placeAt(cwd, file), MAX_DOCUMENT_BYTES);
  const { base, files, warnings } = await importMap(file, bytes, id);
  writeFiles([...files].map(([name, content]) => [placeAt(cwd, join(out, name)), content]));

  const counts = COUNTED.map((kind): [string, number] => [
    kind,
    (base.registry ?? []).filter((entry) => entry.kind === kind).length,
  ]);
  const found = counts.map(([kind, count]) => counted(count, kind));
  const lines = [
    `Wrote a world to ${out}, with ${found.join(", ")}.`,
    base.attribution ?? "",
    "Give that folder to `modyard play` or `modyard run`.",
  ];
  const details = {
    base: base.id,
    attribution: base.attribution,
    registry: Object.fromEntries(counts),
  };
  return { warnings, lines, details };
}
