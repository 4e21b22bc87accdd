import type { WorldDefinition } from "../../kernel/state/world-state.ts";
import type { ModSet } from "../packages/mod-set.ts";

/** What the kernel is told of a mod set. It never learns which mods are official. */
export function definitionOf({ mods, catalogue }: ModSet, seed: string): WorldDefinition {
  const concrete = catalogue.ofKind("class").filter((document) => !document.abstract);
  return {
    seed,
    mods: mods.map(({ id, dependencies, capabilities, provides, limits }) => ({
      id,
      dependencies,
      capabilities,
      provides,
      limits,
    })),
    components: catalogue.ofKind("component"),
    events: catalogue.ofKind("event"),
    fields: catalogue.ofKind("field"),
    systems: catalogue.ofKind("system"),
    classes: concrete.flatMap(({ id }) => catalogue.resolvedClass(id) ?? []),
  };
}
