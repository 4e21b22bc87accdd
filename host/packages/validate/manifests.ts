// What a manifest says, checked against what the mod and the world hold.
import type { SettingSpec, WorldDocument } from "../../../kernel/formats/documents.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import {
  DEFAULT_CEILINGS,
  MAX_COMPONENT_FIELDS_PER_MOD,
  MAX_SYSTEMS_PER_MOD,
} from "../../../kernel/formats/limits.ts";
import { CORE_MOD, namespaceOf } from "../../../kernel/formats/names.ts";
import { own } from "../documents/pointer.ts";
import { quote, quoteList } from "../documents/quote.ts";
import type { Definition } from "./documents/definition.ts";
import type { Definitions } from "./documents/definitions.ts";
import type { ModScope } from "./mod-scope.ts";
import type { View } from "./view.ts";
import { problemOfSpec, type SpecProblem } from "./vocabulary.ts";

const VOCABULARY_KINDS = ["component", "field", "event"] as const;

function problemOfSetting(spec: SettingSpec): SpecProblem | undefined {
  const { type, values, default: initial } = spec;
  if (type !== "string") return problemOfSpec({ ...spec, type });
  const { min, max } = spec;
  if (min !== undefined || max !== undefined) return problemOfSpec({ type, min, max });
  if (typeof initial === "string" && (!values || values.includes(initial))) return undefined;
  const expected = values ? quoteList(values) : "text";
  return ["/default", "invalid-value", `"default" must be ${expected}, not ${quote(initial)}.`];
}

function checkProvides({ manifest }: ModScope, definitions: Definitions): void {
  for (const [index, name] of (manifest.value.provides ?? []).entries()) {
    const pointer = `/provides/${index}`;
    const claimed = VOCABULARY_KINDS.flatMap((kind) => definitions.named(name, kind) ?? []);
    if (claimed.length === 0) {
      const known = VOCABULARY_KINDS.flatMap((kind) => definitions.namesOf(kind)).filter(
        (one) => namespaceOf(one) === CORE_MOD,
      );
      const fix = manifest.suggest(name, known, "A mod provides its own without listing them.");
      manifest.error(
        pointer,
        "unknown-reference",
        `core has no component, field or event ${quote(name)}.${fix}`,
      );
    } else if (claimed.some(({ value }) => "reserved" in value && value.reserved)) {
      manifest.error(
        pointer,
        "not-provider",
        `${quote(name)} is the engine's own, so no mod may provide it. Remove it.`,
      );
    }
  }
}

function checkOfficial({ manifest, content }: ModScope, unofficial: ReadonlySet<string>): void {
  if (!content.official) return;
  for (const relation of ["depends", "optional"] as const) {
    for (const [id, , pointer] of manifest.entries(relation)) {
      if (!unofficial.has(id)) continue;
      manifest.error(
        pointer,
        "unofficial-dependency",
        `the official bundle depends only on itself, and ${quote(id)} is not in it. Remove this.`,
      );
    }
  }
}

function checkPlacementLimit(world: View<WorldDocument>, definitions: Definitions): void {
  const counts = new Map<ModScope, number>();
  for (const overlay of definitions.ofKind("overlay")) {
    const { mod } = overlay;
    const limit = own(world.value.limits, mod.id)?.placements ?? DEFAULT_CEILINGS.placements;
    const before = counts.get(mod) ?? 0;
    const after = before + (overlay.value.entries?.length ?? 0);
    counts.set(mod, after);
    if (before > limit || after <= limit) continue;
    overlay.error(
      `/entries/${limit - before}`,
      "too-many-placements",
      `from here on, the mod's overlays pass its limit of ${withCommas(limit)} entries. ` +
        'Remove some, or raise "placements" in the world\'s "limits".',
    );
  }
}

/** Reports the document that takes a mod past the limit. */
function checkTotal<Counted extends Definition>(
  documents: readonly Counted[],
  amountOf: (document: Counted) => number,
  limit: number,
  noun: string,
): void {
  const totals = new Map<ModScope, number>();
  for (const document of documents) {
    const before = totals.get(document.mod) ?? 0;
    const after = before + amountOf(document);
    totals.set(document.mod, after);
    if (before > limit || after <= limit) continue;
    const message = `with this, the mod passes the limit of ${withCommas(limit)} ${noun}. Merge or remove some.`;
    document.error("/id", "too-many-definitions", message);
  }
}

export function checkManifests(
  world: View<WorldDocument>,
  mods: readonly ModScope[],
  definitions: Definitions,
): void {
  const unofficial = new Set(
    mods.filter(({ id, content }) => !content.official && id !== CORE_MOD).map(({ id }) => id),
  );
  const withSystems = new Set(definitions.ofKind("system").map(({ mod }) => mod));
  for (const mod of mods) {
    const { manifest } = mod;
    for (const [, spec, pointer] of manifest.entries("settings")) {
      const problem = problemOfSetting(spec);
      if (problem) manifest.error(pointer + problem[0], problem[1], problem[2]);
    }
    checkProvides(mod, definitions);
    checkOfficial(mod, unofficial);
    if (withSystems.has(mod) && !manifest.value.wasm) {
      manifest.error(
        "",
        "missing-key",
        'the mod has systems, but no "wasm" block for the code that runs them. Add one.',
      );
    }
  }
  checkPlacementLimit(world, definitions);
  checkTotal(definitions.ofKind("system"), () => 1, MAX_SYSTEMS_PER_MOD, "systems");
  checkTotal(
    definitions.ofKind("component"),
    ({ value }) => Object.keys(value.fields ?? {}).length,
    MAX_COMPONENT_FIELDS_PER_MOD,
    "component fields",
  );
}
