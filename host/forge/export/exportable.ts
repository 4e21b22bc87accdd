// What may not leave a world in an export.
import { type Diagnostic, fileError } from "../../../kernel/formats/diagnostic.ts";
import { isBuilderId, namespaceOf } from "../../../kernel/formats/names.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import { textsIn } from "../layers/texts.ts";
import type { LayerExtract } from "../protocol.ts";

export const OVERLAY_FILE = "overlay/main.json";

/** By id, why a document may not be exported. */
function restrictions({ validation }: LoadedWorld): Map<string, string> {
  const reasons = new Map<string, string>();
  for (const { vendor, items } of validation.origins) {
    for (const { id, via } of items.filter(({ redistributable }) => !redistributable)) {
      const source = via ? `stands on "${via}" from "${vendor}"` : `is from "${vendor}"`;
      reasons.set(id, `${source}, whose licence does not let it be passed on`);
    }
  }
  return reasons;
}

function isWithheld({ modSet: { catalogue } }: LoadedWorld, id: string): boolean {
  return Object(catalogue.sourceOf(id)?.value).exportable === false;
}

export function checkExportable(loaded: LoadedWorld, { entries }: LayerExtract): Diagnostic[] {
  const refuse = (code: string, message: string): Diagnostic[] => [
    fileError(OVERLAY_FILE, code, message),
  ];
  if (entries.length === 0) return refuse("nothing-to-export", "nothing has been built yet.");
  const restricted = restrictions(loaded);
  const made = new Set(entries.flatMap((entry) => ("iid" in entry ? entry.iid : [])));
  return [...textsIn(entries)].flatMap((text) => {
    const why = isWithheld(loaded, text)
      ? "is marked by its author as not for export"
      : restricted.get(text);
    if (why) return refuse("not-exportable", `"${text}" ${why}. Remove what uses it.`);
    if (!isBuilderId(namespaceOf(text)) || !text.includes("#") || made.has(text)) return [];
    return refuse(
      "not-exportable",
      `this is joined to, or changes, "${text}", which was built in this world and is not part of it. Take that back.`,
    );
  });
}
