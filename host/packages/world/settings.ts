import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type {
  ModManifest,
  SettingSpec,
  SettingValue,
  WorldDocument,
} from "../../../kernel/formats/documents.ts";
import { describeValue, encodeValue, layoutOf } from "../../../kernel/formats/values.ts";
import { didYouMean } from "../documents/nearest.ts";
import { diagnosticAt } from "../documents/parse.ts";
import { own } from "../documents/pointer.ts";
import { quote, quoteList } from "../documents/quote.ts";
import type { WorldFile } from "./world-file.ts";

/** The manifest's defaults, with the world's values over them. */
export function settingsOf(
  world: WorldDocument,
  { id, settings = {} }: ModManifest,
): Map<string, SettingValue> {
  const chosen = own(world.settings, id);
  return new Map(
    Object.entries(settings).map(([name, spec]) => [name, own(chosen, name) ?? spec.default]),
  );
}

/** What the value must be, if it is not that. */
function unmetBy(value: SettingValue, { type, min, max, values }: SettingSpec): string | undefined {
  if (type !== "string") {
    const spec = { type, min, max };
    return encodeValue(layoutOf(spec), value) ? undefined : describeValue(spec);
  }
  if (values) return values.some((allowed) => allowed === value) ? undefined : quoteList(values);
  return typeof value === "string" ? undefined : "text";
}

/** Checks the values that a world gives to one mod's settings. */
export function checkSettings(world: WorldFile, { id, settings = {} }: ModManifest): Diagnostic[] {
  return Object.entries(own(world.value.settings, id) ?? {}).flatMap(([name, value]) => {
    const pointer = `/settings/${id}/${name}`;
    const spec = own(settings, name);
    if (!spec) {
      const known = Object.keys(settings);
      const fix = known.length > 0 ? ` It has ${quoteList(known, "and")}.` : " Remove it.";
      const message = `"${id}" has no setting "${name}".${didYouMean(name, known) || fix}`;
      return diagnosticAt(world, pointer, "unknown-setting", message);
    }
    const expected = unmetBy(value, spec);
    if (expected === undefined) return [];
    const message = `the setting "${name}" of "${id}" must be ${expected}, not ${quote(value)}.`;
    return diagnosticAt(world, pointer, "invalid-setting", message);
  });
}
