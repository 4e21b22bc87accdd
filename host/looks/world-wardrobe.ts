import { namespaceOf } from "../../kernel/formats/names.ts";
import type { LoadedWorld } from "../packages/world/activate.ts";
import { awaitsDecision, verdictOn } from "../packages/world/verdicts.ts";
import { Wardrobe } from "./wardrobe.ts";

const wardrobes = new WeakMap<LoadedWorld, Wardrobe>();

/**
 * A curated world has loaded only what is approved. A private one may have loaded a revoked mod,
 * whose clothes are withheld until the world's owner chooses to keep it.
 */
export function wardrobeOf(loaded: LoadedWorld): Wardrobe {
  const known = wardrobes.get(loaded);
  if (known) return known;
  const { mods, verdicts, modSet } = loaded;
  const revoked = mods.filter((mod) => awaitsDecision(verdictOn(mod, verdicts)));
  const withheld = new Set(revoked.map(({ manifest }) => manifest.value.id));
  const documents = [...modSet.catalogue.ofKind("wear"), ...modSet.catalogue.ofKind("pattern")];
  const wardrobe = new Wardrobe(documents.filter(({ id }) => !withheld.has(namespaceOf(id))));
  wardrobes.set(loaded, wardrobe);
  return wardrobe;
}
