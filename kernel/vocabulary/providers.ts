import type { Mod } from "../mod/mod.ts";
import type { ClassType, ComponentType } from "./types.ts";

export type Allowance = NonNullable<ComponentType["document"]["allows"]>[number];

const known = new WeakMap<ClassType, Map<Mod, Set<Allowance>>>();

/** The mods that provide a class's components, in its order, each with all that they allow it. */
export function providersOf(classType: ClassType): ReadonlyMap<Mod, ReadonlySet<Allowance>> {
  let providers = known.get(classType);
  if (providers) return providers;
  providers = new Map();
  for (const { provider, document } of classType.components.keys()) {
    if (!provider) continue;
    providers.set(
      provider,
      new Set([...(providers.get(provider) ?? []), ...(document.allows ?? [])]),
    );
  }
  known.set(classType, providers);
  return providers;
}
