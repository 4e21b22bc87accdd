import type { Lockfile } from "../../../kernel/formats/documents.ts";
import { byCodeUnit } from "../../../kernel/formats/names.ts";
import { hashBytes, hashRecord } from "../hash.ts";
import { isFromHub } from "../mod/offer.ts";
import { packageHash } from "../mod/pack.ts";
import type { ModSet } from "../mod-set.ts";
import type { LoadedWorld } from "../world/activate.ts";
import { maxInstancesOf } from "../world/budgets.ts";

export const LOCK_FILE = "world.lock.json";

export function rulesHashOf({ rules, rewards }: ModSet): string {
  return hashRecord({ ...rules, ...rewards });
}

/** The bytes of the base document, as its mod's package has them. */
function baseDocument({ world, mods, modSet }: LoadedWorld): Uint8Array {
  const source = modSet.catalogue.sourceOf(world.value.base);
  for (const { documents, content } of mods) {
    for (const [path, document] of documents) {
      if (document === source) return content.get(path) as Uint8Array;
    }
  }
  throw new Error(`Validation passed a world whose base ${world.value.base} is missing.`);
}

/** Names the base world's build. */
export function buildHashOf(loaded: LoadedWorld): string {
  return hashBytes(loaded.baseFiles.build ?? baseDocument(loaded));
}

/** `priceTable` is the version of the sandbox's fuel prices. */
export function makeLock(loaded: LoadedWorld, priceTable: number): Lockfile {
  const { world, bundle, mods, modSet, validation } = loaded;
  const { base } = world.value;
  const { registry } = loaded.baseFiles;
  const lockedMods = modSet.mods.map(({ id, version, capabilities, provides, limits }, index) => ({
    id,
    version,
    source: mods[index].files.location || ".",
    hash: packageHash(mods[index]),
    publisher: isFromHub(mods[index].files.location) ? mods[index].signature?.signer : undefined,
    capabilities,
    provides,
    limits,
    settings: hashRecord(Object.fromEntries(modSet.mods[index].settings)),
  }));
  return {
    format: 1,
    kind: "lock",
    world: {
      base,
      build: buildHashOf(loaded),
      registry: registry
        ? hashBytes(registry)
        : hashRecord(modSet.catalogue.get(base, "base")?.registry ?? []),
      rules: rulesHashOf(modSet),
    },
    engine: bundle.engine,
    priceTable,
    maxInstances: maxInstancesOf(modSet),
    rating: validation.rating,
    mods: lockedMods.toSorted((a, b) => byCodeUnit(a.id, b.id)),
    order: modSet.mods.map(({ id }) => id),
    ids: hashRecord(modSet.catalogue.ids),
  };
}
